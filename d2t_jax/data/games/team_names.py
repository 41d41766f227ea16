"""Which part of a team's name is its nickname."""

import re

_SINGULAR = (
    "Heat|Magic|Jazz|Thunder|Storm|Sky|Sun|Fever|Liberty|Lynx|Mercury|Dream"
    "|Tide|Cardinal|Hurricane|Wolfpack|Irish|Illini|Bison"
)
_PLACES = "Angeles|Athens|Columbus|Dallas|Falls|Kansas|Louis|Memphis|Orleans|Paris|Texas|Vegas"
_PLURAL = rf"(?!(?:{_PLACES}|\w+polis)$)\S{{3,}}(?<![s'’])s"
# The first word of a nickname of two, as in "Lady Foxes".
_FIRST = "Lady|Trail|Blue|Red|White|Black|Golden|Scarlet|Crimson|Purple|Yellow|Fighting|Demon|Tar"
_NICKNAME = re.compile(
    rf"(?:(?P<city>.+?) )??(?P<name>(?:(?:{_FIRST}) )?(?:{_SINGULAR}|{_PLURAL}))", re.IGNORECASE
)


def city_and_name(team: str, city: str = "") -> tuple[str, str]:
    """ "Port Avalon Herons" has both. "Herons", "Port Avalon" and "PAV" are names with no city."""
    if city:
        same = team.casefold() == city.casefold()
        has_city = team.casefold().startswith(f"{city.casefold()} ")
        return ("", team) if same else (city, team[len(city) + 1 :] if has_city else team)
    match = _NICKNAME.fullmatch(team)
    if not match or (match["city"] or "").casefold() == "the":
        return "", match["name"] if match else team
    return match["city"] or "", match["name"]


def is_nickname(name: str) -> bool:
    """Whether it takes "the"."""
    return bool(_NICKNAME.fullmatch(name))


def is_code(name: str) -> bool:
    return name.isupper() and not is_nickname(name)
