"""The baseline Templ (Puduppully et al., 2019): the result, the pitchers and the scoring plays."""

from collections.abc import Iterator

from d2t_jax.data.games.gold import ParagraphPlan
from d2t_jax.data.numerals import ordinal
from d2t_jax.facts.grammar import counted, listed
from d2t_jax.sports.baseball import course
from d2t_jax.sports.baseball.game import Ballgame

_ALLOWED = {"p_r": "run", "p_h": "hit", "p_bb": "walk"}


def template(game: Ballgame) -> Iterator[tuple[ParagraphPlan, str]]:
    won, lost = game.winner, game.loser
    score = f"{won.stats[game.SCORE]} - {lost.stats[game.SCORE]}"
    result = f"The {won.full_name} defeated the {lost.full_name} {score} ."
    yield (won.label, lost.label), result
    for player in sorted((p for p in game.players if p.pitched), key=lambda p: not p.home):
        stats, innings = player.stats, course.innings_pitched(player)
        record = " ( {p_w} - {p_l} )".format_map(stats) if {"p_w", "p_l"} <= stats.keys() else ""
        allowed = listed([counted(stats[c], noun) for c, noun in _ALLOWED.items() if c in stats])
        allowed = allowed.replace(",", " ,")
        length = f"{innings} inning{'s' * (innings != '1')}"
        work = f"allowed {allowed} in" if allowed else "pitched"
        yield (player.label,), f"{player.name}{record} {work} {length} ."
    names = {player.label: player.name for player in game.players}
    for moment in course.scoring(game):
        play, who = moment.play, None
        if moment.event in course.HITS:
            who, what = play.batter, f"hit a {f'{play.rbi} RBI ' * bool(play.rbi)}{moment.event}"
        elif moment.event == "wild pitch":
            who, what = play.pitcher, f"allowed {counted(play.runs, 'run')} on a wild pitch"
        elif play.erring_fielder:
            who, what = play.erring_fielder, "made an error"
        if who:
            inning = ordinal(moment.half.inning)
            yield (moment.half.label,), f"{names.get(who, who)} {what} in the {inning} ."
