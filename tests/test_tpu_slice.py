"""From a new slice to a finished run, with a mock gcloud whose two workers are local folders."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the workers run Linux")
SCRIPTS = Path(__file__).parent.parent / "tpu_scripts"
# It takes only flags that the reference of `gcloud compute tpus tpu-vm` lists for each verb. As
# gcloud does, it runs a command again after a dropped connection, which DROP asks for.
GCLOUD = """
import argparse, os, shutil, signal, subprocess, sys, time
from pathlib import Path

assert sys.argv[1:4] == ["compute", "tpus", "tpu-vm"]
verb, homes = sys.argv[4], [Path(os.environ["SLICE"], name) for name in "01"]
parser = argparse.ArgumentParser(allow_abbrev=False)
parser.add_argument("names", nargs="+")
parser.add_argument("--zone", required=True)
if verb == "create":
    parser.add_argument("--accelerator-type")
    parser.add_argument("--version", required=True)
    parser.add_argument("--spot", action="store_true")
else:
    parser.add_argument("--worker", choices=["all"], required=True)
if verb == "scp":
    parser.add_argument("--recurse", action="store_true")
if verb == "ssh":
    parser.add_argument("--command")
given = parser.parse_args(sys.argv[5:])

def connect(home):
    env = os.environ | {"HOME": str(home)}
    shell = ["bash", "-c", given.command]
    return subprocess.Popen(shell, cwd=home, env=env, start_new_session=True)

if verb == "create":
    print(given.version)
    for home in homes:
        home.mkdir(parents=True)
if verb == "scp":
    for home in homes:
        subprocess.run(["cp", "-r", *given.names[:-1], home], check=True)
if verb == "ssh":
    if drop := os.environ.get("DROP"):
        dropped = connect(homes[1])
        while not (homes[1] / "starts").exists():
            time.sleep(0.05)
        os.killpg(dropped.pid, signal.SIGHUP)
        dropped.wait()
        (homes[1] / "finish").touch()
        if drop == "until the end":
            subprocess.run(["flock", homes[1] / ".d2t-job/lock", "true"])
    sys.exit(max([session.wait() for session in [connect(home) for home in homes]]))
"""
# In place of pip and uv. The environment that it makes holds the mock d2t.
PYTHON3 = """#!/bin/bash
echo "$*" >>"$HOME/installed"
mkdir -p .venv/bin && cp "$MOCKS/d2t.mock" .venv/bin/d2t
"""
D2T = """#!/bin/bash
trap 'echo Saved.; exit 143' TERM
echo "$JAX_PLATFORMS $*" >>starts
for _ in {1..1200}; do
  [[ -e finish ]] && echo Finished. && exit
  sleep 0.05
done
"""


@pytest.fixture
def script(tmp_path):
    """Gives a function that starts a script, for a slice that is created and installed."""
    clone, mocks = tmp_path / "clone", tmp_path / "mocks"
    shutil.copytree(SCRIPTS, clone / "tpu_scripts")
    subprocess.run("git init -q && git add .", shell=True, cwd=clone, check=True)
    mocks.mkdir()
    programs = {"gcloud": f"#!{sys.executable}{GCLOUD}", "python3": PYTHON3, "d2t.mock": D2T}
    for name, text in programs.items():
        (mocks / name).write_text(text)
        (mocks / name).chmod(0o755)
    env = {"PATH": f"{mocks}:{os.environ['PATH']}", "MOCKS": mocks, "SLICE": tmp_path / "slice"}
    env |= {"TPU_NAME": "slice", "ZONE": "zone"}

    def start(name, *arguments, **variables):
        command = [clone / "tpu_scripts" / name, *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen(command, cwd=tmp_path, env=env | variables, text=True, **pipes)

    assert ended(start("slice.sh", "create", "v6e-16", "--spot")) == (0, "v2-alpha-tpuv6e\n")
    assert ended(start("slice.sh", "install")) == (0, "")
    return start


@pytest.fixture
def homes(tmp_path):
    return [tmp_path / "slice" / name for name in "01"]


def ended(process):
    output = process.communicate(timeout=120)[0]
    return process.returncode, output


@pytest.mark.parametrize("drop", ["for a moment", "until the end"])
def test_a_dropped_connection_neither_ends_nor_repeats_a_run(drop, script, homes, tmp_path):
    (tmp_path / "my data").mkdir()
    assert ended(script("slice.sh", "copy", "my data")) == (0, "")
    (homes[0] / "finish").touch()
    status, output = ended(script("train_macro.sh", "pod", "my data", "run", DROP=drop))
    assert (status, output) == (0, "Finished.\nFinished.\n")
    for home in homes:
        assert (home / "my data").is_dir()
        assert "--python 3.11" in (home / "installed").read_text()
        (start,) = (home / "starts").read_text().splitlines()
        assert start.startswith("tpu,cpu train --gin_file=rotowire_paper.gin --data my data")


def test_a_run_is_kept_from_another_then_stopped_and_resumed(script, homes):
    launcher = script("train_macro.sh", "pod", "data", "run")
    while launcher.poll() is None and not all((home / "starts").exists() for home in homes):
        time.sleep(0.05)
    status, output = ended(script("train_macro.sh", "pod", "data", "other"))
    assert status == 2 and "Another job is running" in output
    assert ended(script("slice.sh", "stop")) == (0, "")
    for process in (launcher, script("slice.sh", "log")):
        status, output = ended(process)
        assert (status, output.count("Saved.")) == (143, 2)
    for home in homes:
        (home / "finish").touch()
    assert ended(script("train_macro.sh", "pod", "data", "run")) == (0, "Finished.\nFinished.\n")
