"""What a model of games takes and gives."""

from collections.abc import Iterable
from dataclasses import dataclass

from d2t_jax.corpora.game import Game
from d2t_jax.corpora.tokens import detokenize
from d2t_jax.errors import InputError
from d2t_jax.plans.gold import Plan
from d2t_jax.sports import SPORTS
from d2t_jax.sports.sport import Report


@dataclass(frozen=True, kw_only=True)
class Summary:
    """One game's report.

    Attributes:
        text: For people: ordinary spacing, and a blank line between paragraphs.
        line: The same words on one line, tokenised as the corpus is.
        plan: What it was written from: for each paragraph, the names of its teams and players,
            and half-innings such as "4-B".
        plain_paragraphs: The paragraphs of `text`, counted from 0, that hold a fixed sentence
            because the generator offered no sound one.
        unwritten: The paragraphs of `plan`, counted from 0, that had nothing left to tell.
    """

    text: str
    line: str
    plan: Plan
    plain_paragraphs: tuple[int, ...]
    unwritten: tuple[int, ...] = ()


def summary_of(report: Report, plan: Plan) -> Summary:
    written = [index for index, tokens in enumerate(report.paragraphs) if tokens]
    return Summary(
        text="\n\n".join(detokenize(report.paragraphs[index]) for index in written),
        line=" ".join(token for tokens in report.paragraphs for token in tokens),
        plan=plan,
        plain_paragraphs=tuple(n for n, index in enumerate(written) if index in report.plain),
        unwritten=tuple(index for index, tokens in enumerate(report.paragraphs) if not tokens),
    )


def listed(games: Iterable[Game], corpus: str | None = None) -> list[Game]:
    """Refuses tables, and games of another sport than that of `corpus`."""
    given = list(games)
    if not all(isinstance(game, Game) for game in given):
        raise InputError("This model writes about games, not tables. Load a model of tables.")
    if corpus and (other := next((x.corpus for x in given if x.corpus != corpus), None)):
        raise InputError(
            f"This model writes about {SPORTS[corpus].name}, and a game is of "
            f'{SPORTS[other].name}. Use a model of that sport, such as "{other}".'
        )
    return given


def refuse_plans(plans: object) -> None:
    if plans is not None:
        raise InputError("This model has no planner, so it follows no plans. Leave them out.")
