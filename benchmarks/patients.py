"""The charts that the benchmarks of tools and attempts share: the demo's patients, with synthetic notes."""

from collections import Counter
from pathlib import Path

from benchmarks.replicate import replicate
from chartaudit.chart.chart import Chart
from chartaudit.chart.database import connect, parquet
from chartaudit.sources.charts import cut_charts
from chartaudit.sources.ingest import ingest
from chartaudit.sources.source import table_file
from chartaudit.study.folder import Study

DEMO_PATIENTS = 100


def demo_study(demo: Path, work: Path, rows: float) -> Study:
    """A replicated source, ingested, with charts of its first copy, which is in every table."""
    return with_charts(Study.open(work / f"charts-{rows:.0f}"), replicate(demo, work, rows))


def with_charts(study: Study, folder: Path) -> Study:
    source = ingest(study, [folder], synthetic=False)
    patients = parquet(table_file(study.cache, "patients"))
    first = f"select subject_id from {patients} order by 1 limit {DEMO_PATIENTS}"
    cut_charts(study.cache, source, [subject_id for (subject_id,) in connect().execute(first).fetchall()])
    return study


def busiest_admission(chart: Chart) -> int:
    counts = Counter(row["hadm_id"] for row in chart.rows("labevents"))
    return int(max((row["hadm_id"] for row in chart.rows("admissions")), key=counts.__getitem__))
