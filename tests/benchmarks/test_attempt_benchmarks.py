"""The benchmarks of tools and attempts still run, at a tiny size."""

import pytest

from benchmarks import concurrency, tool_calls

pytestmark = [pytest.mark.slow, pytest.mark.demo]


def test_tool_calls_and_then_attempts_on_the_same_charts(demo_folder, tmp_path, capsys):
    tool_calls.main(demo_folder, tmp_path, rows=1000, patients=2, worst_rows=5000, serve=False)
    concurrency.main(demo_folder, tmp_path, rows=1000, attempts=1, seconds=0.01)
    printed = capsys.readouterr().out
    for row in (
        f"{tool_calls.OURS} | 38",
        f"{tool_calls.THEIRS} | 38",
        "SQL, after that | 3",
        "The MCP tool server",
        concurrency.ALL,
    ):
        assert f"| {row} |" in printed
