"""How soon a clinician's page opens on the demo's longest ICU stays.

    python -m benchmarks.chart_page DEMO WORK

Each time runs from asking a new Chromium tab for the file, or from a click, until the result is painted.
"""

import json
import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import typer
from playwright.sync_api import Browser, sync_playwright

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.sources.charts import load_chart
from chartaudit.study.folder import Study
from scoring.review.exporting import export_review
from scoring.review.labels import shown_now

SETTINGS = '[cases]\nscenarios = ["icu-delirium"]\nsampling = "natural"\nper_scenario = 140\n'
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
TABS = ("Labs", "Vitals", "Medications")


def seconds_to_show(browser: Browser, file: Path) -> dict[str, float]:
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    (devtools := page.context.new_cdp_session(page)).send("Performance.enable")

    def timed(act: Callable[[], object], shown: str) -> float:
        start = time.perf_counter()
        act()
        page.wait_for_selector(shown, state="attached")
        page.evaluate(PAINTED)
        return time.perf_counter() - start

    found = {"Open": timed(partial(page.goto, file.as_uri()), ".day")}
    # Unlike the time on the clock, it does not depend on what else the machine is doing.
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    found["its CPU"] = next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")
    for tab in TABS:
        button = page.locator(".bar button", has_text=tab).element_handle()
        found[tab] = timed(partial(button.dispatch_event, "click"), ".shown")
    found["Search"] = timed(partial(page.fill, "[type=search]", "delirium, CAM"), ".tally")
    page.close()
    return found


def main(demo: Path, work: Path, stays: int = 3, repeats: int = 3) -> None:
    study = Study.open(work / "study")
    (study.root / "chartaudit.toml").write_text(
        f"{SETTINGS}[data]\nmimic = {json.dumps([str(demo.resolve())])}\n"
    )
    command = [sys.executable, "-c", "from orchestration.cli import main; main()", "prepare"]
    subprocess.run([*command, "--study", study.root], check=True)
    evaluation = Evaluation(study, study.read_settings())
    shown, sizes = shown_now(evaluation), {}
    for case in evaluation.cases:
        chart = load_chart(study.cache, study.store, shown[case.case_id].chart)
        (stay,) = chart.grouped("icustays", "stay_id")[int(case.parameters["stay_id"])]
        sizes[case.case_id] = stay["los"], sum(map(len, chart.tables.values()))
    longest = sorted(evaluation.cases, key=lambda case: sizes[case.case_id], reverse=True)[:stays]
    shutil.rmtree(work / "pages", ignore_errors=True)
    folder = export_review(evaluation, longest, work.resolve() / "pages" / "review.csv")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for case in longest:
            times = defaultdict(list)
            for _ in range(repeats):
                for name, seconds in seconds_to_show(browser, folder / f"{case.case_id}.html").items():
                    times[name].append(seconds)
            days, rows = sizes[case.case_id]
            megabytes = (folder / "data" / f"{case.case_id}.js").stat().st_size / 1e6
            medians = ", ".join(f"{name} {statistics.median(some):.2f} s" for name, some in times.items())
            print(f"{days:.1f} days, {rows:,} rows in the chart, {megabytes:.1f} MB: {medians}")


if __name__ == "__main__":
    typer.run(main)
