"""Spoils good files at random. Each must be refused with a message, or be fit for every use."""

import contextlib
import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import d2t_jax as d2t
from d2t_jax.api.page.games import game_view
from d2t_jax.api.page.tables import table_view
from d2t_jax.api.template import TemplateModel
from d2t_jax.data.text_file import Written, read_written
from d2t_jax.macro.brief_pairs import brief_pairs
from d2t_jax.macro.brief_tokens import BRIEF_FORMAT, brief_tokens
from d2t_jax.proedit.linearise import linearise
from d2t_jax.sports import sport_of
from d2t_jax.sports.baseball.ordinals import by_rule
from d2t_jax.writing.games.plan_file import as_jsonl, as_text, read_plans
from tests import made_up, made_up_mlb, made_up_tables

EXAMPLES = made_up.EXAMPLE.parent
WORDS = [
    *(
        "",
        " ",
        "\n",
        "\n\n",
        "\r",
        "\t",
        ",",
        ";",
        '"',
        "'",
        ".",
        "-",
        "--",
        "(",
        ")",
        "[",
        "{",
        "#",
    ),
    *("0", "1", "999", "-1", "1.5", "1e9", "9" * 5000, "²", "٣", "½", "7-12", "34:12", "0:00"),
    *("N/A", "DNP", "Totals", "Team", "Reserves", "Jr.", "Herons", "Foxes", "he", "first", "4-B"),
    *("İ", "ß", "\u0301", "\u2028", "\ufeff", "\U0001f3c0", "<P>", "<SEP>", "@p", "*NEWPARAGRAPH*"),
]
VALUES = [*WORDS, "\ud800", None, True, 0, 2, -1, 0.5, 10**30, float("nan"), [], {}, [[]], [None]]


def spoiled_text(text, chance):
    parts = re.split(r"(\W)", text)
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(parts)), chance.randrange(len(parts))
        new = chance.choice([[chance.choice(WORDS)], parts[other : other + 9], [parts[at].upper()]])
        parts[at : at + chance.choice([0, 1, 1, 1, 3, 40])] = new
    return "".join(parts)


def spoiled_record(text, chance):
    record = json.loads(text)
    for _ in range(chance.randint(1, 3)):
        holder, key = [record], 0
        while holder[key] and isinstance(holder[key], dict | list) and chance.random() < 0.95:
            holder = holder[key]
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if chance.random() < 0.2:
            del holder[key]
        else:
            holder[key] = chance.choice(json.loads(json.dumps(VALUES)))
    return json.dumps(record)


def use_game(game, text):
    sport, (summary,) = sport_of(game), TemplateModel().generate([game])
    game_view(1, game, [(name, Written(x), {}) for name, x in (("a", text), ("b", summary.text))])
    (paragraphs,) = sport.paragraphs([game], [text], by_rule)
    for paragraph in paragraphs:
        pairs = brief_pairs(sport.facts(game), paragraph, BRIEF_FORMAT, supported_only=True)
        assert all(source for source, _ in pairs)
    plan = tuple(filter(None, sport.corpus.candidates(game)))[:3]
    assert all(sport.corpus.verbalise(game, labels, for_planner=True) for labels in plan)

    def writer(briefs):
        assert all(brief_tokens(brief, form) for brief in briefs for form in (1, BRIEF_FORMAT))
        return ["Nothing."] * len(briefs)

    assert "Nothing" not in d2t.write([game], writer, plans=[(*plan, *summary.plan[:3])])[0].text


def use_table(table, text):
    assert all(linearise(table, style) is not None for style in ("brackets", "tags", "compact"))
    assert list(table_view(1, table, [("a", Written(text), {})]).rows) is not None
    assert not table.references or 0 <= d2t.score([table], [text])["parent_f"] <= 100


def _example(name):
    return (EXAMPLES / name).read_text(encoding="utf-8")


INPUTS = {
    "basketball.json": lambda: json.dumps(made_up.example_record()),
    "baseball.json": lambda: json.dumps(made_up_mlb.example_record()),
    "totto.json": lambda: json.dumps(made_up_tables.totto_record(1)),
    "valid.json": lambda: json.dumps(
        {"doc_title": "Alder", "sec_title": ["Use"], "data": [["a", "b"]], "text": "It is b."}
    ),
    "box.csv": lambda: _example("nba_box_score.csv"),
    "table.csv": lambda: _example("bridge_texts/valid.csv"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return made_up_tables.write_wikitablet(tmp_path_factory.mktemp("fuzz"))


@pytest.mark.parametrize("name", INPUTS)
@given(seed=st.integers(0, 2**32))
def test_a_spoiled_input(name, folder, seed):
    chance, path = random.Random(seed), folder / name
    spoil = chance.choice([spoiled_text, *[spoiled_record] * 3 * name.endswith(".json")])
    path.write_text(spoil(INPUTS[name](), chance), encoding="utf-8")
    try:
        first = d2t.read(path)[0]
    except d2t.InputError as error:
        assert str(error).startswith(f"{path}: ")
    else:
        text = getattr(first, "summary", None) or _example("nba_draft.txt")
        (use_game if isinstance(first, d2t.Game) else use_table)(first, text)


@given(seed=st.integers(0, 2**32))
def test_a_spoiled_text(game, ballgame, folder, seed):
    chance, path = random.Random(seed), folder / "text"
    own, text = chance.choice(
        [(game, _example("nba_draft.txt")), (game, game.summary), (ballgame, ballgame.summary)]
    )
    for _ in range(chance.randint(1, 8)):
        text = spoiled_text(text, chance)
    (claims,) = d2t.check([own], [text])
    assert all(text[claim.start : claim.end] == claim.text for claim in claims)
    path.write_text(chance.choice([text, spoiled_record(json.dumps({"text": text}), chance)]))
    with contextlib.suppress(d2t.InputError):
        use_game(own, read_written(path, 1, "game", "games")[0].text)


@given(seed=st.integers(0, 2**32))
def test_a_spoiled_plan(ballgame, folder, seed):
    chance, path = random.Random(seed), folder / "plan"
    plans = [tuple(sport_of(ballgame).corpus.candidates(ballgame)[::20])]
    text, row = as_text([ballgame], plans), as_jsonl(plans)
    spoil, given = chance.choice([(spoiled_text, text), (spoiled_text, row), (spoiled_record, row)])
    path.write_text(spoil(given, chance), encoding="utf-8")
    with contextlib.suppress(d2t.InputError):
        assert {x for names in read_plans(path, [ballgame])[0] for x in names} <= {*ballgame.labels}
