import pytest

from tests.checking.llm import made_up


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    return made_up.table_basis(tmp_path_factory.mktemp("shop"))


@pytest.fixture(scope="session")
def nba():
    return made_up.game_basis()


@pytest.fixture(autouse=True)
def _no_server(monkeypatch, tmp_path):
    """Keeps the developer's own server, key and cache out of every test."""
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache" / name)
