"""Times whole processes side by side, in turns, and keeps each one's best.

python benchmarks/speed.py DATA_FOLDER [--only peers shapes readers few_texts changes scale spark commands]
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from peers import PEERS
from readers import BARE

# This process stays small and imports nothing heavy: a child's peak memory starts from its parent's.
HERE = Path(__file__).resolve().parent
HALF = "doc_id % 2 = 0"
ON_OLD_FILE = "rank, on a file of another version"
AS_IF_OLD = "update stopsql_derived set fingerprint = 'of another version'"
STOPSQL = [shutil.which("stopsql", path=Path(sys.executable).parent)]


def run(commands):
    """Seconds, peak megabytes of the largest process, and cores kept busy."""
    start, peak, cpu = time.perf_counter(), 0, 0.0
    for command in commands:
        child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit(f"failed: {command}")
        peak, cpu = max(peak, usage.ru_maxrss * 1024 / 10**6), cpu + usage.ru_utime + usage.ru_stime
    seconds = time.perf_counter() - start
    return seconds, peak, cpu / seconds


def race(title, contestants, rounds, before=lambda: Path("stopsql.duckdb").unlink(missing_ok=True)):
    """The first contestant is the yardstick."""
    runs = {name: [] for name in contestants}
    for _ in range(rounds):
        for name, commands in contestants.items():
            before()
            runs[name].append(run(commands))
    yardstick = min(next(iter(runs.values())))[0]
    print(f"\n| {title} | Seconds | Speed | Peak MB | Cores |\n|---|--:|--:|--:|--:|")
    for name, results in runs.items():
        (seconds, _, cores), peak = min(results), max(result[1] for result in results)
        print(f"| {name} | {seconds:.2f} | {yardstick / seconds:.2f}× | {peak:.0f} | {cores:.1f} |", flush=True)


def peer(name, source):
    return {name: [[sys.executable, HERE / "peers.py", name, source]]}


def python(code):
    return [sys.executable, "-c", f"from stopsql import Corpus; corpus = Corpus(); {code}"]


def main_job(source, label=""):
    return {
        f"stopsql{label}, CLI": [[*STOPSQL, "load", source], [*STOPSQL, "rank", "--top", 100]],
        f"stopsql{label}, Python": [python(f"corpus.load({str(source)!r}); corpus.rank(100)")],
    }


def peers(data, large, rounds):
    contestants = {name: peer(name, large)[name] for name in PEERS} | main_job(large)
    for label, source in {" from CSV": "large.csv", " from JSON Lines": "large.jsonl", " from files": "files"}.items():
        contestants |= main_job(source, label)
    race(large.stem, contestants, rounds)


def shapes(data, large, rounds):
    made = [Path(f"{name}.parquet") for name in ["untidy_lines", "long_documents", "huge_vocabulary"]]
    real = [data / "corpora" / f"{name}.parquet" for name in ["th_thaigov", "ja_livedoor", "en_bbc"]]
    for source in [*made, *real, Path("th_five_times.parquet"), Path("ja_five_times.parquet")]:
        counter = "icu_and_scikit_learn" if source.stem[:2] in ("th", "ja") else "scikit_learn"
        race(source.stem, peer(counter, source) | main_job(source), rounds)


def readers(data, large, rounds):
    run([[sys.executable, HERE / "readers.py", "make", data]])
    for source in BARE:
        load = [*STOPSQL, "load", source, *(["--record", "doc"] if source.endswith("xml") else [])]
        race(source, {"the library alone": [[sys.executable, HERE / "readers.py", source]], "load": [load]}, rounds)


def few_texts(data, large, rounds):
    texts = f"import polars as pl; texts = pl.read_parquet({str(data / 'corpora' / 'en_bbc.parquet')!r})['text'][:100]"
    calls = {
        "scikit_learn": "from sklearn.feature_extraction.text import CountVectorizer as V; V().fit(texts)",
        "stop_words": "import stopsql; stopsql.stop_words(texts)",
    }
    race("100 texts", {name: [[sys.executable, "-c", f"{texts}; {call}"]] for name, call in calls.items()}, rounds)


def changes(data, large, rounds):
    """A day's change of 100 documents. The articles are in two files, so that one can go."""
    shutil.rmtree("folder", ignore_errors=True)
    os.mkdir("folder")
    for source in [large, "added.parquet"]:
        shutil.copy(source, "folder")
    run([[*STOPSQL, "load", "folder", "--replace", "--db", "base.duckdb"]])
    os.remove("folder/added.parquet")
    loads = {
        "load all": [large, "--replace"],
        "add 100": ["more.parquet"],
        "update 100": ["edited.parquet", "--update"],
        "prune 100": ["--prune"],
    }
    contestants = {name: [[*STOPSQL, "load", *arguments]] for name, arguments in loads.items()}
    race(large.stem, contestants, rounds, before=lambda: shutil.copy("base.duckdb", "stopsql.duckdb"))


def scale(data, large, rounds):
    race("ten_times", main_job(large, " once") | main_job("ten_times", " ten times"), rounds)


def spark(data, large, rounds):
    cluster = [[*STOPSQL, "load", "ten_times", "--spark", "local-cluster[2,1,1024]"]]
    race("ten_times", {"one machine": [[*STOPSQL, "load", "ten_times"]], "two Spark executors": cluster}, rounds=1)


def commands(data, large, rounds):
    other = data / "stoplists" / "ar_lucene.txt"
    for source in [large, data / "corpora" / "ar_ant.parquet"]:
        Path("base.duckdb").unlink(missing_ok=True)
        run([[*STOPSQL, "load", source, "--db", "base.duckdb"]])
        shutil.copy("base.duckdb", "old.duckdb")
        run([[sys.executable, "-c", f"import duckdb; duckdb.connect('old.duckdb').execute({AS_IF_OLD!r})"]])
        methods = "alajmi puri frequency zou document-entropy chi2 sampling dispersion information grammar".split()  # noqa: SIM905
        calls = {
            "load": (["load", source, "--replace"], f"load({str(source)!r}, replace=True)"),
            **{f"rank {name}": (["rank", "--method", name], f"rank(100, {name!r})") for name in methods},
            ON_OLD_FILE: (["rank"], "rank()"),
            "export": (["export"], "export()"),
            "export --for topics": (["export", "--for", "topics"], "export(purpose='topics')"),
            "export --where, for half": (["export", "--where", HALF], f"export(where={HALF!r})"),
            "why": (["why", "في"], "why('في')"),
            "compare": (["compare", other], f"compare({str(other)!r})"),
            "info": (["info"], "info()"),
            "query": (["query", "from term_stats limit 9"], "query('from term_stats limit 9')"),
            "mark": (["mark", "في", "--keep"], "mark('في', 'keep')"),
            "review": (["review", "-o", "sheet.xlsx"], "review('sheet.xlsx')"),
            "clean": (["clean", source, "-o", "out.parquet"], f"clean({str(source)!r}, output='out.parquet')"),
            "report": (["report"], "report('report.html')"),
            "evaluate": (["evaluate"], "evaluate()"),
        }
        print(f"\n| {source.stem} | CLI, seconds | Python, seconds | Peak MB |\n|---|--:|--:|--:|")
        for name, (arguments, call) in calls.items():
            best, file = [], "old.duckdb" if name == ON_OLD_FILE else "base.duckdb"
            for command in [[*STOPSQL, *arguments], python(f"corpus.{call}")]:
                turns = range(1 if name == "evaluate" else rounds)
                best.append(min(shutil.copy(file, "stopsql.duckdb") and run([command]) for _ in turns))
            print(f"| {name} | {best[0][0]:.2f} | {best[1][0]:.2f} | {max(best[0][1], best[1][1]):.0f} |", flush=True)


SUITES = {suite.__name__: suite for suite in [peers, shapes, readers, few_texts, changes, scale, spark, commands]}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=SUITES, default=list(SUITES))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the made corpora between runs")
    options = parser.parse_args()
    data_folder = options.data.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        (options.keep or Path(scratch)).mkdir(exist_ok=True)
        os.chdir(options.keep or scratch)
        if not Path("files").exists():
            subprocess.run([sys.executable, HERE / "shapes.py", data_folder, "."], check=True)
        for suite in options.only:
            SUITES[suite](data_folder, data_folder / "corpora" / "ar_sanad_khaleej.parquet", options.rounds)
