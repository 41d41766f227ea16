"""Cuts a sentence in plain form into phrases, each the longest that the vocabulary knows."""

import functools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from d2t_jax.checking.patterns.games.words import Words
from d2t_jax.data.games.game import Entity
from d2t_jax.facts.game_vocabulary import GameVocabulary, Idiom

# Phrases of these kinds claim nothing by themselves, so no statement has to account for them.
HARMLESS = (
    *("comma", "and", "joint", "when", "who", "onward", "by_score", "to", "link", "owns"),
    *("light", "verb", "flourish", "neutral"),
)
_COUNT = r"(?P<number>\d+|no|(?:a )?(?:pair|couple) of|an?(?= {a_count} ))"
_PAIR_LINK = r"(?P<link>-|/|(?:percent )?to(?! go)|(?:out )?of(?: his| their| its| the)?|for)"
# Each kind of phrase that all sports have. Beside these, a vocabulary gives its own.
_SHARED = {
    "comma": ",",
    "and": "and|&",
    "joint": "while|as|but|;|--|:|though|although|whereas|yet|where|(?:despite|by)(?= [a-z]+ing )"
    "|in a game (?:that|in which|where|with)",
    "onward": "(?:en route|on (?:his|their|its) way|good) (?:to|for)(?= \\d| an? )",
    "when": "when|after|before|until",
    "who": "who|which|that",
    "to": "to",
    "link": "with|by|for|from|against|over|(?<=@t )past|of|in|on|at|behind|despite|across",
    "owns": "'s?",
    "player": "@p",
    "team": "@t",
    "he": "he|his|him",
    "they": "they|their|them|its|the (?:team|squad|club)",
    "rivals": "{opponent}",
    "both": "both (?:teams|sides|clubs|squads)|the (?:2 )?(?:teams|sides|clubs)",
    "counterpart": "theirs|(?:their|its) (?:(?P<team>@t) )?counterparts?",
    "mates": "team ?mates|rest of (?:the team|his team)",
    "side": "(?P<home>{at_home})|(?P<away>{away})",
    "job": "{job}(?= (?:{job} )?@p)",
    "the_job": "(?:(?<=the )|(?<=the @t ))(?:{job}|{role_noun})(?= {verb_form} )",
    "day": "(?:on )?(?P<day>@day)(?: 's)?(?: {time_of_day})?",
    "venue": "(?:at|in|inside) (?:the )?(?P<venue>@x(?: \\d+ @x)?)",
    "round": "in (?P<round>(?:@x \\d of )?the {competition})",
    # As in "in the quarterfinals of the Big East tournament", and "in Game 5".
    "stage": "in (?P<stage>the (?:{a_round}|{competition})) of (?P<round>the {competition})",
    "bare_round": "in (?P<round>(?:@x \\d of )?the (?:{a_round}(?! \\d)|play in tournament)"
    "|@x \\d(?! -| of))",
    "date": "on (?:@day , )?(?P<date>@x \\d+(?: , \\d{4})?)",
    "scoreline": r"(?:final(?: score)? : )?(?P<a>@t) (?P<x>\d+) , (?P<b>@t) (?P<y>\d+)",
    "count": f"(?!{{no_count}} ){_COUNT}"
    "(?P<adjectives>(?: {count_adjective})*) (?P<noun>{unit})"
    "(?:(?<=s)|(?! (?:half ?time )?{attributive} ))",
    "share": r"(?P<part>\d+) of (?:the |his )?(?:(?P<team>@t)|team|club) 's? "
    r"(?P<whole>\d+) (?P<noun>{unit})",
    "part": r"\d+ of (?:them|which|those|these)",
    "number": r"(?P<number>\d+|twice|once|none|(?:a )?pair)(?: times| {verb_object})?",
    "pair": rf"(?P<first>\d+) {_PAIR_LINK} (?P<second>\d+)",
    "by_score": r"by (?:an?|the)(?: combined| final)?(?: (?:score|count|margin) of)?(?= \d+ - \d+ )"
    r"|(?<=\d )(?:margin|count|score)",
    "all": r"(?P<all>all) (?P<first>\d+)(?: of)?(?: his| their| its)?",
    "percent": r"(?P<number>\d+(?:\.\d+)?) (?:%|percent|per cent)",
    "tries": "(?:of (?:his|their|its) )?{attempt_noun}",
    "margin": r"(?:by (?:an? )?|(?<= up )|(?<= down ))(?P<number>\d+)(?! - \d)(?: {score_unit})?"
    r"|(?P<size>\d+) {score_unit}(?= (?:half ?time )?(?:{win_noun}|{loss_noun}|{margin}) )",
    "hedge": "(?:{hedge})(?= \\d)",
    "each": "each|apiece|both",
    "combined": "combin\\w+(?: for| to)?|together|between them",
    "respectively": "(?:, )?respectively",
    "not": "(?:did|could|was|were) (?:not|n't)|never|failed to|without",
    "missed": "miss(?:ed|ing)",
    "absent": "{absent}",
    "won": "{beat}|{wins}",
    "lost": "{loses}",
    "drew": "{drew}",
    "tie": r"play(?:ed|ing)? to an? (?P<first>\d+) - (?P<second>\d+) (?:tie|draw)",
    "win": "{win_noun}",
    "loss": "{loss_noun}",
    "helps": "{helps}(?= (?:the )?(?:{a_rank} )?@t (?:\\( \\d+ - \\d+ \\) )?{helped_to} )",
    "gives": "(?:g[ai]v(?:e|es|ing)|put(?:s|ting)?) (?:the )?(?P<team>@t)(?! {helped_to} )",
    "ahead": "{is_ahead}",
    "behind": "{is_behind}",
    "level": "{is_level}",
    "led": "{leads}",
    "led_by": "(?:was |were )?{led_by} by(?= (?:{job} )*@p)",
    "high": "(?P<scope>team|game|{group})(?: 's)? (?:high|best|leading)(?: of)?",
    "placed": "(?:was|finished) (?P<place>second|third) on the team(?: in scoring)?",
    "next": "{follows}",
    "everyone": "all (?:scorers|players)|the game",
    "more": r"(?:(?P<gap>\d+) )?(?P<more>more|fewer) (?P<noun>{unit}) than",
    "contest": "{a_contest}",
    "allows": "{allows}",
    "light": "{light}",
    "verb": "{has}",
    "into": "into",
    "flourish": "{flourish}",
}
# As in "the only other Herons starter to reach double figures".
_ONLY_OTHER = (
    "(?P<only>only other) (?=@t|{group}|starter|player)(?:(?P<team>@t) ?)?"
    "(?P<who>{group}|starter|players?|)(?: to)? (?P<feat>{in_double_figures})"
)


class Reading(NamedTuple):
    """One way to read a phrase. `key` is the vocabulary's entry that matched, if one did."""

    match: re.Match[str]
    key: Any = None


@dataclass(eq=False)
class Phrase:
    """Some words of a sentence, with each kind of phrase that they can be.

    Attributes:
        readings: Empty for a word that the vocabulary does not know.
        entity: The team or player that it names, if it is a name.
        tags: The phrases that stood beside a name and say more of it, such as its record.
    """

    start: int
    end: int
    text: str
    readings: dict[str, list[Reading]]
    entity: Entity | None = None
    tags: list["Phrase"] = field(default_factory=list)

    def is_a(self, *kinds: str) -> bool:
        return not self.readings.keys().isdisjoint(kinds)

    def match(self, kind: str) -> re.Match[str]:
        return self.readings[kind][0].match

    def key(self, kind: str) -> str:
        """Returns the name of the vocabulary's entry that it is, or "" if it is a shared one."""
        return str(self.readings[kind][0].key or "")

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def first_word(self) -> str:
        return self.text.partition(" ")[0]


def phrase_at(phrases: Sequence[Phrase], at: int) -> Phrase:
    """Returns the phrase at a place, or an empty one beyond either end."""
    return phrases[at] if 0 <= at < len(phrases) else Phrase(0, 0, "", {})


@dataclass(frozen=True, slots=True)
class _Rule:
    kind: str
    match: Callable[[str, int], re.Match[str] | None]
    key: Any


@functools.cache
def _rules(vocabulary: GameVocabulary) -> list[_Rule]:
    return [
        _Rule(kind, vocabulary.pattern(f"(?:{words})(?= )").match, key)
        for kind, words, key in _entries(vocabulary)
        if words
    ]


def _entries(vocabulary: GameVocabulary) -> Iterator[tuple[str, str, Any]]:
    yield from ((kind, words, None) for kind, words in _SHARED.items())
    for key, period in vocabulary.periods.items():
        yield "period", f"(?:(?P<link>{{period_link}}) )??(?:the )?(?:{period.words})", key
    yield "period", "(?P<link>in|during) the {numbered_period}", None
    link = "(?:(?:from|at|on|of his|of their|of its) )?(?:the )?"
    for key, attempts in vocabulary.attempts.items():
        yield "kind", f"{link}(?:{attempts.words})(?: {{attempt_noun}})?", key
    yield from (("group", words, key) for key, words in vocabulary.groups.items())
    if "double_figures" in vocabulary.measures:
        yield "only_other", _ONLY_OTHER, "double_figures"
    before_a_count = r"(?= (?:only |just )?(?:\d+|twice|once|none|no|a pair) )"
    passive = "(?:(?:were|was|got|being|getting) )?"
    yield "outdoes", f"{passive}out ?scor(?:e|ed|ing)", vocabulary.score
    for key, measure in vocabulary.measures.items():
        if measure.verbs:
            yield "does", f"(?:{measure.verbs}){before_a_count}", key
        if measure.hints:
            yield "hint", f"(?:{measure.hints}){before_a_count}", key
        if measure.outdoes:
            yield "outdoes", f"{passive}(?:{measure.outdoes})", key
        yield "topic", measure.topic, key
    yield from (("idiom", idiom.words, idiom) for idiom in vocabulary.idioms)
    yield from (("event", event.words, key) for key, event in vocabulary.events.items())
    yield from (("detail", detail.words, detail) for detail in vocabulary.details)


def phrases_of(words: Words, vocabulary: GameVocabulary) -> list[Phrase]:
    """Returns a sentence's phrases, with those that describe a name attached to it."""
    text, position, found, rules = words.text, 1, [], _rules(vocabulary)
    while position < len(text):
        end, readings = text.index(" ", position), dict[str, list[Reading]]()
        if text[position:end] in vocabulary.neutral:
            readings["neutral"] = []
        matching = [(rule, match) for rule in rules if (match := rule.match(text, position))]
        for rule, match in matching:
            if match.end() < end or _is_cancelled(rule, match, vocabulary):
                continue
            if match.end() > end:
                end, readings = match.end(), {}
            readings.setdefault(rule.kind, []).append(Reading(match, rule.key))
        entity = words.at(position).entity if readings.keys() & {"player", "team"} else None
        found.append(Phrase(position, end, text[position:end], readings, entity))
        position = end + 1
    return _with_tags(found)


def _is_cancelled(rule: _Rule, match: re.Match[str], vocabulary: GameVocabulary) -> bool:
    if not isinstance(idiom := rule.key, Idiom):
        return False
    text, before = match.string, match.string[max(0, match.start() - 120) : match.start()]
    return bool(
        (idiom.unless and vocabulary.pattern(f" (?:{idiom.unless}) ").search(text))
        or (idiom.not_after and vocabulary.pattern(f" (?:{idiom.not_after}) $").search(before))
    )


def _is_idiom_of(phrase: Phrase, who: str) -> bool:
    return any(reading.key.who == who for reading in phrase.readings.get("idiom", ()))


def _with_tags(phrases: list[Phrase]) -> list[Phrase]:
    """Moves to each name what describes it, as in "the visiting Gulls' starter Vane (3-5)"."""
    kept: list[Phrase] = []
    for phrase, following in zip(phrases, [*phrases[1:], None], strict=True):
        if _is_idiom_of(phrase, "named") and kept and kept[-1].entity:
            kept[-1].tags.append(phrase)
        elif phrase.is_a("team") and _follows_a_player_and_of(kept):
            while not kept[-1].entity:
                kept.pop()
            kept[-1].tags.append(phrase)
        elif phrase.text in ("their", "its") and following and following.is_a("team"):
            continue  # As in "their hosts".
        elif phrase.text != "the" or phrase_at(kept, len(kept) - 1).text == "of":
            kept.append(phrase)
            if phrase.entity:
                _take_titles(kept)
    return [phrase for phrase in kept if phrase.text != "the"]


def _follows_a_player_and_of(kept: list[Phrase]) -> bool:
    before = [x.text for x in kept[-3:]]
    return before == ["@p", "of", "the"] or before[-2:] == ["@p", "of"]


def _take_titles(kept: list[Phrase]) -> None:
    """Turns the phrases before the last one, which is a name, into its tags."""
    name = kept[-1]
    if name.is_a("team") and len(kept) > 1 and _is_idiom_of(kept[-2], "next"):
        name.tags.append(kept.pop(-2))
    if name.is_a("team") and len(kept) > 1 and kept[-2].is_a("side"):
        if kept[-2].text in ("host", "visiting"):
            name.tags.append(kept.pop(-2))
        return
    has_title = False
    while name.is_a("player") and len(kept) > 1:
        before = kept[-2]
        if _is_idiom_of(before, "next"):
            name.tags.append(kept.pop(-2))
        elif before.is_a("job") or (
            before.is_a("owns") and len(kept) > 2 and kept[-3].is_a("team")
        ):
            del kept[-2]
        elif before.is_a("team") and has_title:
            name.tags.append(kept.pop(-2))
            return
        else:
            return
        has_title = True
