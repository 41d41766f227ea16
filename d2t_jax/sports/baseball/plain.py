"""A plain, true sentence, for when the generator offers nothing sound."""

from d2t_jax.corpora.ballgame import Ballplayer
from d2t_jax.sports.baseball import brief as facts
from d2t_jax.sports.baseball import course, slots
from d2t_jax.sports.baseball.brief import Brief, Fact
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.counting import listed

_ALLOWED = {"p_r": "runs", "p_h": "hits"}
_CELLS = {
    "p_r": "allowed {} runs",
    "p_h": "gave up {} hits",
    "p_so": "struck out {}",
    "p_bb": "walked {}",
    "p_np": "threw {} pitches",
    "p_win": "got the win",
    "p_loss": "took the loss",
    "p_save": "earned the save",
    "hr": "hit {} homers",
    "h": "had {} hits",
    "rbi": "drove in {} runs",
    "r": "scored {} runs",
    "bb": "drew {} walks",
    "sb": "stole {} bases",
    "team_hits": "had {} hits",
    "team_errors": "committed {} errors",
}
_OUTCOMES = {
    "strikeout": "struck out",
    "groundout": "grounded out",
    "grounder": "hit a grounder",
    "double play": "grounded into a double play",
    "flyout": "flied out",
    "popup": "popped out",
    "lineout": "lined out",
    "hit by pitch": "was hit by a pitch",
}
_VERBS = {"walk": "drew", "bunt": "laid down", "error": "made", "wild pitch": "threw"}


def plain_sentence(brief: Brief) -> list[str]:
    """For a brief of one group of facts."""
    game = brief.game
    fields = {fact.field: fact for fact in brief.facts}
    _, owner, place, other = brief.groups[0][0]
    if not owner:
        score = " - ".join(str(team.stats[game.SCORE]) for team in (game.winner, game.loser))
        extra = f" in {game.halves[-1].inning} innings" if facts.EXTRA in brief.facts else ""
        day = " on <DAY>" * (facts.DAY in brief.facts)
        text = f"The <WINNER-CITY> <WINNER> beat the <LOSER-CITY> <LOSER> {score}{extra}{day}"
    elif entity := game.entities.get(owner):
        told = [words.format(entity.stats[x]) for x, words in _CELLS.items() if x in fields]
        if isinstance(entity, Ballplayer) and "p_ip1" in fields:
            innings = f"{course.innings_pitched(entity)} innings"
            innings = (
                innings if entity.stats["p_ip1"] else innings.replace("innings", "of an inning")
            )
            allowed = [f"{entity.stats[x]} {noun}" for x, noun in _ALLOWED.items() if x in fields]
            work = f"allowed {listed(allowed)} in" if allowed else "pitched"
            told = [f"{work} {innings}", *told[len(allowed) :]]
        text = f"{_name(brief, owner)} {listed(told)}"
    else:
        half = game.events[owner]
        when = f"the <INNING{half.inning}>"
        team = _name(brief, (game.home if half.home else game.visitors).label)
        if "WORKED" in fields:
            how = "perfect" if course.is_perfect(half) else "scoreless"
            text = f"{_name(brief, other)} pitched a {how} <INNING{half.inning}>"
        elif "RUNS" in fields:
            text = f"{team} scored {half.runs} runs in {when}"
        else:
            text = _play(brief, Moment(half, place), fields, team)
    return [*text.split(), "."]


def _name(brief: Brief, label: str) -> str:
    entity = brief.game.entities[label]
    return "The " * (not isinstance(entity, Ballplayer)) + slots.slot(brief.game, entity)


def _play(brief: Brief, moment: Moment, fields: dict[str, Fact], team: str) -> str:
    play, event = moment.play, moment.event or ""
    if moment.actor != play.batter or not moment.actor:
        runners = listed([_name(brief, label) for label in play.scorers])
        text = f"{runners or team} scored on a {event}"
    elif event in _OUTCOMES:
        text = f"{_name(brief, moment.actor)} {_OUTCOMES[event]}"
        runners = listed([_name(brief, label) for label in play.scorers])
        text = f"{runners} scored when {text}" if runners else text
        text += f" to end the {'game' if moment.half is brief.game.halves[-1] else 'inning'}" * (
            "CLOSES" in fields
        )
    else:
        runs = f"{play.runs} - run " if play.runs > 1 else ""
        runs = runs or ("solo " if event == "homer" else "run-scoring ") * play.runs
        text = f"{_name(brief, moment.actor)} {_VERBS.get(event, 'hit')} a {runs}{event}"
    text += f" in the <INNING{moment.half.inning}>" * ("WHEN" in fields)
    high, low = sorted(moment.score, reverse=True)
    return text + f" to make it {high} - {low}" * ("SCORE" in fields)
