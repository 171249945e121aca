from concurrent.futures import ThreadPoolExecutor

import grimp
import pytest

from chartaudit.study import cache
from chartaudit.study.cache import cached, code_version, last_made

MODULE = "chartaudit.study.files"


def test_an_entry_is_made_once_for_its_inputs_however_many_ask(tmp_path):
    made = []

    def get(size):
        return cached(tmp_path / "new" / "entry", MODULE, size).get(
            lambda: made.append(size) or b"x\n" * size
        )

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(get, [2] * 16)) == {b"x\nx\n"}
    assert (get(0), get(0), made) == (b"", b"", [2, 0])


def test_an_entry_cut_at_any_byte_is_not_current(tmp_path):
    entry = cached(tmp_path / "entry", MODULE)
    entry.write(b"some\ndata")
    whole = entry.path.read_bytes()
    assert last_made(entry.path) == (entry.version, b"some\ndata")
    for length in range(len(whole)):
        entry.path.write_bytes(whole[:length])
        assert (entry.read(), last_made(entry.path)) == (None, None)


@pytest.mark.parametrize("damage", [lambda file: file.unlink(), lambda file: file.write_bytes(b"")])
def test_an_entry_goes_with_a_file_that_it_vouches_for(tmp_path, damage):
    (table := tmp_path / "a:table").write_bytes(b"rows")
    entry = cached(tmp_path / "entry", MODULE)
    entry.write(files=[table])
    assert entry.current
    damage(table)
    assert not entry.current


def test_a_version_follows_imports_and_data_and_nothing_else(tmp_path, monkeypatch):
    files = {
        "scoring/top.py": "def f():\n    from agents import (\n        middle,\n    )\n",
        "agents/middle.py": "from chartaudit.low import NAME\n",
        "chartaudit/low.py": "",
        "chartaudit/codes.yaml": "",
        "chartaudit/unrelated.py": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(cache, "INSTALLED", tmp_path)

    def version():
        for remembered in (code_version, cache._imported_by, cache._code_digest, cache._data_digest):
            remembered.cache_clear()
        return code_version("scoring.top")

    for name, text in files.items():
        before = version()
        (tmp_path / name).write_text(text + "# edited\n")
        assert (version() != before) == ("unrelated" not in name), name


def test_every_import_of_ours_is_in_a_form_that_a_version_follows():
    graph = grimp.build_graph(*cache.PACKAGES.split("|"), cache_dir=None)
    for module in graph.modules:
        followed = {found for file in cache._files_of(module) for found in cache._imported_by(file)}
        for imported in graph.find_modules_directly_imported_by(module):
            assert set(cache._files_of(imported)) <= followed, (module, imported)
