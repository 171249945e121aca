from chartaudit.sources.charts import load_chart
from tests.support.charts import sample_chart, save_chart


def test_text_that_looks_like_a_charts_json_is_only_text(study):
    text = '"emar":{"columns":["ref"],"rows":[["a"],["b"]]},"tables":{":{\\'
    chart = sample_chart().with_rows("discharge", [{"ref": "discharge/1", "text": text}])
    assert load_chart(study.cache, study.store, save_chart(study, chart)).tables == chart.tables


def test_a_lazy_chart_has_the_same_tables_and_makes_each_once(study):
    chart = sample_chart(without=["emar"])
    lazy = load_chart(study.cache, study.store, save_chart(study, chart), lazy=True)
    assert ("emar" in lazy.tables, lazy.rows("emar")) == (False, ())
    assert lazy.rows("labevents") is lazy.rows("labevents")
    assert list(lazy.tables.items()) == list(chart.tables.items())


def test_rows_that_are_sought_alone_are_those_of_the_parsed_table(study):
    lookalike = {"ref": 'discharge:a"b', "text": '"],["discharge:9","labevents:1"]] \\', "note_type": "DS"}
    chart = sample_chart().with_rows("discharge", [lookalike])
    name = save_chart(study, chart)

    def lazy():
        return load_chart(study.cache, study.store, name, lazy=True)

    assert (lazy().row("discharge:9"), lazy().row("nowhere:1"), lazy().refs("nowhere")) == (None, None, set())
    for table, rows in chart.tables.items():
        assert lazy().refs(table) == {row["ref"] for row in rows}
        for row in (*rows[:1], *rows[-1:]):
            assert lazy().row(row["ref"]) == row
            # One chart for all columns, so that a wide table is parsed in the end.
            sought = lazy()
            for column, value in row.items():
                assert list(sought.where(table, column, value)) == chart.grouped(table, column).get(value, [])
