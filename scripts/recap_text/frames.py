"""What the frames of both sports share. A frame gives tokens with slots, joined by spaces."""

from collections.abc import Sequence
from typing import Any

from d2t_jax.data.games.game import Entity, Player, Team
from d2t_jax.facts.fact import Fact
from d2t_jax.macro.brief_tokens import STYLES
from d2t_jax.writing.games import slots
from d2t_jax.writing.games.brief import GameBrief


class Wording:
    """A brief as a frame sees it. Each choice of words follows from its style."""

    def __init__(self, brief: GameBrief) -> None:
        self.brief, self.game, self.style = brief, brief.source.game, brief.variant % STYLES
        self.winner, self.loser = self.game.teams
        self.teams = [x for x in brief.entities if isinstance(x, Team)]
        self.players = [x for x in brief.entities if isinstance(x, Player)]

    def pick(self, *options: str) -> str:
        return options[self.style % len(options)]

    def fact(self, measure: str, owner: Entity | None = None) -> Fact | None:
        found = (x for x in self.brief.facts if x.measure == measure and x.operation == "value")
        return next((x for x in found if owner is None or owner.label in x.subjects), None)

    def of(self, owner: Entity) -> dict[str, Any]:
        """Returns the value of each of a player's or a team's facts, by its measure."""
        own = (x for x in self.brief.facts if owner.label in x.subjects)
        events = self.brief.source.events
        return {
            x.measure if x.operation == "value" else x.operation: x.value
            for x in own
            if x.scope not in events
        }

    def name(self, player: Entity) -> str:
        return slots.slot(self.game, player)

    def subject(self, player: Player) -> str:
        return (
            "He" if self.brief.continues and player is self.brief.entities[0] else self.name(player)
        )

    def the(self, team: Team) -> str:
        return f"the {self.name(team)}"

    def city(self, team: Team) -> str:
        return slots.slot(self.game, team, city=True)

    def either(self, team: Team) -> str:
        """Returns a team's city or its nickname. The verb must suit both."""
        return self.pick(self.the(team), self.city(team))

    def whole(self, team: Team) -> str:
        return f"the {self.city(team)} {self.name(team)}"

    @property
    def score(self) -> str:
        return " - ".join(str(team.stats[self.game.SCORE]) for team in self.game.teams)

    @property
    def day(self) -> str:
        day = f" on {slots.DAY}" * bool(self.fact("day"))
        return day + f" in {slots.WORDS}" * bool(self.fact("round"))


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [" , ".join(parts[:-1]), *parts[-1:]]))


def pair(fact: Fact | None) -> str:
    return fact.text.replace("-", " - ") if fact else ""


def lead(w: Wording, deeds: Sequence[str], rally: str, ending: str) -> str:
    """Returns a lead: what some players did, and then the result and how the game ended."""
    winner, loser, tail = w.whole(w.winner), w.whole(w.loser), ending + w.day
    beat = f"{rally} to beat" if rally else w.pick("beat", "defeated", "beat", "topped", "beat")
    result = f"{winner} {beat} {loser} {w.score}{tail}"
    if not deeds:
        return result
    is_long = " and " in deeds[-1]
    joined = f"{' , '.join(deeds)}{' ,' * is_long} and {result}"
    if len(deeds) > 1 or rally:
        return w.pick(joined, joined, f"{listed(deeds)} as {result}") if len(deeds) == 1 else joined
    over = f"{w.score} {w.pick('victory', 'win', 'victory', 'victory', 'win')} over {loser}{tail}"
    return w.pick(
        joined,
        f"{deeds[0]} to lead {winner} to a {over}",
        f"{deeds[0]} as {result}",
        f"{deeds[0]} to help {winner} beat {loser} {w.score}{tail}",
        f"{deeds[0]} , leading {winner} to a {over}",
        joined if w.fact("period") or w.fact("round") else f"{deeds[0]} in {winner} 's {over}",
    )


def headline(w: Wording, deed: str, ending: str = "", *, is_plural: bool) -> str:
    """Returns a headline. `deed` is a player with what was his, as in "Quill 's 30 points"."""
    result = f"{w.name(w.winner)} beat {w.name(w.loser)} {w.score}{ending}"
    helped = f"{deed} {'help' if is_plural else 'helps'} {result}"
    return w.pick(helped, f"{result} behind {deed}") if deed else result


def each(w: Wording, predicate: str) -> str:
    """Returns the one line that several players had."""
    team = "".join(f" for {w.either(team)}" for team in w.teams)
    return f"{listed([w.name(x) for x in w.players])} each {predicate}{team}"


def records(w: Wording) -> str:
    parts = []
    for team in w.teams:
        own, has_won = w.of(team), team is w.winner
        verb = "improved" if has_won else w.pick("fell", "dropped")
        streak = own.get("wins_in_a_row") or own.get("losses_in_a_row")
        words = f" with their <NTH{streak}> straight {'win' if has_won else 'loss'}"
        name = w.the(team) if streak else w.either(team)
        parts.append(f"{name} {verb} to {own['WINS']} - {own['LOSSES']}{words * bool(streak)}")
    return " , and ".join(parts)
