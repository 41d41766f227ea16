"""Builds a recipe from gin files. Gin only constructs the settings; they check themselves."""

import dataclasses
import json
import logging
import re
import tokenize
from collections.abc import Sequence
from pathlib import Path

import gin
import pydantic

from d2t_jax import gin_configs
from d2t_jax.errors import InputError
from d2t_jax.files import read_text
from d2t_jax.macro.consensus import Consensus
from d2t_jax.macro.coverage import Coverage
from d2t_jax.macro.extraction.classifier import ExtractorConfig
from d2t_jax.macro.extraction.recipe import ExtractorRecipe
from d2t_jax.macro.planner import PlannerConfig
from d2t_jax.macro.recipe import MacroRecipe
from d2t_jax.macro.record_networks.ent import EntConfig
from d2t_jax.macro.record_networks.rbf import RbfConfig
from d2t_jax.macro.record_networks.ws import WsConfig
from d2t_jax.macro.stages import Stage
from d2t_jax.macro.systems import SYSTEMS
from d2t_jax.macro.systems.briefs import Encoding
from d2t_jax.migrations import migrated_gin
from d2t_jax.nn.lstm.generator import GeneratorConfig
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.training.settings import Training
from d2t_jax.proedit.baselines.coverage_network import CoverageConfig
from d2t_jax.proedit.baselines.order_network import OrderConfig
from d2t_jax.proedit.baselines.plangen_recipe import PlanGenRecipe
from d2t_jax.proedit.baselines.pointer_generator_recipe import PointerGeneratorRecipe
from d2t_jax.proedit.decoding import Decoding, Drafting, Guard, Phrasing
from d2t_jax.proedit.encoding import TableEncoding
from d2t_jax.proedit.parts import Rates
from d2t_jax.proedit.recipe import ProEditRecipe
from d2t_jax.proedit.tuning import Tuning

_BUILT_IN = Path(gin_configs.__file__).parent
_RECIPES = (
    "rotowire_quick.gin, rotowire_cpu.gin, rotowire_paper.gin, mlb_cpu.gin, mlb_paper.gin, "
    "proedit_cpu.gin, proedit_paper.gin, tables_tune.gin, or another in docs/how-to/train.md"
)
_FOR_T5X = "\nfrom t5x"
Recipe = MacroRecipe | ProEditRecipe | ExtractorRecipe | PointerGeneratorRecipe | PlanGenRecipe
_SCOPES: dict[type, tuple[str, ...]] = {
    MacroRecipe: ("planner", "generator"),
    ProEditRecipe: ("plain", "repeated", "edited"),
    ExtractorRecipe: (),
    PointerGeneratorRecipe: ("network", "coverage"),
    PlanGenRecipe: ("planner", "writer"),
}
SETTINGS = (
    *(MacroRecipe, Consensus, Coverage, Encoding, GeneratorConfig, PlannerConfig, Stage),
    *(*SYSTEMS, WsConfig, EntConfig, RbfConfig),
    *(ProEditRecipe, Decoding, Drafting, Guard, Phrasing, Rates, TableEncoding, Tuning),
    *(PointerGeneratorRecipe, CoverageConfig, PlanGenRecipe, OrderConfig),
    *(ExtractorRecipe, ExtractorConfig, Search, Training),
)

for _settings in SETTINGS:
    gin.external_configurable(_settings, module="d2t_jax")
gin.add_config_file_search_path(str(_BUILT_IN))


@gin.configurable("run", module="d2t_jax")
def _run(recipe: Recipe | None = None) -> Recipe:
    if not isinstance(recipe, Recipe):
        raise ValueError("no recipe is named: bind run.recipe, or include a built-in file")
    return recipe


def load_recipe(files: Sequence[str], bindings: Sequence[str] = ()) -> Recipe:
    """The recipe that the files name. A bare file name may be one of the built-in ones."""
    texts = list(map(_read, files))
    gin.clear_config()
    disabled = logging.root.manager.disable
    logging.disable()  # Gin logs an error for each place where a file is not.
    try:
        for text in texts:
            gin.parse_config(migrated_gin(text))
        _override(bindings)
        return _checked(_run())
    except InputError:
        raise
    except RecursionError:
        raise InputError(
            f"{', '.join(files)}: includes itself. Rename it, or include the built-in file as "
            "'d2t_jax/gin_configs/NAME.gin'."
        ) from None
    except (ValueError, TypeError, SyntaxError, OSError, ImportError, tokenize.TokenError) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{', '.join(files)}: {cause}. Correct that setting.") from error
    finally:
        logging.disable(disabled)


def _read(file: str) -> str:
    places = (Path(file), _BUILT_IN / file.removeprefix("d2t_jax/gin_configs/"))
    if (path := next(filter(Path.is_file, places), None)) is None:
        raise InputError(f"{file}: no such gin file. Give a path, or one of {_RECIPES}.")
    if _FOR_T5X in (text := read_text(path)):
        raise InputError(
            f"{file}: is for T5X's own scripts. Give one of {_RECIPES}; with "
            "\"--gin.Tuning.trainer='t5x'\", ProEdit's stages run on T5X."
        )
    return text


def _override(bindings: Sequence[str]) -> None:
    """Gin lets a file's `planner/Training.steps` beat an override's `Training.steps`; we do not."""
    scoped = _scoped_settings()
    shared = [
        f"{scope}/{x}" for x in bindings for scope, name in scoped if x.startswith(f"{name}.")
    ]
    for binding in (*bindings, *shared, *(x for x in bindings if "/" in x.partition("=")[0])):
        try:
            gin.parse_config(binding)
        except SyntaxError as error:
            raise InputError(
                f"--gin.{binding}: the value is not a Python literal. Text needs quotes that the "
                "shell leaves in, as in \"--gin.NAME='text'\"."
            ) from error


def _scoped_settings() -> list[tuple[str, str]]:
    """Each scope and class that something is bound to."""
    return sorted(set(re.findall(r"^([\w/]+)/(\w+)\.", gin.config_str(), re.MULTILINE)))


def _checked(recipe: Recipe) -> Recipe:
    """Gin accepts any scope and any type, and a wrong one would show only after training."""
    for scope, name in _scoped_settings():
        if scope not in (scopes := _SCOPES[type(recipe)]):
            known = f"neither {' nor '.join(scopes)}" if scopes else "not of this recipe"
            raise ValueError(f"the scope {scope!r} is {known}")
        if not isinstance(recipe, MacroRecipe) and name != "Training":
            raise ValueError(f"{name} is the same for every stage, so it takes no scope")
    try:
        settings = json.dumps(dataclasses.asdict(recipe))
        pydantic.TypeAdapter(type(recipe)).validate_json(settings, strict=True)
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error
    return recipe
