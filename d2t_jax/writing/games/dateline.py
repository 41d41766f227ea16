"""The place that opens a wire story."""

import re

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.mentions import fold

# The check knows a dateline by its capitals, and so could not read any other.
_IN_CAPITALS = re.compile(r"(?:ST\. )?[A-Z]{2}[A-Z '-]+")
_REGION = re.compile(r"[A-Z][\w ]+")


def dateline(game: Game) -> str:
    """Returns an opening such as "SALTMERE, Florida -- ", or "" if the venue's city is not known.

    A city needs no region if it gives a club its name, or has the name of its region.
    """
    place, region = game.setting.place, game.setting.region
    if not _IN_CAPITALS.fullmatch(place.upper()):
        return ""
    clubs = (team for team in game.teams if not team.school)
    is_known = place == region or any(fold(place) == fold(team.city) for team in clubs)
    if is_known or not _REGION.fullmatch(region):
        return f"{place.upper()} -- "
    return f"{place.upper()}, {region} -- "
