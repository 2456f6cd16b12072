"""The review answers its one user, and nobody else."""

import signal
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from support import run

IGNORE = urlencode({"lines": '[[ignore]]\nactor = "visitor"\n', "title": ""})


def ask(address, path=None, body=None, **headers):
    """Always of the test's own server: other names go into headers only."""
    parts = urlsplit(address)
    connection = HTTPConnection(parts.hostname, parts.port, timeout=60)
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    connection.request("GET" if body is None else "POST", path or parts.path, body, headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def test_the_guards(session, serve):
    server = serve(session)
    address, parts = server.address, urlsplit(server.address)
    own, secret = f"http://{parts.netloc}", parts.path
    assert server._server.socket.getsockname()[0] == "127.0.0.1"
    page = ask(address)
    assert "Count shelf" in page.text and page.getheader("Content-Security-Policy") == "frame-ancestors 'none'"

    for path in ("/", "/status", f"{secret[:-2]}/", "/%C3%A9/", "/model/report.html", "/static/x"):
        assert ask(address, path).status == 403, path
    for file in ("backlog.csv", "../backlog.csv", "%2e%2e/backlog.csv", "shop.uml", "report.html", "static/x"):
        assert ask(address, secret + file).status == 404, file
    for host in ("example.invalid", f"example.invalid:{parts.port}", "127.0.0.1:1"):
        assert ask(address, Host=host).status == 403, host
    for origin in ("http://example.invalid", "http://127.0.0.1:1", "null"):
        assert ask(address, Origin=origin).status == 403
        assert ask(address, f"{secret}correct", IGNORE, Origin=origin).status == 403
    assert ask(address, f"{secret}correct", IGNORE).status == 403
    assert ask(address, "/correct", IGNORE, Origin=own).status == 403
    assert ask(address, f"{secret}correct?{IGNORE}").status == 405
    assert ask(address, f"{secret}correct", "", Origin=own).status == 400
    assert not Path("req2uml.toml").exists()

    assert ask(address, f"{secret}correct", IGNORE, Origin=own).status == 200
    assert "visitor" in Path("req2uml.toml").read_text("utf-8")

    assert ask(server.ticket).getheader("Location") == address
    assert ask(server.ticket).status == 403
    assert urlsplit(serve(session).address).path != secret


def test_a_taken_port_and_standard_input_are_explained(session, serve):
    taken = run("review", "--no-browser", "--port", urlsplit(serve(session).address).port)
    assert (taken.exit_code, "is taken" in taken.stderr) == (2, True)
    assert "Save it as a file" in run("review", "-", "--no-browser", stdin="As a clerk, I want to go.").stderr


def test_the_command_serves_until_it_is_interrupted(tmp_path):
    (tmp_path / "quay.txt").write_text("As a pilot, I want to board a ship.\n")
    start = "import signal; signal.signal(2, signal.default_int_handler); import req2uml.cli.main as m; m.start()"
    command = [sys.executable, "-c", start, "review", "quay.txt", "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "board a ship" in ask(process.stdout.readline().strip()).text
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 0
    assert (tmp_path / "model" / "model.uml").exists()
