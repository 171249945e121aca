from datetime import date, datetime

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartaudit.chart.database import connect
from chartaudit.chart.schemas import Column
from chartaudit.sources.values import BadValue, bad_value_in, typed_sql

REFUSED = object()


@pytest.fixture(scope="module")
def typed():
    with connect() as database:

        def value_of(kind, text, name="cell"):
            query = f"select {typed_sql(Column(name, kind))} from (select unnest([?::varchar]) as {name})"
            try:
                return database.execute(query, [text]).fetchone()[0]
            except duckdb.Error as error:
                bad = bad_value_in(str(error))
            assert bad == BadValue(name, text)
            return REFUSED

        yield value_of


@given(st.integers(-(2**63), 2**63 - 1), st.sampled_from(["{}", "{}.0", " {} ", "{:+}", "{:012}"]))
def test_whole_numbers_are_exact(typed, number, form):
    assert typed("BIGINT", form.format(number)) == number


@given(st.floats(allow_nan=False, allow_infinity=False), st.sampled_from(["{!r}", "{:.17E}", " {!r} "]))
def test_floats_are_exact(typed, number, form):
    assert typed("DOUBLE", form.format(number)) == number


@given(
    st.datetimes(datetime(1900, 1, 1), datetime(2300, 1, 1)),
    st.sampled_from(["%Y-%m-%d ", "%Y-%m-%dT", "%Y/%m/%d "]),
    st.sampled_from(["", ".000", "Z", " UTC", "-05:00"]),
)
def test_times_keep_their_clock(typed, time, day, ending):
    assert typed("TIMESTAMP", time.strftime(f"{day}%H:%M:%S") + ending) == time.replace(microsecond=0)


@given(st.text("0123456789.,-+e_x ", max_size=6), st.sampled_from(["BIGINT", "DOUBLE"]))
def test_a_number_is_never_misread(typed, text, kind):
    value = typed(kind, text)
    assert value is REFUSED or value == (float(text) if text.strip() else None)


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        ("BIGINT", "123.5", REFUSED),
        ("BIGINT", "2.9e+07", 29_000_000),
        ("BIGINT", "2.9000001E7", 29_000_001),
        ("BIGINT", "1.5e+00", REFUSED),
        ("BIGINT", "0x10", REFUSED),
        ("BIGINT", "9" * 20, REFUSED),
        ("DOUBLE", "inf", REFUSED),
        ("DOUBLE", "1_0", REFUSED),
        ("TIMESTAMP", "01-02-03", REFUSED),
        ("TIMESTAMP", "2150-03-10 7:05", datetime(2150, 3, 10, 7, 5)),
        ("TIMESTAMP", " ", None),
        ("DATE", "2150-03-10 00:00:00", date(2150, 3, 10)),
        ("DATE", "2150-03-10 08:00:00", REFUSED),
        ("VARCHAR", "NA", "NA"),
        ("VARCHAR", "", None),
    ],
)
def test_edges(typed, kind, text, value):
    assert typed(kind, text) == value


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("icd_code", "0389   ", "0389"),
        ("icd_code", "n179", "N179"),
        ("icd_code", "N17.9", REFUSED),
        ("ndc", "338004904.0", "00338004904"),
        ("ndc", "0", "0"),
        ("gsn", "001210 001211", "001210 001211"),
    ],
)
def test_codes_stay_text(typed, name, text, value):
    assert typed("VARCHAR", text, name) == value
