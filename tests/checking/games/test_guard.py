"""The guard for games: a text must be true, and say nothing that the finder cannot check."""

import pytest

from d2t_jax.sports import facts_of
from d2t_jax.writing.games.brief import Context, brief_of, brief_told
from d2t_jax.writing.guard import faults, is_sound
from d2t_jax.writing.guard.games import read_back


def is_some_briefs(game, text):
    facts = facts_of(game)
    return is_sound(text, brief_told(facts, read_back(text, facts, Context()).told))


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        ("The Herons (27-14) beat the Foxes {} on Friday.", "118-107", "118-101"),
        ("The Herons beat the Foxes 118-107 on {}.", "Friday", "Monday"),
        ("The Herons beat the Foxes 118-107{}.", "", " on"),
        ("The Herons beat the {} Foxes.", "visiting", "host"),
        ("The Herons {} the Foxes 118-107.", "beat", "crushed"),
        ("The Herons won the {} quarter, 33-24.", "second", "third"),
        ("The Foxes shot 34 percent from {}.", "three-point range", "the field"),
        ("The Herons outscored the Foxes 58-52 in the {} half.", "first", "second"),
        ("The Herons scored 25 points in the first {}.", "quarter", "half"),
        ("The Herons {} the Foxes by six points at halftime.", "led", "trailed"),
        ("The Foxes {} the Herons 118-107.", "fell to", "edged"),
        ("The {} were the superior shooters.", "Herons", "Foxes"),
        ("The Foxes had {}22 assists.", "", "an impressive "),
        ("Perišić led the way for the {} with 29 points.", "Foxes", "Herons"),
        ("Thornquist had a team-high {}.", "34 points", "eight rebounds"),
        ("Thornquist and Lefèvre combined for {} points.", "53", "34"),
        ("Thornquist scored {}.", "34", "37"),
        ("Thornquist had 34 points and {}.", "eight rebounds", "eight assists"),
        ("Thornquist went 4-of-8 from {}.", "deep", "the field"),
        ("{} led the Herons.", "Thornquist", "Marangoz"),
        ("{} had a double-double.", "Marangoz", "Thornquist"),
        ("{} scored off the bench.", "Achterberg", "Colgrove"),
        ("Lefèvre had 19 points, while Marangoz had {}.", "11 assists", "14 rebounds"),
        ("Lefèvre and Marangoz {} 36 points.", "combined for", "each had"),
        ("Perišić had 29 points{}.", " in the loss", " in the win"),
        ("Perišić had 29 points{}.", "", " in his third straight game"),
        ("Perišić had 29 points{}.", "", " and 29 points"),
        ("Perišić had {} points.", "29", "more than 20"),
        ("Perišić {} with 29 points.", "finished", "took control"),
        ("Perišić had 29 points{}.", "", " and Quill played for the Foxes"),
    ],
)
def test_a_true_basketball_sentence_holds_and_its_false_twin_does_not(game, text, true, false):
    assert is_some_briefs(game, text.format(true))
    assert not is_some_briefs(game, text.format(false))


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        ("The Pike beat the Gulls {} on Friday.", "5-4", "6-4"),
        ("The {} for a 5-4 win.", "Pike rallied", "Gulls rallied"),
        ("Thorncastle (3-5) allowed {} runs in six innings.", "four", "five"),
        ("{} starter Merriwell struck out three.", "Gulls", "Pike"),
        ("Galloway pitched {} ninth for his third save.", "the", "a perfect"),
        ("Tillery had two hits for the {}.", "Pike", "Gulls"),
        ("Tillery and {} each went 2-for-4.", "Renwick", "Oakes"),
        ("Peñaflor hit a two-run homer in the {}.", "first", "sixth"),
        ("Peñaflor tied it at 2 with a homer off {}.", "Merriwell", "Brisbin"),
        ("{} scored on Tillery's RBI single.", "Crane", "Oakes"),
        ("Whitlow's {} double made it 5-4.", "go-ahead", "tying"),
        ("{} gave up an RBI double to Birchby.", "Thorncastle", "Galloway"),
        ("The {} scored three runs in the sixth.", "Pike", "Gulls"),
        ("Whitlow doubled{}.", " for a 5-4 lead", " for a 5-4 lead for a 5-4 lead"),
        ("Peñaflor homered {}.", "to make it 2-2", "for a 2-2 lead"),
        ("Whitlow doubled{}.", "", " for the fifth game in a row"),
        ("Whitlow doubled{}.", "", " to left field"),
        ("{}Whitlow doubled.", "", "Catcher "),
    ],
)
def test_a_true_baseball_sentence_holds_and_its_false_twin_does_not(ballgame, text, true, false):
    assert is_some_briefs(ballgame, text.format(true))
    assert not is_some_briefs(ballgame, text.format(false))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Dario Quill had seven points.", "Dario Quill, assists is not told"),
        ("Quill had seven points, four assists and a steal.", "steals is not in the brief"),
        ("He had seven points and four assists.", "is unsupported"),
        ("Quill bravely had seven points and four assists.", "'bravely' says what nothing checks"),
    ],
)
def test_a_text_must_tell_its_brief_and_no_more(game, text, fault):
    facts, quill = facts_of(game), game.entities["Dario Quill"]
    brief = brief_of(facts, [facts.get("PTS", quill), facts.get("AST", quill)])
    assert is_sound("Quill had seven points and four assists.", brief)
    assert any(fault in found for found in faults(text, brief))
    assert is_sound(text, brief, any_words=True) == ("bravely" in text)


def test_words_that_fit_two_plays_tell_the_one_in_the_brief(ballgame):
    facts = facts_of(ballgame)
    heads = [x.head for x in facts.events.values() if x.head.subjects == ("Tomás Ibarrola",)]
    doubles = [head for head in heads if head.value == "double"]
    assert len(doubles) == 2
    for head in doubles:
        assert is_sound("Ibarrola doubled.", brief_of(facts, [head]))
