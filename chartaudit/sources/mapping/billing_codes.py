"""Mapping diagnoses and billed procedures. Rules read ICD alone, so any other code is left over."""

import re

from chartaudit.chart.schemas import TABLES
from chartaudit.chart.vocabulary import SNOMED
from chartaudit.sources.mapping.as_read import CODE, AsRead, Changes, Lookup
from chartaudit.sources.mapping.findings import OTHER, Entry
from chartaudit.sources.mapping.sheet import Choice, Confirmed, key_of

NOT_ICD = 0
SYSTEMS = {"icd9cm": 9, "icd9pcs": 9, "icd9": 9, "icd10cm": 10, "icd10pcs": 10, "icd10": 10}
SHAPES = {
    ("diagnosis", 9): r"[VE]?\d{2,5}",
    ("diagnosis", 10): r"[A-Z][0-9A-Z]{2,6}",
    ("procedure_code", 9): r"\d{2,4}",
    ("procedure_code", 10): r"[0-9A-Z]{3,7}",
}


def billed_sql(read: AsRead, name: str) -> str:
    """True of the rows that came as ICD."""
    if read.coded:
        return f"lower(code_system) in {tuple(SYSTEMS)}"
    shaped = "(icd_version = {} and regexp_full_match(upper(trim(icd_code)), '{}'))"
    return " or ".join(shaped.format(version, SHAPES[name, version]) for version in (9, 10))


def map_codes(read: AsRead, name: str, table: str, confirmed: Confirmed, changes: Changes) -> list[Entry]:
    dictionary = TABLES[table].dictionary
    key = CODE if read.coded else "concat('icd', icd_version, ':', icd_code)"
    label = "label" if read.coded else "null" if dictionary else "icd_title"
    sql = f"select {key}, min({label}), count(*) from theirs group by 1 order by 1"
    titles = (
        {}
        if read.coded
        else dict(map(tuple, read.ask(dictionary, "titles", f"select {key}, long_title from theirs")))
    )
    entries, rows, as_icd = [], {}, 0
    for code, title, count in read.ask(table, "codes", sql):
        title, icd = title or titles.get(code), _icd(name, code)
        entry = Entry(kind=name, code=code, label=title or "", rows=count, status="confirmed")
        if choice := confirmed.get(key_of(name, code)):
            icd = _chosen(name, choice)
            entries.append(entry.model_copy(update={"concepts": (name,) * bool(icd)}))
        elif icd:
            as_icd += count
        else:
            found = {
                "concepts": (name,),
                "maps_to": SNOMED.get((name, code.casefold()), ""),
                "problem": "have a code that is not ICD",
                "found_by": {table: (key, code)},
            }
            entries.append(entry.model_copy(update={"status": "left_over", **found}))
        # With no version, no rule takes another system's digits for ICD-9.
        icd_code, version = icd or (code if read.coded else code.partition(":")[2], NOT_ICD)
        if read.coded or code != f"icd{version}:{icd_code}":
            rows[code] = [icd_code, version, title]
            changes.definitions[dictionary].append(
                {"icd_code": icd_code, "icd_version": version, "long_title": title}
            )
    if rows:
        types = {"icd_code": "varchar", "icd_version": "bigint", "icd_title": "varchar"}
        columns = {c: f"coalesce($.{c}, theirs.{c})" for c in types if c in TABLES[table].column_names}
        changes.lookups[table].append(Lookup(re.sub(r"\bicd_", "theirs.icd_", key), types, rows, columns))
    if as_icd:
        entries.append(Entry(kind=name, code="", rows=as_icd, status="own", concepts=(name,)))
    return entries


def likely_icd(name: str, code: str, confirmed: Confirmed) -> str:
    """As in icd10:N186, or `other`. It is empty if nothing suggests either."""
    if choice := confirmed.get(key_of(name, code)):
        icd = _chosen(name, choice)
    else:
        icd = _icd(name, SNOMED.get((name, code.casefold()), code))
    return f"icd{icd[1]}:{icd[0].upper()}" if icd else OTHER * bool(choice)


def _icd(name: str, code: str) -> tuple[str, int] | None:
    system, _, value = code.partition(":")
    version, value = SYSTEMS.get(re.sub(r"[\s-]", "", system.casefold())), value.strip().replace(".", "")
    return (value, version) if version and re.fullmatch(SHAPES[name, version], value.upper()) else None


def _chosen(name: str, choice: Choice) -> tuple[str, int] | None:
    if (icd := _icd(name, choice.maps_to.upper())) or choice.maps_to.casefold() == OTHER:
        return icd
    raise choice.refusal(f"{OTHER}, or an ICD code written as in icd10:N18.6 or icd9:585.6")
