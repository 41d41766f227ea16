"""Finds the parts of a human summary that say exactly some brief. A writer learns from those.

Sentences are the corpus's tokens with slots for names, joined by spaces.
"""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from d2t_jax.data.games.game import Entity
from d2t_jax.data.games.gold import Paragraph
from d2t_jax.data.numerals import NUMBER_WORDS
from d2t_jax.facts.game_facts import GameFacts
from d2t_jax.writing.games import slots
from d2t_jax.writing.games.brief import Context, GameBrief, brief_told
from d2t_jax.writing.guard.games import faults_of_reading, read_back

_PLAYER = r"<PLAYER\d+>"
_TEAM = r"(?:[Tt]he )?(?:<(?:WINNER|LOSER)[-A-Z]*> ?)+"
_COUNT = rf"(?:\d+|{'|'.join(NUMBER_WORDS)})"
_RECORD = r"\( \d+ - \d+ \)"
_IRREGULAR = "had|hit|gave|went|drove|beat|struck|threw|took|got|made|put|was|were|led|cut|drew|won"
_VERB = rf"(?:\w+ed|shot|{_IRREGULAR})"
_SUBJECT = rf"(?:(?:{_PLAYER}|he|they) |{_TEAM})(?:{_RECORD} )?"
_LINK = "and|but|as|before|after|while"
# As in "Quill[, who sat out on Monday,] scored".
_RELATIVE_CLAUSE = re.compile(rf"(?<=[>)]) , (?:who|an?|in|the|\w+ing) [^,]+ ,(?= {_VERB} )")
# As in "The Herons won, [and ]Quill scored".
_CLAUSE_START = re.compile(rf"(?:,|--|when|{_LINK}) (?={_SUBJECT}{_VERB} )")
_ASIDE = r"that|despite|in place|(?:for|in) (?:his|their)|to (?!an? |<|the |\d)\w+"
# As in "Quill scored 20 points[ ]in his return".
_CLAUSE_END = re.compile(rf" (?:,|--|;) |(?<=<DAY>) | (?=(?:{_LINK}|{_ASIDE}) )")
_MAIN_CLAUSE_FIRST = re.compile(r"(?:The )?(?:<\S+ )+(?!, who)")
_BARE_NAME = rf"(?:and|,|to|as|before|after) (?:the )?(?:<\S+ )*(?:{_RECORD} )?"
_NO_AND = rf", (?:{_PLAYER} (?:{_RECORD} )?)?(?:{_VERB}|{_COUNT}|an?) (?:(?!and |, |\) )\S+ )*"
# A cut may leave "Quill homered and Vane." or "Quill had 7 points, 4 assists."
_DANGLES = re.compile(rf"(?:{_BARE_NAME}|{_NO_AND})\.$")
_FIGURE = rf"(?:with )?(?:an? )?(?:\w+ - high )?{_COUNT}"
# As in "Quill kept up his hot streak, [scor]ing 20 points".
_FIGURE_VERB = re.compile(rf" (?:([a-z]+)(?:ing|ed)|(went|had|shot))(?= {_FIGURE} )")
_PAST = {"go": "went", "shoot": "shot", "tally": "tallied", "hitt": "hit", "mak": "made"}
_NEEDS_AN_EARLIER_SENTENCE = re.compile(r" (?:also|then)(?= )")
# Some games have no date and no records, so a writer must learn to do without them.
_OPTIONAL = (re.compile("(?: ,)? on <DAY>"), re.compile(f" {_RECORD}"))


class Excerpt(NamedTuple):
    text: str
    brief: GameBrief


def excerpts(facts: GameFacts, paragraph: Paragraph, *, supported_only: bool) -> Iterator[Excerpt]:
    """Yields each usable sentence of a paragraph alone, after a pronoun, and with the one before.

    Without `supported_only`, sentences stay whole, and a brief holds the facts that one tells.
    """
    reader = _Excerpts(facts, frozenset(paragraph.plan), supported_only)
    last, subject = "", ""
    for sentence in paragraph.sentences:
        whole = " ".join(slots.abstract(facts.game, sentence))
        if supported_only:
            whole = _reworded(facts, whole)
        is_team = "PLAYER" not in subject
        pronoun = "They " if is_team else "He "
        continues = bool(subject) and whole.startswith(pronoun)
        if continues:
            name = f"The {subject}" if is_team else subject
            whole = f"{name} {whole.removeprefix(pronoun)}"
        opening = re.match(r"(?:The )?(?:<\w+-CITY> )?(<[^D]\S+>)", whole)
        subject = opening[1] if opening else ""
        parts = list(reader.parts(whole))
        alone = [_NEEDS_AN_EARLIER_SENTENCE.sub("", part.text, 1) for part in parts]
        yield from (part._replace(text=text) for part, text in zip(parts, alone, strict=True))
        following = parts[0].text if parts else ""
        if continues and opening and following.startswith(opening[0]):
            following = pronoun + following[opening.end() + 1 :]
            yield from reader.exactly(following, slots.entity_of(facts.game, subject))
        if last and following and (subject in last or not continues):
            yield from reader.exactly(f"{last} {following}")
        for optional in _OPTIONAL if alone and len(alone[0]) % 4 == 0 else ():
            if (shorter := optional.sub("", alone[0])) != alone[0]:
                yield from reader.exactly(shorter)
        last = alone[-1] if alone else ""


def _reworded(facts: GameFacts, text: str) -> str:
    for words, plainer in facts.vocabulary.rewordings.items():
        text = facts.vocabulary.pattern(words).sub(plainer, text).strip()
    return text[:1].upper() + text[1:]


@dataclasses.dataclass(frozen=True)
class _Excerpts:
    facts: GameFacts
    expected: frozenset[str]
    supported_only: bool

    def parts(self, whole: str) -> Iterator[Excerpt]:
        """Yields the longest sound opening of a sentence, and then that of later clauses."""
        if found := self.exactly(whole):
            yield from found
            return
        text, start = _RELATIVE_CLAUSE.sub("", whole), 0
        for opening in (0, *(x.end() for x in _CLAUSE_START.finditer(text))):
            rest = self._named(text[opening:], text[:opening])
            if opening >= start and (found := self._longest(rest)):
                yield from found
                start = opening + len(found[0].text) - 1
        if not start and len({*re.findall(_PLAYER, text)}) == 1:
            verb, player = _FIGURE_VERB.search(text), re.search(_PLAYER, text)
            if verb and player and player.start() < verb.start():
                past = verb[2] or _PAST.get(verb[1], f"{verb[1]}ed")
                yield from self._longest(f"{player[0]} {past}{text[verb.end() :]}")

    def _named(self, clause: str, earlier: str) -> str:
        """Returns a clause as a sentence, with the one player named before it in place of "he"."""
        if len(players := {*re.findall(_PLAYER, earlier)}) == 1:
            clause = re.sub("^he ", f"{min(players)} ", clause)
        return clause[:1].upper() + clause[1:]

    def _longest(self, text: str) -> Sequence[Excerpt]:
        ends = _CLAUSE_END.finditer(text) if _MAIN_CLAUSE_FIRST.match(text) else ()
        openings = (text[: end.start()] for end in ends)
        neutral = self.facts.vocabulary.neutral - {")"}  # No sentence ends in "managed" or "with".
        cuts = [f"{words} ." for words in openings if words.rpartition(" ")[2] not in neutral]
        versions = (text, *(cut for cut in reversed(cuts) if not _DANGLES.search(cut)))
        return next(filter(None, map(self.exactly, versions)), ())

    def exactly(self, text: str, subject: Entity | None = None) -> Sequence[Excerpt]:
        """Returns a text with the brief that it tells, or nothing if it says more."""
        facts, tokens = self.facts, text.split()
        if self.supported_only and not self._may_be_sound(text):
            return ()
        words = " ".join(filter(None, slots.named(facts.game, tokens)))
        read = read_back(words, facts, Context(subject, self.expected))
        brief = brief_told(facts, read.told, subject)
        if not (brief.subject and any(map(facts.is_news, brief.facts))):
            return ()
        is_sound = not self.supported_only or not any(faults_of_reading(read, brief))
        return [Excerpt(text, brief)] if is_sound else ()

    def _may_be_sound(self, text: str) -> bool:
        """Returns whether a text has a main verb, and no name but slots. Reading is slower."""
        is_clause = re.search(f" {_VERB} ", text.partition(", who")[0])
        return bool(is_clause) and not re.search(r"(?<=[^.] )[A-Z][a-z]{2}", text)
