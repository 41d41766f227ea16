"""Importing this registers the seqio tasks and TFDS builders. It opens no file or connection.

The registered tasks use the bundled model's encoding and vocabularies, and read the folder that
the environment variable `D2T_ROTOWIRE_DIR` names.
"""

import seqio

from d2t_jax.models.folder import BUNDLED, VOCABULARY
from d2t_jax.tasks import rotowire
from d2t_jax.tasks.rotowire_builder import CPU_ENCODING

__all__: list[str] = []


def _register() -> None:
    corpus, model = rotowire.Corpus(encoding=CPU_ENCODING), BUNDLED / "rotowire"
    for task in (
        rotowire.plan_task("rotowire_plan", corpus, model / "planner" / VOCABULARY),
        rotowire.summary_task("rotowire_summary", corpus, model / "generator" / VOCABULARY),
    ):
        seqio.TaskRegistry.add_provider(task.name, task)


_register()
