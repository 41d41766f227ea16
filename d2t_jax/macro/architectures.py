"""Builds the network that a config describes."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import numpy as np
import pydantic

from d2t_jax.macro.plain import PlainGenerator, PlainPlanner
from d2t_jax.macro.planner import Planner, PlannerConfig
from d2t_jax.macro.record_networks.decoder import RecordConfig, RecordDecoder
from d2t_jax.macro.record_networks.ent import Ent, EntConfig
from d2t_jax.macro.record_networks.rbf import Rbf, RbfConfig
from d2t_jax.macro.record_networks.table import FEATURES, record_array
from d2t_jax.macro.record_networks.ws import Ws, WsConfig
from d2t_jax.macro.systems.interface import System
from d2t_jax.macro.systems.record_table import RecordTable
from d2t_jax.nn.lstm.generator import Generator, GeneratorConfig
from d2t_jax.nn.vocabulary import Vocabulary


def _family(config: object) -> str:
    """Returns which network a config or its stored fields describe. The paper's names none."""
    fields = config if isinstance(config, Mapping) else getattr(config, "__dict__", {})
    return fields.get("family", "lstm")


AnyGenerator = Generator | RecordDecoder
AnyGeneratorConfig = Annotated[
    Annotated[GeneratorConfig, pydantic.Tag("lstm")]
    | Annotated[WsConfig, pydantic.Tag("ws")]
    | Annotated[EntConfig, pydantic.Tag("ent")]
    | Annotated[RbfConfig, pydantic.Tag("rbf")],
    pydantic.Discriminator(_family),
]


def planner_of(config: PlannerConfig, vocabulary_size: int) -> Planner:
    """Returns the planner that a config describes, tuned or plain."""
    kind = PlainPlanner if config.plain else Planner
    return kind(config, vocabulary_size)


def generator_of(config: AnyGeneratorConfig, vocabulary_size: int) -> AnyGenerator:
    """Returns the generator that a config describes."""
    match config:
        case WsConfig():
            return Ws(config, vocabulary_size)
        case EntConfig():
            return Ent(config, vocabulary_size)
        case RbfConfig():
            return Rbf(config, vocabulary_size)
    kind = PlainGenerator if config.plain else Generator
    return kind(config, vocabulary_size)


def generator_inputs(
    config: GeneratorConfig | RecordConfig,
    source: Sequence[int] | np.ndarray,
    vocabulary: Vocabulary,
) -> np.ndarray:
    """Returns a source's pieces as that generator reads them: as they are, or as a table."""
    if isinstance(config, RecordConfig):
        return record_array(source, vocabulary)
    return np.asarray(source)


def smallest_inputs(config: GeneratorConfig | RecordConfig) -> np.ndarray:
    """Returns an input of one piece, from which the shapes of the generator's weights follow."""
    return np.ones((1, 1, FEATURES) if isinstance(config, RecordConfig) else 1, np.int32)


def check_networks(
    system: System, planner: PlannerConfig | None, generator: GeneratorConfig | RecordConfig
) -> None:
    """Raises ValueError unless these are networks that the system can use."""
    name, candidates = type(system).__name__, system.candidates
    if candidates is None and planner is not None:
        raise ValueError(f"{name} has no planner, so MacroRecipe.planner must be None")
    if candidates is not None and planner is None:
        raise ValueError(f"{name} needs a planner, so MacroRecipe.planner cannot be None")
    if candidates and planner and candidates.composed != (planner.member_places > 0):
        raise ValueError("composed candidates need member_places above 0, and only they do")
    if isinstance(system, RecordTable) != isinstance(generator, RecordConfig):
        raise ValueError("RecordTable needs WsConfig, EntConfig or RbfConfig, and only it does")
