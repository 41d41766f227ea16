"""Turns the briefs of a recap into a language model's assignments."""

from collections.abc import Collection, Iterator, Sequence

from d2t_jax.checking.basis import Basis
from d2t_jax.data.games.game import Player
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import PLAY, GameFacts
from d2t_jax.writing.games import plain_facts
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.pronouns import pronouns_of
from d2t_jax.writing.llm.assignment import Assignment, Commission, Point

_MASCULINE, _FEMININE = ("he", "his", "him", "himself", "man"), ("she", "her", "herself", "woman")
_BARRED = {"he": _FEMININE, "she": _MASCULINE}


def commission_of(
    source: GameFacts, paragraphs: Sequence[Sequence[GameBrief]], templates: Sequence[str]
) -> Commission:
    """Returns the commission of a recap, from each paragraph's briefs and its templates' text."""
    game = source.game
    teams = " and ".join(f"the {team.full_name}" for team in game.teams)
    assignments: list[Assignment] = []
    introduced: set[str] = set()
    for briefs, template in zip(paragraphs, templates, strict=True):
        facts = [fact for brief in briefs for fact in brief.facts]
        players = [x.name for brief in briefs for x in brief.entities if isinstance(x, Player)]
        new = [name for name in dict.fromkeys(players) if name not in introduced]
        introduced.update(new)
        names = [Point(f"the full name {name}", (name,)) for name in new]
        assignments.append(
            Assignment(
                genre="recap" if assignments else "lead",
                setting=(f"A game between {teams}",),
                facts=tuple(plain_facts.fact_lines(source, facts)),
                points=(*names, *_points(source, facts)),
                template=template,
                barred=_BARRED.get(pronouns_of(game) or "", _MASCULINE + _FEMININE),
            )
        )
    return Commission(Basis.of_game(source), assignments)


def _points(source: GameFacts, facts: Collection[Fact]) -> Iterator[Point]:
    """Yields the facts that must be told. A plan can spare its colour and its light facts."""
    for fact in facts:
        measure = source.measures[fact.measure]
        if fact.weight < 1 or measure.is_colour:
            continue
        words = f"{plain_facts.owner(source, fact)}: {plain_facts.phrase(source, fact)}"
        is_flag = measure.kind == "flag" and bool(fact.value)
        cells = () if fact.measure == "period" else fact.cells  # Its play's claim rests on it.
        yield Point(words, _values(source, fact), cells, fact.measure if is_flag else "")


def _values(source: GameFacts, fact: Fact) -> tuple[str, ...]:
    """Returns what a text must spell to tell a fact. "Homered" says 1, and "tied it" a score."""
    kind = source.measures[fact.measure].kind
    if fact.measure == PLAY or fact.operation in ("rank", "edge"):
        return ()
    if kind in ("number", "ordinal") and fact.value not in (0, 1):
        return (str(fact.value) if isinstance(fact.value, int) else fact.text,)
    if kind == "score" and len(set(fact.text.split("-"))) > 1:
        return (fact.text,)
    if kind == "text" and fact.text[:1].isdecimal():  # Such as the time left.
        return (fact.text,)
    return ()
