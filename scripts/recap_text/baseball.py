"""Frames for the sentences of a baseball recap."""

import re
from typing import Any

from d2t_jax.data.games.game import Player
from d2t_jax.facts.game_facts import PLAY
from recap_text import frames
from recap_text.frames import Wording, listed, pair

_FEATS = {"perfect_game": "perfect game", "no_hitter": "no-hitter"}
_NOUNS = {"double play": "double-play grounder"}
_OUTS = {
    "strikeout": "struck out",
    "groundout": "grounded out",
    "flyout": "flied out",
    "popup": "popped out",
    "lineout": "lined out",
}
_DOING = {"allowed": "allowing", "gave": "giving", "pitched": "pitching", "threw": "pitching"}
_REACHED = {"single": "singled", "double": "doubled", "triple": "tripled", "walk": "walked"}


class _Play:
    """One play of a brief. `effect` has the flags of what it did to the score."""

    def __init__(self, w: Wording, scope: str) -> None:
        event, self._w = w.brief.source.events[scope], w
        self.own = {x.measure: x for x in w.brief.facts if x.scope == scope}
        self.kind = str(event.head.value)
        self.effect = {x.measure for x in event.details if x.value is True}
        scorers = [
            x.subjects[0] for x in w.brief.facts if x.scope == scope and x.measure == "scorer"
        ]
        self.is_batters = not scorers
        self.who = listed([w.name(w.game.entities[x]) for x in scorers or event.head.subjects])

    def noun(self, modifier: str = "") -> str:
        runs = self.own["play_runs"].value if "play_runs" in self.own else None
        ending = "walk-off " * ("ends_game" in self.own) or modifier
        if self.kind == "homer":
            sizes: dict[Any, str] = {None: "homer", 1: "solo homer", 4: "grand slam"}
            size = sizes.get(runs, f"{runs} - run homer")
            return ending + (
                "homer" if ending and runs == 1 and "play_runs" not in self.own else size
            )
        one = "RBI " if "batted_in" in self.effect else "run-scoring "
        size = "" if runs is None else one if runs == 1 else f"{runs} - run "
        loaded = "bases-loaded " * ("loaded" in self.own)
        return f"{ending}{loaded}{size}{_NOUNS.get(self.kind, self.kind)}"

    @property
    def has_noun(self) -> bool:
        return self.is_batters and self.kind != "hit by pitch"

    @property
    def off(self) -> str:
        pitcher = self.own.get("pitcher")
        return f" off {self._w.name(self._w.game.entities[pitcher.subjects[0]])}" if pitcher else ""

    def did(self, modifier: str = "") -> str:
        if not self.is_batters:
            return f"{self.who} scored on a {self.noun(modifier)}"
        if self.kind == "hit by pitch":
            loaded = " with the bases loaded" * ("loaded" in self.own)
            end = " to end the game" * ("ends_game" in self.own)
            return f"{self.who} was hit by a pitch{loaded}{end}"
        verb = "drew" if self.kind == "walk" else "hit"
        return f"{self.who} {verb} a {self.noun(modifier)}{self.off}"


def _plays(w: Wording) -> list[_Play]:
    return [_Play(w, fact.scope) for fact in w.brief.facts if fact.measure == PLAY]


def _when(w: Wording, *, in_full: bool = False) -> str:
    period = w.fact("period")
    return (
        f" in the <INNING{period.value}>{' inning' * (in_full or w.style % 5 == 0)}"
        if period
        else ""
    )


def _innings(w: Wording, pitcher: Player) -> str:
    length = w.fact("innings", pitcher)
    return length.text if length else ""


def _allowed(w: Wording, pitcher: Player, *, for_team: str = "") -> list[str]:
    """Returns what a pitcher allowed and for how long, as predicates."""
    own, length = w.of(pitcher), _innings(w, pitcher)
    runs = f"runs ( {own['p_er']} earned )" if "p_er" in own else "runs"
    given = listed([f"{own[x]} {noun}" for x, noun in (("p_r", runs), ("p_h", "hits")) if x in own])
    verb = w.pick("allowed", "gave up", "allowed")
    if "scoreless" in own:
        if given:
            return [f"{verb} {given} in {length} scoreless innings{for_team}"]
        return [f"{w.pick('pitched', 'threw', 'pitched')} {length} scoreless innings{for_team}"]
    over = f" {w.pick('in', 'in', 'over', 'in')} {length} innings" * bool(length)
    return [f"{verb} {given}{over}{for_team}"] if given else []


def _batted(w: Wording, own: dict[str, Any]) -> list[str]:
    if "ab" in own:
        return [f"went {own['h']} - for - {own['ab']}"]
    parts = [f"hit {own['hr']} homers"] if "hr" in own else []
    if "h" in own and "rbi" in own and w.style % 2:
        return [*parts, f"had {own['h']} hits and {own['rbi']} RBIs"]
    parts += [f"had {own['h']} hits"] if "h" in own else []
    return parts + ([f"drove in {own['rbi']} runs"] if "rbi" in own else [])


def _deed(w: Wording, player: Player) -> str:
    own = w.of(player)
    struck = [f"struck out {own['p_so']}"] if "p_so" in own else []
    if feat := next((words for x, words in _FEATS.items() if x in own), None):
        return listed([f"{w.pick('pitched', 'threw')} a {feat}", *struck])
    if "shutout" in own:
        hits = f"{own['p_h']} - hit " if "p_h" in own else ""
        return listed([f"{w.pick('pitched', 'threw')} a {hits}shutout", *struck])
    if "shared_no_hitter" in own:
        return "pitched in a combined no-hitter"
    if "cycle" in own:
        return "hit for the cycle"
    return listed([*_allowed(w, player), *struck, *_batted(w, own)])


def lead(w: Wording) -> str:
    deeds = [f"{w.name(x)} {deed}" for x in w.players if (deed := _deed(w, x))]
    length = w.fact("length")
    ending = f" in {length.value} innings" if length else ""
    ending = (
        f" in a game shortened to {length.value} innings"
        if length and w.fact("shortened")
        else ending
    )
    rally = "rallied" * bool(w.fact("comeback"))
    for play in _plays(w):
        modifier = (
            "tiebreaking "
            if "tiebreaking" in play.effect and w.style % 2
            else "go-ahead " * ("go_ahead" in play.effect)
        )
        did = play.did(modifier * (play.kind != "hit by pitch")) + _when(w, in_full=True)
        if "ends_game" in play.own and not (deeds or rally) and w.style % 3:
            verb = w.pick("give", "lift")
            noun = w.pick("victory", "victory", "win", "win")
            won = f"{w.whole(w.winner)} {'to ' * (verb == 'lift')}a {w.score} {noun}"
            return f"{did} to {verb} {won} over {w.whole(w.loser)}{ending}{w.day}"
        is_feat = any(w.fact(x) for x in (*_FEATS, "shared_no_hitter", "cycle", "shutout"))
        deeds.insert(len(deeds) * is_feat, did)
    return frames.lead(w, deeds, rally, ending)


def headline(w: Wording) -> str:
    for play in _plays(w):
        return frames.headline(w, f"{play.who} 's {play.noun()}", is_plural=False)
    nouns = {"p_so": "strikeouts", "hr": "homers", "rbi": "RBIs", "h": "hits"}
    feats = _FEATS | {"cycle": "cycle", "shutout": "shutout"}
    for player in w.players:
        if "scoreless" in w.of(player):
            deed = f"{w.name(player)} 's {_innings(w, player)} scoreless innings"
            return frames.headline(w, deed, is_plural=True)
        ((measure, value),) = w.of(player).items()
        if measure == "shared_no_hitter":
            result = frames.headline(w, "", is_plural=False)
            return f"{w.name(player)} pitches in combined no-hitter as {result}"
        if measure == "innings":
            result = frames.headline(w, "", is_plural=False)
            return f"{w.name(player)} pitches {_innings(w, player)} innings as {result}"
        deed = feats.get(measure) or f"{value} {nouns[measure]}"
        return frames.headline(w, f"{w.name(player)} 's {deed}", is_plural=measure in nouns)
    return frames.headline(w, "", is_plural=False)


def inning(w: Wording) -> str:
    (runs,), team = w.brief.facts, w.teams[0]
    when = f"in the <INNING{runs.scope}>{w.pick('', '', ' inning')}"
    noun = "runs" if w.style % 4 or runs.number < 5 else "times"
    return f"{w.either(team)} scored {runs.value} {noun} {when}"


def setup(w: Wording) -> str:
    parts = [f"{x.who} {_REACHED[x.kind]}" for x in _plays(w)]
    parts[0] += "".join(f" for {w.either(team)}" for team in w.teams) + _when(w)
    return listed(parts) + " to set up the winning run" * bool(w.fact("sets_up"))


def escape(w: Wording) -> str:
    (out,) = _plays(w)
    did = f"{out.who} {_OUTS[out.kind]}{''.join(f' for {w.either(x)}' for x in w.teams)}"
    when = _when(w).removesuffix(" inning")
    ended = "game" if w.fact("ends_game") else "inning"
    return f"{did} with the bases loaded{when} to end the {ended}"


def again(w: Wording) -> str:
    """Returns what the lead's play did to the score."""
    (own,) = _plays(w)
    score, team = pair(own.own.get("score")), w.either(w.teams[0]) if w.teams else ""
    made = f"{own.who} 's {own.noun()}{_when(w)}"
    if team and "go_ahead" in own.effect:
        return made + w.pick(f" put {team} ahead {score}", f" gave {team} a {score} lead")
    if "level" in own.effect:
        return f"{made} tied it at {score.split()[0]}" + f" for {team}" * bool(team)
    return f"{made} made it {score}" + f" for {team}" * bool(team)


def hits(w: Wording) -> str:
    own, other = (w.of(team)["h"] for team in w.game.teams)
    return f"{w.either(w.winner)} outhit {w.either(w.loser)} {own} - {other}"


def of_team(w: Wording) -> str:
    ((measure, value),) = w.of(w.teams[0]).items()
    did = f"hit {value} homers" if measure == "hr" else f"committed {value} errors"
    return f"{w.either(w.teams[0])} {did}"


def each(w: Wording) -> str:
    return frames.each(w, _deed(w, w.players[0]))


def play(w: Wording) -> str:
    *earlier, last = _plays(w)
    when, score, team = (
        _when(w),
        pair(last.own.get("score")),
        w.either(w.teams[0]) if w.teams else "",
    )
    tie = score.split()[0] if score else ""
    effect = next((x for x in ("go_ahead", "level", "behind") if x in last.effect), "ahead")
    if not score:
        return " and ".join(
            [*(x.did() for x in earlier), last.did() + when + f" for {team}" * bool(team)]
        )
    results = {
        "go_ahead": f"to give {team} a {score} lead" if team else f"for a {score} lead",
        "level": f"to tie it at {tie}",
        "behind": w.pick(
            f"to cut the deficit to {score}",
            f"to make it {score}",
            f"to cut the deficit to {score}",
        ),
        "ahead": w.pick(f"to make it {score}", f"to make it {score}", f"for a {score} lead"),
    }
    side = f" for {team}" * bool(team and effect != "go_ahead")
    plain = f"{last.did()}{side}{when} {results[effect]}"
    if earlier:
        if w.brief.topic == "plays":
            each = f"{earlier[0].who} and {last.who} each hit a {last.noun()}"
            return f"{each}{side}{when} {results[effect]}"
        added = f"{last.who} added a {last.noun()} {results[effect]}"
        return f"{earlier[0].did()}{side}{when} , and {added}"
    if not (last.has_noun or team):
        return plain
    owned = f"{last.who} 's {last.noun()}{last.off}"
    if not team:
        verbs = {"go_ahead": f"made it {score}", "level": f"tied it at {tie}"}
        return (
            plain
            if effect == "go_ahead"
            else w.pick(plain, f"{owned}{when} {verbs.get(effect, f'made it {score}')}")
        )
    by_team = {
        "go_ahead": f"took a {score} lead",
        "level": f"tied it at {tie}",
        "behind": w.pick(f"cut the deficit to {score}", f"made it {score}"),
        "ahead": w.pick(f"made it {score}", f"made it {score}", f"went up {score}"),
    }
    if not last.has_noun:
        return f"{team} {by_team[effect]}{when} when {last.did()}"
    others = (
        f"{owned}{when} put {team} ahead {score}"
        if effect == "go_ahead"
        else f"{team} {by_team[effect]}{when} on {owned}"
    )
    return w.pick(
        f"{team} {by_team[effect]}{when} on {owned}", others if side and last.off else plain, others
    )


def line(w: Wording) -> str:
    (player,), own = w.players, w.of(w.players[0])
    team = f" for {w.either(w.teams[0])}" if w.teams else ""
    if batted := _batted(w, own):
        return f"{w.subject(player)} {listed(batted)}{team}"
    name = (
        f"{w.name(player)} ( {own['p_w']} - {own['p_l']} )" if "p_w" in own else w.subject(player)
    )
    save = (
        f"earned his <NTH{own['p_sv']}> save"
        if "p_sv" in own
        else w.pick("earned the save", "got the save")
    )
    decisions = {
        "p_win": w.pick("got the win", "earned the win"),
        "p_loss": "took the loss",
        "p_save": save,
    }
    decided = [words for x, words in decisions.items() if x in own]
    verbs = {"p_so": ("struck out", "striking out"), "p_bb": ("walked", "walking")}
    control = listed([f"{y[1]} {own[x]}" for x, y in verbs.items() if x in own])
    if not (allowed := _allowed(w, player, for_team=team)):
        pitches = [f"threw {own['p_np']} pitches"] if "p_np" in own else []
        counts = (f"{verb} {own[x]}" for x, (verb, _) in verbs.items() if x in own)
        return f"{name} {listed([*counts, *pitches, *decided])}"
    if decided and ("p_loss" in own or w.style % 2 or "innings" not in own):
        doing = re.sub(r"^(allowed|gave|pitched|threw)", lambda verb: _DOING[verb[0]], allowed[0])
        link = " while " if " and " in f"{doing} {control}" else " and "
        return f"{name} {decided[0]} , {doing}{link * bool(control)}{control}"
    ending = "".join(f" for the {x[2:]}" for x in ("p_win", "p_save") if x in own)
    return f"{name} {allowed[0]}{ending}{f' , {control}' * bool(control)}"


FRAMES = {
    x.__name__: x for x in (lead, headline, inning, setup, escape, hits, play, again, line, each)
} | {"plays": play, "team": of_team, "records": frames.records}
