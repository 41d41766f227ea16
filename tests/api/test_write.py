"""A user's own writer, with the plan before it and the check after it."""

import re
from pathlib import Path

import pytest

import d2t_jax as d2t
from d2t_jax.sports.reports import plain_text
from d2t_jax.writing.tables.row_sentences import fixed_sentence

ROOT = Path(__file__).parents[2]
PLAN = [["Herons", "Foxes"], ["Herons", "Marcus Thornquist"], ["Dario Quill"]]
BASEBALL_PLAN = [["Pike", "Gulls"], ["6-B"], ["Caleb Thorncastle"], ["Milo Prentiss"]]


def changing(change, fixed=plain_text):
    return lambda briefs: [change(fixed(brief)) for brief in briefs]


LIES = {
    "a wrong figure": lambda text: re.sub(r"\d+", lambda x: str(int(x[0]) + 1), text, count=1),
    "the wrong winner": lambda text: text.replace(" beat ", " lost to "),
    "the wrong day": lambda text: text.replace("Friday", "Monday"),
    "a stranger": lambda text: f"{text[:-1]}, with help from Zeb Quarrender.",
    "a streak": lambda text: f"{text} It was their ninth straight win.",
    "an opinion": lambda text: f"{text[:-1]}, to nobody's surprise.",
    "silence": lambda text: "",
}


@pytest.mark.parametrize("lie", LIES.values(), ids=LIES)
@pytest.mark.parametrize(("sport", "plan"), [("game", PLAN), ("ballgame", BASEBALL_PLAN)])
def test_a_writer_that_lies_gets_none_of_it_into_the_report(lie, sport, plan, request):
    game = request.getfixturevalue(sport)
    (summary,) = d2t.write([game], changing(lie), plans=[plan])
    (claims,) = d2t.check([game], [summary.text])
    assert len(claims) > 8 and {claim.verdict for claim in claims} == {"supported"}
    assert not re.search("lost to|Monday|Zeb|straight|surprise", summary.text)
    assert 0 in summary.plain_paragraphs and not summary.unwritten


def test_a_true_writers_own_words_are_kept(game):
    writer = changing(lambda text: text.replace(" had ", " tallied "))
    (summary,) = d2t.write([game], writer, plans=[PLAN])
    assert "Thornquist tallied 34 points" in summary.text and summary.plain_paragraphs == ()


def test_any_words_lets_an_adverb_through_but_no_wrong_figure(game):
    def writer(briefs):
        told = ("Dario Quill had nine points.", "Dario Quill calmly had seven points.")
        return [told for _ in briefs]

    plans = [[["Herons", "Foxes"], ["Dario Quill"]]]
    assert d2t.write([game], writer, plans=plans)[0].text.endswith("Quill scored seven points.")
    assert "calmly had seven" in d2t.write([game], writer, plans=plans, any_words=True)[0].text


def test_a_writer_that_lies_about_a_table_is_refused_too():
    rows = d2t.read(ROOT / "examples" / "bridges.csv", rows="1-2")
    lying = d2t.write(rows, changing(LIES["a wrong figure"], fixed_sentence))
    claims = [claim for found in d2t.check(rows, [x.text for x in lying]) for claim in found]
    assert claims and {claim.verdict for claim in claims} == {"supported"}
    assert all(description.plain for description in lying)


@pytest.mark.parametrize("answer", [[], "One text.", None])
def test_a_writer_that_skips_a_brief_is_told_so(game, answer):
    with pytest.raises(d2t.InputError, match="Return a list with an entry for each"):
        d2t.write([game], lambda briefs: answer, plans=[PLAN])


def test_the_manuals_example_runs(monkeypatch, capsys):
    section = (ROOT / "docs" / "how-to" / "own-writer.md").read_text()
    monkeypatch.chdir(ROOT)
    prompts = []
    example = re.findall(r"```python\n(.*?)```", section, re.DOTALL)[-1]
    exec(example, {"d2t": d2t, "ask": prompts.append})
    assert "Marcus Thornquist (Herons): 34 points" in " ".join(prompts)
    assert capsys.readouterr().out.startswith("Marcus Thornquist scored 34 points to lead")


@pytest.mark.parametrize("sport", ["game", "ballgame"])
def test_a_game_is_planned_as_generate_plans_it(sport, request):
    game, model = request.getfixturevalue(sport), d2t.load("recap")
    (expected,) = model.generate([game])
    assert d2t.write([game], model.writer) == [expected]
    (silent,) = d2t.write([game], lambda briefs: [None] * len(briefs))
    assert (silent.text, silent.headline) == (expected.text, expected.headline)
    assert len(silent.plain_paragraphs) == len(expected.plan)
