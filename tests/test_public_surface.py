"""A released name must keep working. So add to public_surface.txt, and never take from it."""

import dataclasses
import inspect
from pathlib import Path

import click
import seqio

import d2t_jax
import d2t_jax.tasks
from d2t_jax import gin_configs
from d2t_jax.api.configuration import SETTINGS
from d2t_jax.api.template import TemplateModel
from d2t_jax.cli import main
from d2t_jax.data.games.game import Player, Team
from d2t_jax.facts.claims import Evidence
from d2t_jax.macro.model import MacroModel
from d2t_jax.proedit.model import TableModel

RELEASED = {*Path(__file__).with_name("public_surface.txt").read_text().splitlines()}
METHODS = (MacroModel.plan, MacroModel.generate, TemplateModel.plan, TemplateModel.generate)


def commands():
    for verb, command in main.commands.items():
        for place, option in enumerate(command.params):
            name = option.opts[0] if isinstance(option, click.Option) else f"argument {place}"
            yield f"d2t {verb} {name}"
            yield from (f"d2t {verb} {name} {x}" for x in getattr(option.type, "choices", ()))


def python():
    exported = [getattr(module, x) for module in (d2t_jax, d2t_jax.tasks) for x in module.__all__]
    for thing in (*exported, Evidence, Player, Team, *METHODS, TableModel.generate):
        name = thing.__qualname__
        yield name
        if dataclasses.is_dataclass(thing):
            yield from (f"{name}.{field.name}" for field in dataclasses.fields(thing))
        elif inspect.isfunction(thing):
            for place, x in enumerate(inspect.signature(thing).parameters.values()):
                yield f"{name}({'*' if x.kind is x.KEYWORD_ONLY else place}: {x.name})"


def recipes():
    yield from (path.name for path in Path(gin_configs.__file__).parent.glob("*.gin"))
    yield from (f"gin {x.__name__}.{f.name}" for x in SETTINGS for f in dataclasses.fields(x))


def test_the_surface_is_the_released_one():
    named = {line for line in RELEASED if not line.startswith("task ")}
    assert {*commands(), *python(), *recipes()} == named


def test_every_released_task_is_registered():
    names = (*seqio.TaskRegistry.names(), *seqio.MixtureRegistry.names())
    assert {line for line in RELEASED if line.startswith("task ")} <= {f"task {x}" for x in names}
