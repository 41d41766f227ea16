"""`d2t generate --llm`: its options, and what it says on standard error."""

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from d2t_jax.cli.running import in_steps

if TYPE_CHECKING:
    from d2t_jax.data.games.game import Game
    from d2t_jax.data.tables.grid import Selection
    from d2t_jax.data.tables.table import Table
    from d2t_jax.sports.recaps import GivenPlans
    from d2t_jax.writing.games.summary import Summary
    from d2t_jax.writing.llm.author import Written
    from d2t_jax.writing.tables.description import Description
    from d2t_jax.writing.tables.summary import Overview

_LONGEST_REASON = 200  # In characters.


class LlmWriter:
    """Writes with a language model, and names each paragraph in which a template stands in."""

    def __init__(self, name: str, style: str | None, calls_at_once: int | None) -> None:
        from d2t_jax.checking.llm.client import CALLS_AT_ONCE, Client
        from d2t_jax.writing.llm.author import Author

        self._author = Author(Client(name, calls_at_once=calls_at_once or CALLS_AT_ONCE), style)
        self._counts = Counter[str]()

    def in_steps(self, count: int) -> Iterator[slice]:
        """Yields steps that keep every call busy, but show progress and results often."""
        at_once = self._author.client.calls_at_once
        return in_steps(count, "Writing", 4 * at_once, first=at_once)

    def recaps(
        self,
        games: Sequence["Game"],
        numbers: Sequence[int],
        plans: "GivenPlans | None",
        words: int | None,
    ) -> list["Summary"]:
        from d2t_jax.api import authoring

        texts = authoring.recaps(games, plans, words, self._author)
        for number, text in zip(numbers, texts, strict=True):
            self._note(f"Game {number}, paragraph", text.paragraphs)
        return [text.result for text in texts]

    def descriptions(
        self, tables: Sequence["Table"], numbers: Sequence[int]
    ) -> list["Description"]:
        from d2t_jax.api import authoring

        texts = authoring.descriptions(tables, self._author)
        for number, text in zip(numbers, texts, strict=True):
            self._note(f"Text {number}, part", text.paragraphs)
        return [text.result for text in texts]

    def overview(self, chosen: "Selection", words: int | None) -> "Overview":
        from d2t_jax.api import authoring

        text = authoring.overview(chosen, words, self._author)
        self._note("Paragraph", text.paragraphs)
        return text.result

    def _note(self, place: str, paragraphs: Iterable["Written"]) -> None:
        for number, paragraph in enumerate(paragraphs, 1):
            if not paragraph.is_plain:
                self._counts["retried" if paragraph.refusals else "kept"] += 1
                continue
            self._counts["plain"] += 1
            if paragraph.refusals:
                reason = paragraph.refusals[-1].reasons[0][:_LONGEST_REASON]
                why = f"The model's last try was refused: {reason}"
            else:
                why = "It quotes a cell of prose, which is never reworded"
            click.echo(f"{place} {number} is the template's. {why}.", err=True)

    def report(self) -> None:
        """Says who wrote how many paragraphs, and what that cost."""
        counts, usage = self._counts, self._author.client.usage
        if counts or usage.calls:
            click.echo(
                f"Paragraphs kept at the first try: {counts['kept']:,}, at a later one: "
                f"{counts['retried']:,}, from templates: {counts['plain']:,}; {usage}.",
                err=True,
            )


def llm_writer_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options. The command gets `llm`, which is an `LlmWriter` or None."""

    @click.option(
        "--llm",
        metavar="NAME",
        help="Have this language model, on the server at OPENAI_BASE_URL, write each paragraph and "
        "read it back. It is sent the planned facts, with their figures.",
    )
    @click.option("--style", metavar="TEXT", help="House style for --llm, such as a tone.")
    @click.option(
        "--calls-at-once",
        type=click.IntRange(1, 256),
        metavar="N",
        help="The most calls of --llm that are in flight. [default: 8]",
    )
    @functools.wraps(command)
    def run(llm: str | None, style: str | None, calls_at_once: int | None, **others: Any) -> None:
        if llm is None:
            if style is not None or calls_at_once:
                raise click.UsageError("--style and --calls-at-once are for --llm. Also give that.")
            command(llm=None, **others)
            return
        if others["model"] or others["unguarded"] or others["variety"]:
            raise click.UsageError(
                "--llm is the writer, and is always checked. Leave out --model, --unguarded, "
                "--n-best and --temperature."
            )
        writer = LlmWriter(llm, style, calls_at_once)
        try:
            command(llm=writer, **others)
        finally:
            writer.report()

    return run
