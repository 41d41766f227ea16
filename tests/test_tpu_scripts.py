import os
import shlex
import subprocess
from pathlib import Path

from d2t_jax.cli.train import train

SCRIPT = Path(__file__).parent.parent / "tpu_scripts" / "train_macro.sh"


def test_the_dry_run_prints_a_command_that_train_accepts():
    arguments = ["bash", SCRIPT, "tpu", "my data; ls", "run", "--gin.Training.seed=1"]
    printed = subprocess.check_output(arguments, env={**os.environ, "DRY_RUN": "1"}, text=True)
    words = shlex.split(printed)
    assert words[:4] == ["env", "JAX_PLATFORMS=tpu,cpu", "d2t", "train"]
    parsed = train.make_context("train", words[4:]).params
    assert (parsed["data"], parsed["overrides"]) == ("my data; ls", ("--gin.Training.seed=1",))
