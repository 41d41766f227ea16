"""A brief: the facts that the generator is to tell in one or two sentences, and no others.

The corpus is too small to teach which of a half-inning's plays matter as well as how to word them.
So in training a brief holds just the facts that its text tells, and `selection` chooses them
at inference.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from d2t_jax.corpora.ballgame import Ballgame, Ballplayer
from d2t_jax.sports.baseball import course, slots
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.baseball.verbalise import tag


class Fact(NamedTuple):
    """
    Attributes:
        field: A column, "record", or one of the capitalised names below.
        owner: The label of an entity or a half-inning. The result has none.
        place: Which play of that half, from 0.
        other: The label of a player who is part of the fact.
    """

    field: str
    owner: str = ""
    place: int = -1
    other: str = ""


RESULT, DAY, EXTRA = Fact("RESULT"), Fact("DAY"), Fact("EXTRA")
# A play, and what else may be said of it. A half has RUNS, and a pitcher who WORKED all of it.
PLAY_FIELDS = (
    *("PLAY", "LEADOFF", "OUTS", "RUNNERS", "OFF", "WHEN", "LOADS", "CLOSES", "SCORER", "SCORE"),
)
_ORDER = (
    *(*PLAY_FIELDS[:-1], "RUNS", "SCORE", "WORKED", "RESULT", "EXTRA", "DAY", "record", "p_r"),
    *("p_er", "p_h", "p_ip1", "p_out", "p_so", "p_bb", "p_np", "p_s", "p_win", "p_loss", "p_save"),
    "p_sv",
    *("h", "ab", "hr", "d", "rbi", "r", "bb", "sb", "team_runs", "team_hits", "team_errors"),
)


@dataclass(frozen=True)
class Brief:
    """`names` holds slots that the text is to use, beside those of its facts."""

    game: Ballgame
    facts: Sequence[Fact]
    names: Sequence[str] = ()

    @cached_property
    def groups(self) -> list[list[Fact]]:
        """The facts of each play, half or entity together."""
        found: dict[tuple[str, int], list[Fact]] = {}
        for fact in self.facts:
            found.setdefault((fact.owner, fact.place), []).append(fact)
        return [sorted(group, key=lambda x: _ORDER.index(x.field)) for group in found.values()]

    @cached_property
    def words(self) -> list[str]:
        words = [word for group in self.groups for word in self._group(group)]
        for name in self.names:
            if name not in words:
                entity = slots.entity_of(self.game, name)
                words += ["<NAME>", *(self._named(entity.label) if entity else [name])]
        return words

    @cached_property
    def renumbering(self) -> dict[str, str]:
        return slots.renumbering(self.words)

    def local(self, tokens: Sequence[str]) -> str:
        """Tokens as the generator reads or writes them."""
        return " ".join(self.renumbering.get(token, token) for token in tokens)

    def in_game(self, text: str) -> list[str] | None:
        """The inverse, unless the text has a slot that the brief lacks."""
        names = {local: token for token, local in self.renumbering.items()}
        unknown = set(re.findall(slots.PATTERN, text)) - {*names, *self.local(self.words).split()}
        return None if unknown else [names.get(token, token) for token in text.split()]

    def _named(self, label: str) -> list[str]:
        entity = self.game.entities.get(label)
        cities = (True, False) if entity else ()
        return list(dict.fromkeys(slots.slot(self.game, entity, city=x) for x in cities if entity))

    def _group(self, facts: list[Fact]) -> Iterator[str]:
        game, (_, owner, place, _) = self.game, facts[0]
        side = game.entities.get(owner) or game.events.get(owner)
        if owner in game.entities:
            yield from ("<LINE>", *self._named(owner))
        if isinstance(side, Ballplayer) and side.pitched:
            yield "<STARTER>" if course.started(game, side) else "<RELIEVER>"
        for fact in facts:
            yield tag(fact.field)
            if owner in game.entities:
                yield from self._cell(fact)
            elif owner:
                yield from self._in_half(fact, Moment(game.events[owner], place))
            else:
                yield from self._of_game(fact)
        if side:
            yield "<WON>" if side.home == game.winner.home else "<LOST>"

    def _cell(self, fact: Fact) -> list[str]:
        entity = self.game.entities[fact.owner]
        if fact.field == "record":
            return [str(entity.stats["p_w"]), str(entity.stats["p_l"])]
        if fact.field == "p_ip1" and isinstance(entity, Ballplayer):
            return [
                *course.innings_pitched(entity).split(),
                *["<SCORELESS>"] * (entity.stats.get("p_r") == 0),
            ]
        if fact.field in ("p_win", "p_loss", "p_save"):
            return []
        return [("<NTH{}>" if fact.field == "p_sv" else "{}").format(entity.stats[fact.field])]

    def _in_half(self, fact: Fact, moment: Moment) -> list[str]:
        half, play, inning = moment.half, moment.play, f"<INNING{moment.half.inning}>"
        match fact.field:
            case "PLAY":
                event = tag(f"by_{moment.event}".replace(" ", "_"))
                runs = ["<SCORES>", str(play.runs)] * bool(play.runs)
                return [
                    *self._named(moment.actor or ""),
                    event,
                    *runs,
                    f"<{'ENDS' if moment.ends(self.game) else moment.effect}>",
                ]
            case "RUNS":
                added = Moment(half, len(half.plays) - 1).score[0] > half.runs
                return [str(half.runs), inning, *["<ADDED>"] * added]
            case "RUNNERS":
                return ["<LOADED>" if moment.runners_before == 3 else str(moment.runners_before)]
            case "CLOSES":
                return ["<GAME>"] * (half is self.game.halves[-1])
            case "WORKED":
                how = "PERFECT" if course.is_perfect(half) else "RUNS" if half.runs else "SCORELESS"
                return [*self._named(fact.other), inning, f"<{how}>"]
            case "SCORE":
                high, low = sorted(moment.score, reverse=True)
                return [str(high), str(low), f"<{moment.standing}>"]
            case "OUTS":
                return [str(moment.outs_before)]
            case "WHEN":
                return [inning]
        return self._named(fact.other)

    def _of_game(self, fact: Fact) -> list[str]:
        game = self.game
        if fact != RESULT:
            return [slots.DAY if fact == DAY else str(game.halves[-1].inning)]
        teams = (game.winner, game.loser)
        words = [word for team in teams for word in self._named(team.label)]
        words += [str(team.stats[game.SCORE]) for team in teams]
        return words + ["<COMEBACK>"] * course.came_back(game)
