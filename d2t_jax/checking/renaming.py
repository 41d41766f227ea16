"""Writes a right name in the form in which a text had the wrong one."""

from d2t_jax.checking.outline import Outline
from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.data.games.game import WEEKDAYS, Game, Player, Team
from d2t_jax.data.games.mentions import Matcher, short_name


def name_in_form(names: Cast | Outline, wrong: str, right: str) -> str | None:
    """Returns the words to put for `wrong`, or None if those words are not just a name."""
    if wrong in WEEKDAYS:
        return right if right in WEEKDAYS else None
    if isinstance(names, Cast):
        return _of_game(names.game, wrong, right)
    are_alike = any(field.has_name(wrong) and field.has_name(right) for field in names.fields)
    return right if are_alike else None


def _of_game(game: Game, wrong: str, right: str) -> str | None:
    """Gives a surname for a surname, and a city for a city."""
    tokens = game.tokenize(wrong)
    mentions = Matcher(game).find(tokens)
    if len(mentions) != 1 or mentions[0].end - mentions[0].start != len(tokens):
        return None
    named, form, meant = (
        game.entities[mentions[0].label],
        mentions[0].form,
        game.entities.get(right),
    )
    if isinstance(named, Team) and isinstance(meant, Team):
        return {"city": meant.city, "full": meant.full_name}.get(form) or meant.name
    if isinstance(named, Player) and isinstance(meant, Player):
        return meant.name if form == "full" else short_name(game, meant)
    return None
