"""An OMOP database's files as raw tables, with the same columns for CDM 5.3 and 5.4."""

import re
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from chartaudit.sources.adapters.flat_files import columns_of, copy_table, find_tables, tables_of
from chartaudit.sources.adapters.left_out import LeftOut
from chartaudit.sources.known_items import write_known_items
from chartaudit.study.errors import BadInput
from chartaudit.study.progress import Progress

VISIT = """
    admitted_from_concept_id admitted_from_source_value discharged_to_concept_id discharged_to_source_value
    admitting_source_concept_id admitting_source_value discharge_to_concept_id discharge_to_source_value"""
LINKS = "person_id! visit_occurrence_id"
COLUMNS = {
    "person": """person_id! gender_concept_id gender_source_value year_of_birth! month_of_birth day_of_birth
        race_concept_id race_source_value""",
    "death": "person_id! death_date! death_datetime",
    "care_site": "care_site_id! care_site_name place_of_service_concept_id",
    "provider": "provider_id! specialty_concept_id specialty_source_value",
    "concept": "concept_id! concept_name! vocabulary_id! concept_code!",
    "visit_occurrence": f"""visit_occurrence_id! person_id! visit_concept_id! visit_source_concept_id
        visit_start_date! visit_start_datetime visit_end_date visit_end_datetime {VISIT}""",
    "visit_detail": f"""{LINKS} visit_detail_id! visit_detail_concept_id! visit_detail_source_concept_id
        visit_detail_start_date! visit_detail_start_datetime visit_detail_end_date visit_detail_end_datetime
        care_site_id""",
    "condition_occurrence": f"""{LINKS} condition_concept_id! condition_source_concept_id
        condition_source_value condition_start_date! condition_type_concept_id
        condition_status_concept_id""",
    "procedure_occurrence": f"""{LINKS} procedure_concept_id! procedure_source_concept_id
        procedure_source_value procedure_date! procedure_datetime procedure_end_datetime
        procedure_type_concept_id""",
    "drug_exposure": f"""{LINKS} drug_exposure_id! drug_concept_id! drug_source_concept_id drug_source_value
        drug_exposure_start_date! drug_exposure_start_datetime drug_exposure_end_date
        drug_exposure_end_datetime drug_type_concept_id! quantity dose_unit_source_value route_concept_id
        route_source_value stop_reason""",
    "measurement": f"""{LINKS} measurement_id! measurement_concept_id! measurement_source_concept_id
        measurement_source_value measurement_date! measurement_datetime measurement_time
        measurement_type_concept_id operator_concept_id value_as_number value_as_concept_id
        value_source_value unit_concept_id unit_source_value range_low range_high""",
    # Its written answers are not taken, since they can be an address or a phone number.
    "observation": f"""{LINKS} observation_id! observation_concept_id! observation_source_concept_id
        observation_source_value observation_date! observation_datetime observation_type_concept_id
        value_as_concept_id""",
    "note": f"""{LINKS} note_id! note_date! note_datetime note_type_concept_id note_class_concept_id
        note_title note_source_value note_text! provider_id""",
}
"""The only columns that are copied. A file must have those with a !."""
NEEDED = ("person", "visit_occurrence")
UNUSED = """cohort cohort_attribute cohort_definition attribute_definition cdm_source metadata vocabulary
    domain concept_class concept_relationship concept_synonym concept_ancestor relationship
    source_to_concept_map drug_strength drug_era dose_era condition_era observation_period
    fact_relationship"""
"""Tables that hold no record of their own, so that nothing is lost with them."""
MAY_BE_SODIUM = ("measurement_source_value", "concept_name", "concept_code")


def find(folders: Sequence[Path], skip: Path) -> list[Path]:
    tables = find_tables(folders, skip)
    if missing := [name for name in NEEDED if name not in map(_table, tables)]:
        raise BadInput(
            f"{folders[0]} has no {' and no '.join(missing)}. "
            "Give a folder with a CSV or Parquet file for each OMOP table, named after it."
        )
    return [path for paths in tables.values() for path in paths]


def read(files: Sequence[Path], out: Path, progress: Progress) -> list[LeftOut]:
    found: dict[str, list[Path]] = {}
    for name, paths in tables_of(files).items():
        found.setdefault(_table(name), []).extend(paths)
    for name, columns in COLUMNS.items():
        progress(f"reading {name}")
        for path in found.get(name, ()):
            if lacking := sorted({*re.findall(r"(\w+)!", columns)} - {*columns_of(path)}):
                raise BadInput(f"{path} lacks {', '.join(lacking)}, which {name} has in CDM 5.3 and 5.4.")
        copy_table(found.get(name, ()), out / name, re.findall(r"\w+", columns), _tidy)
    write_known_items(out)
    unread = sorted(found.keys() - {*COLUMNS, *UNUSED.split()})
    return [LeftOut(name, "since a chart has no table for it", 0) for name in unread]


def _tidy(column: str, cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """R writes NA for a missing value, pandas 11.0 for a whole number, and Athena 20230301 for a date."""
    if column not in MAY_BE_SODIUM:
        cells = pc.if_else(pc.equal(cells, "NA"), None, cells)
    if column.endswith(("_id", "_of_birth")) and pc.any(pc.ends_with(cells, ".0")).as_py():
        return pc.replace_substring_regex(cells, r"^(-?\d{1,15})\.0$", r"\1")
    if column.endswith("_date") and pc.min(pc.binary_length(cells)).as_py() == len("20230301"):
        return pc.replace_substring_regex(cells, r"^((?:19|2[01])\d\d)([01]\d)([0-3]\d)$", r"\1-\2-\3")
    return cells


def _table(name: str) -> str:
    """A name may start with its schema's, and local concepts are often in 2b_concept."""
    known = (table for table in (*COLUMNS, *UNUSED.split()) if name == table or name.endswith(f"_{table}"))
    return max(known, key=len, default=name)
