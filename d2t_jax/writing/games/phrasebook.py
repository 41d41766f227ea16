"""Reads and validates a sport's wording file, on top of the one that all sports share."""

import difflib
import tomllib
from collections.abc import Collection, Iterator, Mapping
from importlib import resources
from importlib.resources.abc import Traversable
from typing import NamedTuple

from d2t_jax.errors import InputError
from d2t_jax.writing.games import templates
from d2t_jax.writing.games.templates import Condition, Part, Reference, Slot, Template

SIDES = ("winner", "loser")  # As in {winner.REB}.
_SHARED = resources.files(__package__).joinpath("wording.toml")
_FIRST_OF = "first_of"


class Phrase(NamedTuple):
    """Some ways to say one thing.

    Attributes:
        takes_turns: The templates that can be filled take turns. Otherwise the first is used.
        where: Its file and name, to open a message.
    """

    templates: tuple[Template, ...]
    takes_turns: bool
    where: str

    @property
    def parts(self) -> list[Part]:
        sections = (section for template in self.templates for section in template)
        return [part for section in sections for part in section.parts]


def read_phrases(path: Traversable | None, measures: Collection[str]) -> dict[str, Phrase]:
    """Returns each phrase by its dotted name. A sport's own phrase replaces a shared one.

    Raises:
        InputError: if a template is not well formed, or names an unknown slot or phrase.
    """
    phrases: dict[str, Phrase] = {}
    slots = {*measures, *(f"{side}.{measure}" for side in SIDES for measure in measures)}
    for file in [_SHARED] if path is None else [_SHARED, path]:
        try:
            tables = tomllib.loads(file.read_text("utf-8-sig"))
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{file}: is not valid TOML: {error}. Correct it.") from error
        slots.update(tables.pop("slots", {}))
        phrases.update(_phrases_in(tables, "", str(file)))
    for name, phrase in phrases.items():
        for part in phrase.parts:
            if isinstance(part, Reference):
                _require_known(part.name, phrases, "phrase", phrase.where)
            elif isinstance(part, Slot | Condition):
                _require_known(part.name, slots, "slot", phrase.where)
        _refuse_loops((name,), phrases)
    return phrases


def _phrases_in(table: Mapping[str, object], path: str, file: str) -> Iterator[tuple[str, Phrase]]:
    for key, value in table.items():
        name = path + key
        where = f"{file}: phrase {name}"
        if not isinstance(value, dict):
            yield name, Phrase(_templates(value, where), takes_turns=True, where=where)
        elif value.keys() == {_FIRST_OF}:
            yield name, Phrase(_templates(value[_FIRST_OF], where), takes_turns=False, where=where)
        else:
            yield from _phrases_in(value, f"{name}.", file)


def _templates(value: object, where: str) -> tuple[Template, ...]:
    found = []
    for text in value if isinstance(value, list) else [value]:
        if not isinstance(text, str):
            raise InputError(f"{where}: {text!r} is not text. Put it in quotation marks.")
        try:
            found.append(templates.parse(text))
        except ValueError as error:
            raise InputError(f"{where}: in {text!r}, {error}. Correct it.") from error
    return tuple(found)


def _require_known(name: str, known: Collection[str], kind: str, where: str) -> None:
    if name in known:
        return
    if close := difflib.get_close_matches(name, list(known), n=1):
        remedy = f"Did you mean {close[0]}?"
    elif kind == "slot":
        remedy = "Use a measure of the vocabulary, or a name in [slots]."
    else:
        remedy = "Add it."
    raise InputError(f"{where}: there is no {kind} named {name}. {remedy}")


def _refuse_loops(path: tuple[str, ...], phrases: Mapping[str, Phrase]) -> None:
    phrase = phrases[path[-1]]
    for name in {part.name for part in phrase.parts if isinstance(part, Reference)} & {*phrases}:
        if name in path:
            raise InputError(f"{phrase.where}: leads back to itself through {name}. Remove that.")
        _refuse_loops((*path, name), phrases)
