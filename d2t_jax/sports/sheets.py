"""A game's tables as a person reads them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.game_facts import GameFacts


class SheetRow(NamedTuple):
    """`entity` and the keys of `cells` are those of a claim's evidence.

    A cell that belongs to something else, as an inning's runs do, is its own `Evidence`.
    """

    entity: str
    heading: str
    cells: Mapping[str, object]


class Sheet(NamedTuple):
    """One table of the page.

    Attributes:
        columns: The heading of each column, by its key.
        heading_column: The evidence that a row's heading stands for, such as a player's "team".
    """

    title: str
    columns: Mapping[str, str]
    rows: Sequence[SheetRow]
    heading_column: str = ""


def sheet(
    title: str, columns: Mapping[str, str], rows: Sequence[SheetRow], heading: str = ""
) -> Sheet:
    """Returns a sheet without the columns that no row fills."""
    filled = {key: name for key, name in columns.items() if any(key in row.cells for row in rows)}
    return Sheet(title, filled, rows, heading)


def box_score(facts: GameFacts) -> Iterator[Sheet]:
    """Yields the teams, each side's players and the plays, under the vocabulary's headings."""
    game, headings = facts.game, facts.vocabulary.sheets
    teams = (game.visitors, game.home)
    rows = [
        SheetRow(x.label, x.name, {"side": facts.value("side", x) or "", **x.stats}) for x in teams
    ]
    yield sheet("Teams", {"side": "", **headings.get("teams", {})}, rows)
    for team in teams:
        rows = []
        for player in (player for player in game.players if player.home == team.home):
            group = next((x for x in facts.vocabulary.groups if facts.value(x, player)), "")
            position = player.position or (group if player.played else "out")
            rows.append(SheetRow(player.label, player.name, {"position": position, **player.stats}))
        yield sheet(team.full_name, {"position": "", **headings.get("players", {})}, rows, "team")
    rows = []
    for event in facts.events.values():
        (cell,) = event.head.cells
        texts = {x: ", ".join(y.text for y in event.detail(x)) for x in headings.get("plays", {})}
        linked = {x: Evidence(cell.entity, cell.column, text) for x, text in texts.items()}
        rows.append(SheetRow(event.label, event.label, linked | {"play": cell}))
    yield sheet("Plays", {"play": "Play", **headings.get("plays", {})}, rows)
