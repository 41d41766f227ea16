import functools
import json
import os
import re
import shutil
import subprocess
from html import unescape

import pytest

_QUIET = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --no-proxy-server --allow-file-access-from-files"
)


@pytest.fixture
def browse(tmp_path):
    """Runs a function's body on a page in Chromium, and returns its result.

    The page's policy forbids other scripts, so this one reaches in from a frame around it.
    """
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    return functools.partial(_browse, chromium, tmp_path)


def _browse(chromium, folder, page, body):
    (folder / "frame.html").write_text(
        f"""<meta charset="utf-8"><pre></pre><script>
        function run(window) {{
          const all = (selector) => [...window.document.querySelectorAll(selector)];
          const texts = (selector) => all(selector).map((x) => x.textContent.trim());
          const claim = (text) => all(".claim").find((x) => x.textContent === text);
          document.querySelector("pre").textContent = JSON.stringify((() => {{ {body} }})());
        }}
        </script>
        <iframe width=1300 src="{page.as_uri()}" onload="run(contentWindow)"></iframe>""",
        encoding="utf-8",
    )
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    command = [
        *(chromium, *_QUIET.split(), *["--no-sandbox"] * as_root),
        "--host-resolver-rules=MAP * ~NOTFOUND",
        *(f"--user-data-dir={folder / 'profile'}", "--dump-dom", (folder / "frame.html").as_uri()),
    ]
    dom = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
    return json.loads(unescape(re.search(r"<pre>(.*?)</pre>", dom, re.DOTALL)[1]))
