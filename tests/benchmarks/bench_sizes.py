"""Time and peak memory of `compare` as the rows grow, by command and by function."""

import os
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

import kernel_atlas as atlas

SIZES = 50, 500, 5_000, 50_000


def series(rows, even):
    """Return a trend, a cycle, slow wandering and noise, over about ten cycles."""
    random = np.random.default_rng(rows)
    x = np.linspace(0, 100, rows) if even else np.sort(random.uniform(0, 100, rows))
    wander = np.cumsum(random.normal(0, 2 / rows**0.5, rows))
    y = 20 + x / 10 + 3 * np.sin(x / 1.5) + wander + random.normal(0, 0.5, rows)
    return pd.DataFrame({"x": x, "y": y})


def command(table):
    """Return the command's seconds and its peak memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(Path(folder, "data.csv"), index=False)
        arguments = sys.executable, "-m", "kernel_atlas", "compare", "data.csv"
        start = time.perf_counter()
        process = subprocess.Popen(arguments, cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
    megabyte = 1e6 if sys.platform == "darwin" else 1e3
    return time.perf_counter() - start, usage.ru_maxrss / megabyte


def main():
    cases = [(n, even, series(n, even)) for n, even in product(SIZES, (True, False))]
    # The commands go first: a child's peak memory starts at its parent's.
    commands = [command(table) for _, _, table in cases]
    compare = atlas.compare
    print("| rows | spacing | function, s | command, s | peak MB |")
    print("|---|---|---|---|---|")
    for (rows, even, table), (seconds, memory) in zip(cases, commands, strict=True):
        start = time.perf_counter()
        compare(table.x, table.y)
        took, spacing = time.perf_counter() - start, "even" if even else "uneven"
        print(f"| {rows:,} | {spacing} | {took:.1f} | {seconds:.1f} | {memory:.0f} |")
    print()


if __name__ == "__main__":
    main()
