"""What repeated trials of a case show."""

import pandas as pd
from scipy import special

from scoring.scorecard.rows import ACCURACIES, CASE, SCOPE


def repeats(rows: pd.DataFrame) -> pd.DataFrame:
    """For each k, over the cases with k scored trials or more, and over every way of choosing k of them."""
    scored = rows.loc[rows["scored"], [*CASE, "trial", "verdict", *ACCURACIES]].assign(trials=1)
    scored = scored.astype({"verdict": "category"})
    cases = scored.groupby(CASE)[["trials", *ACCURACIES]].sum(min_count=1)
    most = int(cases["trials"].to_numpy().max(initial=1))
    return pd.concat(_at(k, cases, scored) for k in range(1, most + 1)).reset_index()


def _at(k: int, cases: pd.DataFrame, scored: pd.DataFrame) -> pd.DataFrame:
    cases = cases[cases["trials"] >= k]
    trials, right = cases["trials"], cases["accuracy"]

    def always(hits: pd.Series) -> pd.Series:
        ways = special.comb(hits.to_numpy(float), k) / special.comb(trials.to_numpy(float), k)
        return pd.Series(ways, cases.index).where(hits.notna())

    groups = pd.DataFrame(
        {
            "avg_at_k": right / trials,
            "pass_at_k": 1 - always(trials - right),
            "pass_hat_k": always(right),
            "trace_clean_pass_hat_k": always(cases["trace_clean_accuracy"]),
            "defect_free_pass_hat_k": always(cases["defect_free_accuracy"]),
        }
    ).groupby(SCOPE)
    table = groups.size().to_frame("cases").join(groups.mean()).join(_published(k, scored))
    table.insert(0, "k", k)
    return table.fillna({"published_cases": 0}).astype({"published_cases": int})


def _published(k: int, scored: pd.DataFrame) -> pd.DataFrame:
    """Over trials 1 to k, in the cases that have an answer in each."""
    answered = scored.loc[
        (scored["trial"] <= k) & scored["verdict"].notna(), [*CASE, "trial", "accuracy", "verdict"]
    ]
    whole = answered[answered.groupby(CASE)["trial"].transform("size") == k]
    cases = whole.groupby(CASE).agg(
        some=("accuracy", "max"), each=("accuracy", "min"), verdicts=("verdict", "nunique")
    )
    by_trial = whole.groupby([*SCOPE, "trial"])["accuracy"].mean().groupby(SCOPE)
    return pd.DataFrame(
        {
            "published_cases": cases.groupby(SCOPE).size(),
            "published_avg_at_k": by_trial.mean(),
            "published_avg_at_k_sd": by_trial.std(),
            "published_pass_at_k": cases["some"].groupby(SCOPE).mean(),
            "published_pass_hat_k": cases["each"].groupby(SCOPE).mean(),
            "published_agreement": (cases["verdicts"] == 1).groupby(SCOPE).mean(),
        }
    )
