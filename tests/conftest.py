import os
import sys

import pytest
from click.testing import CliRunner
from hypothesis import settings

from d2t_jax.cli import main
from d2t_jax.corpora.rotowire import parse_game
from tests import made_up

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def _refuse_the_network(event, arguments):
    if event in ("socket.getaddrinfo", "socket.connect"):
        raise RuntimeError(f"a test tried the network: {arguments}")


sys.addaudithook(_refuse_the_network)


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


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
def d2t():
    def run(*arguments):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    return run
