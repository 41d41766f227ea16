"""Users' files stay as they are, and signals, forks and a damaged cache do no harm."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from d2t_jax.files import write_whole
from tests import made_up

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals and fork")


def python(program, **environment):
    return subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=300,
        start_new_session=True,
    )


@pytest.fixture
def report(d2t, tmp_path):
    (draft := tmp_path / "draft.txt").write_text("Dario Quill scored 31 points.")
    return lambda out: d2t("report", made_up.EXAMPLE, draft, "--out", out)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("notes.txt", "My notes."),
        ("index.html", '<!doctype html>\n<html lang="en">\n<head>\n<title>Mine</title>'),
        ("draft.txt", "Dario Quill scored 31 points."),
    ],
)
def test_report_keeps_a_file_that_it_did_not_write(name, text, report, tmp_path):
    (tmp_path / name).write_text(text)
    result = report(tmp_path / name)
    assert result.exit_code == 2
    assert f"{name}: exists, and is not a page that `d2t report` wrote" in result.stderr
    assert (tmp_path / name).read_text() == text


def test_report_replaces_an_empty_file_and_its_own_page(report, tmp_path):
    (page := tmp_path / "page.html").touch()
    assert report(page).exit_code == 0
    written = page.read_bytes()
    page.write_bytes(written + b"<!-- older -->")
    assert report(page).exit_code == 0
    assert page.read_bytes() == written


def test_writing_a_file_leaves_its_neighbours(tmp_path):
    (tmp_path / "page.html.partial").write_text("Mine.")
    write_whole(tmp_path / "page.html", b"Ours.")
    found = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert found == {"page.html.partial": "Mine.", "page.html": "Ours."}


@pytest.mark.parametrize(
    "name",
    ["config.gin", "run.json", "run.lock", "tensorflow.log", "model.partial/x", "generator/x"],
)
def test_train_keeps_what_is_no_runs(name, d2t, corpus, tmp_path):
    (mine := tmp_path / name).parent.mkdir(exist_ok=True)
    mine.write_text("# My notes.")
    result = d2t("train", "--gin_file=rotowire_cpu.gin", "--data", corpus, "--out", tmp_path)
    assert result.exit_code == 2
    assert Path(name).parts[0] in result.stderr
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [mine]
    assert mine.read_text() == "# My notes."


COMPILE = """
from pathlib import Path
import jax
from d2t_jax.cli.running import keep_compilations
keep_compilations()
jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)
print(jax.jit(lambda x: x + 1)(2))
(entry,) = Path(jax.config.jax_compilation_cache_dir).glob("jit*lambda*")
entry.write_bytes(b"damaged")
jax.clear_caches()
print(jax.jit(lambda x: x + 1)(2), entry.read_bytes() == b"damaged")
"""


def test_a_damaged_compilation_is_replaced(tmp_path, users_compilation_cache):
    result = python(COMPILE, XDG_CACHE_HOME=str(tmp_path))
    assert (result.stdout, result.stderr) == ("3\n3 False\n", "")


FORK = f"""
import os, signal, d2t_jax
games, model = d2t_jax.read({str(made_up.EXAMPLE)!r}), d2t_jax.load("rotowire")
if not os.fork():
    signal.alarm(60)
    for use in (
        lambda: model.generate(games),
        lambda: d2t_jax.load("rotowire"),
        lambda: d2t_jax.score(games, ["Dario Quill scored 31 points."]),
    ):
        try:
            use()
        except RuntimeError as error:
            print(error, flush=True)
    os._exit(0)
os.wait()
"""


@on_posix
def test_a_forked_worker_is_told_to_use_spawn():
    lines = python(FORK).stdout.splitlines()
    assert ['get_context("spawn")' in line for line in lines] == [True, True, True]


# Each worker presses Ctrl-C while it starts, when Python imports `sitecustomize`.
EARLY_CTRL_C = """
import os, signal, sys
if "--process-name" in sys.orig_argv:
    os.killpg(0, signal.SIGINT)
"""
SPREAD = """
import signal, time, joblib
from d2t_jax import cores
from d2t_jax.cli.faults import plain_faults
def stop(*_):
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt
signal.signal(signal.SIGINT, stop)
joblib.cpu_count = lambda: 2
with plain_faults():
    list(cores.starmap(time.sleep, [(30,)] * 4, spread=True))
"""


@on_posix
def test_ctrl_c_while_workers_start_gives_one_word(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(EARLY_CTRL_C)
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    result = python(SPREAD, PYTHONPATH=path)
    assert (result.returncode, result.stderr) == (128 + signal.SIGINT, "Stopped.\n")
