import gc
import importlib.metadata
import importlib.util
import os
import sys
import tempfile
from pathlib import Path

import huggingface_hub.constants  # It finds its cache now, before the tests get a private one.
import pytest
from click.testing import CliRunner
from hypothesis import settings

from d2t_jax.cli import main
from d2t_jax.errors import InputError
from d2t_jax.proedit.t5x import require_t5x
from d2t_jax.sports.baseball.files import mlb
from d2t_jax.sports.basketball.files.rotowire import parse_game
from tests import made_up, made_up_mlb

# JAX reads these when it is first imported, here and in the processes that tests start.
os.environ["JAX_PLATFORMS"] = "cpu"
if platform := os.environ.get("D2T_TEST_PLATFORM"):
    os.environ["JAX_PLATFORMS"] = f"{platform},cpu"
    os.environ["JAX_DEFAULT_MATMUL_PRECISION"] = "float32"
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"  # The workers share the device.
os.environ["JAX_NUM_CPU_DEVICES"] = "4"
os.environ["JAX_DISABLE_MOST_OPTIMIZATIONS"] = "1"  # Tiny models take longer to compile than run.
# XLA's older code generator compiles in a third of the time. A release that lacks a flag aborts.
if importlib.metadata.version("jaxlib").startswith("0.10."):
    os.environ.setdefault("XLA_FLAGS", "--xla_cpu_use_fusion_emitters=false")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


_downloading = []
_own_servers = []  # The host and port of each server that a test has on loopback.


def _refuse_the_network(event, arguments):
    if event in ("socket.getaddrinfo", "socket.connect") and not _downloading:
        address = arguments[1] if event == "socket.connect" else arguments
        if address[:2] in _own_servers:
            return
        raise RuntimeError(f"a test tried the network: {arguments}")


sys.addaudithook(_refuse_the_network)


def pytest_configure(config):
    """Gives all workers of a run, and the processes that tests start, one compilation cache."""
    if hasattr(config, "workerinput"):
        return
    folder = tempfile.TemporaryDirectory(prefix="d2t-compiled-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ["JAX_COMPILATION_CACHE_DIR"] = folder.name
    os.environ["JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS"] = "0.1"
    # JAX locks only a cache of limited size, and without the lock one may read half an entry.
    os.environ["JAX_COMPILATION_CACHE_MAX_SIZE"] = str(1 << 32)


def pytest_collection_finish():
    gc.freeze()  # Otherwise every full collection walks through TensorFlow's and PyTorch's objects.


def pytest_collection_modifyitems(items):
    try:
        require_t5x()
    except InputError as error:
        for item in items:
            if item.get_closest_marker("t5x"):
                item.add_marker(pytest.mark.skip(reason=str(error)))


@pytest.fixture(scope="session")
def t5x_dir():
    """The package in T5X's checkout, where its scripts are."""
    return Path(importlib.util.find_spec("t5x").origin).parent


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def users_compilation_cache(monkeypatch):
    """Lets the processes that a test starts keep their compilations as a user's commands do."""
    monkeypatch.delenv("JAX_COMPILATION_CACHE_DIR")
    monkeypatch.delenv("JAX_COMPILATION_CACHE_MAX_SIZE")
    monkeypatch.delenv("JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS")


@pytest.fixture(scope="session")
def download():
    """Fetches a Hugging Face model's folder: the only use of the network that tests may make."""
    files = ["config.json", "model.safetensors", "spiece.model", "tokenizer*.json"]

    def fetch(name, revision=None):
        _downloading.append(name)
        try:
            return huggingface_hub.snapshot_download(name, revision=revision, allow_patterns=files)
        except OSError as error:
            pytest.skip(f"{name} cannot be downloaded: {error}")
        finally:
            _downloading.pop()

    return fetch


@pytest.fixture
def allow_port():
    """Lets a test connect to one port of 127.0.0.1, where it has a server of its own."""
    yield lambda port: _own_servers.append(("127.0.0.1", port))
    _own_servers.clear()


@pytest.fixture
def record():
    return made_up.example_record()


@pytest.fixture(scope="session")
def game():
    return parse_game(made_up.example_record())


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    return made_up.write_corpus(tmp_path_factory.mktemp("corpus"))


@pytest.fixture(scope="session")
def ballgame():
    return mlb.parse_game(made_up_mlb.example_record())


@pytest.fixture(scope="session")
def mlb_corpus(tmp_path_factory):
    return made_up_mlb.write_corpus(tmp_path_factory.mktemp("mlb"))


@pytest.fixture(scope="session")
def d2t():
    def run(*arguments):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    return run
