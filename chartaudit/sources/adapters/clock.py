"""Times as a source writes them, on the hospital's clock."""

from collections.abc import Mapping

from chartaudit.chart.database import literal
from chartaudit.sources.time_zones import zone_name
from chartaudit.sources.values import ZONE
from chartaudit.study.errors import BadInput

TIME = r"\d{4}[-/]\d\d?[-/]\d\d?(( +|T)\d\d?:\d\d(:\d\d(\.\d+)?)?(" + ZONE + ")?)?"
NO_ZONE = "no zone"
SUMMER_MINUTES = 60


def clock_sql(text: str, timezone: str | None) -> str:
    """SQL for a TIMESTAMP, null if the text is no time. With no `timezone`, an offset is dropped."""
    written = rf"try_cast(regexp_extract({text}, '^[\d/-]+(( +|T)[\d:.]+)?') as timestamp)"
    usual = f"try_cast({text}[:19] as timestamp)"
    if timezone:
        # DuckDB reads an offset only straight after the seconds.
        spaced = rf"regexp_replace({text}, '([ T]\d\d?:\d\d)(Z| |[+-])', '\1:00\2')"
        instant = rf"try_cast(regexp_replace({spaced}, ' ([+-])', '\1') as timestamptz)"
        usual = f"timezone({literal(timezone)}, try_cast({text} as timestamptz))"
        written = (
            f"case when {zone_sql(text)} <> '{NO_ZONE}' then timezone({literal(timezone)}, {instant}) "
            f"else {written} end"
        )
    return (
        f"(case when {text} like '____-__-_____:__:__' then try_cast({text} as timestamp) "
        f"when {text} like '____-__-__T__:__:_____:__' then {usual} "
        f"when regexp_full_match({text}, {literal(TIME)}) then {written} end)"
    )


def zone_sql(text: str) -> str:
    """SQL for the zone that a time is written in. A date alone has null."""
    found = rf"regexp_extract({text}, ':\d\d(?:\.\d+)?({ZONE})$', 1)"
    return (
        f"case when {text} like '____-__-__T__:__:_____:__' then {text}[20:] "
        f"when {text} like '____-__-_____:__:__' then '{NO_ZONE}' "
        f"when ':' in {text} then coalesce(nullif({found}, ''), '{NO_ZONE}') end"
    )


def require_one_clock(places: Mapping[str, str]) -> None:
    """Times may keep their clock time only if their zones, each with a place, can be one hospital's."""
    zones = {zone_name(zone): place for zone, place in places.items()}
    offsets = sorted((zone for zone in zones if zone != NO_ZONE), key=_minutes)
    apart = offsets and _minutes(offsets[-1]) - _minutes(offsets[0]) > SUMMER_MINUTES
    if apart or {"UTC", NO_ZONE} <= zones.keys():
        one, other = (offsets[0], offsets[-1]) if apart else ("UTC", NO_ZONE)
        raise BadInput(
            f"Times are on different clocks: {one} in {zones[one]}, but {other} in {zones[other]}. "
            "Give the hospital's own under [data] in chartaudit.toml, such as "
            'timezone = "America/New_York".'
        )


def _minutes(zone: str) -> int:
    return 0 if zone == "UTC" else int(zone[0] + "1") * (60 * int(zone[1:3]) + int(zone[4:]))
