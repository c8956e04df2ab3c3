"""`read_table` beside `pandas.read_csv`, on CSV files of 100 MB."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from course_utils.tables import read_table
from tools.benchmark.timing import in_turns

COLUMNS = ("File of 100 MB", "read_table (s)", "pandas.read_csv (s)", "Ratio")


def rows(only: str) -> Iterator[tuple[str, ...]]:
    rng = np.random.default_rng(2027)
    m = 50_000
    numbers = pd.DataFrame(rng.normal(size=(m, 10)).round(5)).add_prefix("x")
    mixed = numbers.assign(
        city=rng.choice(["Zürich", "Leeds", "Paris, Texas"], m),
        gaps=numbers["x0"].where(rng.random(m) < 0.9),
    )
    for name, table, separator, decimal in (
        ("numbers", numbers, ",", "."),
        ("words, quotes and gaps", mixed, ",", "."),
        ("semicolons and decimal commas", mixed, ";", ","),
    ):
        if only not in name:
            continue
        header, body = table.to_csv(index=False, sep=separator, decimal=decimal).split("\n", 1)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "table.csv")
            file.write_bytes(f"{header}\n{body * round(1e8 / len(body))}".encode())
            rival = partial(pd.read_csv, file, sep=separator, decimal=decimal)
            ours, theirs = in_turns([partial(read_table, file), rival])
        yield name, f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}"
