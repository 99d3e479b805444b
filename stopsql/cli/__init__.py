"""The command line. It parses options, calls `Corpus` and prints; it holds no logic of its own."""

import gc
import logging
import os
import sys
from collections.abc import Callable

import typer

from stopsql import __version__
from stopsql.cli import assessing, curating, deploying, loading, ranking
from stopsql.errors import StopsqlError, UsageError
from stopsql.interruptions import interruptible
from stopsql.notes import log

app = typer.Typer(
    help="Turn any corpus, in any language, into a stop-word list that you can defend and deploy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
COMMANDS: list[Callable[..., None]] = [
    loading.load,
    ranking.info,
    ranking.rank,
    ranking.why,
    ranking.query,
    curating.mark,
    curating.review,
    curating.compare,
    deploying.export,
    deploying.clean,
    assessing.evaluate,
    assessing.report,
]
for command in COMMANDS:
    # SQL may open with a comment, which looks like an option.
    app.command(context_settings={"ignore_unknown_options": command is ranking.query})(command)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"stopsql {__version__}")
        raise typer.Exit


@app.callback()
def _before(
    version: bool = typer.Option(False, "--version", callback=_print_version, help="Show the version and exit."),
) -> None:
    pass


class _ForShell(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return getattr(record, "for_shell", None) or super().format(record)


def run(arguments: list[str] | None = None) -> int:
    """Run a command, and give its exit code."""
    handler, level = logging.StreamHandler(), log.level
    handler.setFormatter(_ForShell())
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        # We expand globs ourselves, and only in sources. On Windows, Typer would expand --strip too.
        app(arguments, prog_name="stopsql", windows_expand_args=False)
    except SystemExit as stop:
        return int(stop.code or 0)
    except StopsqlError as error:
        log.error(t"Error: {error.message}")
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        log.error(f"Error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}")
        return 1
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
    return 0


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")  # type: ignore[union-attr]
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin on the cores that a load needs
    gc.set_threshold(200_000)  # collecting takes a tenth of the start-up, and a command makes few cycles
    code = interruptible(run)
    gc.freeze()  # or the interpreter walks every object once more as it ends
    sys.exit(code)
