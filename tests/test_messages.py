"""A message names flags in a shell and keywords in Python, and leaves the user's text alone."""

import ast
import inspect
import pickle
import re

import pytest
import typer
from helpers import ROOT, write

from stopsql import Corpus, StopsqlError, UsageError
from stopsql.cli import app
from stopsql.evaluation.evaluate import Tasks
from stopsql.lists.stop_list import ListOptions
from stopsql.messages import command, decision_flag, given, joined, option, worded
from stopsql.reading.json_cursor import TooLargeError
from stopsql.resources import PACKAGE
from stopsql.store.layouts import OnlySampleError

COMMANDS = typer.main.get_command(app).commands
FLAGS = {flag for each in COMMANDS.values() for parameter in each.params for flag in parameter.opts}
KEYWORDS = {name for each in COMMANDS for name in inspect.signature(getattr(Corpus, each)).parameters}
KEYWORDS |= ListOptions.__optional_keys__ | Tasks.__optional_keys__
PARTS = {part.__name__: part for part in [option, command, decision_flag]}
FLAG_OR_COMMAND = re.compile(rf"(?<![\w-])(?:--[a-z]|-o\b)|`(?:stopsql )?(?:{'|'.join(COMMANDS)})\b")
OTHER_PROGRAMS = re.compile(
    r"mallet import-file|--(?:stoplist-file|token-regex|data-\w+|fail-with-body)|pg_config|ocrmypdf|zstd -dc"
)


def nodes(kind):
    """Of the package, without the CLI, whose messages only a shell reads, and without docstrings."""
    for path in sorted(set(PACKAGE.rglob("*.py")) - {*PACKAGE.glob("cli/*.py"), PACKAGE / "messages.py"}):
        found = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        statements = {node.value for node in found if isinstance(node, ast.Expr)}
        for node in found:
            if isinstance(node, kind) and node not in statements:
                yield f"{path.relative_to(PACKAGE)}:{node.lineno}", node


def is_part(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in PARTS and node.args


@pytest.mark.parametrize(
    ("message", "shell", "python"),
    [
        (t"try {option('split', 500)}", "try --split 500", "try split=500"),
        (option("strip", r"\d+"), r"--strip '\d+'", r"strip='\\d+'"),
        (option("input_format"), "--as", "input_format="),
        (option("corpus_only", True), "--corpus-only", "corpus_only=True"),
        (option("screen", False), "--no-screen", "screen=False"),
        (command("mark", decision_flag("clear")), "`mark --clear`", "mark('clear')"),
        (command("load", in_shell="`stopsql {}`"), "`stopsql load`", "load()"),
        (t"{t'{option("top")}':>6}|{1234:,}|{'é'!a}", r" --top|1,234|'\xe9'", r"  top=|1,234|'\xe9'"),
        (
            joined(" ", given({"lang": "ar", "top": None, "dedupe": True})),
            "--lang=ar --dedupe",
            "lang='ar' dedupe=True",
        ),
        ("--top {stays}", "--top {stays}", "--top {stays}"),
    ],
)
def test_wording(message, shell, python):
    assert worded(message) == (shell, python)


def test_errors_name_keywords_in_python_and_flags_in_a_shell(corpus, cli):
    write("a.csv", "x,y\n1,2\n")
    cli("load", "a.csv").fails_with("--text-column")
    with pytest.raises(StopsqlError, match="text_column="):
        corpus.load("a.csv")
    with pytest.raises(UsageError, match=r"^top= must be"):
        corpus.rank(top=0)


def test_a_note_is_worded_for_each_handler(cli, caplog):
    assert "Load it again with --split line" in cli("load", write("a.txt", "red fig")).err
    assert any("Load it again with split='line'" in record.msg for record in caplog.records)


def test_the_users_text_is_never_rewritten(corpus, caplog):
    with pytest.raises(StopsqlError, match=r"^notes -o draft\.txt: no such file"):
        corpus.load("notes -o draft.txt")
    write("in/a.txt", "red fig")
    write("in/old --top 5 `load`.odd", "")
    corpus.load("in")
    assert "formats of input_format=, say which): old --top 5 `load`.odd." in caplog.text


@pytest.mark.parametrize("kind", [StopsqlError, UsageError, OnlySampleError, TooLargeError])
def test_an_error_pickles_whatever_it_quotes(kind):
    error = kind(t"{option('top')} cannot be {(lambda: 5)!r:.9}")
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy)) == (kind, "top= cannot be <function")
    assert copy.message.shell == "--top cannot be <function"


def test_a_wrapped_error_keeps_its_parts(corpus, cli, monkeypatch):
    monkeypatch.setattr("stopsql.budget.Budget.document", 10)
    write("a.json", '[{"text": "' + "fig " * 10)
    cli("load", "a.json").fails_with("not JSON (", "too large for --memory)")
    with pytest.raises(StopsqlError, match=r"not JSON \(.*too large for memory=\)"):
        corpus.load("a.json")


def test_no_plain_string_names_a_flag_or_a_command():
    strings = [(where, node.value) for where, node in nodes(ast.Constant) if isinstance(node.value, str)]
    assert [where for where, text in strings if FLAG_OR_COMMAND.search(text) and not OTHER_PROGRAMS.search(text)] == []


def test_no_f_string_holds_a_part():
    assert [where for where, node in nodes(ast.FormattedValue) if is_part(node.value)] == []


def test_what_a_message_names_exists_in_the_shell_and_in_python():
    for where, call in nodes(ast.Call):
        if not (is_part(call) and isinstance(call.args[0], ast.Constant)):
            continue
        name, *values = (argument.value for argument in call.args if isinstance(argument, ast.Constant))
        if call.func.id == "command":
            assert name in COMMANDS and hasattr(Corpus, name), where
        else:
            assert PARTS[call.func.id](name, *values).shell.split()[0] in FLAGS, where
            assert name in KEYWORDS or call.func.id == "decision_flag", where


def test_every_flag_in_the_manual_has_its_keyword():
    flags = set(re.findall(r"(?<=[\s`])--[a-z][a-z-]+", (ROOT / "docs" / "commands.md").read_text()))
    flags -= {option(keyword).shell for keyword in KEYWORDS} | {option("screen", False).shell}
    assert flags == {
        "--clear",
        "--db",
        "--format",
        "--help",
        "--keep",
        "--negation",
        "--output",
        "--show-sql",
        "--stop",
    }
