"""The tables, columns and names that a statement may use. Nothing here comes from a figure."""

import dataclasses
import functools
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from d2t_jax.checking.llm import words
from d2t_jax.checking.llm.answers import FaultError
from d2t_jax.checking.llm.names import Name, NameIndex
from d2t_jax.checking.outline import Field, Outline
from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.checking.records import DATE_PARTS
from d2t_jax.checking.stated import as_name
from d2t_jax.checking.table_records import ROW_NUMBER, TABLE
from d2t_jax.data.games.mentions import team_spellings
from d2t_jax.data.tables.headers import Unit
from d2t_jax.facts.game_vocabulary import GameVocabulary
from d2t_jax.facts.tokens import keys_of

PLAYERS, TEAMS = "players", "teams"
_KINDS = {"number": "number", "ordinal": "number", "flag": "flag", "score": "score"}
_CHOICES = {"result": ("won", "lost", "drew"), "side": ("home", "away")}


@dataclass(frozen=True)
class Column:
    """One column.

    Attributes:
        kind: "number", "date", "flag", "score", "text", "name", "period" or a part of a date.
        group: Whose names it holds, if its kind is "name".
        choices: Its values, where the language fixes them.
        means: Says whether a lower-case word of a text can speak of this column.
    """

    key: str
    name: str
    kind: str
    group: str = ""
    choices: Collection[str] = ()
    unit: Unit | None = None
    means: Callable[[str], bool] = lambda word: False

    @property
    def words(self) -> set[str]:
        return {*keys_of(self.key), *keys_of(self.name)}


@dataclass(frozen=True)
class Schema:
    """A game's or a table's columns, by table. A measure that names no table is of the first.

    Attributes:
        labels: For each group, its names by the form in which they are compared.
    """

    source: Cast | Outline
    tables: Mapping[str, Mapping[str, Column]]
    labels: Mapping[str, Mapping[str, str]]
    index: NameIndex

    @property
    def is_game(self) -> bool:
        return isinstance(self.source, Cast)

    def column(self, table: str, key: str) -> Column:
        """Returns a column, or a part of a date. Raises `FaultError` if there is none."""
        columns = self.columns(table)
        if key in columns:
            return columns[key]
        whole, _, part = key.rpartition(".")
        if part in DATE_PARTS and whole in columns and columns[whole].kind == "date":
            return dataclasses.replace(columns[whole], key=key, kind=part)
        raise FaultError(f"there is no column {key!r}" + (f" in {table}" if table else ""))

    def columns(self, table: str) -> Mapping[str, Column]:
        if table and table not in self.tables:
            raise FaultError(f"there is no table {table!r}")
        return self.tables[table or next(iter(self.tables))]

    def name(self, column: Column, value: str) -> Name:
        """Returns the name that a value spells. Raises `FaultError` if the data has none such."""
        label = self.labels[column.group].get(as_name(value))
        if label is None:
            raise FaultError(f"{value!r} is none of the names in {column.key!r}")
        return Name(column.group, label)


def schema_of(names: Cast | Outline) -> Schema:
    return _of_game(names) if isinstance(names, Cast) else _of_table(names)


@functools.lru_cache(16)
def _of_table(outline: Outline) -> Schema:
    def column(field: Field) -> Column:
        kind = "name" if field.kind == "text" else field.kind
        return Column(
            field.key,
            field.measure.name,
            kind,
            group=field.key if kind == "name" else "",
            unit=field.measure.unit,
            means=lambda word: field.at in outline.vocabulary.matches(word),
        )

    columns = {field.key: column(field) for field in outline.fields}
    columns[ROW_NUMBER] = Column(ROW_NUMBER, "row", "row")
    labels = {field.key: {as_name(x): x for x in field.names} for field in outline.fields}
    spellings = ((x, Name(key, x)) for key, own in labels.items() for x in own.values())
    return Schema(outline, {TABLE: columns}, labels, NameIndex(spellings, are_capitalised=False))


def _of_game(cast: Cast) -> Schema:
    game = cast.game
    teams = (game.home, game.visitors)
    labels = {
        PLAYERS: {as_name(x.label): x.label for x in game.players},
        TEAMS: {as_name(name): x.label for x in teams for name in (x.full_name, x.label)},
    }
    spellings = [(x.name, Name(PLAYERS, x.label)) for x in game.players]
    spellings += [(name, Name(TEAMS, x.label)) for x in teams for name in team_spellings(game, x)]
    index = NameIndex(spellings, are_capitalised=True)
    return Schema(cast, _game_tables(cast.vocabulary), labels, index)


@functools.cache
def _game_tables(vocabulary: GameVocabulary) -> dict[str, dict[str, Column]]:
    """Returns the columns of the tables that `game_records` makes."""
    measures = {key: _game_column(key, vocabulary) for key in vocabulary.measures}
    player, team = Column("name", "name", "name", PLAYERS), Column("name", "name", "name", TEAMS)
    period = Column("period", "period", "period", choices=vocabulary.periods)
    group = Column("group", "group", "text", choices=vocabulary.groups)
    of_plays = _stated_by(vocabulary, (x.words for x in vocabulary.details)) | {"period", "score"}

    def table(*columns: Column) -> dict[str, Column]:
        return {column.key: column for column in columns}

    others = (of_plays | {"play", "leader", "name"}) - {"team"}
    figures = [x for key, x in measures.items() if key not in others]
    tables = {
        "players": table(*figures, player),
        "teams": table(*figures, team),
        "periods": table(*figures, team, period),
        "player_periods": table(*figures, player, period),
        "groups": table(*figures, team, group),
        "moments": table(
            measures["team"],
            period,
            Column("score", "score", "score"),
            Column("lead", "lead", "number", means=lambda word: word in ("lead", "led", "leading")),
            Column("clock", "clock", "text"),
            Column("scorer", "scorer", "name", PLAYERS),
        ),
        "game": table(*figures),
        "venues": table(measures["venue"]),
    }
    if vocabulary.events:
        kind = Column("kind", "play", "text", choices=vocabulary.events)
        details = (x for key, x in measures.items() if key in of_plays - {"leader"})
        tables["plays"] = table(player, measures["team"], kind, *details)
    return tables


def _stated_by(vocabulary: GameVocabulary, patterns: Iterable[str]) -> set[str]:
    return {key for pattern in patterns for key in vocabulary.pattern(pattern).groupindex}


def _game_column(key: str, vocabulary: GameVocabulary) -> Column:
    own = vocabulary.measures[key]
    if key in ("team", "opponent") or own.kind == "player":
        return Column(key, own.name, "name", PLAYERS if own.kind == "player" else TEAMS)
    patterns = [own.name, key, own.nouns or "", own.verbs, own.topic, own.outdoes, own.hints]
    patterns += [own.major, own.related, vocabulary.groups.get(key, "")]
    if own.kind == "flag":
        phrases = [x.words for x in vocabulary.idioms] + [x.words for x in vocabulary.details]
        filled = map(vocabulary.pattern, phrases)
        patterns += [x.pattern for x in filled if key in x.groupindex]
    for attempts in vocabulary.attempts.values():
        if key in (attempts.made, attempts.tried, attempts.percent):
            patterns.append(attempts.words)
    roots = _roots(patterns)
    kind = "date" if key == "date" else _KINDS.get(own.kind, "text")
    choices = _CHOICES.get(key) or (_fixed_values(key, vocabulary) if kind == "text" else ())
    return Column(key, own.name, kind, "", choices, None, lambda x: x.startswith(roots))


def _fixed_values(key: str, vocabulary: GameVocabulary) -> tuple[str, ...]:
    """Returns a measure's values if each of its idioms gives one, as "leads" gives "ahead"."""
    own = [x.value for x in vocabulary.idioms if key in vocabulary.pattern(x.words).groupindex]
    values = [value for value in own if isinstance(value, str)]
    return tuple(dict.fromkeys(values)) if len(values) == len(own) else ()


def _roots(patterns: Sequence[str]) -> tuple[str, ...]:
    """Returns the beginnings of the words that some patterns match, as "scor" of "scor(?:e|ed)"."""
    plain = re.sub(r"\(\?<?[=!][^()]*\)|\\\w|\{\w+\}|<\w+>|s\?", " ", " ".join(patterns))
    found = {
        word.removesuffix("s") if len(word) > 3 else word for word in re.findall("[a-z]{3,}", plain)
    }
    return tuple(word for word in found if word != "ing" and not words.is_in("function", word))
