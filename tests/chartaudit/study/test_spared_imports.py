import sys
from importlib import import_module

import pytest

from chartaudit.study.spared_imports import hiding, postponing


def test_a_postponed_module_is_loaded_only_when_it_is_used(tmp_path, monkeypatch):
    (tmp_path / "large_library.py").write_text("ANSWER = 42")
    (tmp_path / "eager_library.py").write_text("import large_library\nimport large_library as again")
    monkeypatch.syspath_prepend(tmp_path)
    with postponing("large_library", "sys"):
        eager = import_module("eager_library")
    assert "large_library" not in sys.modules
    assert sys.modules["sys"] is sys
    assert eager.again.ANSWER == sys.modules["large_library"].ANSWER == 42


def test_a_hidden_module_can_be_imported_afterwards(tmp_path, monkeypatch):
    (tmp_path / "optional_library.py").write_text("ANSWER = 42")
    monkeypatch.syspath_prepend(tmp_path)
    with hiding("optional_library", "sys"), pytest.raises(ImportError):
        import_module("optional_library")
    assert sys.modules["sys"] is sys
    assert import_module("optional_library").ANSWER == 42
