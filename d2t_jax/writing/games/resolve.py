"""Turns a plan that a person typed into one over the game's own labels."""

from collections.abc import Sequence

from rapidfuzz import process

from d2t_jax.data.games.game import Game, Team
from d2t_jax.data.games.gold import Plan
from d2t_jax.data.games.mentions import fold, name_words
from d2t_jax.errors import InputError

MAX_NAMES = 200


def resolve_plan(game: Game, plan: Sequence[Sequence[str]], where: str) -> Plan:
    """The plan with each name resolved. `where` opens any error message."""
    if isinstance(plan, str) or any(isinstance(paragraph, str) for paragraph in plan):
        raise InputError(f"{where}: not a list of paragraphs. Make each paragraph a list of names.")
    if not 1 <= (size := sum(map(len, plan))) <= MAX_NAMES or len(plan) > MAX_NAMES:
        raise InputError(
            f"{where}: has {size} names in {len(plan)} paragraphs. Give 1 to {MAX_NAMES} of each."
        )
    return tuple(
        tuple(dict.fromkeys(resolve_name(game, name, f"{where}, paragraph {n}") for name in names))
        for n, names in enumerate(plan, 1)
    )


def resolve_name(game: Game, name: str, where: str) -> str:
    """The label that `name` means. Case and accents are free; a unique surname or city will do."""
    if name in (labels := game.labels):
        return name
    key = plain_key(name)
    fitting = [label for label in labels if plain_key(label) == key]
    fitting = fitting or [label for label in game.entities if key in _short_forms(game, label)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise InputError(f"{where}: {name!r} could be {' or '.join(fitting)}. Give the full name.")
    if events := labels[len(game.entities) :] if name[:1].isdigit() else None:
        raise InputError(
            f"{where}: {name[:80]!r} is no event of this game. Give one from {events[0]} to "
            f"{events[-1]}."
        )
    close = process.extractOne(
        name[:200], list(game.entities), processor=plain_key, score_cutoff=75
    )
    remedy = f"Did you mean {close[0]!r}?" if close else "Use a name from the box score."
    raise InputError(f"{where}: {name[:80]!r} is not a team or player in {game.title}. {remedy}")


def plain_key(name: str) -> str:
    """Returns a name without its accents, capitals and commas."""
    return " ".join(fold(word).casefold() for word in name.replace(",", " ").split())


def _short_forms(game: Game, label: str) -> set[str]:
    entity = game.entities[label]
    if isinstance(entity, Team):
        return {plain_key(entity.city or entity.name), plain_key(entity.full_name)}
    words = name_words(entity)
    return {
        plain_key(" ".join(words)),
        plain_key(" ".join(words[1:] or words)),
        plain_key(words[-1]),
    }
