"""How a template prints a slot's value, and how a filled template becomes a sentence."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from d2t_jax.data.games.game import Game, Player, Team
from d2t_jax.data.games.mentions import shares_a_city
from d2t_jax.data.numerals import NUMBER_WORDS, ordinal
from d2t_jax.facts import grammar
from d2t_jax.writing.games.slots import takes_article

Value = str | int | bool | Team | Player | Sequence[Player]

PLURAL_MARK = "(s)"
# An "a" before a vowel sound, as in "a error", "a RBI single", "a 8-0 run" or "a 11-2 lead".
_NEEDS_AN = re.compile(r"(?<!\S)a(?= (?:(?!one)[aeiou]|RBI|8|1[18](?!\d)))")


class Piece(NamedTuple):
    """What one part of a template prints: a slot's `value`, a phrase, or its own words."""

    words: str
    value: Value | None = None
    is_literal: bool = False


def printed(value: Value, form: str, game: Game, turn: int, rank: Value | None = None) -> str:
    """Returns a value in a form. `turn` chooses a team's name where no form does."""
    if isinstance(value, Team):
        return team_name(value, form or ("nickname", "city")[turn % 2], game, rank)
    if isinstance(value, Player):
        return value.name
    if isinstance(value, bool):
        return ""
    if isinstance(value, int):
        return _number(value, form)
    if isinstance(value, str):
        return value.partition("-")[0] if form == "tied" else value
    return grammar.listed([player.name for player in value])


def _number(number: int, form: str) -> str:
    """Returns a count in AP's style, which spells those under ten."""
    if form == "ordinal":
        return ordinal(number)
    if form == "digits" or not 0 <= number < 10:
        return str(number)
    return NUMBER_WORDS[number] if number else "none"


def team_name(team: Team, form: str, game: Game, rank: Value | None = None) -> str:
    """Returns a team's name in a form, or in a longer one where that could mean either team.

    A college's `full` and `bare` names are its school's, after any `rank`.
    """
    before = f"No. {rank} " if rank and form in ("full", "bare") else ""
    if _goes_by_its_city(team, form, game):
        return before + team.city
    is_nickname_shared = game.home.name == game.visitors.name
    needs_school = form == "bare" and game.is_between_schools
    name = team.full_name if form == "full" or is_nickname_shared or needs_school else team.name
    return f"the {before}{name}" if form != "bare" and takes_article(team) else before + name


def _goes_by_its_city(team: Team, form: str, game: Game) -> bool:
    if not team.city or team.is_city_guessed or shares_a_city(game):
        return False
    if form == "bare":  # A headline names both teams alike.
        return game.is_between_schools and not game.opponent(team).is_city_guessed
    return form == "city" or (form == "full" and bool(team.school))


def is_singular(team: Team, game: Game) -> bool:
    """Returns whether a team's `bare` name takes a singular verb, as in "Norway beats"."""
    return _goes_by_its_city(team, "bare", game) or not takes_article(team)


def joined(pieces: Sequence[Piece]) -> str:
    """Returns a filled template. Its own words agree with the last slot before them."""
    text, last_value = "", None
    for words, value, is_literal in pieces:
        if value is not None:
            last_value = value
        if is_literal and PLURAL_MARK in words:
            words = words.replace(PLURAL_MARK, "" if last_value == 1 else "s")
            if last_value == 0:
                text = re.sub(r"none( *)$", r"no\1", text)
        if is_literal and words.startswith("'s") and text.endswith("s"):
            words = "'" + words.removeprefix("'s")
        text += words
    # A part that was left out leaves spaces behind.
    return " ".join(text.split()).replace(" ,", ",")


def as_sentence(text: str) -> str:
    """Returns a filled template with "an" where it needs it, a capital and a full stop."""
    text = grammar.capitalised(_NEEDS_AN.sub("an", text))
    return text if text.endswith(".") else f"{text}."
