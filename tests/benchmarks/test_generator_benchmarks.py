import pytest
import typer

from benchmarks import generator, tells
from chartaudit.scenarios.stories import shipped_stories


def test_the_digest_follows_the_patients(monkeypatch, capsys):
    monkeypatch.setattr(generator, "shipped_stories", lambda: shipped_stories()[:1])
    for seed in (0, 0, 1):
        generator.main(1, seed)
    usual, again, other = (line.split()[-1] for line in capsys.readouterr().out.splitlines())
    assert usual == again != other


def test_tells_are_printed(capsys):
    with pytest.raises(typer.Exit):
        tells.main(["post-ct-aki"], seeds=1, cases=10)
    assert capsys.readouterr().out.startswith("post-ct-aki: base rate")
