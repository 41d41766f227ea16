"""Programs that followed the manual of release 0.1 keep working.

The names here are those that it showed. One may go only with an upgrade step in CHANGELOG.md.
"""

import importlib
from pathlib import Path

import pytest

import d2t_jax as d2t
from tests.manual import names
from tests.manual.pages import ROOT

READING = "--skip-bad --encoding --text-encoding"
CSV = "--rows --columns --title"
DECODING = "--model --unguarded --devices --decode-batch --int8"
COMMANDS = [
    f"d2t generate --format text|lines|jsonl --plans --summary {DECODING} {READING} {CSV}",
    "d2t generate --pronouns she|he|they",
    "d2t plan --format text|jsonl --model --gold --fixed --innings --devices --skip-bad --encoding",
    f"d2t score --format table|json --plans --distinct --extractor --innings {READING}",
    f"d2t check --format text|jsonl --fix --strict {READING} {CSV}",
    f"d2t report --out --model --only --pronouns {READING} {CSV}",
    "d2t train --gin_file --data --out --devices --coordinator --processes --process",
    "d2t train --decode-batch",
    f"d2t evaluate --data --format table|json --out {DECODING}",
    "d2t convert --to d2t|hf|t5x|peft --out --like",
]
SETTINGS = """
    Decoding.drafting Decoding.guard Decoding.longest Encoding.supported_only GeneratorConfig.plain
    MacroRecipe.start_from PlannerConfig.plain ProEditRecipe.decoded_tables
    ProEditRecipe.guarded_rounds Rates.plain Rates.proedit Rates.repeated Search.beam_size
    Search.block_ngrams Search.min_length TableEncoding.style Training.learning_rate
    Training.microbatches Training.optimizer Training.precision Training.remat Training.shape_groups
    Training.steps Tuning.lora_rank Tuning.pretrained Tuning.sampled_softmax Tuning.trainer
"""
GIN_FILES = """
    ed_cc.gin mlb_cpu.gin mlb_extractor.gin mlb_paper.gin mlb_paper_cpu.gin mlb_tune.gin ncp_cc.gin
    no_plan.gin proedit.gin proedit_cpu.gin proedit_eval.gin proedit_infer.gin proedit_paper.gin
    proedit_small.gin rotowire_cpu.gin rotowire_ed_cc_cpu.gin rotowire_extractor.gin
    rotowire_ncp_cc_cpu.gin rotowire_no_plan_cpu.gin rotowire_paper.gin rotowire_tune.gin
    t5_base.gin t5_large.gin t5_small.gin tables.gin tables_tune.gin
"""


@pytest.fixture(autouse=True)
def _in_the_clone(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.split()[1])
def test_its_options_exist(command):
    assert [*names.faults_of_command(command.split())] == []


def test_its_recipes_and_settings_exist():
    bindings = [f"{name} = 1" for name in SETTINGS.split()]
    assert [*names.missing_settings("\n".join([*bindings, GIN_FILES]))] == []


def test_its_program_for_games_runs():
    games = d2t.read("examples/nba_game.json", encoding="utf-8", skip_bad=True, pronouns="he")
    model = d2t.load("recap")
    [output] = model.generate(games, unguarded=False)
    assert isinstance(output, d2t.Summary) and "118-107" in output.text and output.headline
    assert output.line and output.plan and output.plain_paragraphs == output.unwritten == ()
    [short] = model.generate(games, [plan[:3] for plan in model.plan(games)])
    assert len(short.plan) == 3

    [[claim]] = d2t.check(games, ["Marcus Thornquist scored 31 points."])
    assert isinstance(claim, d2t.Claim) and (claim.start, claim.end, claim.text) == (25, 27, "31")
    assert (claim.verdict, claim.correct, claim.repeated) == ("contradicted", "34", False)
    assert [(x.entity, x.column, x.value) for x in claim.cells] == [
        ("Marcus Thornquist", "PTS", 34)
    ]


def test_a_game_has_the_fields_that_it_listed():
    [game] = d2t.read("examples/nba_game.json")
    assert isinstance(game, d2t.Game) and str(game.date) == "2026-01-16" and game.summary
    assert (game.home.name, game.home.city) == ("Herons", "Port Avalon")
    assert game.visitors.stats["PTS"] == 107
    player = next(x for x in game.players if x.name == "Marcus Thornquist")
    assert player.home and player.position and player.stats["PTS"] == 34
    assert not (game.setting.league or game.setting.venue or game.setting.round)


def test_its_programs_for_tables_run():
    options = {"rows": "1,3-5", "columns": ["bridge", "river"], "title": "Bridges"}
    tables = d2t.read("examples/bridges.csv", **options)
    described = d2t.load("template").generate(tables)
    first = described[0]
    assert isinstance(first, d2t.Description) and "Ember" in first.text
    assert (first.covered, first.missed, first.second_part) == (tables[0].cells, (), None)
    assert not (first.plain or first.input_cut or first.text_cut)
    assert len(d2t.check(tables, [each.text for each in described])) == 4

    sales = d2t.read("examples/shop_sales.csv")
    overview = d2t.summarize(sales)
    assert isinstance(overview.left_out, dict) and not overview.rows_left_out
    (claims,) = d2t.check(sales, [overview.text])
    assert "supported" in {claim.verdict for claim in claims}

    cell = d2t.Cell(value="1907", row=1, column=0, column_headers=("Opened",))
    own = d2t.Table(cells=(cell,), title="Alder Bridge")
    assert (own.sections, own.rows, own.references) == ((), (), ())
    assert "1907" in d2t.load("template").generate([own])[0].text


def test_its_own_writer_is_given_briefs_that_print_their_facts():
    prompts = []

    def writer(briefs):
        prompts.extend(map(str, briefs))
        return [None for brief in briefs]

    games, plans = d2t.read("examples/nba_game.json"), [[["Marcus Thornquist"]]]
    [report] = d2t.write(games, writer, plans=plans, any_words=True)
    assert "Marcus Thornquist (Herons): 34 points" in "\n".join(prompts)
    assert report.plain_paragraphs == (0,)


def test_its_errors_are_the_ones_raised():
    with pytest.raises(d2t.InputError):
        d2t.read(Path("examples", "none.json"))
    assert issubclass(d2t.InputWarning, Warning)


def test_its_tasks_are_registered():
    seqio = pytest.importorskip("seqio", reason="seqio is not installed on this platform")
    tasks = importlib.import_module("d2t_jax.tasks")
    expected = {f"{x}_{stage}" for x in ("rotowire", "mlb") for stage in ("plan", "summary")}
    stages = ("plain", "repeated", "proedit", "proedit_mix")
    expected |= {f"{corpus}_{stage}" for corpus in ("totto", "wikitablet") for stage in stages}
    assert expected <= {*seqio.TaskRegistry.names(), *seqio.MixtureRegistry.names()}
    assert callable(tasks.register_games) and callable(tasks.register_tables)
