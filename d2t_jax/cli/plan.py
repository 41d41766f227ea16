"""`d2t plan`."""

import click

from d2t_jax.cli.running import (
    devices_option,
    emit,
    in_steps,
    inning_judge,
    innings_option,
    model_option,
    open_game_model,
)
from d2t_jax.errors import InputError


@click.command()
@click.argument("input_path", metavar="INPUT")
@model_option
@click.option("--gold", is_flag=True, help="Print the plan that the game's own summary follows.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "jsonl"]),
    default="text",
    show_default=True,
    help="`d2t generate --plans` reads both.",
)
@innings_option
@devices_option("1")
def plan(
    input_path: str, model: str | None, gold: bool, form: str, innings: str | None, devices: str
) -> None:
    """Print the macro plan of each game in INPUT: one line a paragraph."""
    from d2t_jax.corpora.game import Game
    from d2t_jax.inputs.reading import read
    from d2t_jax.plans import plan_file

    games = [game for game in read(input_path) if isinstance(game, Game)]
    if not games:
        raise InputError(
            f"{input_path}: holds tables, and only games have plans. Describe tables with "
            "`d2t generate INPUT --model DIR`."
        )
    if gold:
        from d2t_jax.corpora.game import references
        from d2t_jax.sports import plans_of

        plans = plans_of(games, references(games, input_path), inning_judge(innings))
    else:
        planner = open_game_model(model, games[0].corpus, devices)
        plans = [p for step in in_steps(len(games), "Planning") for p in planner.plan(games[step])]
    emit(plan_file.as_text(games, plans) if form == "text" else plan_file.as_jsonl(plans))
