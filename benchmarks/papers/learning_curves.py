"""Scores the checkpoints of a run's generator, and draws each recipe's scores against its hours.

A run keeps only its last two checkpoints, so give this command again while it trains. The scores
are of every fourth valid game, written from the fixed plan, so that no planner is needed. They are
added to benchmarks/outputs/learning_curves.csv under NAME.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import orbax.checkpoint as ocp
import polars as pl
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import d2t_jax as d2t
from d2t_jax.api.configuration import load_recipe
from d2t_jax.cli.running import keep_compilations, keep_memory
from d2t_jax.data.games.game import Game
from d2t_jax.inputs.splits import read_split
from d2t_jax.macro.architectures import generator_of
from d2t_jax.macro.fixed_plan import baseline_plan
from d2t_jax.macro.generating import Writing
from d2t_jax.macro.model import MacroModel
from d2t_jax.macro.networks import Networks
from d2t_jax.macro.recipe import MacroRecipe
from d2t_jax.nn.folder import VOCABULARY
from d2t_jax.nn.training.checkpoints import manager_of
from d2t_jax.nn.vocabulary import Vocabulary
from papers import OUTPUTS
from papers.pages import RESULTS

SCORES, PLOT = OUTPUTS / "learning_curves.csv", RESULTS / "learning-curves.png"
_PANELS = {"bleu": "BLEU", "rg_precision": "RG precision"}
_ASSISTS = re.compile(r"\b(two|three|four|five|six|seven|eight|nine) assists")
_Folder = click.Path(exists=True, file_okay=False, path_type=Path)


def share_of_three(texts: Sequence[str]) -> float:
    """Returns the percentage of spelled counts of assists that are "three".

    A spelled count cannot be copied, so a generator that has not yet learned to read the figure
    settles on one word, which is usually this one.
    """
    counts = [count for text in texts for count in _ASSISTS.findall(text)]
    return 100 * counts.count("three") / max(1, len(counts))


def hours_until(stage: Path, step: int) -> float:
    """Returns the time of a stage's updates up to that step, without its validations and stops."""
    board = EventAccumulator(str(stage / "tensorboard"), size_guidance={"scalars": 0}).Reload()
    seconds, last = 0.0, 0
    for rate in board.Scalars("train/steps_per_second"):
        if rate.step <= step:
            seconds, last = seconds + (rate.step - last) / rate.value, rate.step
    return seconds / 3600


def _models(run: Path, done: Sequence[int]) -> Iterator[tuple[int, MacroModel]]:
    """Yields each checkpoint that is not yet scored, with its step."""
    recipe, stage = load_recipe([str(run / "config.gin")]), run / "generator"
    assert isinstance(recipe, MacroRecipe)
    vocabulary = Vocabulary((stage / VOCABULARY).read_bytes())
    module = generator_of(recipe.generator.network, len(vocabulary))
    with manager_of(stage) as manager:
        for step in sorted(set(manager.all_steps()) - set(done)):
            params = manager.restore(step, args=ocp.args.StandardRestore())["params"]
            writing = Writing(
                module=module, params=params, vocabulary=vocabulary, search=recipe.generator.search
            )
            networks = Networks(corpus="rotowire", planning=None, writing=writing)
            yield step, MacroModel(recipe.system, networks)


def _scores(model: MacroModel, games: Sequence[Game]) -> dict[str, float]:
    texts = [summary.text for summary in model.generate(games, map(baseline_plan, games))]
    scores = {**d2t.score(games, texts), "three": share_of_three(texts)}
    return {name: round(scores[name], 1) for name in (*_PANELS, "three")}


def _draw(rows: pl.DataFrame) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 3.2), layout="constrained")
    for axes, (name, title) in zip(figure.subplots(1, len(_PANELS)), _PANELS.items(), strict=True):
        for (recipe,), own in rows.group_by("recipe", maintain_order=True):
            axes.plot(own["hours"], own[name], "o-", label=recipe)
        axes.set(title=title, xlabel="Hours of one core", xlim=(0, None))
    figure.axes[0].legend()
    figure.savefig(PLOT, dpi=100, metadata={"Software": None})


@click.command(help=__doc__)
@click.argument("run", type=_Folder)
@click.argument("data", type=_Folder)
@click.argument("name")
def main(run: Path, data: Path, name: str) -> None:
    keep_memory()
    keep_compilations()
    games = read_split(data, "valid")[::4]
    rows = pl.read_csv(SCORES).to_dicts() if SCORES.exists() else []
    for step, model in _models(run, [row["step"] for row in rows if row["recipe"] == name]):
        hours = round(hours_until(run / "generator", step), 2)
        rows.append({"recipe": name, "step": step, "hours": hours, **_scores(model, games)})
        click.echo(rows[-1])
        pl.DataFrame(rows).sort("recipe", "step").write_csv(SCORES)
    _draw(pl.read_csv(SCORES))
