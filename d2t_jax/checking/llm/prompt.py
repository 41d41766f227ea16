"""Writes the prompts. They are all that a model is sent, and are made of names and text alone."""

import functools
import json
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import resources
from typing import Any

from d2t_jax.checking.llm.names import Name
from d2t_jax.checking.llm.schema import PLAYERS, Column, Schema
from d2t_jax.checking.llm.sentences import Sentence
from d2t_jax.checking.outline import Field, Outline
from d2t_jax.checking.patterns.games.cast import Cast

MOST_NAMES, MOST_COLUMNS = 200, 200  # In one prompt.
FEW_CATEGORIES = 12  # A column with no more categories has them all listed.
LONGEST_NAME = 100  # In characters. A longer cell is prose, and is never sent.
_PIECES = tomllib.loads(resources.files(__package__).joinpath("prompt.toml").read_text("utf-8"))


def first(part: Sequence[Sentence], schema: Schema, row: int | None) -> str:
    """Returns the prompt for some sentences, which it numbers from 1."""
    earlier, source = part[0].earlier, schema.source
    names = _names_meant([*part, *earlier])
    if isinstance(source, Cast):
        data = _of_game(source, schema, names)
    else:
        data = _of_table(source, names, row)
    lines = [instructions(is_game=schema.is_game), "# The data", *data, "", "# The text"]
    if earlier:
        lines += ["Earlier sentences, only for what pronouns mean:"]
        lines += [*(_json(x.text) for x in earlier), ""]
    lines.append("Sentences to translate:")
    for number, sentence in enumerate(part, 1):
        if number > 1 and sentence.passage.block != part[number - 2].passage.block:
            lines.append("")
        kind = "" if sentence.passage.kind == "sentence" else f" ({sentence.passage.kind})"
        lines.append(f"{number}{kind}: {_json(sentence.text)}")
    return "\n".join([*lines, "", _PIECES["closing"]])


def again(
    question: str, faults: Mapping[int, Sequence[str]], lines: Mapping[int, Sequence[Any]]
) -> str:
    """Returns the second prompt: the first, with the faulty sentences' lines and their faults."""
    said = [question, _PIECES["again"]]
    for number, own in faults.items():
        said.append(f"Sentence {number}:")
        said += [_json({"sentence": number, **x})[:1000] for x in lines[number][:20] if x]
        said += [*(f"Fault: {fault}" for fault in own[:10]), ""]
    listed = ", ".join(map(str, faults))
    return "\n".join([*said, _PIECES["closing_again"].format(numbers=listed)])


@functools.cache
def instructions(*, is_game: bool) -> str:
    """Returns the fixed opening of every prompt about a game, or about a table."""
    return _PIECES["language"] + "\n" + _PIECES["games" if is_game else "tables"]


def _json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.encode("utf-8", "replace").decode()


def _names_meant(sentences: Sequence[Sentence]) -> list[Name]:
    """Returns the names that some sentences may mean, those that they spell out first."""
    mentions = sorted((x for own in sentences for x in own.mentions), key=lambda x: not x.is_whole)
    names = (
        name
        for mention in mentions
        for name in sorted(mention.names)
        # A cell such as "12 boxes" holds a figure, and is sent only if the text spells it out.
        if mention.is_whole or not any(map(str.isdigit, name.label))
    )
    return [x for x in dict.fromkeys(names) if len(x.label) <= LONGEST_NAME][:MOST_NAMES]


def _of_table(outline: Outline, names: Sequence[Name], row: int | None) -> Iterator[str]:
    if outline.title:
        yield f"Title: {_json(outline.title[:300])}"
    if row is not None:
        own = _json({"column": "#", "value": str(row)})
        yield _PIECES["row"].format(filter=own)
    if not outline.is_complete:
        yield "The data has only some cells of this table."
    if outline.keys:
        yield f"A row is known by: {', '.join(_json(x.key) for x in outline.keys)}"
    yield "Columns:"
    room = MOST_NAMES - len(names)
    for field in outline.fields[:MOST_COLUMNS]:
        listed = {name.label for name in names if name.group == field.key}
        is_whole = _has_few_categories(field) and len(field.names) - len(listed) <= room
        if is_whole:
            room -= len(field.names) - len(listed)
            listed = set(field.names)
        line = f"- {_json(field.key)}: {_kind_of(field)}"
        if listed:
            line += f"; {'values' if is_whole else 'values include'} {_listed(listed)}"
        yield line


def _has_few_categories(field: Field) -> bool:
    """A text may call a category by another word, as "women" for "female", so all are listed."""
    if field.measure.role != "category" or not 0 < len(field.names) <= FEW_CATEGORIES:
        return False
    return all(len(x) <= LONGEST_NAME and not any(map(str.isdigit, x)) for x in field.names)


def _kind_of(field: Field) -> str:
    measure = field.measure
    if field.kind == "date":
        return f"date, exact to the {field.grain}"
    if field.kind != "number":
        return "flag" if field.kind == "flag" else "text"
    kind = "number"
    if measure.unit:
        kind += f", in {measure.unit.written}"
    if measure.scale != 1:
        kind += ", scaled as its name says (still write values as the text does)"
    return kind


def _listed(names: Iterable[str]) -> str:
    """The order is the alphabet's, since that of a file may be a ranking."""
    return _json(sorted(names))


def _of_game(cast: Cast, schema: Schema, names: Sequence[Name]) -> Iterator[str]:
    game, vocabulary = cast.game, cast.vocabulary
    yield f"The score is the column {vocabulary.score}."
    yield "Columns of players, teams, periods, player_periods, groups and game, where they apply:"
    yield from _measures(cast, schema.tables["game"])
    if periods := [f"{key} ({x.name})" for key, x in vocabulary.periods.items()]:
        yield f"Periods: {', '.join(periods)}."
    else:
        yield 'Periods go by their numbers: "1", "2" and so on.'
    if vocabulary.groups:
        yield f"Groups: {', '.join(vocabulary.groups)}."
    if "plays" in schema.tables:
        yield "Columns of plays, beside name, team and kind:"
        yield from _measures(cast, schema.tables["plays"], without=("name", "team"))
        yield f"Kinds of play: {', '.join(vocabulary.events)}."
    else:
        yield "This sport has no table of plays."
    yield "Teams, each with those of its players whom the text may mean:"
    meant = {name.label for name in names if name.group == PLAYERS}
    for team in sorted((game.home, game.visitors), key=lambda x: x.label):
        players = [x.label for x in game.players if x.home == team.home and x.label in meant]
        yield f"- {_json(team.label)}, in full {_json(team.full_name)}: {_listed(players)}"


def _measures(
    cast: Cast, columns: Mapping[str, Column], without: Sequence[str] = ()
) -> Iterator[str]:
    """Yields a line for each kind of measure, with each one's key and meaning."""
    by_kind: dict[str, list[str]] = {}
    for key, column in columns.items():
        if key not in without and (measure := cast.vocabulary.measures.get(key)):
            kind = "number" if measure.kind == "ordinal" else measure.kind
            notes = [] if measure.name == key.replace("_", " ") else [measure.name]
            if measure.of and measure.of != key:
                notes.append(f"of a {measure.of}")
            if column.choices and column.kind == "text":
                notes.append(" or ".join(column.choices))
            by_kind.setdefault(kind, []).append(f"{key} ({', '.join(notes)})" if notes else key)
    for heading, own in by_kind.items():
        yield f"- {heading}: {'; '.join(own)}"
