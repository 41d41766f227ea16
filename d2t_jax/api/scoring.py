"""The scores of games or of tables, for one system or for several side by side."""

from collections.abc import Iterable, Mapping, Sequence

from d2t_jax.data.games.game import Game, references
from d2t_jax.data.tables.shared_inputs import input_groups, with_all_references
from d2t_jax.data.tables.table import Table, require_references
from d2t_jax.data.text_file import listed_texts
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.metrics import significance, summaries, tables
from d2t_jax.metrics.significance import RESAMPLES, Comparison
from d2t_jax.metrics.tally import Scores, Tally

Records = Sequence[Game] | Sequence[Table]


def score(
    games: Iterable[Game] | Iterable[Table],
    predictions: Iterable[str],
    *,
    extractor: PathLike | None = None,
    distinct: bool = False,
) -> Scores:
    """Scores one text for each game or table, tokenised or not, against their own references.

    Games get `bleu`, `rg_count`, `rg_precision`, `cs_precision`, `cs_recall`, `cs_f` and `co`.
    Tables get `bleu`, `parent_precision`, `parent_recall` and `parent_f` by their corpus's official
    rules, and the same after `overlap_` and `nonoverlap_` where the data marks those subsets. Every
    score but the count is from 0 to 100.

    Args:
        games: What `read` returns.
        predictions: A text for each. Rows that differ only in their reference may share one.
        extractor: For games, the folder of a relation extractor. By default, the bundled one.
        distinct: For games, count a relation once in each text, as work before the paper did.
    """
    records, systems = _examples(games, [predictions])
    (tally,) = tallies(records, systems, extractor=extractor, distinct=distinct)
    return scores_by_subset(records, tally)


def compare(
    records: Iterable[Game] | Iterable[Table],
    systems: Mapping[str, Iterable[str]],
    *,
    extractor: PathLike | None = None,
    distinct: bool = False,
    resamples: int = RESAMPLES,
    seed: int = 0,
) -> dict[str, Comparison]:
    """Returns each system's scores and its differences from the first, with 95% intervals.

    The scores are those of `score`, and the intervals come from a paired bootstrap over examples.

    Args:
        records: What `read` returns.
        systems: Each system's name, and its text for each record.
        extractor: As for `score`.
        distinct: As for `score`.
        resamples: How many times the examples are drawn.
        seed: The seed of those draws.
    """
    if not isinstance(systems, Mapping) or not systems:
        raise InputError("systems: give a dict from each system's name to its texts.")
    given, texts = _examples(records, systems.values())
    counted = tallies(given, texts, extractor=extractor, distinct=distinct)
    return dict(zip(systems, compare_by_subset(given, counted, resamples, seed), strict=True))


def tallies(
    records: Records,
    systems: Iterable[Iterable[str]],
    *,
    extractor: PathLike | None = None,
    distinct: bool = False,
) -> list[Tally]:
    """Returns what each of a system's texts adds to its scores, for each system."""
    if only_tables := [x for x in records if isinstance(x, Table)]:
        if extractor is not None or distinct:
            raise InputError("`extractor` and `distinct` are for games only. Leave them out.")
        return [tables.tally(only_tables, texts) for texts in systems]
    games = [x for x in records if isinstance(x, Game)]
    references(games)  # A game without a summary is refused before the extractor loads.
    listed = [listed_texts(texts, len(games), "predictions", "game") for texts in systems]

    from d2t_jax.macro.extraction.model import open_extractor  # Tables are scored without JAX.

    extract = open_extractor(games[0].corpus, extractor)
    return summaries.tallies(games, listed, extract, distinct=distinct)


def scores_by_subset(records: Records, tally: Tally) -> Scores:
    """Returns the scores of all the records, and of each subset that the data marks."""
    return {
        prefix + name: value
        for prefix, positions in _subsets(records).items()
        for name, value in tally.only(positions).scores().items()
    }


def compare_by_subset(
    records: Records, counted: Sequence[Tally], resamples: int, seed: int
) -> list[Comparison]:
    """Compares systems on all the records, and on each subset that the data marks."""
    results = [Comparison({}, {}, tally.each()) for tally in counted]
    for prefix, positions in _subsets(records).items():
        subset = [tally.only(positions) for tally in counted]
        parts = significance.compare(subset, resamples=resamples, seed=seed)
        for result, part in zip(results, parts, strict=True):
            result.scores.update({prefix + name: x for name, x in part.scores.items()})
            result.differences.update({prefix + name: x for name, x in part.differences.items()})
    return results


def _subsets(records: Records) -> dict[str, list[int]]:
    if only_tables := [x for x in records if isinstance(x, Table)]:
        return tables.subsets(only_tables)
    return {"": list(range(len(records)))}


def _examples(
    records: Iterable[Game] | Iterable[Table], systems: Iterable[Iterable[str]]
) -> tuple[Records, Iterable[Iterable[str]]]:
    """Returns the records and texts to score. Rows that share their input are one example."""
    given = _of_one_kind(records)
    if not (only_tables := [x for x in given if isinstance(x, Table)]):
        return given, systems
    require_references(only_tables)
    listed = []
    for texts in systems:
        own = texts if isinstance(texts, str) else list(texts)
        is_by_input = len(own) == len(input_groups(only_tables))
        count = len(own) if is_by_input else len(only_tables)
        listed.append(listed_texts(own, count, "predictions", "table"))
    scored = with_all_references(only_tables, listed)
    return scored.tables, scored.systems


def _of_one_kind(records: Iterable[Game] | Iterable[Table]) -> Records:
    given = list(records)
    if not given:
        raise InputError("games: none. Give what `read` returns for a file.")
    only_tables = [x for x in given if isinstance(x, Table)]
    if len(only_tables) == len(given):
        return only_tables
    games = [x for x in given if isinstance(x, Game)]
    if len(games) < len(given) or len({game.corpus for game in games}) > 1:
        raise InputError(
            "games: not all games of one sport, or all tables. Give what `read` returns for a file."
        )
    return games
