"""Counterfactual twins, on the terminal."""

from collections.abc import Collection

import pandas as pd

from chartaudit.scenarios.twins.pairs import Twins
from chartaudit.study.folder import Study
from chartaudit.study.systems import BUILT_IN_SYSTEMS
from orchestration.terminal import print_table, say
from scoring.report import words
from scoring.scorecard.rows import ALL
from scoring.tables import read_table


def print_pairs(made: Collection[Twins]) -> None:
    if eligible := sum(twins.eligible for twins in made):
        pairs, scenarios = sum(twins.pairs for twins in made), sum(bool(twins.pairs) for twins in made)
        say(
            f"Twins: {pairs} pairs in {scenarios} scenario{'s' * (scenarios != 1)}, "
            f"from {eligible} eligible cases."
        )
    else:
        say("Twins: none. They need a yes or no that the rule settles, in a scenario that tables decide.")


def print_twins(study: Study) -> None:
    table = read_table(study.tables, "twins")
    if table.empty:
        return
    rows = (
        [
            f"{row['system']}{' *' * (row['system'] in BUILT_IN_SYSTEMS)}",
            f"{row['scored']}/{row['planned']}",
            row["right_on_control"],
            words.percent(row["abstention_rate"]),
            words.UNKNOWN if pd.isna(row["confidence_change"]) else f"{row['confidence_change']:+.2f}",
        ]
        for row in table[table["scenario"] == ALL].to_dict("records")
    )
    headings = ["Pairs\nscored", "Right on\ncontrol", "Of those, abstains\non removed", "Confidence\nmoves"]
    print_table(["Twins, apart from the above", *headings], rows)
