import re
import shutil

import pytest

from d2t_jax.checking.findings import Finding
from tests import made_up
from tests.api.page.chromium import Browser
from tests.cli.test_check import DRAFT


@pytest.fixture(scope="package")
def _chromium(tmp_path_factory):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (program and shutil.which("sh")):
        pytest.skip("Chromium is not installed")
    running = Browser(program, tmp_path_factory.mktemp("profile"))
    yield running
    running.close()


@pytest.fixture
def browser(_chromium):
    """The one browser of these tests. A script's error or a breach of the policy fails a test."""
    _chromium.errors.clear()
    yield _chromium
    assert _chromium.errors == []


@pytest.fixture(scope="package")
def report(d2t, tmp_path_factory):
    """Runs `d2t report`, and returns the page. A keyword's text becomes an input of that name."""

    def write(*arguments, **files):
        folder = tmp_path_factory.mktemp("report")
        paths = [folder / ".".join(name.rsplit("_", 1)) for name in files]
        for path, text in zip(paths, files.values(), strict=True):
            path.write_text(text, encoding="utf-8")
        result = d2t("report", *arguments, *paths, "--out", folder / "page.html")
        assert result.exit_code == 0, result.stderr
        return folder / "page.html"

    return write


@pytest.fixture(scope="package")
def draft(report):
    return report(made_up.EXAMPLE, DRAFT)


class _Scripted:
    """A finder that gives each of some statements wherever its quote stands."""

    names = ()

    def __init__(self, statements):
        self._statements = statements

    def __call__(self, passages):
        for at, passage in enumerate(passages):
            for statement in self._statements:
                for found in re.finditer(re.escape(statement.quote), passage.text):
                    yield Finding(at, found.span(), statement)


@pytest.fixture
def finding(monkeypatch):
    """Has the page's finder find just the given statements. Returns the names given to --llm."""

    def script(*statements):
        names_given = []

        def finder_maker(llm):
            names_given.append(llm)
            return lambda names, row: _Scripted(statements)

        monkeypatch.setattr("d2t_jax.api.checking.finder_maker", finder_maker)
        return names_given

    return script
