"""Finds the commands, options, settings and Python names that a text offers and that are gone."""

import ast
import dataclasses
import importlib
import pkgutil
import re

import click

import d2t_jax
from d2t_jax.api.configuration import SETTINGS
from d2t_jax.cli import main
from tests.manual.pages import ROOT

_FIELDS = {each.__name__: {x.name for x in dataclasses.fields(each)} for each in SETTINGS}
_SETTING = re.compile(r"(?<![\w`])(?:gin\.)?(?:\w+/)?([A-Z][a-z]\w+)\.([a-z]\w*)(\s*=)?")
_DOTTED = re.compile(r"(?<![\w/.-])(d2t|d2t_jax)((?:\.[A-Za-z_]\w*)+)")
_OF_T5X = ("PjitPartitioner", "SaveCheckpointConfig", "DatasetConfig", "Trainer")
BEAMS_OPTIONS = ("--runner", "--project", "--region")  # Its others have underscores.
_NOT_PYTHON = ("d2t.json",)


def options_of(verb):
    """Returns a verb's options by each of their spellings."""
    options = (x for x in main.commands[verb].params if isinstance(x, click.Option))
    return {name: option for option in options for name in (*option.opts, *option.secondary_opts)}


def faults_of_command(words):
    """Yields each word of a `d2t` command that is no verb, no option of it, or no valid choice."""
    verb = words[1]
    if verb.startswith("-") or not verb.islower():
        return
    if verb not in main.commands:
        yield f"d2t {verb}"
        return
    options = options_of(verb)
    for word, following in zip(words[2:], [*words[3:], ""], strict=False):
        name, _, value = word.strip("[]").partition("=")
        is_beams = verb == "beam" and ("_" in name or name in BEAMS_OPTIONS)
        if not name.startswith("--") or name.startswith(("--gin.", "--help")) or is_beams:
            continue
        if name not in options:
            yield f"d2t {verb} {name}"
        elif isinstance(options[name].type, click.Choice):
            choices = re.findall(r"\b[a-z][a-z0-9]*", value or following.partition("--")[0])
            yield from (f"{name} {x}" for x in choices if x not in options[name].type.choices)


def missing_settings(text):
    """Yields each gin setting, such as `Training.steps`, and each gin file that does not exist."""
    for owner, field, is_bound in _SETTING.findall(text):
        is_known = field in _FIELDS[owner] if owner in _FIELDS else not is_bound or owner in _OF_T5X
        if not is_known:
            yield f"{owner}.{field}"
    for name in re.findall(r"(?<![\w*}/-])(?:d2t_jax/gin_configs/)?([a-z]\w+\.gin)\b", text):
        if name != "config.gin" and name != "network.gin" and not _is_gin_file(name):
            yield name


def _is_gin_file(name):
    return any((ROOT / "gin_configs").rglob(name))


def missing_python_names(text):
    """Yields each name such as `d2t.read` or `d2t_jax.tasks` that does not exist."""
    for found in _DOTTED.finditer(text):
        if found[0] not in _NOT_PYTHON and not exists(d2t_jax.__name__ + found[2]):
            yield found[0]


def missing_imports(code):
    """Yields each name that a program imports from the package in vain."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("d2t_jax"):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name for name in names if not exists(name))


def exists(dotted):
    """Returns whether a dotted name is a module, an attribute or a dataclass's field."""
    if _needs_an_extra(dotted):
        return True
    try:
        pkgutil.resolve_name(dotted)
    except AttributeError:
        owner, _, field = dotted.rpartition(".")
        return exists(owner) and field in _fields_of(pkgutil.resolve_name(owner))
    return True


def _fields_of(owner):
    return [x.name for x in dataclasses.fields(owner)] if dataclasses.is_dataclass(owner) else []


def _needs_an_extra(dotted):
    """Returns whether a name is in a subpackage whose own dependencies are not installed."""
    try:
        importlib.import_module(".".join(dotted.split(".")[:2]))
    except ModuleNotFoundError as error:
        return not error.name.startswith("d2t_jax")
    return False
