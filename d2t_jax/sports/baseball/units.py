"""Teams, players and half-innings without their names, as the composing planner reads them."""

from typing import cast

from d2t_jax.facts.game_facts import GameFacts
from d2t_jax.sports.baseball import course
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer, Half
from d2t_jax.sports.baseball.verbalise import tag

_BATTING = ("ab", "h", "hr", "rbi", "r", "t", "sb", "e")
_PITCHING = ("p_ip1", "p_r", "p_h", "p_so", "p_win", "p_loss", "p_save", "p_w", "p_l")
_RUNNERS = (*course.HITS, "walk", "error")


def unit(facts: GameFacts, label: str) -> str:
    game = cast(Ballgame, facts.game)
    if label in game.events:
        return " ".join(_half(game, game.events[label]))
    entity = game.entities[label]
    words = ["<WON>" if game.won(entity) else "<LOST>", "<HOME>" if entity.home else "<AWAY>"]
    columns: tuple[str, ...] = ("team_runs", "team_hits", "team_errors")
    if isinstance(entity, Ballplayer):
        columns = (*_PITCHING, "rbi") if entity.pitched else _BATTING
        if course.started(game, entity):
            words.append("<STARTER>")
        decisive = course.decisive(game)
        for moment in course.scoring(game):
            if moment.play.batter == label:
                words += ["<DECISIVE>" if moment == decisive else f"<{moment.effect}>"]
                words += [str(moment.half.inning)]
    return " ".join(words + [f"{tag(c)} {entity.stats[c]}" for c in columns if entity.stats.get(c)])


def _half(game: Ballgame, half: Half) -> list[str]:
    moments, decisive = course.moments(half), course.decisive(game)
    words = ["<INNING>", str(half.inning), "<WON>" if half.home == game.teams[0].home else "<LOST>"]
    if half is game.halves[-1]:
        words.append("<LAST>")
    words += ["<SCORE>", *map(str, moments[-1].score)]
    words += ["<RUNS>", str(half.runs), "<RUNNERS>", str(sum(m.event in _RUNNERS for m in moments))]
    pitchers = [p for p in game.players if p.pitched and p.label in half.people]
    pitchers = [p for p in pitchers if p.home != half.home]
    words += ["<PITCHERS>", str(len(pitchers))]
    for pitcher in pitchers[:3]:
        if course.started(game, pitcher):
            words.append("<STARTER>")
        words += [tag(c) for c in ("p_win", "p_loss", "p_save") if c in pitcher.stats]
    for moment in [moment for moment in moments if moment.play.runs][:4]:
        words += ["<DECISIVE>" if moment == decisive else f"<{moment.effect}>"]
        if moment.event == "homer":
            words.append("<HR>")
    return words
