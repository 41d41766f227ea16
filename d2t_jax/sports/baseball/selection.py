"""Chooses the facts that each paragraph of a plan tells. No cell is told twice."""

from collections import Counter
from collections.abc import Iterator

from d2t_jax.corpora.ballgame import Ballgame, Ballplayer, Half
from d2t_jax.corpora.game import Team
from d2t_jax.plans.gold import ParagraphPlan, Plan
from d2t_jax.sports.baseball import brief, course, slots
from d2t_jax.sports.baseball.brief import Brief, Fact
from d2t_jax.sports.baseball.course import Moment

# From what count a batter's cell is news.
_NOTABLE = {"hr": 2, "h": 2, "rbi": 2, "r": 2}
_PLAYS_AT_ONCE = 2


class Selection:
    """`told` is what the report has said, which its writer keeps up to date."""

    def __init__(self, game: Ballgame, plan: Plan) -> None:
        self._game, self._planned = game, {label for labels in plan for label in labels}
        self._to_come = Counter(label for labels in plan for label in self._subjects(labels))
        self.told: set[Fact] = set()

    def briefs(self, labels: ParagraphPlan) -> Iterator[Brief]:
        """A paragraph's, each chosen once the last is written. One with no facts has none left."""
        game = self._game
        for label in self._subjects(labels):
            self._to_come[label] -= 1
            subject = game.entities.get(label) or game.events[label]
            team = game.home if subject.home else game.visitors
            names = [slots.slot(game, team)] * (team.label in labels)
            if brief.RESULT not in self.told:
                yield Brief(game, self._opening(subject))
                if not isinstance(subject, Half) or self._to_come[label]:
                    continue
                yield from self._half(subject, again=True)
            elif isinstance(subject, Half):
                yield from self._half(subject)
            elif isinstance(subject, Team):
                yield from self._team(subject)
            elif isinstance(subject, Ballplayer):
                facts = self._pitching(subject) if subject.pitched else self._batting(subject)
                yield Brief(game, facts, [slots.slot(game, subject), *names])

    def _subjects(self, labels: ParagraphPlan) -> list[str]:
        """Beside a player or an event, a team is there to be named."""
        teams = (self._game.home.label, self._game.visitors.label)
        return [label for label in labels if label not in teams] or list(labels)

    def _untold(self, owner: str, *fields: str) -> list[Fact]:
        stats = self._game.entities[owner].stats
        known = {*stats, *["record"] * ({"p_w", "p_l"} <= stats.keys())}
        return [fact for x in fields if x in known and (fact := Fact(x, owner)) not in self.told]

    def _opening(self, subject: object) -> list[Fact]:
        """The result, after a winner's best deed if the plan starts with one."""
        game, deed = self._game, []
        if isinstance(subject, Half) and subject.home == game.winner.home:
            if plays := self._scoring(subject):
                best = max(plays, key=lambda m: (m == course.decisive(game), m.play.runs))
                deed = (
                    [_fact("PLAY", best), _fact("WHEN", best)]
                    if best.actor == best.play.batter
                    else []
                )
        elif isinstance(subject, Ballplayer) and game.won(subject):
            deed = self._batting(subject, notable_only=True)
            if subject.pitched:
                allowed = ["p_r"] * (subject.stats.get("p_r") != 0)
                deed = self._untold(subject.label, *allowed, "p_ip1")
        extra = bool(game.halves) and game.halves[-1].inning > 9 and not deed
        return [*deed, brief.RESULT, *[brief.EXTRA] * extra, *[brief.DAY] * bool(game.date)]

    def _pitching(self, player: Ballplayer) -> list[Fact]:
        label, stats = player.label, player.stats
        record = ["record"] * ("p_win" in stats or "p_loss" in stats)
        decision = self._untold(
            label,
            "p_win",
            "p_loss",
            "p_save",
            *["p_sv"] * bool(stats.get("p_save") and stats.get("p_sv")),
        )
        strikeouts = self._untold(label, *["p_so"] * bool(stats.get("p_so")), "p_bb")
        if course.started(self._game, player):
            line = self._untold(label, *record, *["p_r"] * (stats.get("p_r") != 0), "p_h", "p_ip1")
            if Fact("p_ip1", label) in self.told or not self._to_come[label]:
                line, strikeouts = line + strikeouts, []
        else:
            whole = [half for half in self._game.halves if course.worked(half) == label]
            if len(whole) == 1 == stats["p_ip1"] and not stats.get("p_ip2") and not whole[0].runs:
                work = {Fact("WORKED", whole[0].label, other=label)} - self.told
                line = [*work, *self._untold(label, *record), *decision]
            else:
                allowed = ("p_r", "p_h") if stats.get("p_r") else ()
                line = self._untold(label, *record, *allowed, "p_ip1") + decision
            line = [] if [fact.field for fact in line] == ["record"] else line
            strikeouts = strikeouts if stats.get("p_so") else []
        return line or strikeouts or self._untold(label, "p_np", "p_s")

    def _batting(self, player: Ballplayer, *, notable_only: bool = False) -> list[Fact]:
        label, stats = player.label, player.stats
        notable = [column for column, least in _NOTABLE.items() if stats.get(column, 0) >= least]
        facts = self._untold(label, *notable)[:3]
        plays = [
            m
            for half in self._game.halves
            for m in self._scoring(half)
            if m.play.batter == m.actor == label
        ]
        homers = [m for m in plays if m.event == "homer" and stats.get("hr") == 1]
        if homers and (notable_only or homers[0].half.label not in self._planned):
            facts = [x for x in facts if x.field != "rbi" or stats["rbi"] > homers[0].play.rbi]
            when = [_fact("WHEN", homers[0])] * (not facts)
            return [_fact("PLAY", homers[0]), *when, *facts[:2]]
        plays = [m for m in plays if notable_only or m.half.label not in self._planned]
        if facts or plays or notable_only:
            return facts or [_fact(field, m) for m in plays[-1:] for field in ("PLAY", "WHEN")]
        line = self._untold(label, "h", "ab") if stats.get("ab") else []
        others = self._untold(label, *(x for x in ("rbi", "r", "bb", "sb") if stats.get(x)))
        return (line if len(line) == 2 else []) + others[:1]

    def _team(self, team: Team) -> Iterator[Brief]:
        """Scoring that the plan passes over, or else the team's line."""
        halves = [x for x in self._game.halves if x.home == team.home and self._scoring(x)]
        line = self._untold(
            team.label, "team_hits", *["team_errors"] * (team.stats.get("team_errors", 0) > 1)
        )
        if passed_over := [half for half in halves if half.label not in self._planned]:
            yield from self._half(max(passed_over, key=lambda half: half.runs), name_team=True)
        else:
            yield Brief(self._game, line, [slots.slot(self._game, team)])

    def _scoring(self, half: Half) -> list[Moment]:
        """The untold scoring plays that a report has words for."""
        plays = (m for m in course.moments(half) if m.play.runs)
        people = self._game.entities
        return [
            m
            for m in plays
            if m.event
            and _fact("PLAY", m) not in self.told
            and (m.actor in people or m.actor is None)
            and set(m.play.scorers) <= people.keys()
        ]

    def _half(self, half: Half, *, again: bool = False, name_team: bool = False) -> Iterator[Brief]:
        """`again` says that the paragraph has already told something of it."""
        game, plays = self._game, self._scoring(half)
        team = slots.slot(game, game.home if half.home else game.visitors)
        runs = Fact("RUNS", half.label)
        if not plays:
            if not again:
                yield self._quiet(half, team)
            return
        dated = False
        if len(plays) > 1 and runs not in self.told and not again:
            yield Brief(game, [runs], [team])
            dated = True
        if self._to_come[half.label] > 0:
            plays = plays[: max(1, len(plays) // 2)]
        for start in range(0, len(plays), _PLAYS_AT_ONCE):
            chosen = plays[start : start + _PLAYS_AT_ONCE]
            facts = self._plays(chosen, first=not start and not again)
            if not dated:
                facts.append(Fact("WHEN", half.label, facts[0].place))
            yield Brief(
                game, facts, [team] * (not dated and (name_team or chosen[-1].effect != "EXTENDS"))
            )
            dated = True

    def _plays(self, chosen: list[Moment], *, first: bool) -> list[Fact]:
        """With how a lone play's runner reached base, and the score after the last."""
        facts, lone = [], chosen[0]
        if len(chosen) == 1 and first:
            earlier = course.moments(lone.half)[: lone.place]
            reached = (m for m in earlier if m.event in (*course.HITS, "walk") and not m.play.runs)
            setup = next((m for m in reached if m.actor in lone.play.scorers), None)
            if setup and _fact("PLAY", setup) not in self.told:
                facts = [_fact("PLAY", setup), *[_fact("LEADOFF", setup)] * (not setup.place)]
                if lone.event != "homer" and lone.play.runs == 1:
                    facts.append(_fact("SCORER", lone, setup.actor or ""))
        for moment in chosen:
            facts.append(_fact("PLAY", moment))
            pitcher = moment.play.pitcher or ""
            if moment.actor != moment.play.batter:
                facts += [_fact("SCORER", moment, label) for label in moment.play.scorers]
            elif len(facts) == len(chosen) == 1 and pitcher in self._game.entities:
                facts += [_fact("OFF", moment, pitcher)]
                facts += [_fact("OUTS", moment)] * (moment.outs_before == 2)
                facts += [_fact("LEADOFF", moment)] * (not moment.place)
        facts += [_fact("SCORE", chosen[-1])] * (not chosen[-1].ends(self._game))
        return list(dict.fromkeys(facts))

    def _quiet(self, half: Half, team: str) -> Brief:
        """A half with no scoring left to tell: its runs, its pitcher, or its base runners."""
        game, runs, pitcher = self._game, Fact("RUNS", half.label), course.worked(half) or ""
        if half.runs and runs not in self.told:
            return Brief(game, [runs], [team])
        work = Fact("WORKED", half.label, other=pitcher)
        if not half.runs and work not in self.told and pitcher in game.entities:
            player = game.entities[pitcher]
            if isinstance(player, Ballplayer) and not course.started(game, player):
                saved = player.stats.get("p_save") and player.stats.get("p_sv")
                won = ["record", "p_win"] * ("p_win" in player.stats)
                return Brief(
                    game, [work, *self._untold(pitcher, *won, "p_save", *["p_sv"] * bool(saved))]
                )
        hits = [
            m for m in course.moments(half) if m.event in course.HITS and m.actor in game.entities
        ]
        facts = [
            _fact("PLAY", m) for m in hits if not m.play.runs and _fact("PLAY", m) not in self.told
        ][:2]
        if facts:
            return Brief(game, [*facts, Fact("WHEN", half.label, facts[0].place)])
        return Brief(game, [], [team, f"<INNING{half.inning}>"])


def _fact(field: str, moment: Moment, other: str = "") -> Fact:
    return Fact(field, moment.half.label, moment.place, other)
