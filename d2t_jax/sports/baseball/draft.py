"""Chooses each sentence of a report from what the generator offers."""

import re
from collections.abc import Generator, Iterator

from d2t_jax.corpora.ballgame import Ballgame
from d2t_jax.plans.gold import Plan
from d2t_jax.sports.baseball import slots
from d2t_jax.sports.baseball.brief import Brief, Fact
from d2t_jax.sports.baseball.plain import plain_sentence
from d2t_jax.sports.baseball.selection import Selection
from d2t_jax.sports.baseball.tracing import trace
from d2t_jax.sports.sport import Drafting, Report, Request

# A text may leave these out.
_DETAILS = frozenset({"LEADOFF", "OUTS", "OFF", "SCORER", "SCORE", "record", "p_s", "p_sv"})
_AWKWARD = re.compile(r"\b(\w+) \1\b|^(?:He|But|And) |^\S+ (?:also|then|later) ")
_Written = Generator[Request, list[str], None]


def draft(game: Ballgame, plan: Plan, *, supported_only: bool) -> Drafting:
    selection, introduced, report = Selection(game, plan), set[str](), Report([], [])

    def keep(tokens: list[str], facts: list[Fact]) -> None:
        report.paragraphs[-1] += slots.fill(game, tokens, introduced)
        selection.told.update(facts)

    def write(brief: Brief) -> _Written:
        """Takes the fullest sound text; failing that asks for less, then for a part at a time."""
        for version in _versions(brief):
            beam = yield Request(version.local(version.words))
            offers = [
                x for text in beam if (x := _offer(version, text, selection.told, supported_only))
            ]
            if offers:
                keep(*max(offers, key=lambda offer: _fullness(version, *offer)))
                return
        if len(brief.groups) > 1:
            for group in brief.groups:
                yield from write(Brief(game, group))
        else:
            keep(plain_sentence(brief), list(brief.facts))
            report.plain.append(len(report.paragraphs) - 1)

    for labels in filter(None, plan):
        report.paragraphs.append([])
        for brief in selection.briefs(labels):
            yield from write(brief)
    return report


def _essential(brief: Brief) -> list[Fact]:
    return [fact for fact in brief.facts if fact.field not in _DETAILS]


def _versions(brief: Brief) -> Iterator[Brief]:
    scored = [x for x in brief.facts if x.field not in _DETAILS - {"SCORE", "SCORER", "p_sv"}]
    sources = set()
    for facts, names in (
        (brief.facts, brief.names),
        (scored, brief.names),
        (scored, ()),
        (_essential(brief), ()),
    ):
        version = Brief(brief.game, facts, names)
        fits = {*version.renumbering.values()} <= {*slots.SYMBOLS}
        if _essential(version) and fits and (source := tuple(version.words)) not in sources:
            sources.add(source)
            yield version


def _offer(
    brief: Brief, text: str, told: set[Fact], supported_only: bool
) -> tuple[list[str], list[Fact]] | None:
    """The text's tokens and facts, if it may be used."""
    if not (tokens := brief.in_game(text)):
        return None
    facts, sound = trace(brief.game, tokens, brief.facts)
    fresh = told.isdisjoint(facts) and set(facts) >= set(_essential(brief))
    fit = sound and fresh and not _AWKWARD.search(text)
    return (tokens, facts) if fit or not supported_only else None


def _fullness(brief: Brief, tokens: list[str], facts: list[Fact]) -> int:
    named = {token.replace("-CITY", "") for token in tokens}
    return len(set(facts) & set(brief.facts)) + len(named & set(brief.names))
