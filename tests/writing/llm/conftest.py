import pytest

from tests.checking.llm.made_up import SHOP


@pytest.fixture(autouse=True)
def _no_server(monkeypatch, tmp_path):
    """Keeps the developer's own server, key and cache out of every test."""
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache" / name)


@pytest.fixture
def shop(tmp_path):
    path = tmp_path / "shop.csv"
    path.write_text(SHOP, "utf-8")
    return path
