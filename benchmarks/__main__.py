import argparse
from importlib import import_module
from pathlib import Path

PARTS = [
    "accuracy", "robustness", "samples", "methods", "senses", "inference", "documents", "speed",
    "retrieval", "scale", "terms",
]  # fmt: skip

parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Print the docs' tables.")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
parser.add_argument(
    "--data",
    type=Path,
    default=Path(__file__).parents[2] / "shared" / "data",
    help="the folder of public data that docs/benchmarks.md describes",
)

if __name__ == "__main__":
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"unknown part {unknown.pop()!r}")
    if not arguments.data.is_dir():
        parser.error(f"{arguments.data} is missing; give the data folder with --data")
    for part in arguments.parts or PARTS:
        import_module(f"benchmarks.{part}").run(arguments.data)
