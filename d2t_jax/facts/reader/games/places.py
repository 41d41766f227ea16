"""Which names in a text say only where and in what competition the game was played."""

import functools
import re
import tomllib
from importlib import resources

from d2t_jax.corpora.game import Game


@functools.cache
def _home_venues() -> dict[str, list[str]]:
    return tomllib.loads((resources.files("d2t_jax.corpora") / "venues.toml").read_text("utf-8"))


def is_of_the_setting(game: Game, name: str) -> bool:
    """Returns whether a name is the game's venue, towns or competition, or an end of one.

    If the file names no venue, the home team's usual ones count.
    """
    setting = game.setting
    is_hosted = game.sides_known and not (setting.venue or setting.is_neutral)
    usual = _home_venues().get(game.home.name, []) * is_hosted
    cities = (team.city for team in game.teams)
    known = map(_plain, (setting.venue, setting.place, setting.round, *usual, *cities))
    own = _plain(name)
    return any(x.startswith(own) or x.endswith(own) for x in known)


def _plain(name: str) -> str:
    """Returns a name's words in lower case, each with a space on both sides."""
    return "".join(f" {word} " for word in re.findall(r"\w+", name.casefold()))
