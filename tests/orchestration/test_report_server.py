import threading

import httpx

from orchestration.report_server import report_server


def test_the_report_is_served_only_with_the_password_and_nothing_else_is(study):
    study.report.mkdir()
    (study.report / "index.html").write_text("the report")
    server, password = report_server(study.report, 0)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, httpx.Client(base_url=f"http://127.0.0.1:{server.server_port}", trust_env=False) as client:
        refused = [
            client.request(method, "/", auth=auth)
            for method in ("GET", "HEAD")
            for auth in (None, ("report", "x"))
        ]
        assert {(reply.status_code, reply.text) for reply in refused} == {(401, "")}
        assert client.get("/", auth=("report", password)).text == "the report"
        assert client.get("/%2e%2e/chartaudit.toml", auth=("report", password)).status_code == 404
        server.shutdown()
