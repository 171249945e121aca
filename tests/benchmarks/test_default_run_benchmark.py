import pytest

from benchmarks import default_run


@pytest.mark.slow
def test_the_benchmark_of_the_default_run_still_runs(tmp_path):
    usage = default_run.run_anew(tmp_path, "--scenario=post-ct-aki", "--cases=2")
    assert "Report:" in usage.output
    assert not list(tmp_path.iterdir())
