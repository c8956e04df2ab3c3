import argparse
from importlib import import_module

from tools import benchmark

PARTS = ("browser", "play", "leaks", "frames", "lessons", "models", "digits", "tables")

parser = argparse.ArgumentParser(description=benchmark.__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
parser.add_argument("--only", default="", help="keep the rows whose name contains this")
arguments = parser.parse_args()
for part in arguments.parts or PARTS:
    if part not in PARTS:
        parser.error(f"choose from {', '.join(PARTS)}")
    module = import_module(f"tools.benchmark.{part}")
    print(f"\n| {' | '.join(module.COLUMNS)} |\n{'|---' * len(module.COLUMNS)}|")
    for row in module.rows(arguments.only):
        print(f"| {' | '.join(row)} |", flush=True)
