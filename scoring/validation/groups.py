"""Each case's sex, age band, race and language, where the source has them."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from chartaudit.chart.database import connect, parquet
from chartaudit.sources.source import table_file
from chartaudit.study.cases import Case

Groups = dict[str, dict[str, str]]
"""By attribute, each case's group."""

NOT_RECORDED, OTHERS = "Not recorded", "All other groups"
BLANKS = {"", "?", "unknown", "unk", "u", "unable to obtain", "patient declined to answer"}
SEXES = {"f": "Female", "m": "Male"}
AGE_BANDS = {80: "80 and over", 65: "65 to 79", 45: "45 to 64", 18: "18 to 44", 0: "Under 18"}
# The summary must fit three printed pages.
MOST_GROUPS, MOST_CHARACTERS = 5, 40
# The case's own admission, or else the patient's latest. One who was never admitted may have an ED stay.
QUERY = """
select case_id, p.gender,
    p.anchor_age + coalesce(year(coalesce(a.admittime, e.intime)) - p.anchor_year, 0),
    coalesce(a.race, e.race), a.language
from cases c
left join {patients} p using (subject_id)
left join {admissions} a on a.subject_id = c.subject_id
left join {edstays} e on e.subject_id = c.subject_id and a.hadm_id is null
qualify row_number() over (
    partition by case_id
    order by (a.hadm_id = c.hadm_id) desc nulls last, a.admittime desc, a.hadm_id, e.intime desc, e.stay_id
) = 1
"""


def groups_of(cache: Path, cases: Sequence[Case]) -> Groups:
    schema = pa.schema({"case_id": pa.string(), "subject_id": pa.int64(), "hadm_id": pa.int64()})
    asked = pa.Table.from_pylist([case.model_dump(include=set(schema.names)) for case in cases], schema)
    tables = {name: parquet(table_file(cache, name)) for name in ("patients", "admissions", "edstays")}
    with connect() as database:
        database.register("cases", asked)
        return grouped(database.execute(QUERY.format(**tables)).fetchall())


def grouped(rows: Sequence[tuple[str, str | None, int | None, str | None, str | None]]) -> Groups:
    """Each row is a case's id, sex, age, race and language."""
    found: Groups = {"Sex": {}, "Age": {}, "Race": {}, "Language": {}}
    for case, sex, age, race, language in rows:
        found["Sex"][case] = SEXES.get((sex or "").lower()) or _name(sex)
        bands = (band for start, band in AGE_BANDS.items() if age is not None and age >= start)
        found["Age"][case] = next(bands, NOT_RECORDED)
        found["Race"][case], found["Language"][case] = _name(race), _name(language)
    return {
        attribute: groups if attribute == "Age" else _largest(groups)
        for attribute, groups in found.items()
        if set(groups.values()) - {NOT_RECORDED}
    }


def _name(text: str | None) -> str:
    """MIMIC-IV writes a finer group after a dash: WHITE - RUSSIAN."""
    name = (text or "").partition(" - ")[0].strip()
    return NOT_RECORDED if name.lower() in BLANKS else name.title()[:MOST_CHARACTERS]


def _largest(groups: dict[str, str]) -> dict[str, str]:
    kept = dict(Counter(sorted(groups.values())).most_common(MOST_GROUPS))
    return {case: group if group in kept else OTHERS for case, group in groups.items()}
