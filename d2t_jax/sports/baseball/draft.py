"""Chooses each sentence of a report from what the generator offers."""

from collections.abc import Generator, Iterator

from d2t_jax.corpora.ballgame import Ballgame
from d2t_jax.facts.checking import Checked
from d2t_jax.plans.gold import Plan
from d2t_jax.sports.baseball import slots
from d2t_jax.sports.baseball.brief import Brief, Fact
from d2t_jax.sports.baseball.checking import RULES
from d2t_jax.sports.baseball.narration import in_parts
from d2t_jax.sports.baseball.plain import plain_sentence
from d2t_jax.sports.baseball.selection import Selection
from d2t_jax.sports.baseball.style import polished, reads_well
from d2t_jax.sports.baseball.tracing import trace
from d2t_jax.sports.sport import Drafting, Report, Request

# A text may leave these out.
_DETAILS = frozenset(
    {"LEADOFF", "OUTS", "OFF", "LOADS", "SCORER", "SCORE", "record", "p_s", "p_sv", "RUNNERS"}
)
_Written = Generator[Request, list[str], None]


def draft(game: Ballgame, plan: Plan, *, guarded: bool) -> Drafting:
    selection, introduced, report = Selection(game, plan), set[str](), Report([], [])
    checked = Checked(game, RULES)
    last: list[str] = []  # What this paragraph has said last.

    def keep(tokens: list[str], facts: list[Fact], *, only_sound: bool = False) -> bool:
        nonlocal checked
        known = {*introduced}
        words = slots.fill(game, polished(game, tokens, facts, last) if guarded else tokens, known)
        if guarded:
            after = checked.then(" ".join(words))
            if only_sound and not after.is_sound:
                return False
            checked = after
        report.paragraphs[-1] += words
        last[:] = tokens
        introduced.update(known)
        selection.told.update(facts)
        return True

    def write(brief: Brief) -> _Written:
        """Takes the fullest sound text; failing that asks for less, then for a part at a time."""
        for version in _versions(brief):
            beam = yield Request(version.local(version.words))
            texts = [tokens for text in beam if (tokens := version.in_game(text))]
            if texts and not guarded:
                keep(texts[0], list(version.facts))
                return
            offers = [(x, facts) for x in texts if (facts := _told_by(x, version, selection.told))]
            for tokens, facts in sorted(offers, key=lambda offer: -_fullness(version, *offer)):
                if keep(tokens, facts, only_sound=True):
                    return
        if len(brief.groups) > 1:
            for part in in_parts(brief):
                yield from write(part)
        else:
            keep(plain_sentence(brief), list(brief.facts))
            report.plain.append(len(report.paragraphs) - 1)

    for labels in plan:
        report.paragraphs.append([])
        last.clear()
        for brief in selection.briefs(labels):
            if _essential(brief):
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


def _told_by(tokens: list[str], brief: Brief, told: set[Fact]) -> list[Fact]:
    """The text's facts, if it tells the brief's well and nothing old or untraced."""
    facts, sound = trace(brief.game, tokens, brief.facts)
    text = " ".join(tokens)
    fresh = told.isdisjoint(facts) and set(facts) >= set(_essential(brief))
    clear = reads_well(brief.game, text, facts)
    return facts if sound and fresh and clear else []


def _fullness(brief: Brief, tokens: list[str], facts: list[Fact]) -> int:
    named = {token.replace("-CITY", "") for token in tokens}
    shutout = "<SCORELESS>" in brief.words and bool({"scoreless", "shutout"} & {*tokens})
    return shutout + len(set(facts) & set(brief.facts)) + len(named & set(brief.names))
