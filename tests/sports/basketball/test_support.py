import pytest

from d2t_jax.plans.gold import align, named_in
from d2t_jax.sports.basketball import slots
from d2t_jax.sports.basketball.brief import Brief, History
from d2t_jax.sports.basketball.support import is_supported, supported_part, told


def read(game, text):
    aligned = align(game, text)
    brief = Brief(game=game, plan=named_in(aligned), history=History())
    return [slots.abstract(sentence, brief) for sentence in aligned], brief


def joined(sentences):
    return [token for sentence in sentences for token in sentence]


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        ("The Herons (27-14) beat the Foxes {} on Friday.", "118-107", "118-101"),
        ("The Herons beat the Foxes 118-107 on {}.", "Friday", "Monday"),
        ("The Herons beat the {} Foxes.", "visiting", "host"),
        ("The {} beat them by 11 points, 118-107, said Herons and Foxes.", "Herons", "Foxes"),
        ("The Herons won the {} quarter over the Foxes, 33-24.", "second", "third"),
        ("The Foxes shot 34 percent from {}.", "three-point range", "the field"),
        ("The Herons outscored the Foxes 58-52 in the {} half.", "first", "second"),
        ("The Herons scored 25 points in the first {}.", "quarter", "half"),
        ("The Herons {} the Foxes by six points at halftime.", "led", "trailed"),
        ("The {} 28-25 in the first quarter.", "Foxes led the Herons", "Herons led the Foxes"),
        ("The Foxes {} the Herons 118-107.", "fell to", "edged"),
        ("The Foxes were {}, going 46 percent from the field.", "cold", "superior shooters"),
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
    ],
)
def test_a_true_claim_holds_and_its_false_twin_does_not(game, text, true, false):
    for words, expected in ((true, True), (false, False)):
        sentences, brief = read(game, text.format(words))
        assert is_supported(joined(sentences), brief) == expected, words


def test_numbers_trace_to_their_cells(game):
    sentences, brief = read(
        game, "Marangoz had 17 points (6-14 FG), three rebounds and a pair of steals."
    )
    assert [cell.field for cell in told(joined(sentences), brief)] == ["PTS", "FG", "REB", "STL"]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (
            "The Herons beat the Foxes 118-107 at the Tidewater Arena. They travel next.",
            "The <WINNER> beat the <LOSER> 118 - 107 .",
        ),
        ("Rookie Dario Quill had a season-high seven points.", "<PLAYER0> had 7 points ."),
        ("Quill is back from injury. He also had four assists.", "<PLAYER0> had 4 assists ."),
        ("Quill kept his streak going, scoring seven points.", "<PLAYER0> scored 7 points ."),
        ("Quill had seven points, his best this year.", "<PLAYER0> had 7 points ."),
        ("Quill is averaging seven points.", ""),
    ],
)
def test_the_true_part_of_a_paragraph_is_kept(game, text, kept):
    assert " ".join(supported_part(*read(game, text))) == kept
