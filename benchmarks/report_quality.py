"""Measures a macro model on its corpus's valid split: the figures in docs/results.md."""

import json
from collections.abc import Hashable
from pathlib import Path
from statistics import mean

import click

import d2t_jax as d2t
from d2t_jax.corpora.splits import read_split
from d2t_jax.metrics.content import plan_scores
from d2t_jax.models.inning_judge import InningJudge
from d2t_jax.sports import plans_of, sport_of


def _fixture(game: d2t.Game) -> Hashable:
    return game.date, game.home.name, game.visitors.name


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model", help="A model folder, or template. By default, the bundled one.")
def main(data: Path, model: str | None) -> None:
    games = read_split(data, "valid")
    seen = set(map(_fixture, read_split(data, "train")))
    outputs = d2t.load(model or games[0].corpus).generate(games)
    judge = InningJudge()
    gold = plans_of(games, [game.summary or "" for game in games], judge)
    followed = plans_of(games, [output.text for output in outputs], judge)
    unseen = [index for index, game in enumerate(games) if _fixture(game) not in seen]
    figures: dict[str, object] = {}
    for name, chosen in (("all", range(len(games))), ("unseen", unseen)):
        plans = [outputs[index].plan for index in chosen]
        figures[name] = {
            "games": len(chosen),
            **d2t.score([games[i] for i in chosen], [outputs[i].text for i in chosen]),
            "plan_against_gold": plan_scores([gold[index] for index in chosen], plans),
            "text_against_plan": plan_scores(plans, [followed[index] for index in chosen]),
        }
    counts = [len(sport_of(game).candidates(game)) for game in games]
    paragraphs = sum(len(output.plan) for output in outputs)
    figures |= {
        "tokens": mean(len(output.line.split()) for output in outputs),
        "human_tokens": mean(len(game.tokenize(game.summary or "")) for game in games),
        "plain_percent": 100 * sum(len(output.plain_paragraphs) for output in outputs) / paragraphs,
        "gold_paragraphs": mean(map(len, gold)),
        "gold_at_most_a_pair_percent": 100 * mean(len(p) <= 2 for plan in gold for p in plan),
        "candidates": [min(counts), max(counts)],
    }
    click.echo(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
