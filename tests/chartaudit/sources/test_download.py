import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from chartaudit.sources import download
from chartaudit.sources.download import download_demo
from chartaudit.sources.ingest import ingest
from chartaudit.study.errors import BadInput, ChartauditError
from tests.support.sources import ADMISSIONS, PATIENTS, csv_text

HOSP, ED = "/mimic-iv-demo/2.2/", "/mimic-iv-ed-demo/2.2/"
FILES = {
    HOSP: {
        "LICENSE.txt": "Open",
        "hosp/patients.csv": csv_text("patients", PATIENTS),
        "hosp/admissions.csv": csv_text("admissions", ADMISSIONS),
    },
    ED: {"LICENSE.txt": "Open too", "ed/edstays.csv": csv_text("edstays", [])},
}


class Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.pages.get(self.path, "").encode()
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body) + self.server.unsent.get(self.path, 0)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


def listing(files):
    return "".join(f"{hashlib.sha256(text.encode()).hexdigest()} {name}\n" for name, text in files.items())


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), Pages) as server:
        server.url, server.asked, server.unsent = f"http://127.0.0.1:{server.server_port}", [], {}
        server.pages = {demo + name: text for demo, files in FILES.items() for name, text in files.items()}
        server.pages |= {f"{demo}SHA256SUMS.txt": listing(files) for demo, files in FILES.items()}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def files_under(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_both_demos_are_fetched_and_only_what_is_damaged_again(server, study, tmp_path):
    folder = download_demo(tmp_path / "demo", base_url=server.url)
    assert set(ingest(study, [folder], synthetic=False).tables) == {"patients", "admissions", "edstays"}
    damaged = folder / "mimic-iv-ed-demo" / "LICENSE.txt"
    damaged.write_text("Ope")
    server.asked.clear()
    download_demo(folder, base_url=server.url)
    assert server.asked == [f"{HOSP}SHA256SUMS.txt", f"{ED}SHA256SUMS.txt", f"{ED}LICENSE.txt"]
    assert damaged.read_text() == "Open too"


@pytest.mark.parametrize(
    ("page", "unsent", "cause"),
    [
        ("other", 0, "does not match its checksum"),
        ("", 0, "HTTP 404"),
        ("cut", 9, "closed"),
        ("x" * 999, 0, "is over 500"),
    ],
    ids=["altered", "missing", "cut off", "oversized"],
)
def test_a_bad_file_is_not_kept_and_earlier_ones_are(server, tmp_path, monkeypatch, page, unsent, cause):
    monkeypatch.setattr(download, "MAX_FILE_BYTES", 500)
    server.pages[f"{HOSP}hosp/patients.csv"], server.unsent[f"{HOSP}hosp/patients.csv"] = page, unsent
    with pytest.raises(ChartauditError, match=f"patients.csv.*{cause}"):
        download_demo(tmp_path, base_url=server.url)
    assert files_under(tmp_path) == {"mimic-iv-demo/LICENSE.txt"}


@pytest.mark.parametrize(
    "name", ["../../out", "hosp/../../../out", "{tmp}/out", "..\\out", "C:out", "%2e%2e/out"]
)
def test_a_name_cannot_leave_the_target(server, tmp_path, name):
    server.pages[f"{HOSP}SHA256SUMS.txt"] += listing({name.format(tmp=tmp_path): "x"})
    with pytest.raises(ChartauditError, match="not a plain name"):
        download_demo(tmp_path / "demo", base_url=server.url)
    assert files_under(tmp_path) == set()


def test_a_page_in_place_of_the_checksums(server, tmp_path):
    server.pages[f"{HOSP}SHA256SUMS.txt"] = "<html>Sign in to the network</html>"
    with pytest.raises(ChartauditError, match="not a list of checksums"):
        download_demo(tmp_path, base_url=server.url)


def test_a_server_that_does_not_answer(server, tmp_path, monkeypatch):
    server.shutdown()
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.05)
    with pytest.raises(ChartauditError, match=r"Cannot download .*SHA256SUMS\.txt: timed out"):
        download_demo(tmp_path, base_url=server.url)


def test_a_target_that_is_a_file(server, tmp_path):
    (tmp_path / "demo").write_text("mine")
    with pytest.raises(BadInput, match="Cannot keep the demo in"):
        download_demo(tmp_path / "demo", base_url=server.url)
    assert (tmp_path / "demo").read_text() == "mine"
