"""What a model of games takes and gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.data.tokens import detokenize
from d2t_jax.errors import InputError
from d2t_jax.writing.games.reports import Report
from d2t_jax.writing.games.resolve import resolve_plan

GAMES_AT_ONCE = 512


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
        headline: A recap's. Other reports have none.
        hold_reasons: Why an editor should read the report before it is published, if at all.
        alternatives: The next best texts for the same plan, or further samples, if `n_best` asked
            for them.
    """

    text: str
    line: str
    plan: Plan
    plain_paragraphs: tuple[int, ...]
    unwritten: tuple[int, ...] = ()
    headline: str | None = None
    hold_reasons: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()


def summary_of(game: Game, report: Report, plan: Plan) -> Summary:
    written = [index for index, text in enumerate(report.paragraphs) if text]
    text = "\n\n".join(report.paragraphs[index] for index in written)
    return Summary(
        text=text,
        line=" ".join(game.tokenize(text)),
        plan=plan,
        plain_paragraphs=tuple(n for n, index in enumerate(written) if index in report.plain),
        unwritten=tuple(index for index, text in enumerate(report.paragraphs) if not text),
        hold_reasons=game.doubts,
    )


def summary_of_tokens(
    paragraphs: Sequence[Sequence[str]], plan: Plan, *, is_plain: bool
) -> Summary:
    """Returns the summary of paragraphs that were written in the corpus's own tokens."""
    return Summary(
        text="\n\n".join(map(detokenize, paragraphs)),
        line=" ".join(token for tokens in paragraphs for token in tokens),
        plan=plan,
        plain_paragraphs=tuple(range(len(paragraphs))) if is_plain else (),
    )


def resolved(games: Sequence[Game], plans: Iterable[Sequence[Sequence[str]]]) -> list[Plan]:
    """Returns a user's plans with the games' own labels. Refuses a name that a game lacks."""
    if len(given := list(plans)) != len(games):
        raise InputError(f"{len(given)} plans for {len(games)} games. Give one for each game.")
    return [
        resolve_plan(game, plan, f"plan {number}")
        for number, (game, plan) in enumerate(zip(games, given, strict=True), 1)
    ]


def refuse_plans(plans: object) -> None:
    if plans is not None:
        raise InputError("This model has no planner, so it follows no plans. Leave them out.")
