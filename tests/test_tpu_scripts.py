import ast
import itertools
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from d2t_jax.cli.train import train

SCRIPTS = Path(__file__).parent.parent / "tpu_scripts"
ODD = "my data; $(ls) 'a\\b'"
POD = {"TPU_NAME": "slice", "ZONE": "europe-west4-a"}
HOSTS = {"COORDINATOR": "first:1234", "PROCESSES": "2", "PROCESS": "1", "GPUS": "0,1"}
PLACES = [("tpu", {}), ("pod", POD), ("cuda", {}), ("cuda", HOSTS)]
# From T5X's train.py.
T5X_FLAGS = {
    "--gin_file",
    "--multiprocess_gpu",
    "--coordinator_address",
    "--process_count",
    "--process_index",
}


def run(script, *arguments, **variables):
    env = {"PATH": os.environ["PATH"], "DRY_RUN": "1", **variables}
    return subprocess.run([SCRIPTS / script, *arguments], env=env, capture_output=True, text=True)


def dry_run(script, where, *arguments, **variables):
    """The environment and the words of what would run on an accelerator's host."""
    result = run(script, where, *arguments, **variables)
    assert result.returncode == 0, result.stderr
    words = shlex.split(result.stdout)
    if where == "pod":
        assert words[:6] == ["gcloud", "compute", "tpus", "tpu-vm", "ssh", "slice"]
        flags = dict(word.split("=", 1) for word in words[6:])
        assert flags["--worker"] == "all"
        _, *words = shlex.split(flags["--command"])
    if where != "cuda":
        job, verb, _, *words = words
        assert (Path(job).name, verb) == ("job.sh", "start")
    leading = itertools.takewhile(re.compile(r"[A-Z_]+=").match, words[1:])
    settings = dict(word.split("=", 1) for word in leading)
    assert (words[0], settings["JAX_PLATFORMS"]) == ("env", where.replace("pod", "tpu") + ",cpu")
    assert settings.get("JAX_LOCAL_DEVICE_IDS") == variables.get("GPUS")
    return settings, words[1 + len(settings) :]


@pytest.mark.parametrize(("where", "variables"), PLACES)
def test_the_macro_launcher_gives_a_command_that_train_accepts(where, variables):
    _, words = dry_run("train_macro.sh", where, ODD, "run", "--gin.Training.seed=1", **variables)
    assert words[:2] == ["d2t", "train"]
    parsed = train.make_context("train", words[2:]).params
    assert (parsed["data"], parsed["devices"]) == (ODD, "pmap")
    overrides, cluster = ["--gin.Training.seed=1"], (None, None, None)
    if where == "pod":
        overrides, cluster = ["--gin.Training.batch_size=32", *overrides], ("auto", None, None)
    elif variables is HOSTS:
        cluster = ("first:1234", 2, 1)
    assert list(parsed["overrides"]) == overrides
    assert (parsed["coordinator"], parsed["count"], parsed["index"]) == cluster


@pytest.mark.parametrize(("where", "variables"), PLACES)
def test_the_proedit_launcher_gives_flags_that_t5x_has(where, variables):
    _, words = dry_run("train_proedit.sh", where, ODD, "t5", "run", T5X_DIR="x", **variables)
    worker = {"PATH": os.environ["PATH"], "PYTHONPATH": "mine"}
    path = subprocess.check_output([*words[:4], "printenv", "PYTHONPATH"], env=worker, text=True)
    assert (path, words[4:6]) == (
        "x:x/../airio:x/../jestimator:mine\n",
        ["python3", "x/t5x/train.py"],
    )
    flags = dict(word.partition("=")[::2] for word in words[6:])
    assert {name for name in flags if not name.startswith("--gin.")} <= T5X_FLAGS
    assert ("--multiprocess_gpu" in flags) == bool(variables)
    assert flags.get("--process_index") == variables.get("PROCESS")
    assert ast.literal_eval(flags["--gin.DATA_DIR"]) == ODD


@pytest.mark.t5x
def test_those_are_the_flags_of_t5x_itself(t5x_dir):
    defined = re.findall(r"DEFINE_\w+\(\s*'(\w+)'", (t5x_dir / "train.py").read_text())
    assert {f"--{name}" for name in defined} >= T5X_FLAGS


@pytest.mark.parametrize(
    ("arguments", "variables", "message"),
    [
        (["train_macro.sh", "cpu", "data", "run"], {}, "Usage:"),
        (["train_macro.sh", "pod", "data", "run"], {"TPU_NAME": "slice"}, "ZONE is not set"),
        (["train_macro.sh", "cuda", "data", "run"], {"COORDINATOR": "a:1"}, "PROCESSES is not"),
        (["slice.sh", "create", "tpu7x-8"], POD, "give a type from v2 to v6e"),
        (["slice.sh", "copy"], POD, "Usage:"),
        (["train_proedit.sh", "tpu", "data", "t5", "run"], {}, "T5X_DIR is not set"),
    ],
)
def test_what_is_missing_is_named(arguments, variables, message):
    result = run(*arguments, **variables)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_host_without_a_gpu_is_refused(tmp_path):
    (tmp_path / "nvidia-smi").symlink_to(shutil.which("false"))
    path = f"{tmp_path}:{os.environ['PATH']}"
    result = run("train_macro.sh", "cuda", "data", "run", DRY_RUN="", PATH=path)
    assert (result.returncode, result.stderr) == (2, "nvidia-smi finds no GPU here.\n")


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="shellcheck is not on PATH")
def test_shellcheck_finds_nothing():
    result = subprocess.run(["shellcheck", *SCRIPTS.glob("*.sh")], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")
