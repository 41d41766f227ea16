"""Runs the manual's examples, and compares what they print with what the pages show.

Each page runs from top to bottom in an empty folder that has `examples/`.

- A `d2t` command that neither trains, converts nor calls a server runs if the files that it names
  exist. It may name a file that an earlier command wrote, or a block such as ```text title="a.txt".
- A Python block runs if it names a file in `examples/`, or if its output is shown.
- A `text` or `json` block or a quotation directly after a block is its output. White space is not
  compared, and `...` stands for anything.
- A block is not run if `<!-- not run: the reason -->` stands before it.
- Examples that load a network run only with `-m slow`.
"""

import json
import re
import shutil
import warnings
from pathlib import Path

import pytest

import d2t_jax
from d2t_jax.files import BUNDLED
from tests.manual.pages import MANUAL, ROOT, blocks_of, commands_of, is_shown, name_of

RUNNABLE = ("generate", "plan", "check", "report", "score", "describe")
WITHOUT_NETWORK = ("recap", "template")
_FILE = re.compile(r"\S+\.(csv|gz|json|jsonl|md|parquet|tsv|txt|xlsx)|\S*/\S*")
_LOADS_A_NETWORK = re.compile(r"""load\((?!["'](recap|template)["'])|d2t\.(score|compare)\(""")


def values_of(option, command):
    """Returns what a command gives an option, as `--option VALUE` or as `--option=VALUE`."""
    words = [part for word in command.words for part in word.split("=", 1)]
    return [words[at + 1] for at, word in enumerate(words) if word == option]


def can_run(command):
    if command.verb not in RUNNABLE or command.is_piped or values_of("--llm", command):
        return False
    made = values_of("--out", command)
    files = [x for x in command.words[2:] if _FILE.fullmatch(x) and x not in made]
    models = [x for x in values_of("--model", command) if x not in WITHOUT_NETWORK]
    has_models = all((BUNDLED / name).is_dir() for name in models)
    return bool(files) and all(Path(file).exists() for file in files) and has_models


def networks_of(command):
    """Returns the bundled networks that a command loads."""
    names = [x for x in values_of("--model", command) if x not in WITHOUT_NETWORK]
    if command.verb not in ("generate", "report", "score") or "--summary" in command.words:
        return names
    files = [x for x in command.words[2:] if _FILE.fullmatch(x) and Path(x).exists()]
    if command.verb == "score":
        return ["extractors"] if holds_games(files[0]) else []
    has_texts = command.verb == "report" and len(files) > 1
    is_default = not values_of("--model", command) and not has_texts
    return ["tables"] if is_default and not holds_games(files[0]) else names


def holds_games(path):
    with warnings.catch_warnings(action="ignore"):
        try:
            return isinstance(d2t_jax.read(path, skip_bad=True)[0], d2t_jax.Game)
        except d2t_jax.InputError:
            return True  # The page shows a refusal, which comes before any model.


class Reader:
    """Follows one page, as its reader would."""

    def __init__(self, page, d2t, capsys, download=None):
        self.page, self.d2t, self.capsys, self.download = page, d2t, capsys, download
        self.variables = {"d2t": d2t_jax, "ask": lambda prompt: None}  # `ask` calls a model.
        self.has_left_python_out = False

    def follow(self):
        for block in blocks_of(self.page):
            if block.title:
                Path(block.title).parent.mkdir(parents=True, exist_ok=True)
                Path(block.title).write_text(block.code, encoding="utf-8")
            elif block.language == "sh" and not block.is_exempt:
                self.run_commands(block)
            elif block.language == "python" and not block.is_exempt:
                self.run_python(block)

    def may_load(self, networks):
        """Returns whether this reader runs networks, after fetching any that must be downloaded."""
        if "tables" in networks and self.download:
            config = json.loads((BUNDLED / "tables" / "config.json").read_text(encoding="utf-8"))
            self.download(*config["base"].split("@"))
        return not networks or self.download is not None

    def run_commands(self, block):
        results, others, is_whole = "", "", True
        for command in commands_of(block.code):
            if command.words[0] == "pip":
                if "examples/" in command.words[-1]:
                    return  # The rest needs that package, and its own tests run it.
            elif can_run(command) and self.may_load(networks_of(command)):
                result = self.d2t(*command.words[1:])
                allowed = (0, 1) if command.verb == "check" else (0,)
                shows_refusal = block.shown is not None and "Error:" in block.shown
                assert result.exit_code in allowed or shows_refusal, (block.line, result.stderr)
                if command.saves_to:
                    Path(command.saves_to).write_bytes(result.stdout_bytes)
                    others += result.stderr
                else:
                    results += result.stdout
                    others += result.output
            else:
                is_whole = False
        if is_whole:
            self.compare(block, results, others)

    def run_python(self, block):
        if self.has_left_python_out or not ("examples/" in block.code or block.shown):
            return
        if "apache_beam" in block.code:
            return  # The tests of Beam run it, where that is installed.
        if _LOADS_A_NETWORK.search(block.code):
            network = "tables" if '"tables"' in block.code else "another"
            if not self.may_load([network]):
                self.has_left_python_out = True  # Later blocks may need this one's variables.
                return
        self.capsys.readouterr()
        exec(compile(block.code, f"{name_of(self.page)}:{block.line}", "exec"), self.variables)
        self.compare(block, self.capsys.readouterr().out)

    def compare(self, block, *printed):
        if block.shown is not None and not any(is_shown(block.shown, x) for x in printed):
            pytest.fail(f"{name_of(self.page)}:{block.line} prints:\n{printed[-1]}", pytrace=False)


@pytest.fixture(autouse=True)
def _beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


WITH_EXAMPLES = [page for page in MANUAL if any("examples/" in x.code for x in blocks_of(page))]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=name_of)
def test_a_pages_examples_print_what_it_shows(page, d2t, capsys):
    Reader(page, d2t, capsys).follow()


@pytest.mark.slow
@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=name_of)
def test_so_do_those_that_load_a_network(page, d2t, capsys, download):
    Reader(page, d2t, capsys, download).follow()


@pytest.mark.parametrize(
    "example",
    [
        "```sh\nd2t check examples/nba_game.json examples/nba_draft.txt\n```\n> All is well.",
        "```sh\nd2t generate examples/bridges.csv --model template\n```\n```text\nAlder\n```",
        "```python\nprint(1)\n```\n```text\n2\n```",
    ],
)
def test_a_page_that_shows_another_output_fails(example, d2t, capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("tests.manual.pages.ROOT", tmp_path)
    (page := tmp_path / "page.md").write_text(example)
    with pytest.raises(pytest.fail.Exception, match=r"page\.md:1 prints"):
        Reader(page, d2t, capsys).follow()
