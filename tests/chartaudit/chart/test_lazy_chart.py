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
