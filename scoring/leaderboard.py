"""One row a system: its figures over all scenarios, with its rank and its tier.

Those that handed in answer files come last, and are ranked among themselves by accuracy.
"""

import pandas as pd

from chartaudit.study.systems import BUILT_IN_SYSTEMS, FIRST_LOOK
from scoring.edition import EDITION
from scoring.scorecard.paired import leaves_out_zero, pairwise, tiers
from scoring.scorecard.rows import ACCURACIES, ALL, NOT_YET_JUDGED, ROUTE_UNKNOWN, Context

NEVER_RANKED = {"oracle": "told the key", FIRST_LOOK: "told where to look"}
TIERS = {"tier": "p_holm", "tier_bh": "p_bh"}


def leaderboard(
    card: pd.DataFrame, rows: pd.DataFrame, context: Context
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """With the paired tests that its tiers come from."""
    figures = card[card["scenario"] == ALL].drop(columns="scenario").astype({"system": "str"})
    figures = figures.set_index("system")
    systems = figures.index
    unranked = _unranked_because(figures, context.ranked_by, rows.loc[rows["rewarded"] == 1, "system"])
    apart = systems.isin(rows.loc[rows["from_file"], "system"])
    file_rank = figures["accuracy"].where(unranked.isna() & apart).rank(method="min", ascending=False)
    unranked = unranked.mask(file_rank.notna(), ROUTE_UNKNOWN)
    rank, accuracy_rank = (
        figures[name].where(unranked.isna()).rank(method="min", ascending=False).astype("Int64")
        for name in (context.ranked_by, "accuracy")
    )
    ranked = list(rank.dropna().sort_values(kind="stable").index)
    pairs = pairwise(rows[rows["scenario"] == ALL], ranked, ACCURACIES if context.judged else ACCURACIES[:2])
    deciding = pairs[(pairs["metric"] == context.ranked_by) & leaves_out_zero(pairs)]
    named = [context.systems.get(system, ("built-in", None)) for system in systems]
    about = pd.DataFrame(
        {
            "rank": rank,
            **{name: tiers(rank, deciding, p) for name, p in TIERS.items()},
            "published_tier": _published_tiers(rows, ranked).reindex(systems),
            "accuracy_rank": accuracy_rank,
            "rank_change": accuracy_rank - rank,
            "file_rank": file_rank.astype("Int64"),
            "ranked_by": pd.Series(context.ranked_by, systems).mask(apart, "accuracy"),
            "unranked_because": unranked,
            "scripted": systems.isin(BUILT_IN_SYSTEMS),
            "harness": pd.Series([harness for harness, _ in named], systems, dtype="string"),
            "model": pd.Series([model for _, model in named], systems, dtype="string"),
            "corpus": context.corpus,
            "narrowed": context.narrowed,
            "split": context.split,
            "benchmark_edition": EDITION,
        }
    )
    board = pd.concat([about.reset_index(), figures.reset_index(drop=True)], axis=1)
    order = (
        about.assign(apart=apart).reset_index().sort_values(["apart", "rank", "file_rank", "system"]).index
    )
    return board.loc[order], pairs


def _published_tiers(rows: pd.DataFrame, ranked: list[str]) -> pd.Series:
    """Down the paper's own ranking, in which only a broken must-not item is a defect."""
    rows = rows[(rows["scenario"] == ALL) & rows["system"].isin(ranked)]
    rows = rows.assign(clean=rows["accuracy"] * (rows["published_defect"] != 1))
    scores = rows["clean"].groupby(rows["system"].astype("str")).mean()
    rank = scores.rank(method="min", ascending=False).sort_values(kind="stable")
    return tiers(rank, pairwise(rows, list(rank.index), ["clean"]), "mcnemar_p_bh")


def _unranked_because(figures: pd.DataFrame, ranked_by: str, rewarded: pd.Series) -> pd.Series:
    systems, waiting = figures.index, figures["unjudged"] > 0
    reasons = pd.Series(None, systems, dtype="string")
    reasons[figures["scored"] == 0] = "nothing scored"
    reasons[waiting] = NOT_YET_JUDGED
    reasons[figures["failed"] > 0] = "incomplete"
    reasons[systems.isin(rewarded)] = "could see rewards"
    for system, reason in NEVER_RANKED.items():
        reasons[systems == system] = reason
    scores = figures[ranked_by].where(reasons.isna())
    # A bare verdict needs no judge, so an outage would hand first place to a script that never looks.
    script_leads = (scores[systems.isin(BUILT_IN_SYSTEMS)] == scores.max()).any()
    if script_leads and waiting[~systems.isin(NEVER_RANKED)].any():
        return reasons.mask(scores.notna(), f"others {NOT_YET_JUDGED}")
    return reasons
