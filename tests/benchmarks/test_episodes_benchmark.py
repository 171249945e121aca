import pytest

from benchmarks import episodes


@pytest.mark.slow
def test_the_benchmark_of_episodes_still_runs(first_run, tmp_path, capsys):
    episodes.main(first_run[0], tmp_path, repeats=1)
    printed = capsys.readouterr().out
    assert "| 6 episodes |" in printed
    assert "| play call, with two calls |" in printed
