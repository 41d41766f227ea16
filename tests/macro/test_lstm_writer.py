"""How the copy LSTM reads briefs and learns from summaries, with scripted beams."""

import pytest

import d2t_jax as d2t
from d2t_jax.macro.brief_pairs import brief_pairs
from d2t_jax.macro.brief_tokens import brief_tokens
from d2t_jax.macro.lstm_writer import LstmWriter
from d2t_jax.sports import facts_of, sport_of
from d2t_jax.sports.baseball.ordinals import by_rule
from tests import made_up


def pairs(game, text, brief_format):
    ((paragraph,),) = sport_of(game).paragraphs([game], [text], by_rule)
    return list(brief_pairs(facts_of(game), paragraph, brief_format, supported_only=True))


@pytest.mark.parametrize(
    ("brief_format", "source"),
    [
        (1, "<PLAY> <PLAYER0> <BY-HOMER> <SCORES> 2 <TIES> <WHEN> <INNING0> <WON>"),
        (2, "<PLAY> <PLAYER0> <PLAY-HOMER> <PLAY-RUNS> 2 <PERIOD> <INNING0> <WON> <LEVEL>"),
    ],
)
def test_a_pair_holds_no_name_and_copies_its_counts(ballgame, brief_format, source):
    text = "Peñaflor hit a two-run homer in the first, his 12th of the season."
    ((given, target),) = pairs(ballgame, text, brief_format)
    assert given.endswith(source)
    assert target == "<PLAYER0> hit a 2 - run homer in the <INNING0> ."


def test_a_teams_figure_says_how_it_compares_when_both_are_given(game):
    ((source, _),) = pairs(game, "The Herons had 29 assists, while the Foxes had 22.", 2)
    assert "<WINNER> <AST> 29 <MORE>" in source and "<LOSER> <AST> 22 <LESS>" in source


class Copying:
    """Writes a player's points from his brief, after a text that is wrong."""

    def __init__(self):
        self.asked = []

    def __call__(self, sources, tags, copy_only):
        self.asked += sources
        points = (source.partition("<PTS> ")[2].partition(" ")[0] for source in sources)
        return [["<PLAYER0> had 99 points .", f"<PLAYER0> had {x} points ."] for x in points]


def test_many_games_get_the_reports_that_each_gets_alone():
    games = [made_up.game(seed) for seed in range(20)]
    plans = [[[x.label] for x in game.players[: 1 + n % 3]] for n, game in enumerate(games)]
    together = d2t.write(games, LstmWriter(Copying(), "rotowire", brief_tokens), plans=plans)
    for game, plan, summary in zip(games, plans, together, strict=True):
        assert [summary] == d2t.write(
            [game], LstmWriter(Copying(), "rotowire", brief_tokens), plans=[plan]
        )
        assert f"{game.players[0].name} had" in summary.text and "99" not in summary.text


def test_the_same_brief_is_decoded_once(game):
    plans = [[["Hollis Grange"]]]
    once, twice = Copying(), Copying()
    d2t.write([game], LstmWriter(once, "rotowire", brief_tokens), plans=plans)
    d2t.write([game, game], LstmWriter(twice, "rotowire", brief_tokens), plans=plans * 2)
    assert once.asked == twice.asked != []


def test_the_briefs_of_another_sport_are_refused(ballgame):
    with pytest.raises(d2t.InputError, match="writes about basketball, and a game is of baseball"):
        d2t.write([ballgame], LstmWriter(Copying(), "rotowire", brief_tokens), plans=[[["Pike"]]])
