"""Rebuilds the tables in data/evidence. It needs the `fit` extra, and downloads the model.

python benchmarks/fit_evidence.py TREEBANK_FOLDER data/evidence
"""

import argparse
from pathlib import Path

from lexicon import lexicon, markers


def write(table, path):
    """Small row groups let a load read only its own languages."""
    table.write_parquet(path, compression_level=19, row_group_size=20_000)


if __name__ == "__main__":
    from prior import Teacher

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    write(lexicon(arguments.treebanks), arguments.output / "lexicon.parquet")
    write(markers(arguments.treebanks), arguments.output / "markers.parquet")
    teacher = Teacher.of(arguments.treebanks)
    write(teacher.prior(), arguments.output / "prior.parquet")
    teacher.weighing().write_csv(arguments.output / "weighing.csv")
