"""Builds a recipe from gin files. Gin only constructs the settings; they check themselves."""

import logging
import tokenize
from collections.abc import Sequence
from pathlib import Path

import gin

from d2t_jax import gin_configs
from d2t_jax.decoding.beam import Search
from d2t_jax.errors import InputError
from d2t_jax.macro.examples import Encoding
from d2t_jax.models.generator import GeneratorConfig
from d2t_jax.models.planner import PlannerConfig
from d2t_jax.recipes.macro import MacroRecipe, Stage
from d2t_jax.training.settings import Training

_BUILT_IN = Path(gin_configs.__file__).parent

for _settings in (Encoding, GeneratorConfig, MacroRecipe, PlannerConfig, Search, Stage, Training):
    gin.external_configurable(_settings, module="d2t_jax")
gin.add_config_file_search_path(str(_BUILT_IN))


@gin.configurable("run", module="d2t_jax")
def _run(recipe: MacroRecipe | None = None) -> MacroRecipe:
    if recipe is None:
        raise ValueError("no recipe is named: bind run.recipe, or include a built-in file")
    return recipe


def load_recipe(files: Sequence[str], bindings: Sequence[str] = ()) -> MacroRecipe:
    """The recipe that the files name. A bare file name may be one of the built-in ones."""
    for file in files:
        if not Path(file).is_file() and not (_BUILT_IN / file).is_file():
            names = ", ".join(sorted(path.name for path in _BUILT_IN.glob("*.gin")))
            raise InputError(f"{file}: no such gin file. Give a path, or one of {names}.")
    gin.clear_config()
    logging.disable(logging.ERROR)  # Gin logs an error for each place where a file is not.
    try:
        gin.parse_config_files_and_bindings(files, bindings, finalize_config=False)
        return _run()
    except (ValueError, TypeError, SyntaxError, OSError, ImportError, tokenize.TokenError) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{', '.join(files)}: {cause}. Correct that setting.") from error
    finally:
        logging.disable(logging.NOTSET)
