"""What works where `pip install` leaves out TensorFlow, or JAX too."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
GAME, TABLE = ROOT / "examples" / "nba_game.json", ROOT / "examples" / "shop_sales.csv"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
WINDOWS = "tensorflow tensorflow_datasets tensorflow_text seqio tensorboard PIL llvmlite resource"
INTEL_MAC = f"{WINDOWS} jax jaxlib flax optax orbax jaxtyping ml_dtypes etils"


def d2t_without(modules, *arguments):
    program = (
        f"import sys; sys.modules.update(dict.fromkeys({modules.split()}));"
        "from d2t_jax.cli import main; main()"
    )
    command = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("system", "machine", "python", "expected"),
    [
        ("linux", "x86_64", "3.11", {"jax", "seqio", "llvmlite"}),
        ("linux", "x86_64", "3.13", {"jax", "llvmlite"}),
        ("linux", "aarch64", "3.12", {"jax", "seqio"}),
        ("darwin", "arm64", "3.12", {"jax", "seqio"}),
        ("darwin", "x86_64", "3.12", set()),
        ("win32", "AMD64", "3.11", {"jax"}),
    ],
)
def test_each_platform_gets_what_has_a_build_for_it(system, machine, python, expected):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    wanted = map(Requirement, PROJECT["dependencies"])
    names = {x.name for x in wanted if not x.marker or x.marker.evaluate(where)}
    assert names & {"jax", "seqio", "llvmlite"} == expected
    training = {Requirement(x).name for x in PROJECT["optional-dependencies"]["train"]}
    assert names & training == (training if "seqio" in expected else set())


@pytest.mark.parametrize(("modules", "model"), [(WINDOWS, "recap"), (INTEL_MAC, "recap")])
def test_a_report_is_written_and_checked(modules, model, tmp_path):
    written = d2t_without(modules, "generate", GAME, "--model", model)
    assert (written.returncode, written.stderr) == (0, "")
    assert "118" in written.stdout
    (text := tmp_path / "report.txt").write_text(written.stdout)
    assert d2t_without(modules, "check", GAME, text).returncode == 0
    page = d2t_without(modules, "report", GAME, text, "--out", tmp_path / "page.html")
    assert page.returncode == 0, page.stderr


def test_every_package_is_in_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = (path.parent.relative_to(ROOT) for path in (ROOT / "d2t_jax").rglob("*.py"))
    assert {".".join(folder.parts) for folder in folders} - set(listed) == set()


def test_a_table_is_summarised_without_jax():
    assert "highest revenue" in d2t_without(INTEL_MAC, "generate", TABLE, "--summary").stdout


@pytest.mark.parametrize(
    ("modules", "arguments", "message"),
    [
        (WINDOWS, "train --gin_file=rotowire_cpu.gin --data . --out run", '".[train]"'),
        (WINDOWS, "evaluate rotowire_plan --data .", "tensorflow is not installed"),
        (INTEL_MAC, f"generate {GAME} --model rotowire", "--model template"),
    ],
)
def test_what_is_missing_is_named(modules, arguments, message):
    result = d2t_without(modules, *arguments.split())
    assert result.returncode == 1
    assert message in result.stderr
    assert "Traceback" not in result.stderr
