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
from d2t_jax.report.views import RecordView

_SCRIPTS = ("address.js", "overview.js", "lights.js", "detail.js", "record.js", "main.js")
_STYLES = ("page.css", "marks.css", "layout.css", "print.css")


def page(
    records: Sequence[Any], numbers: Sequence[int], systems: Sequence[tuple[str, Sequence[Written]]]
) -> str:
    """Returns the page for games or tables, given their numbers and each system's texts."""
    are_games = isinstance(records[0], Game)
    texts = [[row.text for row in rows] for _, rows in systems]
    scored = (scores.of_games if are_games else scores.of_tables)(records, texts)
    views = []
    for index, (number, record) in enumerate(zip(numbers, records, strict=True)):
        shown = [
            (name, rows[index], own[index])
            for (name, rows), own in zip(systems, scored, strict=True)
        ]
        references = [record.summary] if are_games else record.references
        shown += [("Reference", Written(text), {}) for text in references if text]
        views.append((game_view if are_games else table_view)(number, record, shown))
    noun = "game" if are_games else "row" if records[0].corpus == "csv" else "table"
    return _rendered(views, noun, len(systems))


def whole_page(chosen: Selection, systems: Sequence[tuple[str, Written]]) -> str:
    """Returns the page for some rows of a CSV file, with each system's text about them all."""
    return _rendered([whole_view(chosen, [(*x, {}) for x in systems])], "table", len(systems))


def _rendered(views: Sequence[RecordView], noun: str, systems: int) -> str:
    """Returns the page, whose policy allows only its own script and style.

    Every name and text is escaped. The texts of a view after the first `systems` are references.
    """
    loader = jinja2.PackageLoader(__name__, "page")
    environment = jinja2.Environment(
        loader=loader,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script, style = (
        Markup("\n".join(loader.get_source(environment, name)[0] for name in names))
        for names in (_SCRIPTS, _STYLES)
    )
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    return environment.get_template("page.html").render(
        views=views, noun=noun, systems=systems, script=script, style=style, policy=Markup(policy)
    )


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
