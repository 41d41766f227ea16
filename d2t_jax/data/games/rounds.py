"""The names of playoff rounds and tournaments, and the titles that they decide."""

import re
from typing import NamedTuple

from d2t_jax.data.games.game import Series, Setting

_LEAGUES = {"AL": "American League", "NL": "National League"}
_SERIES = {"WC": "Wild Card Series", "DS": "Division Series", "CS": "Championship Series"}
# Each round, with the ways in which ESPN's notes spell it.
_ROUNDS = {
    "World Series": "world series",
    "NBA Finals": "nba finals",
    "WNBA Finals": "wnba finals",
    "First Four": "first four",
    "first round": "(?:1st|first) round",
    "second round": "(?:2nd|second) round",
    "third round": "(?:3rd|third) round",
    "Sweet 16": "sweet (?:16|sixteen)",
    "Elite Eight": "elite (?:8|eight)",
    "Final Four": "final four",
    "quarterfinals": "quarter-?finals?",
    "semifinals": "(?:wnba )?semi-?finals?",
    "finals": "finals",
    "final": "final|(?:national )?championship(?: game)?",
}
_TITLES = {
    "World Series": "World Series",
    "NBA Finals": "NBA title",
    "WNBA Finals": "WNBA title",
    **{f"{x} Championship Series": f"{name} pennant" for x, name in _LEAGUES.items()},
    **{f"{x} Conference finals": f"{x} Conference title" for x in ("Eastern", "Western")},
}
_TITLE_NOUNS = ("title", "championship", "pennant")
_SAME_ROUND = {
    "final": ("finals",),
    "finals": ("final",),
    "semifinals": ("semifinal",),
    "quarterfinals": ("quarterfinal",),
    "Final Four": ("semifinals",),
    "Elite Eight": ("quarterfinals", "Elite 8"),
    "Sweet 16": ("Sweet Sixteen",),
}
NCAA_TOURNAMENT = "NCAA Tournament"
_NCAA = re.compile(r"(?:ncaa )?(?:wo)?men's (?:basketball )?championship|ncaa tournament", re.I)
_TOURNAMENT = re.compile(
    r"\b(?:tournament|championship|classic|invitational|showdown|cup|nit|world series)\b", re.I
)
# The final of a region or of a consolation bracket is not the tournament's.
_PART_OF_THE_FIELD = re.compile(r"region|bracket|division|consolation|place\b", re.I)
_GAME_NUMBER = re.compile(r"\bgame ([1-9])\b", re.I)


class Note(NamedTuple):
    """What a note such as "East Finals - Game 3" says. A part that is not known is left out."""

    tournament: str
    round: str
    number: int | None


def read_note(note: str) -> Note:
    parts = [part.strip() for part in note.split(" - ")]
    rounds = [name for name in map(_round, parts) if name]
    if _PART_OF_THE_FIELD.search(note):
        rounds = [name for name in rounds if name not in ("quarterfinals", "semifinals", "final")]
    found = _GAME_NUMBER.search(note)
    return Note(
        _tournament(parts[0]), rounds[-1] if rounds else "", int(found[1]) if found else None
    )


def _round(words: str) -> str:
    words = re.sub(r" at .*", "", words, flags=re.I)  # As in "QUARTERFINALS AT NEW YORK NY".
    if found := re.fullmatch(r"([AN]L)(WC|DS|CS)", words):
        return f"{found[1]} {_SERIES[found[2]]}"
    if found := re.fullmatch(r"(East|West)(?:ern)?(?: Conf\w*)? ((?:semi)?finals)", words, re.I):
        return f"{found[1].title()}ern Conference {found[2].lower()}"
    words = re.sub(r"^(?:East|West) (?=1st|first)", "", words, flags=re.I)
    return next((name for name, form in _ROUNDS.items() if re.fullmatch(form, words, re.I)), "")


def _tournament(words: str) -> str:
    if _NCAA.match(words):
        return NCAA_TOURNAMENT
    name = re.sub(r"^the | (?:pres\.|presented) by .*", "", words, flags=re.I)
    is_shouted = name.isupper() and " " in name  # Its right letter case cannot be told.
    return name if _TOURNAMENT.search(name) and not is_shouted and not _round(name) else ""


def round_names(setting: Setting) -> frozenset[str]:
    """Returns the true ways to name a game's round, such as "the NLDS" and "the playoffs"."""
    words = setting.tournament.split()  # A text may leave out a sponsor's name.
    names = {setting.tournament, *(" ".join(words[at:]) for at in range(len(words) - 1))}
    if setting.kind == "playoffs":
        names.update(("playoffs", f"{setting.league} playoffs"))
    phrases = {f"the {name}" for name in names if name} | stage_names(setting)
    if setting.game_number:
        game = f"Game {setting.game_number}"
        phrases |= {game, *(f"{game} of {phrase}" for phrase in phrases)}
    return frozenset(phrases)


def stage_names(setting: Setting) -> frozenset[str]:
    """Returns the true ways to name a round without its tournament or its game's number."""
    names = {setting.round, *_SAME_ROUND.get(setting.round, ())}
    league, _, rest = setting.round.partition(" ")
    if league in (*_LEAGUES, "NBA", "WNBA"):
        names.add(rest)
    if league in _LEAGUES:
        names.add(f"{_LEAGUES[league]} {rest}")
        names.update(league + code for code, series in _SERIES.items() if series == rest)
    if rest.startswith("Conference "):
        names.add(rest.removeprefix("Conference "))
    return frozenset(f"the {name}" for name in names if name)


def title_names(setting: Setting) -> frozenset[str]:
    """Returns the true ways to name the title or the round that a game's winner has just won."""
    names = {setting.title}
    stem, _, noun = setting.title.rpartition(" ")
    if noun in _TITLE_NOUNS:
        stems = {stem, stem.removesuffix(" tournament"), setting.tournament}
        stems.update(code for code, league in _LEAGUES.items() if league == stem)
        names.update(f"{x} {other}".strip() for x in stems for other in (*_TITLE_NOUNS, ""))
    if setting.series and setting.series.is_over:
        rounds = {name.removeprefix("the ") for name in stage_names(setting)}
        names.update(rounds, (f"{name} title" for name in rounds))
    return frozenset(filter(None, names))


def title_won(round_name: str, series: Series | None, tournament: str = "") -> str:
    """Returns the title that a game gave its winner, or nothing if it is not sure to have."""
    if series:
        return _TITLES.get(round_name, "") if series.is_over else ""
    if round_name != "final" or not tournament:
        return ""
    return "national title" if tournament == NCAA_TOURNAMENT else f"{tournament} title"


def series_of(
    home: tuple[int, int], visitors: tuple[int, int], best_of: int | None, *, has_home_won: bool
) -> Series | None:
    """Returns the series that two teams' wins and losses are the score of, if they can be."""
    winner, loser = (home, visitors) if has_home_won else (visitors, home)
    if winner != (loser[1], loser[0]) or not winner[0]:
        return None
    if best_of is not None and (winner[0] > best_of // 2 + 1 or loser[0] > best_of // 2):
        return None
    return Series(home[0], visitors[0], best_of)
