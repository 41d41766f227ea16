"""What a contradicted name in a text about a game might be instead."""

from d2t_jax.corpora.game import WEEKDAYS, Game, Player, Team
from d2t_jax.facts.claims import Claim
from d2t_jax.facts.reader.games import WHOSE
from d2t_jax.plans.mentions import Matcher, short_name


def other_names(game: Game, claim: Claim) -> list[str]:
    """Returns the right weekday, the other team or a player's possible stand-ins.

    Each has the form of the wrong name: a surname for a surname, and a city for a city.
    """
    if claim.text in WEEKDAYS:
        return [game.weekday] if game.weekday else []
    tokens = game.tokenize(claim.text)
    mentions = Matcher(game).find(tokens)
    if len(mentions) != 1 or mentions[0].end - mentions[0].start != len(tokens):
        return []
    entity, form = game.entities[mentions[0].label], mentions[0].form
    if isinstance(entity, Team):
        other = game.opponent(entity)
        return [{"city": other.city, "full": other.full_name}.get(form) or other.name]
    others: list[Player] = [x for x in game.players if x.played and x.name != entity.name]
    if claim.about != WHOSE:  # The check knows who is meant.
        others = [x for x in others if x.label == claim.correct]
    return [x.name if form == "full" else short_name(game, x) for x in others]
