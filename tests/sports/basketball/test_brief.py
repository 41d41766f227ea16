import pytest

from d2t_jax.corpora.rotowire import parse_game
from d2t_jax.plans.gold import align
from d2t_jax.sports.basketball import slots
from d2t_jax.sports.basketball.brief import Brief, History
from d2t_jax.sports.basketball.numerals import to_digits, to_words
from tests import made_up


def brief(game, *plan, **history):
    return Brief(game=game, plan=plan, history=History(**history))


def test_a_brief_holds_derived_facts_and_no_name(game):
    source = brief(game, "Bastien Lefèvre", "Teo Marangoz").source(facts=3, with_day=False)
    assert source.startswith(
        "<FACTS> 3 <PLAYER0> <WON> <RANK1> <STARTER> <DOUBLE-DOUBLE> <PTS> 19 <REB> 14"
    )
    assert "<COMBINED-PTS> 36" in source
    assert all(word.isdecimal() or word.startswith("<") for word in source.split())
    teams = brief(game, "Herons", "Foxes").source(facts=3, with_day=True)
    for fact in ("<DAY>", "<HALF1+> 58", "<Q1-> 25", "<TEAM-REB=> 45", "<SCORE-MARGIN+> 11"):
        assert fact in teams
    assert "<OVERTIME>" not in teams


def test_overtime_follows_from_a_tie_after_four_quarters(record):
    record["home_line"]["TEAM-PTS_QTR4"] = "18"
    assert "<OVERTIME>" in brief(parse_game(record), "Herons").source(facts=3, with_day=False)


def test_totals_of_an_incomplete_roster_are_not_offered(record, game):
    record["box_score"]["PTS"]["5"] = "0"
    assert "<BENCH> 22" in brief(game, "Foxes").source(facts=3, with_day=False)
    assert "<BENCH>" not in brief(parse_game(record), "Foxes").source(facts=3, with_day=False)


def test_told_cells_are_left_out(game):
    points, *rest = brief(game, "Teo Marangoz").cells
    assert brief(game, "Teo Marangoz", told=frozenset([points])).cells == rest


def test_names_go_out_and_come_back(game):
    (sentence,) = align(game, "Perišić had eight assists for Granite Falls on Friday.")
    own = brief(game, "Luka Perišić", "Foxes")
    tokens = slots.abstract(sentence, own)
    assert " ".join(tokens) == "<PLAYER0> had 8 assists for <LOSER-CITY> on <DAY> ."
    assert " ".join(slots.fill(tokens, own)) == (
        "Luka Perišić had eight assists for Granite Falls on Friday ."
    )


def test_a_second_mention_is_a_surname_unless_that_is_shared(record, game):
    twice = ["<PLAYER0>", "<PLAYER0>"]
    assert slots.fill(twice, brief(game, "Dario Quill")) == ["Dario Quill", "Quill"]
    shared = parse_game(made_up.renamed(record, Felix_Narrow="Felix Quill"))
    assert slots.fill(twice, brief(shared, "Dario Quill")) == ["Dario Quill"] * 2


def test_nouns_and_articles_agree_with_their_numbers():
    tokens = "a 18 - point game with 1 offensive rebounds and 2 steal"
    assert (
        " ".join(to_words(tokens.split()))
        == "an 18 - point game with one offensive rebound and two steals"
    )


@pytest.mark.parametrize(
    ("words", "digits"),
    [
        ("Five players had two steals and 12 points", "5 players had 2 steals and 12 points"),
        (
            "hit three three - pointers from three - point range",
            "hit 3 three - pointers from three - point range",
        ),
        ("an 18 - point , nine - rebound game", "an 18 - point , 9 - rebound game"),
        ("( 3 - 5 FG ) on 2 - of - 4 threes", "( 3 - 5 FG ) on 2 - of - 4 threes"),
    ],
)
def test_counts_in_both_directions(words, digits):
    assert to_digits(words.split()) == digits.split()
    assert to_words(digits.split()) == words.split()
