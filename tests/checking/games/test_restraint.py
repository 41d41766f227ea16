"""The built-in finder vouches for nothing false, and contradicts nothing that may be true."""

import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax.api.checking import basis_of
from d2t_jax.checking.passages import passages_of
from d2t_jax.checking.patterns.games import GameFinder
from tests import made_up
from tests.checking.games.marked import fixed, verdicts

FALSE = {
    "game": [
        "The Herons did not beat the Foxes.",
        "Thornquist did not score 34 points.",
        "Thornquist scored 34 points against the Herons.",
        "Thornquist had 34 points, Lefèvre too.",
        "Thornquist, not Lefèvre, had 14 rebounds.",
        "Thornquist missed 12 of 21 shots.",
        "Thornquist took six free throws.",
        "Thornquist allowed 34 points.",
        "Thornquist scored the Herons' 118 points.",
        "Thornquist had eight rebounds in over 37 minutes.",
        "Thornquist and Lefèvre both had 34 points.",
        "The Herons won behind 29 points from Perišić.",
        "The Herons gave up 118 points.",
        "The Herons were stifled.",
        "The Herons fell to 27-14.",
        "The Herons scored 25 points after the first quarter.",
        "The Herons scored 33 points before the second quarter.",
        "The Herons outscored the Foxes 118-107 in the key.",
        "Perišić had 29 points in the Foxes' win.",
    ],
    "ballgame": [
        "Thorncastle drew six walks.",
        "Thorncastle struck out eight times.",
        "Peñaflor hit two-run homers.",
        "Peñaflor did not homer.",
        "Peñaflor homered after the first inning.",
        "Merriwell homered off Peñaflor.",
        "Whitlow doubled in a two-run first.",
        "The Gulls had a three-run sixth.",
        "The Pike shut out the Gulls.",
        "The Pike allowed nine hits.",
    ],
}
# Each is true, or about something that the game's data does not give.
SOUND = {
    "game": [
        "Perišić had scored 38 against the Herons in November.",
        "Perišić had scored 38 against the Herons.",
        "Perišić has 412 assists.",
        "Perišić scored 38 points in Duluth.",
        "Thornquist scored 12 points from beyond the arc.",
        "Thornquist had 22 points when Lefèvre went out.",
        "Thornquist scored 15 points, one night after his birthday.",
        "Last week, the Foxes beat the Herons 101-96.",
        "The Herons beat the Foxes 118-107 on Friday. On Monday, Thornquist scored 12 points.",
        "The Herons beat the Foxes 118-107. The Foxes won 101-96.",
        "The Herons led 58-52 at halftime. Then they scored 31 points.",
        "The Herons won the turnover battle.",
        "The Foxes dropped to 10-9 on their home court.",
        "Perišić did all he could to lead the Foxes to a win.",
        "Perišić scored 29 points in the blowout.",
        "The trio of Thornquist, Lefèvre and Marangoz combined for 70 points.",
        "Thornquist took over where Lefèvre left off, as he scored 34 points.",
        "The Foxes allowed the Herons to shoot well and hit 13 threes.",
        "Thornquist led the Herons to a win with 34 points.",
    ],
    "ballgame": [
        "Thorncastle was coming off a fine start, when he allowed one run in eight innings.",
        "Thorncastle needed 28 pitches to get through the first inning.",
        "Thorncastle allowed four hits after the first inning.",
        "Thorncastle struck out Veck with two on.",
        "Thorncastle struck out Veck on three pitches.",
        "Thorncastle walked two and Birchby doubled.",
        "Thorncastle pitched five scoreless innings before allowing Birchby's double.",
        "Peñaflor has hit nine homers.",
        "After going hitless in two at-bats, Whitlow doubled.",
        "The Gulls managed two hits off Galloway.",
        "The Pike walked six.",
        "Galloway got the final two outs.",
        "Tillery singled in a three-run sixth that made it 5-4.",
        "The Pike took a 5-4 lead on Tillery's single, Renwick's single and Whitlow's double.",
        "On May 31, Thorncastle allowed one run.",
    ],
}


def cases(texts):
    return [(fixture, text) for fixture, own in texts.items() for text in own]


@pytest.mark.parametrize(("fixture", "text"), cases(FALSE))
def test_a_false_sentence_never_passes(fixture, text, request):
    assert verdicts(request.getfixturevalue(fixture), text) != {"supported"}


@pytest.mark.parametrize(("fixture", "text"), cases(SOUND))
def test_a_sound_sentence_is_neither_contradicted_nor_changed(fixture, text, request):
    game = request.getfixturevalue(fixture)
    assert "contradicted" not in verdicts(game, text)
    assert fixed(game, text).text == text


@given(
    text=st.sampled_from(
        [
            "Thornquist had 34 points in 37 minutes",
            "Thornquist had 30 points in 37 minutes",
            "The Herons beat the Foxes 118-107 on Friday",
            "The Foxes shot 40 percent from the field",
        ]
    ),
    word=st.from_regex(r"zq[a-m]{2,5}", fullmatch=True),
    data=st.data(),
)
def test_an_unknown_word_anywhere_in_a_clause_takes_its_verdicts_away(game, text, word, data):
    words = text.split()
    words.insert(data.draw(st.integers(0, len(words))), word)
    assert verdicts(game, f"{' '.join(words)}.") == {"unsupported"}


@given(st.integers(0, 500))
def test_the_finder_is_shown_no_figure(seed):
    game = made_up.game(seed)
    players = tuple(dataclasses.replace(x, stats=dict.fromkeys(x.stats, 1)) for x in game.players)
    other = dataclasses.replace(game, players=players)
    passages = passages_of(f"{game.players[0].name} had 12 points, and led the {game.home.name}.")
    first, second = (GameFinder(basis_of(x).names)(passages) for x in (game, other))
    assert first == second and len(first) == 3
    cast = basis_of(game).names.game
    assert not any(entity.stats for entity in cast.entities.values())
