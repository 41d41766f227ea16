"""Runs the transforms and `d2t beam` on Beam's local runner, and compares with the commands."""

import gzip
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

beam = pytest.importorskip("apache_beam", reason="the extra `beam` is not installed")

from apache_beam.io.localfilesystem import LocalFileSystem  # noqa: E402
from apache_beam.metrics import MetricsFilter  # noqa: E402
from apache_beam.options.pipeline_options import StandardOptions  # noqa: E402
from apache_beam.testing.util import assert_that, equal_to  # noqa: E402

import d2t_jax  # noqa: E402
from d2t_jax.beam import Check, Generate, Item, Read, pipeline  # noqa: E402
from tests import made_up  # noqa: E402
from tests.manual.pages import ROOT, blocks_of, commands_of, is_shown  # noqa: E402

EXAMPLES = ROOT / "examples"
WRONG = "Marcus Thornquist scored 31 points."


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def write_lines(path, rows):
    Path(path).write_text("".join(json.dumps(row) + "\n" for row in rows))


def rows_in(pattern):
    lines = (line for path in Path().glob(pattern) for line in path.read_text().splitlines())
    return sorted(map(json.loads, lines), key=lambda row: (row["file"], row.get("number", 0)))


def printed(d2t, *command):
    return [json.loads(x) for x in d2t(*command, "--format", "jsonl").stdout.splitlines()]


def expected_rows(d2t, path, *options):
    """Returns what `generate` and then `check` give for a file, in the pipeline's form."""
    written = printed(d2t, "generate", path, "--skip-bad", *options)
    write_lines("texts.jsonl", written)
    checked = printed(d2t, "check", path, "texts.jsonl", "--skip-bad")
    rows = [
        {"file": path, "number": number} | text | claims
        for number, (text, claims) in enumerate(zip(written, checked, strict=True), 1)
    ]
    for row in rows:
        row.pop("reading", None)
    return [row for row in rows if "error" not in row]


def run_apart(*arguments):
    """Runs `d2t` in a process of its own, so that its workers' output is captured too."""
    command = [sys.executable, "-c", "from d2t_jax.cli import main; main()", *arguments]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=900)


def test_several_processes_give_the_commands_rows_and_set_bad_records_aside(d2t):
    records = [made_up.record(seed) for seed in range(4)]
    records[1]["home_line"]["TEAM-PTS"] = "many"
    write_lines("in/a.jsonl", records)
    shutil.copy(EXAMPLES / "mlb_game.json", "in/b.json")
    shutil.copy(EXAMPLES / "nba_box_score.csv", "in/c.csv")
    Path("in/d.json").write_text("{")
    workers = ["--direct_num_workers=2", "--direct_running_mode=multi_processing"]
    done = run_apart(
        "beam", "--input=in/*", "--output=out/texts", "--check", "--shards=2", *workers
    )

    assert done.returncode == 0, done.stderr
    assert "Results: 5, in out/texts-*.jsonl\nRefused: 2," in done.stderr
    assert "Data channel established" not in done.stderr  # The workers were given the log level.
    assert len(list(Path().glob("out/texts-*"))) == 2
    files = ("in/a.jsonl", "in/b.json", "in/c.csv")
    assert rows_in("out/texts-*") == [row for x in files for row in expected_rows(d2t, x)]
    bad_record, bad_file = rows_in("out/texts.bad-*")
    assert bad_record["number"] == 2 and "TEAM-PTS" in bad_record["error"]
    assert bad_file["error"].startswith("in/d.json: line 1")


def test_a_row_keeps_its_tables_column_types_on_any_worker(d2t):
    # Only the last date shows that the day comes first.
    lines = [f"Shop {n},{n * 7},03/04/2021" for n in range(1, 70)] + ["Last,5,25/04/2021"]
    Path("in/shops.csv").write_text("\n".join(["shop,units sold,opened", *lines]))
    result = d2t("beam", "--input=in/*.csv", "--output=out", "--model=template", "--check")
    assert result.exit_code == 0, result.stderr
    assert "April 3, 2021" in rows_in("out-*")[0]["text"]
    assert rows_in("out-*") == expected_rows(d2t, "in/shops.csv", "--model=template")


@pytest.mark.slow
def test_a_network_writes_the_commands_text(d2t):
    shutil.copy(EXAMPLES / "nba_game.json", "in")
    d2t("beam", "--input=in/*", "--output=out", "--model=rotowire", "--check")
    assert rows_in("out-*") == expected_rows(d2t, "in/nba_game.json", "--model=rotowire")


def test_given_texts_are_joined_to_their_records_and_the_rest_are_named(d2t):
    write_lines("in/a.jsonl", [made_up.example_record()] * 3)
    places = [("in/a.jsonl", 1), ("in/a.jsonl", 2), ("in/a.jsonl", 2), ("in/a.jsonl", 9), ("x", 1)]
    rows = [{"file": file, "number": number, "text": WRONG} for file, number in places]
    write_lines("drafts.jsonl", [*rows, {"text": WRONG}])
    result = d2t("beam", "--input=in/*", "--texts=drafts*", "--output=out")

    assert result.exit_code == 1 and "0 supported, 1 contradicted" in result.stderr
    (row,) = rows_in("out-*")
    assert (row["number"], row["claims"][0]["correct"]) == (1, "34")
    assert [row["error"].partition(". ")[0] for row in rows_in("out.bad-*")] == [
        "drafts.jsonl: line 6: field file: missing",
        "in/a.jsonl: record 2: has 2 texts",
        "in/a.jsonl: record 3: has 0 texts",
        "in/a.jsonl: has no record 9, but a text names it",
        "x: has texts, but is no input",
    ]


def test_check_takes_a_pipelines_own_items(game):
    items = [Item(game, {"id": 1, "text": WRONG}), Item(game, {"id": 2})]
    items.append(Item(game, {"id": 3, "text": "a" * 100_001}))
    with beam.Pipeline(runner="FnApiRunner") as start:
        good, bad = start | beam.Create(items) | Check(fix=True)
        texts = good | beam.Map(lambda item: (item.fields["id"], item.fields["text"]))
        assert_that(texts, equal_to([(1, "Marcus Thornquist scored 34 points.")]), "good")
        assert_that(bad | beam.Map(lambda row: row["id"]), equal_to([2, 3]), "bad")


def test_a_worker_loads_once_writes_in_batches_and_sets_a_refused_record_aside(monkeypatch):
    template, sizes = d2t_jax.load("template"), []
    games = [made_up.game(0)] * 129 + [made_up.game(1)]

    class Choosy:
        def generate(self, batch, unguarded):
            sizes.append(len(batch))
            if games[-1] in batch:
                raise d2t_jax.InputError("not this one")
            return template.generate(batch[:1]) * len(batch)

    monkeypatch.setattr("d2t_jax.beam.transforms.load_for_games", lambda *_, **__: Choosy())
    start = beam.Pipeline(runner="FnApiRunner")
    items = [Item(game, {"id": n}) for n, game in enumerate(games)]
    good, bad = start | beam.Create(items, reshuffle=False) | Generate("choosy")
    assert_that(good | beam.Map(lambda item: item.fields["id"]), equal_to(range(129)), "good")
    assert_that(bad, equal_to([{"id": 129, "error": "not this one"}]), "bad")
    counters = start.run().metrics().query(MetricsFilter().with_name("models_loaded"))["counters"]
    assert [counter.result for counter in counters] == [1]
    assert sizes == [128, 2, 1, 1]


class Shelf(LocalFileSystem):
    """Stands for a bucket: `shelf://NAME` is a file in the current folder."""

    @classmethod
    def scheme(cls):
        return "shelf"

    def match(self, patterns, limits=None):
        found = LocalFileSystem(None).match([x.removeprefix("shelf://") for x in patterns])
        for file in (file for each in found for file in each.metadata_list):
            file.path = f"shelf://{file.path}"
        return found

    def open(self, path, *arguments, **options):
        return LocalFileSystem(None).open(path.removeprefix("shelf://"), *arguments, **options)


def test_files_on_another_file_system_are_read_and_named_by_their_own_paths():
    Path("in/a.json.gz").write_bytes(gzip.compress((EXAMPLES / "nba_game.json").read_bytes()))
    Path("in/b.json").write_text("")
    with beam.Pipeline(runner="FnApiRunner") as start:
        good, bad = start | Read("shelf://in/*")
        found = good | beam.Map(lambda item: (item.fields["file"], item.record.home.name))
        assert_that(found, equal_to([("shelf://in/a.json.gz", "Herons")]), "good")
        errors = bad | beam.Map(lambda row: row["error"].partition(". ")[0])
        assert_that(errors, equal_to(["shelf://in/b.json: holds no games or tables"]), "bad")


def test_the_default_runner_is_the_one_that_downloads_nothing_and_another_gets_its_flags():
    assert pipeline.pipeline_options([]).view_as(StandardOptions).runner == "FnApiRunner"
    options = pipeline.pipeline_options(["--runner=FlinkRunner", "--checkpointing_interval=5"])
    assert options.get_all_options(retain_unknown_options=True)["checkpointing_interval"] == "5"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--input=none/*"], "none/*: matches no file"),
        (["--input", "in/a.json", "in/b.json"], "Put a file pattern in quotes"),
        (["--modle", "macro"], "--modle: is an option of neither"),
        (["--model=nowhere"], "nowhere: no such model"),
        (["--check", "--llm=large"], "OPENAI_BASE_URL"),
        (["--fix"], "Add --check or --texts"),
        (["--output=earlier"], "earlier-00000-of-00001.jsonl: already exists"),
        ([], "every record was refused. out.bad-*.jsonl gives the reasons"),
    ],
)
def test_a_run_that_cannot_work_says_why(options, message, d2t, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    Path("in/a.json").write_text("{")
    Path("earlier-00000-of-00001.jsonl").write_text("kept")
    result = d2t("beam", "--input=in/*", "--output=out", *options)
    assert result.exit_code == 2 and message in result.stderr
    assert Path("earlier-00000-of-00001.jsonl").read_text() == "kept"


@pytest.mark.slow
def test_the_manuals_examples_print_what_it_shows(capsys):
    shutil.copytree(EXAMPLES, "examples")
    for block in blocks_of(ROOT / "docs" / "how-to" / "beam.md"):
        if block.title:
            Path(block.title).write_text(block.code)
        elif block.language == "sh":
            (command,) = (x for x in commands_of(block.code) if x.verb)
            stderr = run_apart(*command.words[1:]).stderr
            assert is_shown(block.shown, stderr), stderr
        elif block.language == "python":
            exec(block.code, {})
            assert is_shown(block.shown, capsys.readouterr().out)
