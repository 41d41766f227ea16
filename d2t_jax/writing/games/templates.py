"""Parses one template of a wording file. `docs/reference/wording.md` describes the notation."""

import re
from typing import NamedTuple

FORMS = ("digits", "ordinal", "tied", "full", "nickname", "city", "bare")

_NAME = r"\w+(?:\.\w+)*"
_SLOT = re.compile(rf"(?P<name>{_NAME})(?::(?P<form>\w+))?")  # PTS, or winner:full
_REFERENCE = re.compile(rf"@(?P<name>{_NAME})")  # @lead.result
_CONDITION = re.compile(  # if bench, or unless play=homer
    rf"(?P<word>if|unless) (?P<name>{_NAME})(?:=(?P<value>.+))?"
)
_BRACES = re.compile(r"\{([^{}]*)\}")
_BRACKETS = re.compile(r"\[([^\[\]]*)\]")


class Slot(NamedTuple):
    """Prints a value, in one of `FORMS` or in its usual form."""

    name: str
    form: str = ""


class Reference(NamedTuple):
    """Prints another phrase."""

    name: str


class Condition(NamedTuple):
    """Prints nothing. It holds if a slot has a value, or `value`, and is not negated."""

    name: str
    value: str | None
    is_negated: bool


Part = str | Slot | Reference | Condition


class Section(NamedTuple):
    """A stretch of a template. An optional one is left out if it cannot be filled."""

    parts: tuple[Part, ...]
    is_optional: bool


Template = tuple[Section, ...]


def parse(text: str) -> Template:
    """Returns a template's sections.

    Raises:
        ValueError: with a message for the template's author, if it is not well formed.
    """
    sections = []
    for index, piece in enumerate(_BRACKETS.split(text)):
        if "[" in piece or "]" in piece:
            raise ValueError("its square brackets do not pair up, or one pair is inside another")
        sections.append(Section(_parts(piece), is_optional=index % 2 == 1))
    return tuple(sections)


def _parts(text: str) -> tuple[Part, ...]:
    parts: list[Part] = []
    for index, piece in enumerate(_BRACES.split(text)):
        if index % 2 == 1:
            parts.append(_field(piece))
        elif "{" in piece or "}" in piece:
            raise ValueError("its braces do not pair up")
        elif piece:
            parts.append(piece)
    return tuple(parts)


def _field(text: str) -> Part:
    if found := _REFERENCE.fullmatch(text):
        return Reference(found["name"])
    if found := _CONDITION.fullmatch(text):
        return Condition(found["name"], found["value"], is_negated=found["word"] == "unless")
    if found := _SLOT.fullmatch(text):
        if found["form"] and found["form"] not in FORMS:
            raise ValueError(f"{{{text}}} has an unknown form. The forms are {', '.join(FORMS)}")
        return Slot(found["name"], found["form"] or "")
    raise ValueError(f"{{{text}}} is none of {{slot}}, {{@phrase}}, {{if slot}}, {{unless slot}}")
