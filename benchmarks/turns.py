"""The harness's CPU time for each model turn, against Inspect AI's, on the same scripted server.

python -m benchmarks.turns DEMO WORK INSPECT_PYTHON
"""

import tempfile
from pathlib import Path

import orjson
import typer

from benchmarks.attempts import command, figures
from benchmarks.patients import demo_study
from benchmarks.script import TURNS
from benchmarks.scripted_model import scripted_model
from benchmarks.usage import measure, print_table

TARGET = 0.28
INSPECT_SIDE = Path(__file__).with_name("inspect_side.py")


def main(
    demo: Path, work: Path, inspect_python: Path, rows: float = 10e6, attempts: int = 32, concurrency: int = 8
) -> None:
    charts = demo_study(demo, work, rows)
    with tempfile.TemporaryDirectory(dir=work) as scratch, scripted_model() as url:
        record = Path(scratch, "record.json")
        sides: tuple[list[str | Path], ...] = (
            command(charts, url, attempts, concurrency, "--record", record),
            [inspect_python, "-P", INSPECT_SIDE, record, url, str(concurrency)],
        )
        ours, theirs = (figures(measure(side, Path(scratch)).output) for side in sides)
        sent = orjson.loads(record.read_bytes())
    print_table(
        ["Harness", "CPU a turn"],
        [
            [name, f"{1000 * side['cpu_seconds'] / attempts / TURNS:.1f} ms"]
            for name, side in {f"Inspect AI {theirs['version']}": theirs, "chartaudit": ours}.items()
        ],
    )
    size = sum(len(result) for sample in sent["samples"] for result in sample["results"]) / attempts
    print(
        f"{ours['cpu_seconds'] / theirs['cpu_seconds']:.2f} of Inspect's (target: at most {TARGET}), over "
        f"{attempts} attempts of {TURNS} turns, with {len(sent['tools'])} tools and {size:,.0f} characters "
        "of results in each."
    )


if __name__ == "__main__":
    typer.run(main)
