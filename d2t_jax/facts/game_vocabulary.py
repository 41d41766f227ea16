"""A sport's words, read from its TOML file and joined to those that all sports share.

Words are regular expressions over a sentence's plain form: see `docs/reference/sports.md`.
In them, `{name}` stands for a list of `[words]`, or for a number that gives the measure so named.
"""

import functools
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Annotated, Any, Literal

import pydantic

from d2t_jax.data.json_records import validate
from d2t_jax.errors import InputError
from d2t_jax.facts import grammar

NOTHING = "(?!)"
_SHARED = resources.files(__package__).joinpath("games.toml")
_LOOKAROUND = re.compile(r"\(\?<?[=!][^()]*\)")
_FIELD = re.compile(r"\{([A-Za-z_]\w*)\}")


def _alternatives(text: str) -> str:
    return "|".join(filter(None, map(str.strip, text.splitlines())))


_Words = Annotated[str, pydantic.AfterValidator(_alternatives)]  # A new line is another "|".


class _Entry(pydantic.BaseModel, extra="forbid"):
    pass


class GameMeasure(_Entry):
    """One thing that is recorded of a player, a team, a play or the game.

    Attributes:
        name: Its name for people. For a count this is a plural noun.
        kind: The type of its values. An ordinal is a count that is told as "third".
        nouns: What a text counts it in. By default, a count's name and its singular.
        verbs: Words that a bare number of it may follow, as in "scored 12".
        topic: Words that make it the matter of a pair of numbers, as in "45-40 on the glass".
        outdoes: Words that say that one team had more of it.
        hints: Looser words that a bare number of it may follow, as in "grabbed 12".
        major: Words for a flag that matters so much that a text without them has left it out.
        team: The teams' column, if that differs from the players'.
        of: The role of the players who have it, if only some do.
        adds: Players' figures add up to their team's.
        notable: From this value a player's figure is worth telling.
        is_news: A text that tells it twice repeats itself. By default, true of counts.
        is_corrected: `--fix` may replace it. Set it false where sound sources count differently.
        has_other_names: A text may call it by a name that the data lacks, so another name is
            never contradicted.
        is_colour: A writer may use it, but no plan asks for it.
        is_verbatim: A trained writer is given a slot for its text.
        related: Other words by which a sentence can point to it. They are plain words, which
            bear out a statement that a language model has found.
    """

    name: str
    kind: Literal["number", "ordinal", "flag", "text", "player", "score"] = "number"
    nouns: _Words | None = None
    verbs: _Words = ""
    topic: _Words = ""
    outdoes: _Words = ""
    hints: _Words = ""
    major: _Words = ""
    team: str = ""
    of: str = ""
    adds: bool = True
    notable: int | None = None
    is_news: bool | None = None
    is_corrected: bool = True
    has_other_names: bool = False
    is_colour: bool = False
    is_verbatim: bool = False
    related: str = ""


class Period(_Entry):
    """A part of the game. `columns` hold a team's score in it; with none, it is overtime."""

    name: str
    words: _Words
    columns: tuple[str, ...] = ()


class Attempts(_Entry):
    """The measures of one kind of attempt, such as free throws, and the words for that kind."""

    words: _Words
    made: str
    tried: str
    percent: str = ""


class EventKind(_Entry):
    """A kind of play.

    Attributes:
        also: Other kinds for which writers use these words.
        is_sure: A text that gives it to a player who had none is contradicted.
        by_defence: Its actor is of the other side, and need not be named.
    """

    words: _Words
    also: tuple[str, ...] = ()
    is_sure: bool = True
    by_defence: bool = False


class Idiom(_Entry):
    """Words that state some measures. Each named group of `words` is a measure.

    Attributes:
        value: What the words mean, if that is neither a number in them nor "true".
        who: Whose figures they are: the clause's "subject", its "team", "either" team, "both",
            the one "named" last, the "next" one named, or the "game".
        scope: The group of players that they are about, or "nth" or "period" for the period
            that they give by its ordinal or its name.
        may_be_part: In a clause about the course of play, its number may count a part.
        unless: Words in the same sentence that cancel the idiom.
        not_after: Words just before it that cancel it.
        is_sure: Words that do not fit are contradicted. Otherwise they are marked as unread.
        needs_result: It is read only in a clause that says who won, as "in a preseason game" is.
        anywhen: It stands beside a name, and holds even if the rest of its clause is not read.
    """

    words: _Words
    value: int | bool | str | None = None
    who: Literal["subject", "team", "either", "both", "named", "next", "game"] = "subject"
    scope: str = ""
    unless: _Words = ""
    not_after: _Words = ""
    is_sure: bool = True
    may_be_part: bool = False
    needs_result: bool = False
    anywhen: bool = False


class Detail(_Entry):
    """Words that say more of a play. Each named group of `words` is a measure.

    Attributes:
        place: Which play they describe: their `own`, the one that they `modify`, the `next`
            or the `previous`. A `result` is of the previous play or else the last. A `period` is
            of the previous play, unless it leads in to the next.
        is_sure: Words that do not fit the play are contradicted. Otherwise they are unread.
    """

    words: _Words
    value: int | str | None = None
    place: Literal["own", "modify", "next", "previous", "result", "period"] = "previous"
    is_sure: bool = False


class _File(_Entry):
    score: str
    ranked: str = ""
    is_low_scoring: bool = False
    neutral: str = ""
    inflected: str = ""
    roles: dict[str, str] = {}
    words: dict[str, _Words] = {}
    measures: dict[str, GameMeasure] = {}
    periods: dict[str, Period] = {}
    groups: dict[str, _Words] = {}
    attempts: dict[str, Attempts] = {}
    events: dict[str, EventKind] = {}
    idioms: list[Idiom] = []
    details: list[Detail] = []
    topics: list[list[str]] = []
    pairs: list[tuple[str, str]] = []
    columns: dict[str, _Words] = {}
    sheets: dict[str, dict[str, str]] = {}
    rewordings: dict[str, str] = {}


class GameVocabulary:
    """The words of one sport. `docs/reference/sports.md` describes each table of the file."""

    def __init__(self, path: Traversable) -> None:
        own = tomllib.loads(path.read_text("utf-8"))
        shared = tomllib.loads(_SHARED.read_text("utf-8"))
        file = validate(_File, _joined(own, shared), str(path))
        self.score, self.ranked, self.is_low_scoring = file.score, file.ranked, file.is_low_scoring
        self.measures, self.periods, self.groups = file.measures, file.periods, file.groups
        self.attempts, self.events, self.roles = file.attempts, file.events, file.roles
        self.idioms, self.details, self.topics = file.idioms, file.details, file.topics
        self.sheets, self.rewordings = file.sheets, file.rewordings
        self.columns = file.columns
        for first, second in file.pairs:
            self.idioms.append(Idiom(words=f"{{{first}}} (?:-|for|of) {{{second}}}", is_sure=False))
        self.neutral = frozenset(file.neutral.split())
        counts = (x.name for x in self.measures.values() if x.kind == "number")
        heads = (grammar.singular(grammar.head_noun(x)) for x in counts if grammar.is_plural(x))
        self.inflected = frozenset([*file.inflected.split(), *heads])
        self.nouns = {key: x for key, each in self.measures.items() if (x := _nouns(each))}
        self._lists = file.words | {
            "unit": "|".join(self.nouns.values()),
            "event": "|".join(kind.words for kind in self.events.values()),
            "group": "|".join(self.groups.values()),
        }
        self._listed = functools.cache(self._alternatives_of)
        self.pattern = functools.cache(self._pattern)
        self.counted_in = functools.cache(self._counted_in)
        self.column_of = functools.lru_cache(1024)(self._column_of)
        for words in (*(x.words for x in self.idioms), *(x.words for x in self.details)):
            if unknown := {*self.pattern(words).groupindex} - {*self.measures}:
                raise InputError(f"{path}: {words!r} states {min(unknown)}. Add it to [measures].")

    def _pattern(self, words: str) -> re.Pattern[str]:
        """Compiles words, with each `{name}` filled in. An unknown list matches nothing."""
        return re.compile(self._filled(words))

    def fits(self, words: str, text: str) -> bool:
        """Returns whether the whole of a text is one of some words."""
        return self.pattern(words).fullmatch(text) is not None

    def _filled(self, words: str) -> str:
        def filling(field: re.Match[str]) -> str:
            if field[1] in self.measures and field[1] not in self._lists:
                return rf"(?P<{field[1]}>\d+)"
            return f"(?:{'|'.join(self._listed(field[1])) or NOTHING})"

        return _FIELD.sub(filling, words)

    def _alternatives_of(self, name: str) -> list[str]:
        """Returns a list's alternatives, those of most words first, so that the longest matches."""
        found = []
        for words in _split(self._lists.get(name, "")):
            inner = _FIELD.fullmatch(words)
            found += self._listed(inner[1]) if inner else [self._filled(words)]
        return sorted(found, key=lambda words: -_LOOKAROUND.sub("", words).count(" "))

    def _counted_in(self, noun: str) -> tuple[str, ...]:
        """Returns the measures that a noun can count, in the order of the file."""
        return tuple(key for key, x in self.nouns.items() if self.pattern(x).fullmatch(noun))

    def named(
        self, choices: Mapping[str, str], text: str, start: int = 0, end: int | None = None
    ) -> Iterator[tuple[str, re.Match[str]]]:
        """Yields each place where the words of a choice stand in `text`, with that choice's key."""
        keys = [key for key, words in choices.items() if words]
        either = "|".join(f"(?P<_{n}>{choices[key]})" for n, key in enumerate(keys)) or NOTHING
        for match in self.pattern(f"(?<= )(?:{either})(?= )").finditer(text, start, end or 1 << 30):
            yield keys[int((match.lastgroup or "")[1:])], match

    def _column_of(self, header: str) -> str | None:
        """Returns the column that a spreadsheet's header names, in any letter case and spacing."""
        key = re.sub(r"[\s_./-]", "", unicodedata.normalize("NFKC", header).casefold())
        return next((x for x, names in self.columns.items() if re.fullmatch(names, key)), None)

    def is_break(self, period: str) -> bool:
        """Returns whether a period runs from the start, so that its score is the game's so far."""
        first = next(iter(self.periods.values())).columns
        return self.periods[period].columns[:1] == first[:1]


def _split(words: str) -> Iterator[str]:
    """Yields the alternatives of a pattern that are outside all brackets."""
    depth = start = 0
    for mark in re.finditer(r"\\.|\[[^\]]*\]|[()|]|$", words):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if mark[0] in ("|", "") and not depth and mark.start() > start:
            yield words[start : mark.start()]
            start = mark.end()


def _nouns(measure: GameMeasure) -> str:
    if measure.nouns is not None or measure.kind != "number":
        return measure.nouns or ""
    return f"{measure.name}|{grammar.singular(measure.name)}"


def _joined(own: dict[str, Any], shared: dict[str, Any]) -> dict[str, Any]:
    """Returns a sport's file with the shared one after it. A sport's own measure replaces one."""
    joined = shared | own
    for name, value in own.items():
        other = shared.get(name)
        if isinstance(value, dict) and isinstance(other, dict):
            joined[name] = value | {key: x for key, x in other.items() if key not in value}
        elif isinstance(value, list) and isinstance(other, list):
            joined[name] = value + other
        elif isinstance(value, str) and isinstance(other, str):
            joined[name] = f"{value} {other}"
    for name, words in shared["words"].items():
        if isinstance(given := joined["words"].get(name), str) and given is not words:
            joined["words"][name] = f"{given}\n{words}"
    return joined
