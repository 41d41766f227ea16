"""The notation of a wording file, as its author meets it."""

import dataclasses

import pytest

import d2t_jax as d2t
from d2t_jax import sports
from d2t_jax.sports.basketball import SPORT
from d2t_jax.sports.kit import Wording
from d2t_jax.sports.recaps import story_of

LEAD = [["Herons", "Foxes"]]


def wording_of(folder, text):
    (folder / "wording.toml").write_text(text, encoding="utf-8")
    return Wording(folder / "wording.toml")


@pytest.fixture
def brief(game):
    """A brief of the topic "test", with Thornquist's 34 points, eight rebounds and one block."""
    story, player = story_of(game), game.entities["Marcus Thornquist"]
    facts = story.own(player, "PTS", "REB", "BLK")
    return dataclasses.replace(story.tell("test", facts, game.winner), variant=0)


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{player} had {PTS} point(s)", "Marcus Thornquist had 34 points."),
        ("{REB} rebound(s) and {BLK} [big] block(s)", "Eight rebounds and one big block."),
        ("a {REB:digits}-0 run, a {REB:ordinal} win", "An 8-0 run, an eighth win."),
        ("{team} and {loser:city} and {loser:bare}", "The Herons and Granite Falls and Foxes."),
        ("{winner:full}'s {final} win", "The Port Avalon Herons' 118-107 win."),
        ("scored {PTS} [and had {AST}][, {REB}]", "Scored 34, eight."),
        ("[{if PTS=34}yes] [{if PTS=3}no] [{unless AST}yes] [{unless REB}no]", "Yes yes."),
        ("{@lead.beat} them", "Beat them."),
        ("{AST} assists", ""),
    ],
)
def test_a_template_is_filled_from_the_brief_alone(template, expected, brief, tmp_path):
    assert wording_of(tmp_path, f'sentence.test = "{template}"').text(brief) == expected


@pytest.mark.parametrize(
    ("key", "expected"), [("test", ["A.", "C.", "A."]), ("test.first_of", ["A.", "A.", "A."])]
)
def test_a_list_takes_turns_among_the_templates_that_fit(key, expected, brief, tmp_path):
    wording = wording_of(tmp_path, f'sentence.{key} = ["A", "B {{AST}}", "C"]')
    assert [wording.text(dataclasses.replace(brief, variant=n)) for n in range(3)] == expected


def test_a_topic_without_a_template_is_stated_fact_by_fact(brief):
    expected = "Marcus Thornquist had 34 points, eight rebounds and one block for the Herons."
    assert Wording().text(brief) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('a.b = "{playr} won"', "phrase a.b: there is no slot named playr. Did you mean player?"),
        ('a = "{@lead.beet}"', "there is no phrase named lead.beet. Did you mean lead.beat?"),
        ('a = "{PTS:roman}"', "{PTS:roman} has an unknown form. The forms are digits,"),
        ('a = "won [by {PTS}"', "its square brackets do not pair up"),
        ('a = "won by {PTS"', "its braces do not pair up"),
        ('a = "{PTS + 1}"', "{PTS + 1} is none of {slot},"),
        ("a = [3]", "phrase a: 3 is not text"),
        ('a = "{@b}"\nb = "{@a}"', "leads back to itself"),
        ('a = "won', "is not valid TOML"),
    ],
)
def test_a_mistake_is_refused_with_its_file_and_its_remedy(text, message, brief, tmp_path):
    with pytest.raises(d2t.InputError) as refusal:
        wording_of(tmp_path, text).text(brief)
    assert str(refusal.value).startswith(str(tmp_path / "wording.toml"))
    assert message in str(refusal.value)


@pytest.fixture
def lead_in(game, tmp_path, monkeypatch):
    """Returns the recap of the result alone, with a phrase added to basketball's [lead]."""

    def written(text):
        own = SPORT.wording.path.read_text("utf-8").replace("[lead]\n", f"[lead]\n{text}\n")
        sport = dataclasses.replace(SPORT, wording=wording_of(tmp_path, own))
        monkeypatch.setattr(sports, "installed", lambda: {game.corpus: sport})
        return d2t.load("recap").generate([game], [LEAD])[0]

    return written


@pytest.mark.parametrize("verb", ["downed", "crushed", "comfortably beat"])
def test_a_changed_phrase_shows_at_once(verb, lead_in):
    expected = f"The Port Avalon Herons {verb} the Granite Falls Foxes 118-107 on Friday."
    assert lead_in(f'beat = "{verb}"').text == expected


def test_a_phrase_that_makes_a_sentence_false_is_reported_and_not_printed(lead_in):
    with pytest.warns(d2t.InputWarning, match="lead sentence .* 'lost' is contradicted"):
        recap = lead_in('beat = "lost to"')
    assert recap.text == "The Port Avalon Herons beat the Granite Falls Foxes 118-107 on Friday."
    assert recap.plain_paragraphs == (0,)
