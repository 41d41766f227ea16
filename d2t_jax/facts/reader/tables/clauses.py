"""Splits a sentence into clauses, each of which is about one set of rows."""

import itertools

from d2t_jax.facts import english
from d2t_jax.facts.reader.tables.mentions import CellMention, Cue, Quantity, Selector
from d2t_jax.facts.reader.tables.sentence import Clause, TableSentence


def split_clauses(sentence: TableSentence) -> list[Clause]:
    """Returns the clauses of a sentence.

    A new clause starts at words such as "while", and wherever a measure gets a second value.
    """
    free = sentence.free(Cue)
    cuts = {0, len(free), *(at for at in range(len(free)) if _opens(sentence, at, free[at]))}
    taken: list[CellMention] = []
    for mention in sorted(sentence.mentions, key=lambda x: x.first):
        start = max(cut for cut in cuts if cut <= mention.first)
        if rivals := [x for x in taken if x.first >= start and _are_rivals(x, mention)]:
            cuts.add(_cut(sentence, rivals[-1], mention))
        taken.append(mention)
    return [Clause(sentence, *ends) for ends in itertools.pairwise(sorted(cuts))]


def _opens(sentence: TableSentence, at: int, is_free: bool) -> bool:
    word, gap = sentence.key(at) * is_free, sentence.gap(at)
    is_afterthought = word in english.WORDS["after_comma"] or word.endswith("ing")
    is_afterthought |= sentence.keys(at + 1, at + 3) in (
        ["of", "which"],
        ["of", "them"],
        ["of", "whom"],
    )
    # "Ada, with 5 goals, is the best" is one clause; an afterthought follows a finished one.
    is_finished = any(isinstance(x, Quantity) and x.last <= at for x in sentence.mentions)
    is_finished |= word not in ("with", "which") and any(x.last <= at for x in sentence.all(Cue))
    return (
        ";" in gap
        or word in english.WORDS["conjunctions"]
        or ("," in gap and is_afterthought and is_finished)
    )


def _are_rivals(earlier: CellMention, later: CellMention) -> bool:
    """Returns whether two mentions give different values of one measure."""
    if isinstance(earlier, Selector) and isinstance(later, Selector):
        is_same = earlier.options.keys() == later.options.keys()
        is_single = len(later.options) == 1 or bool(later.date)
        return is_same and is_single and not (earlier.rows & later.rows).any()
    if isinstance(earlier, Quantity) and isinstance(later, Quantity) and not later.subject:
        if earlier.counts_rows and later.counts_rows:
            return later.first - earlier.last > 3  # Not the "ten" of "three of the ten".
        return bool(later.measures) and earlier.measures[:1] == later.measures[:1]
    return False


def _cut(sentence: TableSentence, earlier: CellMention, later: CellMention) -> int:
    """Returns the likeliest start of the clause that holds the later of two rivals."""
    free, comparisons = (
        sentence.free(),
        {x.first for x in sentence.all(Cue) if x.asks == "comparison"},
    )

    is_from = isinstance(earlier, Quantity) and sentence.key(earlier.opening - 1) == "from"

    def strength(at: int) -> tuple[float, int]:
        word = sentence.key(at) * free[at]
        is_joint = (word in english.WORDS["joints"]) + 2 * (word == "to" and is_from)
        return 1.2 * ("," in sentence.gap(at)) + (word == "and") + is_joint + 0.5 * (
            at in comparisons
        ), at

    opening = later.opening if isinstance(later, Quantity) else later.first
    return max(range(min(earlier.last, opening), opening + 1), key=strength)
