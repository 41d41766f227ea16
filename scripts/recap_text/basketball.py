"""Frames for the sentences of a basketball recap."""

from typing import Any

from d2t_jax.data.games.game import Player
from d2t_jax.writing.games.slots import WORDS
from recap_text import frames
from recap_text.frames import Wording, listed, pair

SYMBOLS = ("3-pointer", "3-pointers", "3-point")  # Their digit is no number to copy.
_NOUNS = {"PTS": "points", "REB": "rebounds", "AST": "assists", "STL": "steals", "BLK": "blocks"}
_PERIODS = {
    **{
        f"Q{n}": f"the {x} quarter" for n, x in enumerate(("first", "second", "third", "fourth"), 1)
    },
    **{"HALF1": "the first half", "HALF2": "the second half", "OT": "overtime"},
}
_BREAKS = {
    "Q1": ("after the first quarter", "after one quarter"),
    "HALF1": ("at halftime", "at halftime", "at the half"),
    "THROUGH3": ("after three quarters",),
    "REGULATION": ("at the end of regulation",),
}


def _counts(own: dict[str, Any]) -> list[str]:
    high = "a season-high " * ("season_high" in own)
    return [f"{high * (x == 'PTS')}{own[x]} {noun}" for x, noun in _NOUNS.items() if x in own]


def _shot(w: Wording) -> str:
    shot, clock = w.fact("go_ahead_shot"), f" with {WORDS} left" * bool(w.fact("clock"))
    assert shot
    verb = "made" if "free" in shot.text else w.pick("made", "hit")
    return f"{verb} the {shot.text}{clock}{f' in {_PERIODS[shot.scope]}' if shot.scope else ''}"


def _did(w: Wording, player: Player, verb: str = "") -> str:
    """Returns what a player did, as a predicate. `verb` replaces "scored" and "had"."""
    own = w.of(player)
    counts, bench = _counts(own), " off the bench" * ("bench" in own)
    if "absent" in own:
        return "did not play"
    if "triple_double" in own:
        return f"{w.pick('had', 'posted')} a triple-double with {listed(counts)}{bench}"
    if "go_ahead_shot" in own:
        return " and ".join([*(f"scored {x}" for x in counts[:1]), _shot(w)])
    if "FG3M" in own:
        verb = "finished with" if counts[1:] else "scored"
        return f"made {own['FG3M']} 3-pointers and {verb} {listed(counts)}{bench}"
    verb = verb or (w.pick("had", "had", "had", "finished with") if counts[1:] else "scored")
    return f"{verb} {listed(counts)}{bench}"


def _overtime(w: Wording) -> str:
    if count := w.fact("overtimes"):
        return {2: " in double overtime", 3: " in triple overtime"}.get(
            int(count.number), f" in {count.value} overtimes"
        )
    return " in overtime" * bool(w.fact("overtime"))


def lead(w: Wording) -> str:
    winners, team = [x for x in w.players if w.game.won(x)], w.of(w.winner)
    despite = "".join(
        f" despite {w.of(x)['PTS']} points from {w.name(x)}" for x in w.players if x not in winners
    )
    rally = (
        f"rallied from {team['deficit']} points down"
        if "deficit" in team
        else "rallied" * ("rallied" in team)
    )
    if (
        len(winners) == 1
        and w.style == 7
        and not (despite or rally)
        and w.of(winners[0]).keys() <= _NOUNS.keys()
    ):
        figures = listed(_counts(w.of(winners[0])))
        return f"{frames.lead(w, [], '', _overtime(w))} behind {figures} from {w.name(winners[0])}"
    return (
        frames.lead(w, [f"{w.name(x)} {_did(w, x)}" for x in winners], rally, _overtime(w))
        + despite
    )


def headline(w: Wording) -> str:
    if not w.players:
        return frames.headline(w, "", _overtime(w), is_plural=False)
    name, points = w.name(w.players[0]), w.of(w.players[0]).get("PTS")
    if points and w.style % 3:
        return f"{name} scores {points} as {frames.headline(w, '', _overtime(w), is_plural=False)}"
    deed = f"{name} 's {f'{points} points' if points else 'triple-double'}"
    return frames.headline(w, deed, _overtime(w), is_plural=bool(points))


def line(w: Wording) -> str:
    first, own = w.players[0], w.of(w.players[0])
    if w.teams and "rank" in own:
        threes = f" and made {own['FG3M']} 3-pointers" if "FG3M" in own else ""
        led = f"{w.name(first)} {w.pick('led', 'led', 'paced')} {w.either(w.teams[0])}"
        comma = " ," * bool(threes and _counts(own)[1:])
        bench = " off the bench" * ("bench" in own)
        return f"{led} with {listed(_counts(own))}{bench}{comma}{threes}"
    # Neighbouring sentences have neighbouring styles, so a showy verb keeps to one style in four.
    if w.teams:
        verb = w.pick("added", "had", "", "finished with") * w.game.won(first)
        return f"{w.name(first)} {_did(w, first, verb)} for {w.either(w.teams[0])}"
    verbs = (
        w.pick("", "had", "", "finished with"),
        w.pick("added", "chipped in", "contributed", "had"),
    )
    parts = [f"{w.name(x)} {_did(w, x, verb)}" for x, verb in zip(w.players, verbs, strict=False)]
    if len(parts) == 2 and w.of(w.players[1]).keys() == own.keys() == {"PTS"}:
        parts[1] = parts[1].removesuffix(" points")
    return (w.pick(" , and ", " , while ") if " and " in " ".join(parts) else " and ").join(parts)


def each(w: Wording) -> str:
    return frames.each(w, _did(w, w.players[0], w.pick("had", "", "finished with", "added")))


def more(w: Wording) -> str:
    own, parts = w.of(w.players[0]), []
    if "FGM" in own:
        shots = f"{own['FGM']} of {own['FGA']}"
        parts.append(
            w.pick(
                f"made {shots} shots",
                f"went {shots} from the field",
                f"shot {shots} from the field",
            )
        )
    if "FG3A" in own:
        parts[0] += f" , including {own['FG3M']} of {own['FG3A']} from 3-point range" + " ," * bool(
            _counts(own)
        )
    if "FTA" in own:
        parts[0] += f" and {own['FTM']} of {own['FTA']} from the line" + " ," * bool(_counts(own))
        parts[0] = parts[0].replace(" shots and", " from the field and")
    if counts := _counts(own):
        verb = w.pick("had", "had", "had", "finished with") if parts else "also had"
        parts.append(f"{verb} {listed(counts)}")
    return f"{w.subject(w.players[0])} {' and '.join(parts)}"


def _scores(w: Wording) -> dict[str, tuple[int, int]]:
    """Returns the winner's points and the loser's in each of a brief's periods."""
    facts = w.brief.facts
    return {
        x.scope: (int(x.number), int(y.number))
        for x, y in zip(facts[::2], facts[1::2], strict=True)
    }


def standing(w: Wording) -> str:
    scores = _scores(w)
    (own, other), *later = scores.values()
    parts = [f"{max(x)} - {min(x)} {w.pick(*_BREAKS[scope])}" for scope, x in scores.items()]
    if own == other:
        return f"{w.pick('the game was', 'it was', 'the score was')} tied {parts[0]}"
    if own > other and not later and w.style % 4 == 3:
        return f"{w.either(w.winner)} held a {own} - {other} lead {w.pick(*_BREAKS[min(scores)])}"
    return f"{w.either(w.winner)} {'led' if own > other else 'trailed'} {listed(parts)}"


def period(w: Wording) -> str:
    (scope, (own, other)), *later = _scores(w).items()
    words = (
        f"{w.either(w.winner)} outscored {w.either(w.loser)} {own} - {other} in {_PERIODS[scope]}"
    )
    return words + "".join(f" and led {x} - {y} entering the fourth" for _, (x, y) in later)


def run(w: Wording) -> str:
    after, when = pair(w.fact("run_lead")), f"run in {_PERIODS[w.brief.facts[0].scope]}"
    verb = w.pick("went on", "went on", "used") if after else "went on"
    result = f" to take a {after} lead" * bool(after)
    return f"{w.either(w.winner)} {verb} a {pair(w.fact('run'))} {when}{result}"


def shot(w: Wording) -> str:
    after = pair(w.fact("shot_lead"))
    return f"{w.name(w.players[0])} {_shot(w)}{f' for a {after} lead' * bool(after)}"


def largest(w: Wording) -> str:
    return f"{w.either(w.winner)} led by as many as {w.of(w.winner)['biggest_lead']} points"


def figure(w: Wording) -> str:
    won, lost, winner, loser = w.of(w.winner), w.of(w.loser), w.either(w.winner), w.either(w.loser)
    if "FG_PCT" in won:
        shot = f"{winner} shot {won['FG_PCT']} % from the field"
        return f"{shot} , {w.pick('while', 'while', 'and')} {loser} shot {lost['FG_PCT']} %"
    if "FG3M" in won:
        theirs = f"{loser} went {lost['FG3M']} of {lost['FG3A']} from beyond the arc"
        own = f"{w.pick('went', 'shot', 'went')} {won['FG3M']} of {won['FG3A']} from 3-point range"
        return f"{winner} {own} , while {theirs}"
    if "FTM" in won:
        theirs = f"{loser} went {lost['FTM']} of {lost['FTA']} at the line"
        return f"{winner} made {won['FTM']} of {won['FTA']} free throws , and {theirs}"
    if "REB" in won:
        return f"{winner} outrebounded {loser} {won['REB']} - {lost['REB']}"
    if "TO" in won:
        return f"{loser} committed {lost['TO']} turnovers to {w.the(w.winner)} 's {won['TO']}"
    if "AST" in won:
        return f"{winner} had {won['AST']} assists to {w.the(w.loser)} 's {lost['AST']}"
    theirs = f"{w.the(w.loser)} 's reserves scored {lost['PTS']} points"
    return f"{winner} got {won['PTS']} points from the bench , while {theirs}"


FRAMES = {
    **{x.__name__: x for x in (lead, headline, line, each, more, period, run, shot)},
    **{"largest": largest, "figure": figure},
    **{"break": standing, "records": frames.records},
}
