"""Drives a headless Chromium through the DevTools protocol, over a pipe."""

import base64
import itertools
import json
import os
import subprocess

_QUIET = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --no-proxy-server --remote-debugging-pipe"
)
_ON_DESCRIPTORS_3_AND_4 = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
_ARROWS = {f"Arrow{x}": code for code, x in enumerate(("Left", "Up", "Right", "Down"), 37)}
_KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, **_ARROWS}
_HELPERS = """
const all = (selector) => [...document.querySelectorAll(selector)];
const shown = (selector) => all(selector).filter((x) => x.checkVisibility());
const one = (selector, text) => {
  const found = shown(selector).find((x) => text === null || x.textContent.trim() === text);
  if (!found) throw new Error(`nothing shown is ${selector} with ${text}`);
  return found;
};
const middle = (element) => {
  const [box] = element.getClientRects();
  return [box.x + box.width / 2, box.y + box.height / 2];
};
"""


class Browser:
    """One tab. Clicks and keys are real input, and an error on the page fails the test."""

    def __init__(self, program, profile):
        command = [program, *_QUIET.split(), f"--user-data-dir={profile}"]
        command.append("--host-resolver-rules=MAP * ~NOTFOUND")
        if os.geteuid() == 0:  # Chromium's sandbox refuses to start as root.
            command.append("--no-sandbox")
        self._process = subprocess.Popen(
            ["sh", "-c", _ON_DESCRIPTORS_3_AND_4, "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._ids, self._unread, self._session = itertools.count(1), b"", {}
        self.errors, self.requests = [], []
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.send(f"{domain}.enable")
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self):
        self._process.communicate()  # Chromium exits when its pipe is closed.

    def send(self, method, until=None, **parameters):
        """Returns a command's result, after the event `until` if that is given."""
        message = {"id": next(self._ids), "method": method, "params": parameters, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        result = None
        while result is None or until:
            reply = self._receive()
            if reply.get("id") == message["id"]:
                assert "error" not in reply, reply
                result = reply["result"]
            elif reply.get("method") == until:
                until = None
        return result

    def _receive(self):
        while b"\0" not in self._unread:
            more = self._process.stdout.read1()
            assert more, "Chromium has exited"
            self._unread += more
        line, _, self._unread = self._unread.partition(b"\0")
        reply = json.loads(line)
        if reply.get("method") in ("Runtime.exceptionThrown", "Log.entryAdded"):
            event = reply["params"]
            if event.get("entry", {}).get("level", "error") == "error":
                self.errors.append(event)
        elif reply.get("method") == "Network.requestWillBeSent":
            self.requests.append(reply["params"]["request"]["url"])
        return reply

    def open(self, page, address="", size=(1300, 800)):
        """Loads a page afresh, in a window of some width and height."""
        self.send("Page.navigate", "Page.loadEventFired", url="about:blank")
        self.send("Page.resetNavigationHistory")
        self.send("Emulation.setEmulatedMedia", media="")
        window = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **window)
        self.requests.clear()
        self.send("Page.navigate", "Page.loadEventFired", url=page.as_uri() + address)
        return self

    def reload(self):
        self.send("Page.reload", "Page.loadEventFired")

    def back(self):
        self.run("new Promise((done) => { window.onhashchange = () => done(); history.back(); })")

    def as_printed(self):
        self.send("Emulation.setEmulatedMedia", media="print")

    def run(self, expression):
        """Returns the value of a JavaScript expression, which may use the helpers above."""
        source = f"(() => {{ {_HELPERS} return {expression}; }})()"
        found = self.send(
            "Runtime.evaluate", expression=source, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in found, found["exceptionDetails"]
        return found["result"].get("value")

    def texts(self, selector):
        """Returns the words of each element that is displayed."""
        found = self.run(f"shown({json.dumps(selector)}).map((x) => x.innerText)")
        return [" ".join(text.split()) for text in found]

    def is_in_view(self, selector):
        """Returns whether an element is in the window, and nothing clips or covers its middle."""
        test = "(x) => x.contains(document.elementFromPoint(...middle(x)))"
        return self.run(f"({test})(one({json.dumps(selector)}, null))")

    def click(self, selector, text=None):
        element = f"one({json.dumps(selector)}, {json.dumps(text)})"
        self.run(f"{element}.scrollIntoView({{block: 'center', inline: 'center'}})")
        x, y = self.run(f"middle({element})")
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def press(self, *keys):
        for key in keys:
            code = _KEY_CODES.get(key) or ord(key.upper())
            event = {"key": key, "windowsVirtualKeyCode": code}
            typed = "\r" if key == "Enter" else ""
            self.send("Input.dispatchKeyEvent", type="keyDown", text=typed, **event)
            self.send("Input.dispatchKeyEvent", type="keyUp", **event)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.send("Page.captureScreenshot")["data"]))
