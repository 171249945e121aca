"""What the target needs, on the terminal."""

from chartaudit.scenarios.evaluation import Evaluation
from orchestration.terminal import say
from scoring.report.words import dollars
from scoring.scorecard.rows import ALL
from scoring.validation.needs import Size, needs_of


def print_needs(evaluation: Evaluation) -> None:
    needs = needs_of(evaluation, {})
    say(
        f"\nTo delegate with at most {needs.target * 100:g}% errors takes {needs.verdicts:,} "
        "flawless yes or no verdicts, one a patient."
    )
    for row in needs.rows:
        short = "" if row.reachable or not row.flawless else f", and only {row.available:,} cases to draw on"
        name = "All scenarios together" if row.scenario == ALL else row.scenario
        say(f"{name}: has {row.patients:,} patients{short}.")
        if row.flawless:
            say(f"  With no error, it needs {_size(row.flawless)}.")
        if row.with_errors:
            say(f"  With {needs.error_rate * 100:g}% errors, {_size(row.with_errors)}.")
    say(f"Labels are the references that clinicians or a panel must add. {needs.costs}")
    say(
        "Obstacles to a decision:" if needs.obstacles else "The study's design has no obstacle to a decision."
    )
    for obstacle in needs.obstacles:
        say(f"  - {obstacle.text}{f' ({obstacle.how})' if obstacle.how else ''}")


def _size(size: Size) -> str:
    cost = "" if size.usd is None else f", {dollars(size.usd)}"
    return f"about {size.patients:,} patients, {size.labels:,} labels{cost}"
