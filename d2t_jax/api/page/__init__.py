"""One self-contained HTML page that links texts to their tables."""

import base64
import functools
import hashlib
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import jinja2
from markupsafe import Markup

from d2t_jax.api.page import scores
from d2t_jax.api.page.games import game_view
from d2t_jax.api.page.tables import table_view, whole_view
from d2t_jax.api.page.views import RecordView, Texts
from d2t_jax.checking.basis import FinderMaker, built_in
from d2t_jax.checking.table_basis import basis_of_rows, warn_of_totals
from d2t_jax.data.games.game import Game
from d2t_jax.data.tables.grid import Selection
from d2t_jax.data.text_file import Written

# Gives the slices in which to work through some number of things, so that it can show progress.
Steps = Callable[[int], Iterable[slice]]
Systems = Sequence[tuple[str, Sequence[Written]]]  # Each one's name, and its text for each record.

_SCRIPTS = ("address.js", "overview.js", "lights.js", "detail.js", "record.js", "main.js")
_STYLES = ("page.css", "prose.css", "marks.css", "layout.css", "print.css")
_WAITING_AT_ONCE = 16  # The records that wait for a language model together.


def page(
    records: Sequence[Any],
    numbers: Sequence[int],
    systems: Systems,
    make_finder: FinderMaker,
    steps: Steps,
) -> str:
    """Returns the page for games or tables, given their numbers and each system's texts."""
    are_games = isinstance(records[0], Game)
    score = scores.game_scorer(records[0]) if are_games else scores.of_tables
    view_of = functools.partial(game_view if are_games else table_view, make_finder=make_finder)
    views: list[RecordView] = []
    with ThreadPoolExecutor(1 if make_finder is built_in else _WAITING_AT_ONCE) as pool:
        for step in steps(len(records)):
            own = [(name, written[step]) for name, written in systems]
            texts = _scored_texts(records[step], own, score)
            views += pool.map(view_of, numbers[step], records[step], texts)
    if are_games:
        return _rendered(views, "game", len(systems))
    return _rendered(views, "row" if records[0].corpus == "csv" else "table", len(systems))


def whole_page(
    chosen: Selection,
    systems: Sequence[tuple[str, Written]],
    make_finder: FinderMaker,
    steps: Steps,
) -> str:
    """Returns the page for some rows of a CSV file, with each system's text about them all."""
    warn_of_totals(chosen)
    basis = basis_of_rows(chosen)
    checked = [
        (name, basis.check(written.text, make_finder))
        for step in steps(len(systems))
        for name, written in systems[step]
    ]
    return _rendered([whole_view(chosen, basis.records, checked)], "table", len(systems))


def _scored_texts(records: Sequence[Any], systems: Systems, score: scores.Scorer) -> list[Texts]:
    """Returns each record's texts with their scores: the systems' first, then its references."""
    scored = score(records, [[each.text for each in written] for _, written in systems])
    texts: list[Texts] = []
    for at, record in enumerate(records):
        own = [
            (name, written[at], own_scores[at])
            for (name, written), own_scores in zip(systems, scored, strict=True)
        ]
        references = [record.summary] if isinstance(record, Game) else record.references
        texts.append(own + [("Reference", Written(text), {}) for text in references if text])
    return texts


def _rendered(views: Sequence[RecordView], noun: str, systems: int) -> str:
    """Returns the page, whose policy allows only its own script and style.

    Every name and text is escaped. The texts of a view after the first `systems` are references.
    """
    loader = jinja2.PackageLoader(__name__, "assets")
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
