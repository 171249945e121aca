"""The part of the dbt project that is written from chartaudit.chart, so that rules and tools agree."""

from pathlib import Path

import orjson
import yaml

from chartaudit.chart.admission_span import ARRIVAL_SQL, DEPARTURE_SQL
from chartaudit.chart.codes import CODE_LISTS, SEEDS
from chartaudit.chart.refs import ref_sql
from chartaudit.chart.schemas import TABLES

SOURCES = "models/staging/sources.yml"
STAGING_MODEL = "select *, {{ row_ref('NAME') }} as ref from {{ source('mimic', 'NAME') }}\n"


def staging_files() -> dict[str, bytes]:
    """By their paths in the project: a source and a staging model for each table, macros and seeds."""
    refs = "".join(f"{{%- if table == '{name}' -%}}{ref_sql(name)}{{%- endif -%}}\n" for name in TABLES)
    return {
        SOURCES: _sources(),
        **{f"models/staging/stg_{name}.sql": STAGING_MODEL.replace("NAME", name).encode() for name in TABLES},
        "macros/row_ref.sql": _macro("row_ref(table)", refs),
        "macros/admission_arrival.sql": _macro("admission_arrival()", ARRIVAL_SQL),
        "macros/admission_departure.sql": _macro("admission_departure()", DEPARTURE_SQL),
        **{f"seeds/shared/{name}.csv": (CODE_LISTS / f"{name}.csv").read_bytes() for name in SEEDS},
    }


def _sources() -> bytes:
    declared = yaml.safe_load((Path(__file__).parent / SOURCES).read_bytes())
    # A dictionary has no patients to be narrowed to.
    whole = {"meta": {"external_location": "../../mimic/{name}.parquet"}}
    declared["sources"][0]["tables"] = [
        {"name": name, "config": {} if table.holds_patients else whole} for name, table in TABLES.items()
    ]
    return orjson.dumps(declared)


def _macro(signature: str, sql: str) -> bytes:
    return f"{{% macro {signature} -%}}\n{sql}\n{{%- endmacro %}}\n".encode()
