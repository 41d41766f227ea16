"""States any brief's facts one by one, with the wording's phrase for each measure.

This words a brief whose topic has no template, and stands in where a writer has failed.
"""

import dataclasses
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from d2t_jax.data.games.game import Entity, Player, Team
from d2t_jax.data.numerals import count_in
from d2t_jax.facts import grammar
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import PLAY, WHOLE_GAME
from d2t_jax.writing.games.brief import RESULT
from d2t_jax.writing.games.printing import as_sentence
from d2t_jax.writing.games.sentence import Sentence
from d2t_jax.writing.games.templates import Condition, Slot

_KINDS = ("says", "trails", "modifies")  # The tables of the wording file, in the order tried.


class _Words(NamedTuple):
    """A fact's words, the table that they are from, and the other measures that they state."""

    kind: str
    text: str
    takes_up: frozenset[str] = frozenset()


def plain_text(whole: Sentence) -> str:
    """Returns a sentence for each group of a brief's facts."""
    owners = {label for fact in whole.brief.facts for label in fact.subjects}
    to_name = [team for team in whole.teams if team.label not in owners]
    sentences: list[str] = []
    for group, facts in whole.brief.groups.items():
        part = dataclasses.replace(whole, facts=facts, team=None)
        if group == RESULT:
            sentences.append(_result(part))
            continue
        subject = _subject(part)
        if isinstance(subject, Team):
            name = part.say("plain.team", team=subject)
        else:
            team = next((team for team in to_name if team.home == subject.home), None)
            to_name = [other for other in to_name if other is not team]
            part = dataclasses.replace(part, player=subject, team=team)
            name = subject.name if sentences else part.say("player.subject")
        sentences.append(f"{name} {predicate(part)}")
    return " ".join(map(as_sentence, sentences))


def predicate(part: Sentence) -> str:
    """Returns all that follows the subject of some facts: the statements, and what trails them."""
    words, first = _words_of(part), part.facts[0]
    statements = words["says"]
    if first.measure == PLAY:
        own = f"plays.{first.value}"
        phrase = own if own in part.phrases else "plain.play"
        statements = [part.say(phrase, modifiers=" ".join(words["modifies"])), *statements]
    return part.say(
        "plain.predicate",
        statements=grammar.listed(_with_shared_verbs(statements)),
        during=_during(part),
        trailing=" ".join(words["trails"]),
    )


def _subject(part: Sentence) -> Entity:
    """Returns the first fact's subject. A play that nobody is named for is told of its side."""
    game, source, first = part.game, part.brief.source, part.facts[0]
    if event := source.events.get(first.scope):
        kind = source.vocabulary.events[str(event.head.value)]
        if kind.by_defence or not first.subjects:
            return game.home if event.home else game.visitors
    return game.entities[first.subjects[0]] if first.subjects else game.teams[0]


def _result(part: Sentence) -> str:
    told = (part.brief.source.vocabulary.score, "result")
    rest = [fact for fact in part.facts if fact.measure not in told]

    def trailing(subjects: tuple[str, ...]) -> str:
        own = dataclasses.replace(part, facts=[x for x in rest if x.subjects == subjects])
        return " ".join(_words_of(own, ("trails", "modifies"))["trails"])

    winner, loser = part.game.teams
    return part.say(
        "plain.result",
        after_winner=trailing((winner.label,)),
        after_loser=trailing((loser.label,)),
        trailing=trailing(()),
    )


def _during(part: Sentence) -> str:
    """Returns the period or the group to which a team's figures are confined, if any."""
    first = part.facts[0]
    owners = [part.game.entities[label] for label in first.subjects]
    if not first.scope or not owners or isinstance(owners[0], Player) or first.measure == PLAY:
        return ""
    period = part.brief.source.vocabulary.periods.get(first.scope)
    is_numbered = first.scope.isdecimal()
    return part.say("plain.during", noun=period.name if period else None, is_numbered=is_numbered)


def _words_of(part: Sentence, kinds: Sequence[str] = _KINDS) -> dict[str, list[str]]:
    """Returns the facts' words by their table. A fact that another's words state has none."""
    facts = {(x.measure, x.operation): x for x in part.facts if x.measure != PLAY}.values()
    chosen = [(fact, _fact_words(part, fact, kinds)) for fact in facts]
    taken_up = {measure for _, words in chosen for measure in words.takes_up}
    found: dict[str, list[str]] = {kind: [] for kind in _KINDS}
    for fact, words in chosen:
        if fact.measure not in taken_up or fact.operation != "value":
            found[words.kind].append(words.text)
    return found


def _fact_words(part: Sentence, fact: Fact, kinds: Sequence[str]) -> _Words:
    noun = part.brief.source.measures[fact.measure].name
    if fact.operation == "rank":
        phrase = "plain.led_the_game" if fact.scope == WHOLE_GAME else "plain.led"
        return _Words("says", part.say(phrase, scope=fact.scope, noun=noun))
    for kind in kinds:
        name = f"{kind}.{fact.measure}"
        if name in part.phrases and (text := part.say(name)):
            slots = {x.name for x in part.phrases[name].parts if isinstance(x, Slot | Condition)}
            return _Words(kind, text, frozenset(slots - {fact.measure}))
    if isinstance(fact.value, bool):
        return _Words("says", part.say("plain.flag", noun=noun))
    if fact.value == 1 and grammar.is_plural(noun):
        noun = grammar.singular(noun)
    return _Words("says", part.say("plain.count", count=part.value(fact.measure), noun=noun))


def _with_shared_verbs(statements: Sequence[str]) -> list[str]:
    """Joins neighbours that are one verb and a count each: "had two goals and one assist"."""
    joined = []
    for verb, group in itertools.groupby(statements, lambda text: text.split()[0]):
        same = list(group)
        objects = [text.removeprefix(verb).lstrip() for text in same]
        if all(map(_opens_with_a_count, objects)):
            joined.append(f"{verb} {grammar.listed(objects)}")
        else:
            joined += same
    return joined


def _opens_with_a_count(text: str) -> bool:
    first = text.replace("-", " ").partition(" ")[0]
    return first[:1].isdecimal() or first in ("no", "none") or count_in(first) is not None
