"""Measures inning detection against the authors' decisions.

See docs/results/macro-planning.md.
"""

import json
from pathlib import Path

import click

from d2t_jax.files import read_lines
from d2t_jax.macro.inning_judge import MODEL, InningJudge
from d2t_jax.sports.baseball.ordinals import by_rule, is_sure


@click.command(help=__doc__)
@click.argument("labels", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--model", default=MODEL, help='A GPT-2, or "rule".')
@click.option("--show", is_flag=True, help="Print the disagreements.")
def main(labels: Path, model: str, show: bool) -> None:
    rows = [line.split("\t") for line in read_lines(labels)]
    # The labels are a model's, which wrongly denies some rows such as "in the ninth".
    truth = {text: label == "True" for text, label in rows if label == "True" or not is_sure(text)}
    open_rows = [text for text in truth if not is_sure(text)]
    judge = by_rule if model == "rule" else InningJudge(model)
    found = dict.fromkeys(truth, True) | dict(zip(open_rows, judge(open_rows), strict=True))
    for name, texts in (("open", open_rows), ("all", list(truth))):
        both = sum(found[text] and truth[text] for text in texts)
        precision, recall = (100 * both / sum(x[text] for text in texts) for x in (found, truth))
        click.echo(json.dumps({name: len(texts), "precision": precision, "recall": recall}))
    for text in truth:
        if show and found[text] != truth[text]:
            click.echo(f"label {truth[text]}: ...{text[-70:]}")
