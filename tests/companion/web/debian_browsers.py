"""Debian's Firefox and WebKit, which Playwright can't drive: it needs builds of its own.

Both take WebDriver's commands. Debian has no geckodriver, so Firefox gets them over Marionette.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from tests.waiting import eventually

_STARTS_WITHIN_S = 120


class Browser:
    def __init__(self, command):
        self._command = command

    def open(self, url):
        self._command("Navigate", "url", url=url)

    def run(self, script, *arguments):
        return self._command("ExecuteScript", "execute/sync", script=script, args=arguments)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.run(script, selector)

    def click(self, selector):
        eventually(lambda: self.texts(selector))
        found = self._command("FindElement", "element", using="css selector", value=selector)
        (element,) = found.values()
        self._command("ElementClick", f"element/{element}/click", id=element)


@contextmanager
def firefox(folder):
    port = _free_port()
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});')
    with (
        _running("firefox-esr", "--headless", "--marionette", "--profile", folder, home=folder),
        eventually(lambda: _connection(port), _STARTS_WITHIN_S) as link,
        link.makefile("rb") as stream,
    ):

        def receive():
            length = b"".join(iter(lambda: stream.read(1).strip(b":"), b""))
            return json.loads(stream.read(int(length)))

        def command(name, _path, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
            link.sendall(b"%d:%b" % (len(message), message))
            *_, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()
        command("NewSession", "")
        yield Browser(command)


@contextmanager
def webkit(folder):
    port = _free_port()
    (program,) = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")

    def post(path, parameters):
        with closing(HTTPConnection("127.0.0.1", port, timeout=_STARTS_WITHIN_S)) as connection:
            connection.request("POST", path, json.dumps(parameters))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    screen = "--server-args=-screen 0 1280x1024x24"
    with _running("xvfb-run", "-a", screen, "WebKitWebDriver", f"--port={port}", home=folder):
        eventually(lambda: _connection(port), _STARTS_WITHIN_S).close()
        options = {"webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]}}
        session = post("/session", {"capabilities": {"alwaysMatch": options}})["sessionId"]
        yield Browser(lambda _, path, **parameters: post(f"/session/{session}/{path}", parameters))


@contextmanager
def _running(*command, home):
    assert shutil.which(command[0]), f"{command[0]} is missing. `make test-browsers` installs it."
    environment = os.environ | {"HOME": str(home), "TMPDIR": str(home), "LC_ALL": "C.UTF-8"}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _connection(port):
    with suppress(ConnectionError):
        return socket.create_connection(("127.0.0.1", port), _STARTS_WITHIN_S)
