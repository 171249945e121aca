import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from chartaudit.study.mending import remove_damaged

VISIT = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); print(*c.execute(sys.argv[2])); c.close()"


@pytest.fixture
def database(tmp_path):
    (path := tmp_path / "cache" / "dagster" / "odd #1?" / "runs.db").parent.mkdir(parents=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            "pragma journal_mode = wal; create table runs as select zeroblob(50000) as run"
        )
    return path


def in_another_process(database, query):
    return subprocess.check_output([sys.executable, "-c", VISIT, database, query], text=True).strip()


def test_looking_at_a_database_leaves_this_process_its_lock_on_it(database, tmp_path):
    with closing(sqlite3.connect(database, isolation_level=None)) as ours:
        ours.execute("insert into runs values (1)")
        remove_damaged(tmp_path)
        # Were it to seem the last to leave, it would remove the log that we still write.
        in_another_process(database, "select count(*) from runs")
        ours.execute("insert into runs values (2)")
        assert in_another_process(database, "select count(*) from runs") == "(3,)"


@pytest.mark.parametrize(("share_left", "kept"), [(1, True), (0.5, False), (0.001, False), (0, False)])
def test_a_database_that_was_cut_short_is_removed(database, tmp_path, share_left, kept):
    content = database.read_bytes()
    database.write_bytes(content[: int(len(content) * share_left)])
    remove_damaged(tmp_path)
    assert database.exists() == kept


def test_a_database_of_zeros_is_removed(database, tmp_path):
    database.write_bytes(bytes(database.stat().st_size))
    remove_damaged(tmp_path)
    assert not database.exists()
