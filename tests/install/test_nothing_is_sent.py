"""The real server, with Streamlit's address lookups replaced by a mock that only takes notes."""

import socket
import subprocess
import sys
import time
from http.client import HTTPConnection

import pytest

MOCKED_APP = """
import sys
from streamlit import net_util
from authorship.cli.main import main

def noted(what):
    with open(sys.orig_argv[3], "a") as notes:
        print(what, file=notes)

def stay_here(event, details):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        target = details[1] if event in ("socket.connect", "socket.sendto") else details
        if isinstance(target, tuple) and target[0] not in ("127.0.0.1", "localhost"):
            noted(target)
            raise OSError

net_util.get_external_ip = net_util.get_internal_ip = lambda: noted("lookup")
sys.addaudithook(stay_here)
main(["app", "--no-browser", "--port", sys.argv[2]])
"""


@pytest.fixture
def port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free = probe.getsockname()[1]
    (tmp_path / "notes").touch()
    with subprocess.Popen([sys.executable, "-c", MOCKED_APP, tmp_path / "notes", str(free)]) as server:
        yield free
        server.kill()


def answer_to_socket(port, origin):
    headers = {"Connection": "Upgrade", "Upgrade": "websocket", "Origin": origin}
    headers |= {"Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "A" * 22 + "=="}
    for _ in range(1200):
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        try:
            connection.request("GET", "/_stcore/stream", headers=headers)
            return connection.getresponse().status
        except ConnectionRefusedError:
            time.sleep(0.1)
        finally:
            connection.close()
    return pytest.fail("The app did not start.")


def test_a_foreign_page_is_refused_without_a_lookup(port, tmp_path):
    assert answer_to_socket(port, f"http://127.0.0.1:{port}") == 101
    foreign = [
        answer_to_socket(port, origin) for origin in ("https://site.invalid", "null", "http://localhost:1")
    ]
    assert (tmp_path / "notes").read_text() == ""
    assert foreign == [403] * 3
