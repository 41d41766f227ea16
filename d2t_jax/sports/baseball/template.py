"""The baseline Templ (Puduppully et al., 2019): the result, the pitchers and the scoring plays."""

from collections.abc import Iterator

from d2t_jax.data.games.gold import ParagraphPlan
from d2t_jax.data.numerals import ordinal
from d2t_jax.facts.grammar import capitalised, counted, listed
from d2t_jax.sports.baseball import course
from d2t_jax.sports.baseball.game import Ballgame
from d2t_jax.writing.games.slots import takes_article

_ALLOWED = {"p_r": "run", "p_h": "hit", "p_bb": "walk"}


def _result(game: Ballgame) -> str:
    first, second = (
        f"the {team.full_name}" if takes_article(team) else team.full_name for team in game.teams
    )
    score = " - ".join(str(team.stats[game.SCORE]) for team in game.teams)
    if game.is_drawn:
        return capitalised(f"{first} and {second} played to a {score} tie .")
    return capitalised(f"{first} defeated {second} {score} .")


def template(game: Ballgame) -> Iterator[tuple[ParagraphPlan, str]]:
    yield tuple(team.label for team in game.teams), _result(game)
    for player in sorted((p for p in game.players if p.pitched), key=lambda p: not p.home):
        stats, innings = player.stats, course.innings_pitched(player)
        record = " ( {p_w} - {p_l} )".format_map(stats) if {"p_w", "p_l"} <= stats.keys() else ""
        allowed = listed([counted(stats[c], noun) for c, noun in _ALLOWED.items() if c in stats])
        allowed = allowed.replace(",", " ,")
        length = "1 inning" if innings == "1" else f"{innings} innings"
        work = f"allowed {allowed} in" if allowed else "pitched"
        yield (player.label,), f"{player.name}{record} {work} {length} ."
    names = {player.label: player.name for player in game.players}
    for moment in course.scoring(game):
        play, who = moment.play, None
        if moment.event in course.HITS:
            rbis = f"{play.rbi} RBI " if play.rbi else ""
            who, what = play.batter, f"hit a {rbis}{moment.event}"
        elif moment.event == "wild pitch":
            who, what = play.pitcher, f"allowed {counted(play.runs, 'run')} on a wild pitch"
        elif play.erring_fielder:
            who, what = play.erring_fielder, "made an error"
        if who:
            inning = ordinal(moment.half.inning)
            yield (moment.half.label,), f"{names.get(who, who)} {what} in the {inning} ."
