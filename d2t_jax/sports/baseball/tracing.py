"""Traces what a baseball text says to the facts of its game.

The rules err towards refusing: a lost training sentence costs little, and a false one teaches
the generator to invent.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from d2t_jax.corpora.ballgame import Ballgame, Ballplayer
from d2t_jax.corpora.game import Entity, Team
from d2t_jax.corpora.tokens import split_at_stops
from d2t_jax.sports.baseball import brief, course, slots
from d2t_jax.sports.baseball.brief import Fact
from d2t_jax.sports.baseball.phrases import LINKS, PHRASES
from d2t_jax.sports.baseball.plays import Claim, trace_plays

_COUNTS = {"a": 1, "an": 1, "twice": 2, "no": 0, "none": 0, "without": 0, "did n't": 0}
_CLAUSE_OPENS = re.compile(
    r"(?:^|(?:,|--|and|but|as|while|when|before|after|After) )(?:[Tt]he )?"
    r"(?:<\S+ (?:(?:<\S+ )?'s? )?)?(?:[Ss]tarter |[Rr]eliever )?$"
)
_OPPOSED = re.compile(
    r"(?:beat|beating|defeated|over|past|against|topped|downed|held|off|limited|routed|edged"
    r"|(?:loss|lost)(?: \d+ - \d+)? to) (?:the )?$"
)
_ABOUT_A_RESULT = re.compile(
    r"\b(?:beat|defeated|victory|win|past|over|beating|topped"
    r"|downed|routed|edged|loss|lost|held off)\b"
)
_OF_PLAYS = (
    *("PLAY", "RUNS", "OUTS", "LEADOFF", "RUNNERS", "LOADS", "CLOSES", "SCORED", "SCORERS"),
    *("DRIVEN", "OFF", "WHEN", "LEVEL", "AHEAD", "BEHIND"),
)


class Traced(NamedTuple):
    """`facts` are those that hold, in the text's order. `sound` says that nothing else is said."""

    facts: list[Fact]
    sound: bool


def trace(game: Ballgame, tokens: Sequence[str], expected: Collection[Fact] = ()) -> Traced:
    """Of two plays that fit a phrase, an expected one is taken, or else one in the last inning."""
    reader = _Reader(game, expected)
    for sentence in split_at_stops(tokens):
        reader.read(" ".join(sentence))
    facts = list(dict.fromkeys(reader.facts))
    return Traced(facts, reader.sound and len(facts) == len(reader.facts))


@dataclass
class _Reader:
    game: Ballgame
    expected: Collection[Fact]
    facts: list[Fact] = field(default_factory=list)
    sound: bool = True
    subjects: list[Entity] = field(default_factory=list)
    last: Entity | None = None  # The one named last, whatever its part in the sentence.

    def read(self, text: str) -> None:
        self.sound &= text.endswith(" .")
        lowered = text if text.startswith(("<", "RBI")) else text[0].lower() + text[1:]
        found: list[tuple[int, Fact]] = []
        claims, at = [], 0
        while at < len(text):
            matches = ((kind, phrase.match(lowered, at)) for kind, phrase in PHRASES)
            kind, match = next((x for x in matches if x[1] and self._can_mean(x[0])), ("", None))
            if not match:
                word = lowered[at:].partition(" ")[0]
                found += [(at, brief.DAY)] * (word == slots.DAY)
                self._word(word, text[:at], text[at + len(word) :])
                at += len(word) + 1
                continue
            if kind in _OF_PLAYS or (kind == "SCORE" and not self._is_final(match)):
                claims.append(Claim(kind, match, self.subjects, self.last))
            else:
                facts = self._facts(kind, match)
                self.sound &= facts is not None
                found += [(at, fact) for fact in facts or ()]
            named = re.findall(slots.PATTERN, match.groupdict().get("who") or "")
            self.last = slots.entity_of(self.game, named[-1]) if named else self.last
            at = match.end()
        plays, sound = trace_plays(self.game, claims, self.facts, self.expected)
        self.facts += [fact for _, fact in sorted(found + plays, key=lambda pair: pair[0])]
        self.sound &= sound

    def _can_mean(self, kind: str) -> bool:
        """ "A walk" is a pitcher's count, but a batter's play."""
        return kind != "p_bb" or any("p_ip1" in x.stats for x in self.subjects)

    def _word(self, word: str, before: str, after: str) -> None:
        if not (entity := slots.entity_of(self.game, word)):
            self.sound &= word in LINKS or word == slots.DAY
            self.subjects = [self.last] if word == "who" and self.last else self.subjects
            self.sound &= word not in ("he", "his") or isinstance(self._subject, Ballplayer)
            return
        if entity is self.last and before.endswith("-CITY> "):
            return
        if _CLAUSE_OPENS.search(before[-60:]):
            joined = re.search(r"<PLAYER\d+> (?:,|and) $", before) and self.last in self.subjects
            self.subjects = [*self.subjects, entity] if joined else [entity]
            if isinstance(self.last, Team) and re.search(r"> (?:'s? )?(?:\w+r )?$", before):
                self.sound &= entity.home == self.last.home  # As in "Owls starter Ashby".
        elif isinstance(entity, Team) and self._subject:
            self.sound &= (entity.home != self._subject.home) == bool(_OPPOSED.search(before))
        elif not after.startswith(" '"):
            self.sound = False
        self.last = entity

    @property
    def _subject(self) -> Entity | None:
        return self.subjects[0] if self.subjects else None

    def _is_final(self, match: re.Match[str]) -> bool:
        final = [str(team.stats[self.game.SCORE]) for team in (self.game.winner, self.game.loser)]
        before, after = (
            match.string[: match.start()].split()[-7:],
            match.string[match.end() :].split(),
        )
        return [match["n"], match["m"]] == final and bool(
            _ABOUT_A_RESULT.search(" ".join(before + after[:1]))
        )

    def _facts(self, kind: str, match: re.Match[str]) -> list[Fact] | None:
        """What a phrase that is not about a play states, or None if it is untrue."""
        game, subject, parts = self.game, self._subject, match.groupdict()
        n, m, how = parts.get("n") or "", parts.get("m") or "", parts.get("how")
        if kind == "SCORE":
            return [brief.RESULT]
        if kind == "ROLE":
            named = re.match(r"<PLAYER\d+>", match.string[match.end() :])
            who = slots.entity_of(game, named[0]) if named else subject
            pitched = isinstance(who, Ballplayer) and who.pitched
            fits = isinstance(who, Ballplayer) and course.started(game, who) == (
                "start" in match[0]
            )
            return [] if pitched and fits else None
        if subject is None:
            return None
        if kind in ("WON", "LOST"):
            margin = game.winner.stats[game.SCORE] - game.loser.stats[game.SCORE]
            needs = {"routed": margin >= 6, "edged": margin == 1, "held off": margin <= 2}
            fits = (
                course.came_back(game)
                if match[0].strip() == "rallied"
                else needs.get(match[0].strip(), True)
            )
            return [] if fits and game.won(subject) == (kind == "WON") else None
        if kind == "RECORD":
            stats = self.last.stats if self.last else {}
            fits = [str(stats.get(column)) for column in ("p_w", "p_l")] == [n, m]
            return [Fact("record", self.last.label)] if fits and self.last else None
        if kind == "WORKED":
            half = game.events.get(f"{int(parts['inning'])}-{'T' if subject.home else 'B'}")
            if not half or course.worked(half) != subject.label:
                return None
            fits = not how or (not half.runs if how == "scoreless" else course.is_perfect(half))
            return [Fact("WORKED", half.label, other=subject.label)] if fits else None
        if kind == "LENGTH":
            if isinstance(subject, Ballplayer) and subject.pitched:
                fits = course.innings_pitched(subject) == n.replace("an", "1")
                return (
                    [Fact("p_ip1", subject.label)]
                    if fits and not (how and subject.stats.get("p_r"))
                    else None
                )
            last = game.halves[-1].inning if game.halves else 0
            return [brief.EXTRA] if last > 9 and n == str(last) else None
        if kind == "DECISION":
            return self._cells({f"p_{'win' if how == 'victory' else how}": 1})
        if kind == "SAVE":
            return self._cells({"p_save": 1, "p_sv": int(n)})
        if kind in ("AT-BATS", "STRIKES"):
            columns = ("h", "ab") if kind == "AT-BATS" else ("p_s", "p_np")
            return self._cells(dict(zip(columns, (int(n), int(m)), strict=True)))
        column = next((c for c in kind.split() if c in subject.stats), "")
        return self._cells({column: _COUNTS[n] if n in _COUNTS else int(n)})

    def _cells(self, said: dict[str, int]) -> list[Fact] | None:
        if any(
            x.stats.get(column) != count for x in self.subjects for column, count in said.items()
        ):
            return None
        return [Fact(column, x.label) for x in self.subjects for column in said]
