"""Keeps text in a CSV file from becoming a formula when a spreadsheet opens it."""

import re

import polars as pl

# Text that already starts with apostrophes gets one more, so that taking one off always gives it back.
FORMULA = r"'*[=+\-@\t\r]"
NUMBER = r"^[+-]?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?$"


def guarded(rows: pl.DataFrame) -> pl.DataFrame:
    def guard(cells: pl.Expr) -> pl.Expr:
        is_formula = cells.str.contains(f"^{FORMULA}") & ~cells.str.contains(NUMBER)
        return pl.when(is_formula).then("'" + cells).otherwise(cells)

    names = pl.DataFrame({"name": rows.columns}, {"name": pl.String}).select(guard(pl.col("name"))).to_series()
    return pl.DataFrame(
        [
            column.to_frame("cell").select(guard(pl.col("cell").cast(pl.String)).alias(name)).to_series()
            if column.dtype in (pl.String, pl.Categorical, pl.Enum)
            else column.alias(name)
            for column, name in zip(rows, names, strict=True)
        ]
    )


def unguarded(cell: str) -> str:
    return re.sub(f"^'(?={FORMULA})", "", cell)
