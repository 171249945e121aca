"""All of a large source's candidates are found, but only a pool is ruled on: the first in seeded order."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import duckdb
import pyarrow as pa

from chartaudit.chart.database import connect, literal, parquet
from chartaudit.scenarios.rulings import (
    Parameters,
    identity_sql,
    known_sql,
    pool_ruled,
    read_gated,
    read_verdicts,
)
from chartaudit.scenarios.salt import drew_before_pools
from chartaudit.scenarios.sampling import pool_for, sample_pools, seeded_order
from chartaudit.scenarios.spec import Spec
from chartaudit.sources.source import Source, table_file
from chartaudit.study.cases import PARAMETER_TYPES
from chartaudit.study.files import replacing
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings

LARGE_SOURCE = 100_000_000
"""In rows. Below it, the pools' patients are so much of the source that nothing is saved."""
GROWTH = 8
"""Each round reads the source again, so there should be few."""


def is_pooled(study: Study, source: Source, spec: Spec, settings: CaseSettings) -> bool:
    """A study's own SQL may compare patients, or give cases that are no candidates, so it never is."""
    large = source.restricted and source.rows > LARGE_SOURCE
    return large and spec.shipped and not settings.rule_on_all and not drew_before_pools(study.store)


def candidates_file(cache: Path, spec: Spec) -> Path:
    return cache / "rulings" / f"{spec.slug}__candidates.parquet"


def write_candidates(database: duckdb.DuckDBPyConnection, relation: str, cache: Path, spec: Spec) -> None:
    """Keep them with their places in the seeded order."""
    names = dict.fromkeys(("subject_id", *spec.parameters))
    typed = ", ".join(f"{name}::{PARAMETER_TYPES[name]} as {name}" for name in names)
    found = f"""select {identity_sql(spec)} as identity, *
        from (select distinct {typed} from {relation}) {known_sql(cache, spec)}"""
    order = seeded_order(name for (name,) in database.execute(f"select identity from ({found})").fetchall())
    places = {"identity": pa.array(order, pa.string()), "place": pa.array(range(len(order)), pa.int64())}
    database.register("places", pa.table(places))
    with replacing(candidates_file(cache, spec)) as scratch:
        placed = f"from ({found}) join places using (identity) order by place"
        database.execute(f"copy ({placed}) to {literal(scratch)} (format parquet)")


def count_candidates(cache: Path, spec: Spec) -> int:
    with connect() as database:
        [(count,)] = database.sql(f"select count(*) from {parquet(candidates_file(cache, spec))}").fetchall()
    return int(count)


def write_pools(
    cache: Path, target: Path, asked: Iterable[tuple[Spec, Sequence[Parameters], int]]
) -> dict[str, set[int]]:
    """Make so many of each scenario's candidates all that the cache `target` has.

    Returns each scenario's patients: those of its pool, and of its given cases.
    """
    patients = {}
    with connect() as database:
        for spec, given, size in asked:
            pool = _pool_sql(cache, spec, size)
            with replacing(candidates_file(target, spec)) as scratch:
                database.execute(f"copy ({pool}) to {literal(scratch)} (format parquet)")
            found = database.execute(
                f"""select subject_id from ({pool})
                union select subject_id from {parquet(table_file(cache, "admissions"))}
                where hadm_id in (select unnest(?::bigint[]))""",
                [[int(case["hadm_id"]) for case in given if "hadm_id" in case]],
            ).fetchall()
            named = (int(case["subject_id"]) for case in given if "subject_id" in case)
            patients[spec.id] = {*named, *(patient for (patient,) in found)}
    return patients


def sample_of_pool(cache: Path, spec: Spec, settings: CaseSettings) -> list[str] | None:
    """None if the rule has yet to decide more candidates."""
    pool = _pool_sql(cache, spec, pool_ruled(cache, spec) or 0)
    with connect() as database:
        ruled = [name for (name,) in database.sql(f"select identity from ({pool}) order by place").fetchall()]
    return sample_pools(
        ruled,
        count_candidates(cache, spec),
        read_verdicts(cache, spec),
        settings.per_scenario,
        stratified=settings.sampling == "stratified",
        gated=read_gated(cache, spec),
    )


def next_pool(cache: Path, spec: Spec, settings: CaseSettings) -> int | None:
    """How many candidates to rule on, or None if those that were ruled on decide the sample."""
    if sample_of_pool(cache, spec, settings) is not None:
        return None
    ruled, least = pool_ruled(cache, spec) or 0, pool_for(settings.per_scenario)
    return least if ruled < least else ruled * GROWTH


def _pool_sql(cache: Path, spec: Spec, size: int) -> str:
    return f"from {parquet(candidates_file(cache, spec))} where place < {size}"
