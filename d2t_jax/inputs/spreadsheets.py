"""Tells a box score from any other CSV file, so that none quietly gets a table's sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise, zip_longest

from d2t_jax.data.games.game import Game
from d2t_jax.data.tables.csv_rows import Row, target_column
from d2t_jax.errors import InputError, warn
from d2t_jax.files import PathLike
from d2t_jax.sports import installed
from d2t_jax.sports.sport import CsvFormat, Sport

_TITLE_ROWS = 10  # The most that may stand above a box score's header.
_LEAST_MEASURES = 5  # A header with so many of one sport's measures is likely a box score's.
_UNNAMED = re.compile(r"(?:Unnamed: .*)?")  # As pandas calls an empty header.
_AS_A_TABLE = "To describe the rows as a table, give --rows, --columns or --title."


def box_score_games(every: Iterator[Row], path: PathLike) -> Iterable[Game | InputError] | None:
    """Returns each game or its refusal, or None if the rows are a table to describe.

    Only the first rows are taken, unless one of them could be a box score's header.
    """
    rows = list(islice(every, _TITLE_ROWS + 1))
    if not may_be_box_score(rows):
        return None
    rows += every
    headers = [x for x in _headers(rows) if target_column([x[0], *x[1]]) is None]
    for sport in installed().values():
        for form in _formats(sport):
            for header, body in headers:
                if form.is_header(header.values):
                    return form.parse(header, body, path)
    for sport in installed().values():
        for header, body in headers:
            if _has_its_measures(sport, header):
                _doubt(sport, header, body, path)
                return None
    return None


def may_be_box_score(rows: Iterable[Row]) -> bool:
    """Returns whether one of a file's first rows could be the header of a box score."""
    headers = [header for header, _ in _headers(list(islice(rows, _TITLE_ROWS)))]
    return any(
        _has_its_measures(sport, header) or any(x.is_header(header.values) for x in _formats(sport))
        for sport in installed().values()
        for header in headers
    )


def _has_its_measures(sport: Sport, header: Row) -> bool:
    words = sport.vocabulary
    columns = {words.column_of(name) for name in header.values if len(name) < 80}
    return len(columns & words.measures.keys()) >= _LEAST_MEASURES


def _formats(sport: Sport) -> list[CsvFormat]:
    return [form for form in sport.formats if isinstance(form, CsvFormat)]


def _headers(rows: Sequence[Row]) -> Iterator[tuple[Row, Sequence[Row]]]:
    """Yields each row that may be the header, and then each pair of rows merged, with the rest."""
    top = rows[:_TITLE_ROWS]
    yield from ((row, rows[at + 1 :]) for at, row in enumerate(top))
    for at, (upper, lower) in enumerate(pairwise(top)):
        pairs = zip_longest(upper.values, lower.values, fillvalue="")
        names = tuple(above if _UNNAMED.fullmatch(below) else below for above, below in pairs)
        yield lower._replace(values=names), rows[at + 2 :]


def _doubt(sport: Sport, header: Row, body: Sequence[Row], path: PathLike) -> None:
    """Refuses rows that are surely a game's, and warns of any others with a sport's figures."""
    for form in _formats(sport):
        if missing := form.missing_column(header, body):
            raise InputError(
                f"{path}: line {header.line}: field {missing}: missing from this {sport.name} box "
                f"score. Add it, or give that name to the column that holds it. {_AS_A_TABLE}"
            )
    cause = (
        "it lacks a column of players or of teams"
        if _formats(sport)
        else "such games are read from JSON only"
    )
    warn(
        f"{path}: has the figures of a {sport.name} box score, but {cause}. "
        "It is read as a plain table."
    )
