"""`d2t train` as a process that is killed, interrupted, and cut off from disk and network."""

import functools
import os
import random
import resource
import signal
import subprocess
import sys
import time

import pytest

from tests import made_up_tables, tiny_models
from tests.macro import test_recipe as test_train
from tests.proedit import test_recipe as test_proedit

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="it limits a running process"),
    pytest.mark.usefixtures("users_compilation_cache"),  # These faults may damage a cache.
]
SEQUEL = " The same command resumes from the last checkpoint.\n"


def start(*arguments, **environment):
    program = "import signal; signal.signal(2, signal.default_int_handler); "
    return subprocess.Popen(
        [sys.executable, "-c", program + "from d2t_jax.cli import main; main()", *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
    )


def await_line(process, words):
    assert any(words in line for line in process.stderr), f"it ended without saying {words!r}"


def stopped(process, how):
    """What it says after its lines of progress."""
    how()
    return [line for line in process.stderr if " loss " not in line], process.wait()


@pytest.fixture(scope="module")
def macro(corpus):
    more = ("--gin.generator/Training.steps=60", "--devices=1")
    return ["train", "--gin_file=rotowire_cpu.gin", "--data", corpus, *test_train.TINY, *more]


@pytest.fixture(scope="module")
def proedit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proedit")
    model = f"--gin.Tuning.pretrained='{tiny_models.write('t5', folder / 'tiny')}'"
    data = made_up_tables.write_totto(folder / "totto")
    return ["train", "--gin_file=proedit_cpu.gin", "--data", data, model, *test_proedit.TINY]


@pytest.fixture(scope="module")
def same_as_unbroken(d2t, tmp_path_factory):
    """Finishes a stopped run in this process, and compares its model with an unbroken run's."""

    def model_of(command, out):
        result = d2t(*command, "--out", out)
        assert result.exit_code == 0, result.stderr
        return test_train.contents(out / "model")

    @functools.cache
    def unbroken(*command):
        return model_of(command, tmp_path_factory.mktemp("unbroken"))

    return lambda command, out: model_of(command, out) == unbroken(*command)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("recipe", "moments"),
    [
        ("macro", ["Preparing", "the generator", "generator  2/", "generator  ", "the planner"]),
        ("proedit", ["plain  valid:", "plain  40/", "repeated  80/", "decoding train", "edit-1  "]),
    ],
)
def test_kills_at_random_moments_change_nothing(
    recipe, moments, request, same_as_unbroken, tmp_path
):
    command, chance = request.getfixturevalue(recipe), random.Random(0)
    for moment in moments:
        process = start(*command, "--out", tmp_path / "run")
        any(moment in line for line in process.stderr)  # The last kill may have come after it.
        time.sleep(0.3 * chance.random())
        stopped(process, process.kill)
    assert same_as_unbroken(command, tmp_path / "run")


@pytest.mark.slow
def test_a_full_disk_ctrl_c_and_sigterm_each_get_one_message_and_change_nothing(
    macro, same_as_unbroken, tmp_path
):
    process = start(*macro, "--out", tmp_path / "run")
    await_line(process, "generator  2/")
    full = stopped(
        process, lambda: resource.prlimit(process.pid, resource.RLIMIT_FSIZE, [9000] * 2)
    )
    (message,), status = full
    assert status == 1 and message.endswith("Check that the disk has room." + SEQUEL)

    process = start(*macro, "--out", tmp_path / "run")
    assert "generator  2/" not in next(line for line in process.stderr if " loss " in line)
    assert stopped(process, lambda: process.send_signal(signal.SIGINT)) == (
        ["Stopped." + SEQUEL],
        130,
    )

    process = start(*macro, "--out", tmp_path / "run")
    await_line(process, " loss ")
    assert stopped(process, process.terminate) == (["Stopped." + SEQUEL], 143)
    assert same_as_unbroken(macro, tmp_path / "run")


def test_no_network_is_named_before_anything_is_written(proedit, tmp_path):
    paper = ("--gin.Tuning.pretrained='google-t5/t5-large'", "--out", tmp_path / "run")
    process = start(*proedit, *paper, HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path / "hub"))
    (message,), status = stopped(process, lambda: None)
    assert status == 2 and "Check the name and the connection" in message
    assert not (tmp_path / "run").exists()


def test_output_to_a_full_disk(corpus):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        command = [sys.executable, "-c", "from d2t_jax.cli import main; main()", "plan", "--gold"]
        result = subprocess.run(
            [*command, corpus / "valid.json"], stdout=full, stderr=subprocess.PIPE
        )
    assert result.stderr == b"Error: [Errno 28] No space left on device.\n"
