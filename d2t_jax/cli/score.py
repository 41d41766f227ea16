"""`d2t score`."""

import json
from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from d2t_jax.cli.inputs import Source, input_options
from d2t_jax.cli.running import emit, inning_judge, innings_option, keep_compilations
from d2t_jax.cli.score_sheet import comparison_sheet, format_option, settings_of, sheet
from d2t_jax.errors import InputError

if TYPE_CHECKING:
    from d2t_jax.data.games.game import Game
    from d2t_jax.data.games.gold import Plan
    from d2t_jax.metrics.tally import Tally


class _System(NamedTuple):
    """What one system wrote. Either its texts or its plans may be missing."""

    name: str
    texts: Sequence[str]
    plans: Sequence["Plan"]


@click.command()
@click.argument("input_path", metavar="INPUT")
@click.argument("predictions", nargs=-1)
@format_option
@click.option("--intervals", is_flag=True, help="Give 95% intervals for a single system too.")
@click.option("--each", is_flag=True, help="Print the scores of each example, as JSON Lines.")
@click.option(
    "--resamples",
    type=click.IntRange(1),
    default=1000,
    show_default=True,
    metavar="N",
    help="How many times the examples are drawn for an interval.",
)
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="That of those draws.")
@click.option(
    "--plans",
    metavar="FILE",
    multiple=True,
    help="Games: also score these against the gold plans, and the texts against these. "
    "Give it once for each system.",
)
@click.option("--distinct", is_flag=True, help="Games: count a relation once in each text.")
@click.option("--extractor", metavar="DIR", help="Games: a relation extractor of your own.")
@innings_option
@input_options()
def score(
    source: Source,
    predictions: tuple[str, ...],
    form: str,
    intervals: bool,
    each: bool,
    resamples: int,
    seed: int,
    plans: tuple[str, ...],
    distinct: bool,
    extractor: str | None,
    innings: str | None,
) -> None:
    """Score PREDICTIONS, one text a line, against the reference texts in INPUT.

    Several files are several systems. Each gets 95% intervals, and its difference from the first.

    With --plans, PREDICTIONS may be left out. The texts are then those in that file, if
    `d2t generate --format jsonl` wrote it.
    """
    if not predictions and not plans:
        raise click.UsageError("Give PREDICTIONS, or --plans.")
    if predictions and plans and len(predictions) != len(plans):
        raise click.UsageError("Give --plans once for each file of PREDICTIONS, or not at all.")
    if each and intervals:
        raise click.UsageError("A single example has no interval. Give --each or --intervals.")

    from d2t_jax.api import scoring
    from d2t_jax.data.games.game import Game, references
    from d2t_jax.data.tables.shared_inputs import with_all_references
    from d2t_jax.data.tables.table import require_references

    found: Any = source.read()
    numbers = source.numbers
    if isinstance(found[0], Game):
        references(found, source.path)
        systems = [_read(source, *files) for files in zip_longest(predictions, plans)]
        tallies = _game_tallies(found, systems, extractor, distinct, innings)
    elif plans or distinct or extractor:
        raise click.UsageError(
            f"{source.path} holds tables, and --plans, --distinct and --extractor are for games."
        )
    else:
        require_references(found, source.path)
        scored = with_all_references(found, [_table_texts(source, path) for path in predictions])
        found, numbers = scored.tables, [source.numbers[at] for at in scored.positions]
        systems = [_System(*each, []) for each in zip(predictions, scored.systems, strict=True)]
        tallies = scoring.tallies(found, scored.systems)

    if each:
        for system, tally in zip(systems, tallies, strict=True):
            for number, scores in zip(numbers, tally.each(), strict=True):
                emit(json.dumps({"system": system.name, "example": number, **scores}))
    elif intervals or len(systems) > 1:
        results = scoring.compare_by_subset(found, tallies, resamples, seed)
        settings = settings_of(results[0].scores, found, extractor=extractor, distinct=distinct)
        settings["intervals"] = (
            f"95%, paired bootstrap over {len(found)} examples, {resamples} draws, seed {seed}"
        )
        names = [system.name for system in systems]
        emit(comparison_sheet(list(zip(names, results, strict=True)), settings, form))
    else:
        scores = scoring.scores_by_subset(found, tallies[0])
        emit(sheet(scores, found, form, extractor=extractor, distinct=distinct))


def _table_texts(source: Source, path: str) -> list[str]:
    """Returns a file's text for each table or, if it has that many, for each different input."""
    from d2t_jax.data.tables.shared_inputs import input_groups
    from d2t_jax.data.text_file import read_written

    file, inputs = source.held_file(path), len(input_groups(source.records))
    try:
        written = source.texts(file, "table")
    except InputError as refusal:
        try:
            written = read_written(file, inputs, "table", source.path)
        except InputError:
            raise refusal from None
    return [row.text for row in written]


def _read(source: Source, predictions: str | None, plans: str | None) -> _System:
    from d2t_jax.writing.games.plan_file import read_plans, read_texts

    planned = [] if plans is None else read_plans(source.text_file(plans), source.records)
    if predictions is not None:
        return _System(
            predictions, [row.text for row in source.texts(predictions, "game")], planned
        )
    assert plans is not None
    return _System(plans, read_texts(source.text_file(plans)), planned)


def _game_tallies(
    games: Sequence["Game"],
    systems: Sequence[_System],
    extractor: str | None,
    distinct: bool,
    innings: str | None,
) -> list["Tally"]:
    from d2t_jax.api import scoring
    from d2t_jax.data.games.game import references
    from d2t_jax.metrics.content import plan_tally
    from d2t_jax.metrics.tally import Tally
    from d2t_jax.sports import plans_of

    without_texts = [system.name for system in systems if not system.texts]
    if 0 < len(without_texts) < len(systems):
        raise click.UsageError(
            f"{without_texts[0]} holds plans alone, and another file also has texts. "
            "Give PREDICTIONS for each, or files of one kind."
        )
    keep_compilations()
    tallies = [Tally([]) for _ in systems]
    if not without_texts:
        texts = [system.texts for system in systems]
        tallies = scoring.tallies(games, texts, extractor=extractor, distinct=distinct)
    if systems[0].plans:
        judge = inning_judge(innings)
        gold = plans_of(games, references(games), judge)
        for at, system in enumerate(systems):
            tallies[at] += plan_tally(gold, system.plans, "plan_")
            if system.texts:
                followed = plans_of(games, system.texts, judge)
                tallies[at] += plan_tally(system.plans, followed, "follows_")
    return tallies
