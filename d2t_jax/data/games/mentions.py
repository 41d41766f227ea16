"""Finds a game's teams and players in text (section 3.2)."""

import functools
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from d2t_jax.data.games.game import GAMES_KEPT, Game, Player, Team
from d2t_jax.data.games.team_names import is_nickname
from d2t_jax.data.tokens import tokenize

Form = Literal["full", "surname", "first", "team", "city"]
_Key = tuple[str, ...]

# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    dict(zip("øØđĐłŁıðÐħĦ", "oOdDlLidDhH", strict=True))
    | {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th"}
)
_SUFFIXES = frozenset({"Jr", "Sr", "II", "III", "IV"})
_PARTICLES = frozenset(
    [
        *("al", "da", "de", "del", "den", "der", "di", "dos", "du", "el", "la", "le", "lo"),
        *("mac", "mc", "san", "st.", "ten", "ter", "van", "von"),
    ]
)
_SHORT_NAME = 4  # A middle word this short is a given name, as in "Jung Ho Kang".
# Short forms that cannot be worked out from the name. Any other team goes by its own words.
_ALIASES = {
    "76ers": ("Sixers",),
    "Cavaliers": ("Cavs",),
    "Mavericks": ("Mavs",),
    "Timberwolves": ("Wolves", "T-Wolves"),
    "Trail Blazers": ("Trailblazers",),
    "Athletics": ("A's",),
    "Diamondbacks": ("D-backs", "D-Backs"),
    "Nationals": ("Nats",),
    "Rays": ("Devil Rays",),
    "Angels": ("Halos",),
    "Pirates": ("Bucs",),
    "Yankees": ("Yanks",),
    "Cardinals": ("Cards", "Redbirds"),
    "Phillies": ("Phils",),
    "Orioles": ("O's",),
    "Mariners": ("M's",),
    "Pelicans": ("Pels",),
    "Warriors": ("Dubs",),
    "Grizzlies": ("Grizz",),
    "LA": ("Los Angeles",),
    "Los Angeles": ("LA",),
    "Oklahoma City": ("OKC",),
    "Philadelphia": ("Philly",),
}


@dataclass(frozen=True)
class Mention:
    """Tokens `start` up to `end` of a sentence name the entity `label`, in the given form."""

    start: int
    end: int
    label: str
    form: Form


@functools.lru_cache(maxsize=65536)
def fold(word: str) -> str:
    """`word` without accents, stops or apostrophes, so that "C.J." is "CJ" and "Nenê" "Nene"."""
    letters = unicodedata.normalize("NFKD", word).translate(_PLAIN_LETTERS)
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in ".'’") or word


@functools.lru_cache(maxsize=8192)
def _key(name: str) -> _Key:
    return tuple(fold(token) for token in tokenize(name))


def name_words(player: Player) -> list[str]:
    """The words of a player's name, without a suffix such as "Jr."."""
    words = player.name.replace(",", " ").split() or [player.name]
    return words[:-1] if len(words) > 1 and fold(words[-1]) in _SUFFIXES else words


def shares_a_city(game: Game) -> bool:
    return game.visitors.city in (game.home.city, *_ALIASES.get(game.home.city, ()))


def short_name(game: Game, player: Player, among: Sequence[Player] | None = None) -> str:
    """Returns the surname, if no reader could take it for a team or one of the others `among`."""
    words = name_words(player)
    others = [other for other in (game.players if among is None else among) if other is not player]
    taken = {word for other in others for word in name_words(other)}
    taken.update(word for team in (game.home, game.visitors) for word in (team.city, team.name))
    if len(words) == 3 and len(words[1]) <= _SHORT_NAME and words[1].casefold() not in _PARTICLES:
        del words[1]
    is_one_surname = len(words) == 2 or (len(words) > 2 and words[1].casefold() in _PARTICLES)
    return " ".join(words[1:]) if is_one_surname and words[-1] not in taken else player.name


class _Names:
    """Each way of naming a game's entities. The first form entered under a key takes precedence."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.entries: dict[_Key, list[tuple[str, Form]]] = defaultdict(list)
        for player in game.players:
            self._add(player.name, player.label, "full")
            self._add(" ".join(name_words(player)), player.label, "full")
        for team in (game.home, game.visitors):
            self._add_team(team)
        for player in game.players:
            for surname in _surnames(player):
                self._add(surname, player.label, "surname")
        for player in game.players:
            self._add(name_words(player)[0], player.label, "first")
        self.openers = {key[0] for key in self.entries}
        self.longest = max(map(len, self.entries))

    def _add(self, name: str, label: str, form: Form) -> None:
        entries = self.entries[_key(name)]
        if (label, form) not in entries and (not entries or entries[0][1] == form):
            entries.append((label, form))

    def _add_team(self, team: Team) -> None:
        cities = (team.city, *_ALIASES.get(team.city, ())) if team.city else ()
        short = team.name.split()[-1]
        # The Red Sox play the White Sox, and "New York" is not "York".
        if short in self._game.opponent(team).name.split() or not (team.city or is_nickname(short)):
            short = team.name
        for name in (team.name, short, *_ALIASES.get(team.name, ())):
            self._add(name, team.label, "team")
            for city in cities:
                self._add(f"{city} {name}", team.label, "full")
        for city in cities:
            self._add(city, team.label, "city")


_names_in = functools.lru_cache(GAMES_KEPT)(_Names)


def team_spellings(game: Game, team: Team) -> list[str]:
    """Returns each way in which a text may name a team, such as "Cleveland" or "Cavs"."""
    entries = _names_in(game).entries
    return [" ".join(key) for key, own in entries.items() if team.label in dict(own)]


class Matcher:
    """Matches names left to right, longest first, through the sentences of one text.

    A full name binds its surname for later sentences. A surname that fits several players and is
    not bound is no mention. A city that fits both teams means the home team.
    """

    def __init__(self, game: Game) -> None:
        self._game, self._names = game, _names_in(game)
        self._bound: dict[_Key, str] = {}

    def find(self, sentence: Sequence[str]) -> list[Mention]:
        """The mentions in the text's next sentence, in order."""
        words = [fold(token) for token in sentence]
        mentions: list[Mention] = []
        position = 0
        while position < len(words):
            free_from = mentions[-1].end if mentions else 0
            mention = words[position] in self._names.openers and self._match(
                words, position, free_from
            )
            if mention:
                mentions.append(mention)
            position = mention.end if mention else position + 1
        return mentions

    def _match(self, words: list[str], start: int, free_from: int) -> Mention | None:
        for end in range(min(len(words), start + self._names.longest), start, -1):
            if entries := self._names.entries.get(key := tuple(words[start:end])):
                break
        else:
            return None
        label, form = entries[0]
        if isinstance(self._game.entities[label], Team):
            return Mention(start, end, label, form)
        labels = [label for label, _ in entries]
        if form == "first" and (len(labels) > 1 or (end < len(words) and words[end][0].isupper())):
            return None  # The first name of two players, or of someone else.
        if form == "surname":
            before = words[start - 1] if start > free_from else ""
            # A variant of the first name, such as "Lou" for "Louis", makes this a full name.
            if len(variants := [x for x in labels if _is_variant(before, fold(x))]) == 1:
                label, form, start = variants[0], "full", start - 1
            elif key in self._bound:
                label = self._bound[key]
            elif len(labels) > 1:
                return None
        player = self._game.entities[label]
        if form == "full" and isinstance(player, Player):
            self._bound.update({_key(surname): label for surname in _surnames(player)})
        suffix = end + (words[end : end + 1] == [","])
        if suffix < len(words) and words[suffix] in _SUFFIXES:
            end = suffix + 1
        return Mention(start, end, label, form)


def _surnames(player: Player) -> list[str]:
    words = name_words(player)
    return [" ".join(words[1:]), words[-1]] if len(words) > 1 else []


def _is_variant(word: str, name: str) -> bool:
    return len(word) > 1 and word[0].isupper() and word[:2].lower() == name[:2].lower()
