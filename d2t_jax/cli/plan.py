"""`d2t plan`."""

import click

from d2t_jax.cli.inputs import Source, input_options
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
@click.argument("input_path", metavar="INPUT...", nargs=-1, required=True)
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
@input_options(has_texts=False)
@click.option("--fixed", is_flag=True, help="Print a baseline: the teams and their top scorers.")
def plan(
    source: Source,
    model: str | None,
    gold: bool,
    form: str,
    innings: str | None,
    devices: str,
    fixed: bool,
) -> None:
    """Print the macro plan of each game in INPUT: one line a paragraph."""
    from d2t_jax.data.games.game import Game
    from d2t_jax.writing.games import plan_file

    if fixed and (gold or model):
        raise click.UsageError("--fixed needs neither --gold nor --model.")
    games = source.read()
    if not isinstance(games[0], Game):
        raise InputError(
            f"{source.path}: holds tables, and only games have plans. Describe tables with "
            "`d2t generate INPUT --model DIR`."
        )
    if gold:
        from d2t_jax.data.games.game import references
        from d2t_jax.sports import plans_of

        plans = plans_of(games, references(games, source.path), inning_judge(innings))
    elif fixed:
        from d2t_jax.macro.fixed_plan import baseline_plan

        plans = list(map(baseline_plan, games))
    else:
        planner = open_game_model(model, devices)
        plans = [p for step in in_steps(len(games), "Planning") for p in planner.plan(games[step])]
    if form == "text":
        emit(plan_file.as_text(games, plans, source.numbers))
    else:
        emit(source.lines(slice(None), plan_file.as_jsonl(plans).split("\n"), form))
