"""`d2t score`."""

from collections.abc import Sequence
from typing import Any

import click

from d2t_jax.cli.inputs import Source, input_options
from d2t_jax.cli.running import emit, inning_judge, innings_option, keep_compilations
from d2t_jax.cli.score_sheet import format_option, sheet


@click.command()
@click.argument("input_path", metavar="INPUT")
@click.argument("predictions", required=False)
@format_option
@click.option(
    "--plans",
    metavar="FILE",
    help="Games: also score these against the gold plans, and the texts against these.",
)
@click.option("--distinct", is_flag=True, help="Games: count a relation once in each text.")
@click.option("--extractor", metavar="DIR", help="Games: a relation extractor of your own.")
@innings_option
@input_options()
def score(
    source: Source,
    predictions: str | None,
    form: str,
    plans: str | None,
    distinct: bool,
    extractor: str | None,
    innings: str | None,
) -> None:
    """Score PREDICTIONS, one text a line, against the reference texts in INPUT.

    With --plans, PREDICTIONS may be left out. The texts are then those in that file, if
    `d2t generate --format jsonl` wrote it.
    """
    if predictions is None and plans is None:
        raise click.UsageError("Give PREDICTIONS, or --plans.")

    from d2t_jax.api import scoring
    from d2t_jax.data.games.game import Game, references
    from d2t_jax.data.tables.table import require_references
    from d2t_jax.writing.games.plan_file import read_plans, read_texts

    found: Any = source.read()
    noun = "game" if isinstance(found[0], Game) else "table"
    if noun == "table" and (plans or distinct or extractor):
        raise click.UsageError(
            f"{source.path} holds tables, and --plans, --distinct and --extractor are for games."
        )
    (references if noun == "game" else require_references)(found, source.path)
    given = None if plans is None else read_plans(source.text_file(plans), found)
    if predictions is None:
        texts = read_texts(source.text_file(plans or ""))
    else:
        texts = [row.text for row in source.texts(predictions, noun)]
    if noun == "game":
        keep_compilations()
    scores = scoring.score(found, texts, extractor=extractor, distinct=distinct) if texts else {}
    if given:
        scores |= _plan_scores(found, given, texts, innings)
    emit(sheet(scores, found, form, extractor=extractor, distinct=distinct))


def _plan_scores(
    games: Sequence[Any], plans: Sequence[Any], texts: Sequence[str], innings: str | None
) -> dict[str, float]:
    from d2t_jax.metrics.content import plan_scores
    from d2t_jax.sports import plans_of

    judge = inning_judge(innings)
    compared: dict[str, Any] = {
        "plan": (plans_of(games, [game.summary for game in games], judge), plans)
    }
    if texts:
        compared["follows"] = (plans, plans_of(games, texts, judge))
    return {
        f"{name}_{k}": x for name, pair in compared.items() for k, x in plan_scores(*pair).items()
    }
