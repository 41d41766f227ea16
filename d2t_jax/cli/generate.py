"""`d2t generate`."""

import json

import click

from d2t_jax.cli.running import emit, in_steps, model_option, open_model


@click.command()
@click.argument("input_path", metavar="INPUT")
@model_option
@click.option("--plans", metavar="FILE", help="Follow these plans, as `d2t plan` prints them.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "lines", "jsonl"]),
    default="text",
    show_default=True,
    help="text is for people, lines for `d2t score`; jsonl rows hold text and plan.",
)
def generate(input_path: str, model: str, plans: str | None, form: str) -> None:
    """Write a report for each game in INPUT."""
    from d2t_jax.corpora.rotowire import read
    from d2t_jax.plans.plan_file import read_plans

    games = read(input_path)
    given = None if plans is None else read_plans(plans, games)
    writer = open_model(model)
    summaries = [
        summary
        for step in in_steps(len(games), "Writing")
        for summary in writer.generate(games[step], given and given[step])
    ]
    if form == "text":
        emit("\n\n---\n\n".join(summary.text for summary in summaries))
    elif form == "lines":
        emit("\n".join(summary.line for summary in summaries))
    else:
        rows = (
            {"text": s.text, "plan": s.plan, "plain_paragraphs": s.plain_paragraphs}
            for s in summaries
        )
        emit("\n".join(json.dumps(row, ensure_ascii=False) for row in rows))
