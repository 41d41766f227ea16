"""Whatever the manual names exists: options, settings, Python names, paths, pages and anchors."""

import os
import re
from urllib.parse import unquote

import pytest

from d2t_jax.cli import main
from tests.manual import names
from tests.manual.pages import (
    MANUAL,
    ROOT,
    blocks_of,
    code_spans,
    commands_of,
    inline_tokens,
    name_of,
    tokens_of,
)

FOLDERS = ("d2t_jax", "benchmarks", "docs", "examples", "gin_configs", "scripts", "tasks", "tests")
FOLDERS += ("tpu_scripts", ".ci")
_PATH = re.compile(rf"(?<![\w/.$-])(?:{'|'.join(map(re.escape, FOLDERS))})/[\w./*-]*[\w*]")


def files_with(*suffixes):
    """Returns the project's own files of some kinds."""
    inside = (path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))
    return sorted(x for x in (*ROOT.iterdir(), *inside) if x.suffix in suffixes and x.is_file())


def code_of(page):
    """Returns a page's code spans, and those of its blocks that are not output."""
    blocks = (x.code for x in blocks_of(page) if x.language in ("sh", "python", "gin"))
    return [*code_spans(page), *blocks]


@pytest.mark.parametrize("page", MANUAL, ids=name_of)
def test_a_pages_commands_and_options_exist(page):
    in_blocks = (
        x.words for b in blocks_of(page) if b.language == "sh" for x in commands_of(b.code)
    )
    commands = [*in_blocks, *map(str.split, code_spans(page))]
    own = (words for words in commands if words[:1] == ["d2t"] and len(words) > 1)
    assert [fault for words in own for fault in names.faults_of_command(words)] == []

    # An option that stands alone may also be one of another program, whose command is on the page.
    known = {name for verb in main.commands for name in names.options_of(verb)} | {"--help"}
    known |= set(names.BEAMS_OPTIONS)
    known |= {x.partition("=")[0] for words in commands if len(words) > 2 for x in words[1:]}
    known |= scripts_options()
    alone = (re.match(r"--[a-z][a-z-]*(?![\w.-])", span) for span in code_spans(page))
    assert [found[0] for found in alone if found and found[0] not in known] == []


def scripts_options():
    scripts = [*(ROOT / "benchmarks").rglob("*.py"), *(ROOT / "scripts").rglob("*.py")]
    scripts += (ROOT / "tpu_scripts").glob("*.sh")
    return {x for path in scripts for x in re.findall(r"--[a-z-]+", path.read_text("utf-8"))}


@pytest.mark.parametrize("page", MANUAL, ids=name_of)
def test_a_pages_settings_and_python_names_exist(page):
    code = "\n".join(code_of(page))
    own_files = {block.title for block in blocks_of(page)}
    missing = [*names.missing_settings(code), *names.missing_python_names(code)]
    for block in blocks_of(page):
        if block.language == "python":
            missing += names.missing_imports(block.code)
    assert [name for name in missing if name not in own_files] == []


def anchors_of(page):
    """Returns the anchors that GitHub gives a page's headings."""
    tokens, anchors = tokens_of(page), set()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            words = "".join(child.content for child in tokens[at + 1].children)
            first = anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            repeats = 0
            while anchor in anchors:
                repeats += 1
                anchor = f"{first}-{repeats}"
            anchors.add(anchor)
    return anchors


def links_of(page):
    """Yields each link within the project, with the file and the anchor that it names."""
    for token in inline_tokens(page):
        link = unquote(token.attrs.get("href") or token.attrs.get("src") or "")
        if link and not re.match(r"\w+:", link):
            path, _, anchor = link.partition("#")
            yield link, ROOT / os.path.normpath(page.parent / path) if path else page, anchor


@pytest.mark.parametrize("page", files_with(".md"), ids=name_of)
def test_a_pages_links_and_paths_resolve(page):
    broken = [
        link
        for link, path, anchor in links_of(page)
        if not path.exists() or (anchor and path.suffix == ".md" and anchor not in anchors_of(path))
    ]
    if page.name != "CHANGELOG.md":  # It names what is gone.
        paths = _PATH.findall("\n".join(code_of(page)))
        broken += [x for x in paths if not any(ROOT.glob(x)) and not re.search("[A-Z]{3}", x)]
    assert broken == []


def test_the_index_lists_every_page():
    index = ROOT / "docs" / "README.md"
    listed = {path for _, path, _ in links_of(index)}
    assert {*(ROOT / "docs").rglob("*.md")} - listed - {index} == set()


def test_every_page_that_the_code_cites_exists():
    cited = {
        (name_of(path), page)
        for path in files_with(".py", ".gin", ".toml", ".sh", ".html")
        for page in re.findall(r"\bdocs/[\w/-]+\.md", path.read_text(encoding="utf-8"))
    }
    assert [(path, page) for path, page in cited if not (ROOT / page).is_file()] == []


def test_a_name_that_does_not_exist_is_noticed():
    command = "d2t generate game.json --format=xml --modle macro --skip-bad"
    assert [*names.faults_of_command(command.split())] == ["--format xml", "d2t generate --modle"]
    settings = "--gin.planner/Training.stepz=4 Trained.steps=4 Training.steps --gin_file=none.gin"
    assert [*names.missing_settings(settings)] == ["Training.stepz", "Trained.steps", "none.gin"]
    assert [*names.missing_python_names("d2t.read d2t.reed d2t.Game.home")] == ["d2t.reed"]
    assert [*names.missing_imports("from d2t_jax.gone import x")] == ["d2t_jax.gone.x"]
