"""`d2t check`."""

import dataclasses
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from d2t_jax.cli.running import emit, in_steps
from d2t_jax.errors import InputError

if TYPE_CHECKING:
    from d2t_jax.corpora.game import Game
    from d2t_jax.facts.claims import Claim

_GAMES_AT_ONCE = 64
_CONTEXT = 36  # Characters on each side of a claim.
_VERDICTS = ("supported", "contradicted", "unsupported")


@click.command()
@click.argument("input_path", metavar="INPUT")
@click.argument("texts")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "jsonl"]),
    default="text",
    show_default=True,
    help="text lists the faults; jsonl has every claim, with its offsets and cells.",
)
def check(input_path: str, texts: str, form: str) -> None:
    """Check TEXTS, one a line, against the games in INPUT. Exit 1 if a claim is contradicted."""
    from d2t_jax import cores
    from d2t_jax.corpora.game import Game
    from d2t_jax.corpora.reading import read
    from d2t_jax.plans.text_file import read_written

    games = [game for game in read(input_path) if isinstance(game, Game)]
    if not games:
        raise InputError(
            f"{input_path}: holds tables, and only texts about games can be checked. "
            "`d2t report` shows which of a table's cells a text covers."
        )
    given = [row.text for row in read_written(texts, len(games), "game", input_path)]
    counts = Counter[str]()
    steps = (slice(at, at + _GAMES_AT_ONCE) for at in range(0, len(games), _GAMES_AT_ONCE))
    jobs = ((games[step], given[step], step.start + 1, form) for step in steps)
    results = cores.starmap(_checked, jobs, spread=len(games) > 2 * _GAMES_AT_ONCE)
    for _, (lines, verdicts) in zip(
        in_steps(len(games), "Checking", _GAMES_AT_ONCE), results, strict=True
    ):
        emit(lines)
        counts += verdicts
    if form == "text" and len(games) > 1:
        emit(f"\nAll {len(games)} games: {_tally(counts)}")
    if counts["contradicted"]:
        raise SystemExit(1)


def _checked(
    games: Sequence["Game"], texts: Sequence[str], first: int, form: str
) -> tuple[str, Counter[str]]:
    """What to print for the games numbered from `first`, and the count of each verdict."""
    from d2t_jax import checking

    lines, counts = [], Counter[str]()
    found = zip(games, texts, checking.check(games, texts), strict=True)
    for number, (game, text, claims) in enumerate(found, first):
        counts += (own := Counter[str](claim.verdict for claim in claims))
        if form == "jsonl":
            row = {"claims": list(map(dataclasses.asdict, claims))}
            lines.append(json.dumps(row, ensure_ascii=False))
        else:
            lines.append(f"Game {number}: {game.title}: {_tally(own)}")
            lines += _faults(text, claims)
    return "\n".join(lines), counts


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in _VERDICTS)


def _faults(text: str, claims: Sequence["Claim"]) -> Iterator[str]:
    for claim in claims:
        if claim.verdict == "supported" and not claim.repeated:
            continue
        before = text[max(0, claim.start - _CONTEXT) : claim.start]
        after = text[claim.end : claim.end + _CONTEXT]
        # A text's control characters must not reach the terminal.
        shown = re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", f"{before}[{claim.text}]{after}")
        yield f"  {'repeated' if claim.repeated else claim.verdict:<13} {shown.strip()}"
        yield f"  {'':<13} {claim.about}" + (f". Correct: {claim.correct}" if claim.correct else "")
