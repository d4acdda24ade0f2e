"""Firefox and WebKit as Debian ships them, each taking the commands of W3C WebDriver.

Playwright cannot drive these builds, and Selenium needs geckodriver, which Debian lacks. Each browser here has a new
profile, reduced motion and a microphone that hears a tone, and looks up no host.
"""

import json
import os
import re
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

from tests.rigs.command import PATIENCE
from tests.rigs.needs import program

# Each command's name in Marionette, which is built into Firefox, and its request over HTTP.
COMMANDS = {
    "Navigate": "POST url",
    "Refresh": "POST refresh",
    "SetWindowRect": "POST window/rect",
    "ExecuteScript": "POST execute/sync",
    "TakeScreenshot": "GET screenshot",
    "ElementClick": "POST element/{id}/click",
    "ElementSendKeys": "POST element/{id}/value",
}
CAPABILITIES = {"acceptInsecureCerts": True, "timeouts": {"script": 1000 * PATIENCE}}
FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "media.navigator.streams.fake": True,
    "media.navigator.permission.fake": True,  # As a real one does, this microphone lets sound start without a tap.
    "permissions.default.microphone": 1,
    "ui.prefersReducedMotion": 1,
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
NO_TOOLBARS = ":root { min-width: 0 !important } #navigator-toolbox { display: none !important }"  # to fit a phone


class Refused(Exception):
    """The browser would not do it. The arguments are WebDriver's name for the error, and its message."""


class Driver:
    """One browser with one window. It lasts as long as `stack`."""

    def __init__(self, stack, env):
        self._stack = stack
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self._log = self._folder / "log"
        inherited = {name: value for name, value in env.items() if not re.match(r"XDG_|WAYLAND_|.*_proxy$", name, re.I)}
        no_desktop = {f"DBUS_{bus}_BUS_ADDRESS": "disabled:" for bus in ("SESSION", "SYSTEM")}
        self._env = inherited | no_desktop | {"HOME": str(self._folder)}

    def _write(self, name, text):
        (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self._folder / name).write_text(text)

    def _start(self, *command, **env):
        with self._log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            process = subprocess.Popen(command, env=self._env | env, start_new_session=True, **streams)
        self._stack.callback(end_group, process)
        return process

    def _once_up(self, process, attempt):
        deadline = time.monotonic() + PATIENCE
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError, ValueError):
                return attempt()
            time.sleep(0.05)
        raise AssertionError(f"{process.args[0]} did not start: {self._log.read_text(errors='replace')}")


class Firefox(Driver):
    def __init__(self, stack, env):
        super().__init__(stack, env)
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in FIREFOX_PREFERENCES.items()]
        self._write("user.js", "".join(lines))
        self._write("chrome/userChrome.css", NO_TOOLBARS)
        options = ("--headless", "--marionette", "--no-remote", "--profile", self._folder)
        process = self._start(program("firefox-esr"), *options)
        port = self._once_up(process, lambda: int((self._folder / "MarionetteActivePort").read_text()))
        line = stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
        self._line = stack.enter_context(line.makefile("rwb"))
        self._receive()  # its greeting
        self.send("NewSession", **CAPABILITIES)

    def send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._line.write(b"%d:%s" % (len(message), message))
        self._line.flush()
        _, _, error, result = self._receive()
        if error:
            raise Refused(error["error"], error["message"])
        return result.get("value")

    def _receive(self):
        length = b""
        while (digit := self._line.read(1)) != b":":
            assert digit, f"Firefox has gone: {self._log.read_text(errors='replace')}"
            length += digit
        return json.loads(self._line.read(int(length)))


class WebKit(Driver):
    def __init__(self, stack, env):
        super().__init__(stack, env)
        driver, display = program("WebKitWebDriver"), self._start_display()
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self._write(".config/gtk-3.0/gtk.css", "* { min-width: 0; padding: 0; margin: 0 }")  # as narrow as a phone
        self._write(".config/gtk-3.0/settings.ini", "[Settings]\ngtk-enable-animations = false\n")
        process = self._start(driver, "--host=127.0.0.1", f"--port={port}", DISPLAY=f":{display}", NO_AT_BRIDGE="1")
        self._address = "127.0.0.1", port
        self._once_up(process, lambda: self._request("GET", "/status"))
        options = {"args": ["--automation", "--enable-media-stream=true", "--enable-mock-capture-devices=true"]}
        wanted = {"alwaysMatch": {**CAPABILITIES, "webkitgtk:browserOptions": options}}
        self._session = self._request("POST", "/session", capabilities=wanted)["sessionId"]

    def send(self, command, **parameters):
        method, path = COMMANDS[command].format(**parameters).split()
        return self._request(method, f"/session/{self._session}/{path}", **parameters)

    def _start_display(self):
        process = self._start(program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24")
        return self._once_up(process, lambda: int("".join(re.findall(r"(?m)^(\d+)\n", self._log.read_text()))))

    def _request(self, method, path, **parameters):
        with closing(HTTPConnection(*self._address, timeout=PATIENCE)) as connection:
            connection.request(method, path, json.dumps(parameters) if method == "POST" else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise Refused(value["error"], value["message"])
        return value


def end_group(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)
    process.wait()
