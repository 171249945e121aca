import sys
from importlib import import_module

from chartaudit.study.postponed import postponing


def test_a_postponed_module_is_loaded_only_when_it_is_used(tmp_path, monkeypatch):
    (tmp_path / "large_library.py").write_text("ANSWER = 42")
    (tmp_path / "eager_library.py").write_text("import large_library\nimport large_library as again")
    monkeypatch.syspath_prepend(tmp_path)
    with postponing("large_library", "sys"):
        eager = import_module("eager_library")
    assert "large_library" not in sys.modules
    assert sys.modules["sys"] is sys
    assert eager.again.ANSWER == sys.modules["large_library"].ANSWER == 42
