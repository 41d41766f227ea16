"""Finds the plays that a sentence tells, from the phrases about them."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from d2t_jax.corpora.ballgame import Ballgame, Ballplayer
from d2t_jax.corpora.game import Entity, Team
from d2t_jax.sports.baseball import course, slots
from d2t_jax.sports.baseball.brief import Fact
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.baseball.phrases import NOUNS, PLAYER

_COUNTS = {"a": "1", "an": "1", "twice": "2"}
_OF_THE_SCORE = ("SCORE", "LEVEL", "AHEAD", "BEHIND")


class Claim(NamedTuple):
    """A phrase, with the subjects of its clause and the entity named last before it."""

    kind: str
    match: re.Match[str]
    subjects: Sequence[Entity]
    last: Entity | None


def trace_plays(
    game: Ballgame, claims: Sequence[Claim], earlier: Sequence[Fact], expected: Collection[Fact]
) -> tuple[list[tuple[int, Fact]], bool]:
    """Each fact with where it stands in the sentence, and whether every claim holds."""
    heads = [claim for claim in claims if claim.kind in ("PLAY", "RUNS")]
    if not heads:
        return [], not claims
    details: dict[int, list[Claim]] = {id(head): [] for head in heads}
    sound = True
    for claim in (claim for claim in claims if claim not in heads):
        for head in (owners := _described(claim, heads)):
            details[id(head)].append(claim)
        sound &= bool(owners)
    found: list[tuple[int, Fact]] = []
    for head in heads:
        if head.kind == "RUNS":
            options = [list(_runs(game, head, details[id(head)]))]
        else:
            actors = _actors(game, head)
            # Of several plays in one phrase, the score is that after the last.
            shared = [claim for claim in details[id(head)] if claim.kind not in _OF_THE_SCORE]
            options = [list(_play(game, head, x, shared)) for x in actors[:-1]]
            options.append(list(_play(game, head, actors[-1], details[id(head)])))
        for fitting in options:
            told = [*earlier, *(fact for _, fact in found)]
            half = next((x.owner for x in reversed(told) if x.owner in game.events), None)
            new = [facts for facts in fitting if facts[0] not in told]
            best = max(new, key=lambda x: (x[0] in expected, x[0].owner == half), default=[])
            # A play with no inning of its own reads as part of the inning just told.
            dated = any(x.field in ("WHEN", "RUNS") for x in told)
            astray = dated and best and best[0].owner != half and not _is_dated(best)
            sound &= bool(best) and not astray
            found += [(head.match.start(), fact) for fact in best]
    return _dated_once(found), sound


def _is_dated(facts: Sequence[Fact]) -> bool:
    return any(fact.field in ("WHEN", "RUNS") for fact in facts)


def _dated_once(found: list[tuple[int, Fact]]) -> list[tuple[int, Fact]]:
    """One "in the eighth" may cover several plays. It counts for the first."""
    firsts = {fact.owner: fact for _, fact in reversed(found) if fact.field == "WHEN"}
    return [(at, fact) for at, fact in found if fact.field != "WHEN" or firsts[fact.owner] == fact]


def _described(claim: Claim, heads: Sequence[Claim]) -> Sequence[Claim]:
    """The plays that a detail is about."""
    at, text = claim.match.start(), claim.match.string
    before = [head for head in heads if head.match.start() < at]
    after = heads[len(before) :]
    if claim.kind == "SCORED" or (
        claim.kind == "LEADOFF" and text[at:].startswith(("led", "opened"))
    ):
        return after[:1]
    if claim.kind == "WHEN":
        opens_next = re.search(r"(?:led off|opened) the $", text[:at])
        if not before or opens_next:
            return after if text.count("<INNING") == 1 else after[:1]
        since = text.rfind("<INNING", 0, at)
        return [head for head in before if head.match.start() > since] or before[-1:]
    return before[-1:] or (after[-1:] if claim.kind in _OF_THE_SCORE else after[:1])


def _named(game: Ballgame, claim: Claim) -> list[str]:
    found = (slots.entity_of(game, x) for x in re.findall(PLAYER, claim.match["who"] or ""))
    return [entity.label if entity else "" for entity in found]


def _actors(game: Ballgame, head: Claim) -> Sequence[str | None]:
    """Who made the play. For a wild pitch or an error, nobody need be named."""
    before = head.match.string[: head.match.start()]
    if named := _named(game, head):
        return named
    if re.search(r"> 's? $", before) and head.last:
        return [head.last.label]
    if NOUNS[head.match["event"]] in ("wild pitch", "passed ball", "error"):
        return [None]
    return [subject.label for subject in head.subjects] or [""]


def _play(
    game: Ballgame, head: Claim, actor: str | None, details: Sequence[Claim]
) -> Iterator[list[Fact]]:
    """For each play that fits, the facts that are told of it."""
    how, noun, subject = head.match["how"], head.match["event"], next(iter(head.subjects), None)
    for moment in (m for half in game.halves for m in course.moments(half)):
        if moment.event != NOUNS[noun] or actor not in (None, moment.actor):
            continue
        play, here = moment.play, (moment.half.label, moment.place)
        told = [_modified(game, moment, word) for word in re.findall(r"\d - \w+|[\w-]+", how)]
        told += [_detail(game, moment, claim) for claim in details]
        told += [None] * (noun == "grand slam" and play.runs != 4)
        told += [[Fact("CLOSES", *here)] if play.outs == 3 else None] * ("ending" in noun)
        if subject and subject.home != moment.half.home:  # Only its pitcher gives up a play.
            gave_up = subject.label == play.pitcher and subject.label != moment.actor
            told += [
                [Fact("OFF", *here, subject.label)]
                if gave_up
                else []
                if subject.label == actor
                else None
            ]
        elif re.match(r"got|getting|retir|struck out <|striking|walked <", head.match[0]):
            continue  # Only a pitcher does that to a batter.
        if all(facts is not None for facts in told):
            yield list(
                dict.fromkeys([Fact("PLAY", *here), *(x for facts in told for x in facts or ())])
            )


def _modified(game: Ballgame, moment: Moment, word: str) -> list[Fact] | None:
    play, here = moment.play, (moment.half.label, moment.place)
    if word == "leadoff":
        return None if moment.place else [Fact("LEADOFF", *here)]
    if word == "bases-loaded":
        return [Fact("RUNNERS", *here)] if moment.runners_before == 3 else None
    if word == "inning-ending":
        return [Fact("CLOSES", *here)] if play.outs == 3 else None
    if word.endswith("- out"):
        return [Fact("OUTS", *here)] if word[0] == str(moment.outs_before) else None
    holds = {
        "RBI": play.rbi == 1,
        "run-scoring": play.runs == 1,
        "solo": play.runs == 1 and moment.event == "homer",
        f"{play.runs} - run": play.runs > 1,
        "go-ahead": moment.effect in ("TAKES-LEAD", "BREAKS-TIE"),
        "tiebreaking": moment.effect == "BREAKS-TIE",
        "tying": moment.effect == "TIES",
        "winning": moment.ends(game),
        "game-ending": moment.ends(game),
    }
    return [] if holds.get(word) else None


def _detail(game: Ballgame, moment: Moment, claim: Claim) -> list[Fact] | None:
    play, here, parts = moment.play, (moment.half.label, moment.place), claim.match.groupdict()
    match claim.kind:
        case "WHEN":
            return [Fact("WHEN", *here)] if int(parts["inning"]) == moment.half.inning else None
        case "LEADOFF":
            return _modified(game, moment, "leadoff")
        case "RUNNERS":
            fits = moment.runners_before == int(parts["n"] or 3)
            return [Fact("RUNNERS", *here)] if fits else None
        case "LOADS":
            return [Fact("LOADS", *here)] if moment.loads_bases else None
        case "CLOSES":
            last = moment.half is game.halves[-1]
            fits = play.outs == 3 and (parts["how"] in ("inning", "threat")) != last
            return [Fact("CLOSES", *here)] if fits else None
        case "DRIVEN":
            return [] if _COUNTS.get(parts["n"], parts["n"]) == str(play.rbi) else None
        case "OUTS":
            return _modified(game, moment, f"{parts['n']} - out")
        case "OFF":
            pitcher = game.entities.get(play.pitcher or "")
            if not isinstance(pitcher, Ballplayer) or _named(game, claim) != [pitcher.label]:
                return None
            role = "starter" if course.started(game, pitcher) else "reliever"
            return [Fact("OFF", *here, pitcher.label)] if parts["how"] in (None, role) else None
        case "SCORED" | "SCORERS":
            named = _named(game, claim) if "who" in parts else [x.label for x in claim.subjects]
            if claim.subjects and isinstance(claim.subjects[0], Team) and "who" not in parts:
                return [] if play.runs else None
            home = bool(named) and set(named) <= set(play.scorers)
            return [Fact("SCORER", *here, label) for label in named] if home else None
    return _score(moment, claim, Fact("SCORE", *here)) if play.runs else None


def _score(moment: Moment, claim: Claim, fact: Fact) -> list[Fact] | None:
    parts = claim.match.groupdict()
    said = [int(count) for count in (parts.get("n"), parts.get("m")) if count]
    if (
        claim.kind not in ("SCORE", moment.standing)
        or said != sorted(moment.score, reverse=True)[: len(said)]
    ):
        return None
    return [fact] * bool(said)


def _runs(game: Ballgame, head: Claim, details: Sequence[Claim]) -> Iterator[list[Fact]]:
    """As in "the Owls scored four runs in the first"."""
    count, subject = head.match["n"] or head.match["m"], next(iter(head.subjects), None)
    own = isinstance(subject, Team) or (
        subject and not head.match["n"] and "p_ip1" not in subject.stats
    )
    half = subject and game.events.get(
        f"{int(head.match['inning'])}-{'B' if subject.home else 'T'}"
    )
    if own and half and half.runs and _COUNTS.get(count, count) == str(half.runs):
        last, fact = Moment(half, len(half.plays) - 1), Fact("SCORE", half.label)
        if re.search("added|more", head.match[0]) and last.score[0] == half.runs:
            return
        told = [_score(last, x, fact) if x.kind in _OF_THE_SCORE else None for x in details]
        if all(facts is not None for facts in told):
            yield [Fact("RUNS", half.label), *(x for facts in told for x in facts or ())]
