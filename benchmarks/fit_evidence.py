"""Rebuilds the tables in data/evidence, in about ten minutes. It needs the `fit` extra.

python benchmarks/fit_evidence.py DATA_FOLDER data/evidence [--prior]

Only --prior downloads the model. A new language does not need it.
"""

import argparse
from pathlib import Path

import translations
from lexicon import lexicon
from markers import markers
from sentences import words_by_language


def write(table, path):
    """Small row groups let a load read only its own languages."""
    table.write_parquet(path, compression_level=19, row_group_size=20_000)


def fit_prior(treebanks, output):
    from prior import Teacher

    teacher = Teacher.of(treebanks)
    write(teacher.prior(), output / "prior.parquet")
    teacher.weighing().write_csv(output / "weighing.csv")


def fit_languages(data, output):
    words, tagged = words_by_language(data / "translations"), lexicon(data / "treebanks")
    write(tagged, output / "lexicon.parquet")
    write(markers(words, data / "treebanks"), output / "markers.parquet")
    translated = translations.table(translations.measured(words, tagged), tagged)
    write(translated, output / "translations.parquet")
    translations.weighing(translated, tagged, data / "treebanks").write_csv(output / "translation_weighing.csv")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--prior", action="store_true", help="fit the prior too")
    arguments = parser.parse_args()
    fit_languages(arguments.data, arguments.output)
    if arguments.prior:
        fit_prior(arguments.data / "treebanks", arguments.output)
