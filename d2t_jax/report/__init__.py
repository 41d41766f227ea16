"""One self-contained HTML page that links texts to their tables."""

import base64
import hashlib
from collections.abc import Sequence
from typing import Any

import jinja2
from markupsafe import Markup

from d2t_jax.corpora.game import Game
from d2t_jax.corpora.grid import Selection
from d2t_jax.plans.text_file import Written
from d2t_jax.report import scores
from d2t_jax.report.games import game_view
from d2t_jax.report.tables import table_view, whole_view


def page(
    records: Sequence[Any], numbers: Sequence[int], systems: Sequence[tuple[str, Sequence[Written]]]
) -> str:
    """Games or tables, with their numbers in their file and each system's text for each."""
    are_games = isinstance(records[0], Game)
    texts = [[row.text for row in rows] for _, rows in systems]
    scored = (scores.of_games if are_games else scores.of_tables)(records, texts)
    views: list[Any] = []
    for index, (number, record) in enumerate(zip(numbers, records, strict=True)):
        shown = [
            (name, rows[index], own[index])
            for (name, rows), own in zip(systems, scored, strict=True)
        ]
        references = [record.summary] if are_games else record.references
        shown += [("Reference", Written(text), {}) for text in references if text]
        views.append((game_view if are_games else table_view)(number, record, shown))
    return _rendered("games.html" if are_games else "tables.html", views)


def whole_page(chosen: Selection, systems: Sequence[tuple[str, Written]]) -> str:
    """Some rows of a CSV file, with each system's text about them all."""
    return _rendered("tables.html", [whole_view(chosen, [(*x, {}) for x in systems])])


def _rendered(template: str, views: Sequence[Any]) -> str:
    """Every name and text is escaped, and the page's policy lets only its own script run."""
    loader = jinja2.PackageLoader(__name__, "page")
    environment = jinja2.Environment(
        loader=loader,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script, style = (loader.get_source(environment, name)[0] for name in ("page.js", "page.css"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return environment.get_template(template).render(
        views=views, script=Markup(script), style=Markup(style), script_digest=Markup(digest)
    )
