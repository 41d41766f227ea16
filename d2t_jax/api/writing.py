"""Has any writer word games or tables, with the plan before it and the check after it."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar, overload

from d2t_jax.api import authoring
from d2t_jax.data.games.game import Game
from d2t_jax.data.tables.grid import joined_selection
from d2t_jax.data.tables.table import Table
from d2t_jax.errors import InputError
from d2t_jax.sports.recaps import GivenPlans, write_recaps
from d2t_jax.writing.drafting import with_feedback
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.summary import Summary, refuse_plans
from d2t_jax.writing.guard import faults, is_sound
from d2t_jax.writing.llm.author import Author
from d2t_jax.writing.tables.description import Description, describe
from d2t_jax.writing.tables.summary import Overview, summarize_selection
from d2t_jax.writing.writer import Brief, Refusal, Writer

Llm = str | Callable[[str], str]
OnRefusal = Callable[[Refusal], object]
_Result = TypeVar("_Result", Summary, Description, Overview)


@overload
def write(
    records: Iterable[Game],
    writer: Writer[GameBrief] | None = None,
    *,
    llm: Llm | None = None,
    style: str | None = None,
    plans: GivenPlans | None = None,
    words: int | None = None,
    any_words: bool = False,
    retries: int = 0,
    on_refusal: OnRefusal | None = None,
) -> list[Summary]: ...
@overload
def write(
    records: Iterable[Table],
    writer: Writer[Brief] | None = None,
    *,
    llm: Llm | None = None,
    style: str | None = None,
    any_words: bool = False,
    retries: int = 0,
    on_refusal: OnRefusal | None = None,
) -> list[Description]: ...
def write(
    records: Iterable[Game] | Iterable[Table],
    writer: Writer | None = None,
    *,
    llm: Llm | None = None,
    style: str | None = None,
    plans: GivenPlans | None = None,
    words: int | None = None,
    any_words: bool = False,
    retries: int = 0,
    on_refusal: OnRefusal | None = None,
) -> list[Summary] | list[Description]:
    """Returns a recap of each game, or a description of each table, in a writer's words.

    The plan is that of `d2t generate`. A text is kept only if it tells its facts and every claim is
    supported, and a template is the last resort. Give either `writer` or `llm`.

    Args:
        records: Games or tables, from `read`.
        writer: Is given a list of briefs, and returns a sentence or a list of candidates for each.
            `str(brief)` lists a brief's facts. A model's `writer` is one such function.
        llm: A language model that writes a paragraph at a time, and reads it back. It is a model's
            name on the server that `OPENAI_BASE_URL` gives, or a function from prompt to answer.
        style: House style for `llm`, such as a tone or a home team's angle.
        plans: For games, the macro plans to follow. By default, those that `d2t plan` prints.
        words: For games, plan only the facts that the templates tell in so many words.
        any_words: Also keep a text of `writer` with words that the check cannot read, such as
            "brilliant". Its names and figures are still checked.
        retries: How often `writer` gets a refused brief again, with the reasons in its `refusals`,
            before it is asked for less.
        on_refusal: Is called with each refused `text` and its `reasons`.

    Raises:
        InputError: if the plans do not fit the games, the writer skips a brief, or a server fails.
    """
    if (writer is None) == (llm is None):
        raise InputError("writer, llm: give one of them, and not both.")
    if llm is not None and (any_words or retries):
        raise InputError("any_words, retries: are for a `writer`. Leave them out with `llm`.")
    if retries < 0:
        raise InputError(f"retries: is {retries}. Give 0 or more.")
    _require_llm_for(style, llm)
    given = list(records)
    games = [record for record in given if isinstance(record, Game)]
    tables = [record for record in given if isinstance(record, Table)]
    if len(given) not in (len(games), len(tables)):
        raise InputError("records: not all games, or all tables. Give what `read` returns.")
    if tables:
        refuse_plans(plans)
        if words is not None:
            raise InputError("words: is for recaps and summaries. Leave it out for rows.")
    if llm is not None:
        author = Author(llm, style)
        if tables:
            return _results(authoring.descriptions(tables, author), on_refusal)
        return _results(authoring.recaps(games, plans, words, author), on_refusal)
    assert writer is not None
    if retries or on_refusal:
        reasons = functools.partial(faults, any_words=any_words)
        writer = with_feedback(writer, reasons, retries, on_refusal)
    accepts = functools.partial(is_sound, any_words=any_words)
    if tables:
        return describe(tables, writer, accepts)
    return write_recaps(games, plans, writer, accepts, words)


def summarize(
    tables: Iterable[Table],
    *,
    words: int | None = None,
    llm: Llm | None = None,
    style: str | None = None,
    on_refusal: OnRefusal | None = None,
) -> Overview:
    """Returns a short report on some rows of a table together, as `read` returns them.

    Args:
        tables: The rows.
        words: The most words that its templates may have, by default 100. Its first sentence is
            always whole.
        llm: A language model to word it, as for `write`.
        style: House style for `llm`.
        on_refusal: Is called with each refused `text` of `llm` and its `reasons`.

    Raises:
        InputError: if the tables are not rows of one file, `words` is below 1, or a server fails.
    """
    _require_llm_for(style, llm)
    chosen = joined_selection(tables)
    if llm is None:
        return summarize_selection(chosen, words)
    return _results([authoring.overview(chosen, words, Author(llm, style))], on_refusal)[0]


def _require_llm_for(style: str | None, llm: Llm | None) -> None:
    if style is not None and llm is None:
        raise InputError("style: is for a language model. Also give `llm`.")


def _results(
    texts: Sequence[authoring.Authored[_Result]], on_refusal: OnRefusal | None
) -> list[_Result]:
    refusals = (x for text in texts for paragraph in text.paragraphs for x in paragraph.refusals)
    if on_refusal:
        for refusal in refusals:
            on_refusal(refusal)
    return [text.result for text in texts]
