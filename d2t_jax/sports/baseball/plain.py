"""A plain, true sentence, for when the generator offers nothing sound."""

from d2t_jax.corpora.ballgame import Ballplayer
from d2t_jax.sports.baseball import brief as facts
from d2t_jax.sports.baseball import course, slots
from d2t_jax.sports.baseball.brief import Brief, Fact
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.counting import listed

_CELLS = {
    "p_r": "allowed {} runs",
    "p_h": "gave up {} hits",
    "p_so": "struck out {}",
    "p_bb": "walked {}",
    "p_np": "threw {} pitches",
    "p_win": "got the win",
    "p_loss": "took the loss",
    "p_save": "earned the save",
    "h": "had {} hits",
    "hr": "hit {} homers",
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
    """For a brief of one group of facts, or of none."""
    game = brief.game
    if not brief.facts:
        return _nothing_new(brief).split()
    fields = {fact.field: fact for fact in brief.facts}
    _, owner, place, other = brief.groups[0][0]
    if not owner:
        score = " - ".join(str(team.stats[game.SCORE]) for team in (game.winner, game.loser))
        extra = f" in {game.halves[-1].inning} innings" if facts.EXTRA in brief.facts else ""
        day = " on <DAY>" * (facts.DAY in brief.facts)
        text = f"The <WINNER-CITY> <WINNER> beat the <LOSER-CITY> <LOSER> {score}{extra}{day}"
    elif entity := game.entities.get(owner):
        told = [_CELLS[x].format(entity.stats[x]) for x in fields if x in _CELLS]
        if isinstance(entity, Ballplayer) and "p_ip1" in fields:
            told.insert(0, f"pitched {course.innings_pitched(entity)} innings")
        if not told:
            return _nothing_new(Brief(game, [], [slots.slot(game, entity)])).split()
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
        text += f" , driving in {play.runs} runs" * bool(play.rbi and play.runs)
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


def _nothing_new(brief: Brief) -> str:
    """The plan returns to something whose notable facts are all told."""
    game, entity = brief.game, slots.entity_of(brief.game, brief.names[0])
    assert entity
    name = _name(brief, entity.label)
    if isinstance(entity, Ballplayer):
        if not entity.played:
            return f"{name} did not play ."
        if entity.pitched and "p_era" in entity.rates:
            return f"{name} has an ERA of {entity.rates['p_era']} ."
        if "avg" in entity.rates and not entity.pitched:
            return f"{name} is batting {entity.rates['avg']} ."
        return f"{name} played for the {slots.slot(game, game.team(entity))} ."
    if inning := next((x for x in brief.names if x.startswith("<INNING")), None):
        half = game.events[f"{inning[7:-1]}-{'B' if entity.home else 'T'}"]
        return f"{name} {'scored' if half.runs else 'did not score'} in the {inning} ."
    return f"{name} {'won' if game.won(entity) else 'lost'} the game ."
