"""Decides which measures a cue such as "highest" is about, from the headers and figures near it."""

from collections.abc import Sequence

from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.reader.tables.mentions import CellMention, Cue, Phrase, Quantity, Selector
from d2t_jax.facts.reader.tables.phrases import FAR, TIGHT, Spans, best_measures, distance
from d2t_jax.facts.reader.tables.sentence import TableSentence
from d2t_jax.facts.vocabulary import SAME

_JUDGEMENTS = ("better", "best", "worse", "worst", "improved")
_OF_ANY_MEASURE = ("larger", "largest", "bigger", "biggest", "smaller", "smallest")
_FEW_COLUMNS = 4


def aim(cue: Cue, sentence: TableSentence, values: Sequence[CellMention], facts: Facts) -> None:
    """Sets the cue's `signs`."""
    word = sentence.key(cue.last - 1)
    ordered = ({*facts.of_kind("number")} - {*facts.keys}) | {*cue.signs}
    every = [
        (x, 0.5 if x.first < cue.last < x.last else distance(sentence, x, cue, values))
        for x in sentence.all(Phrase)
        if not cue.first <= x.first < x.last <= cue.last
    ]
    following = [x for x, far in every if far <= TIGHT and x.last > cue.last]
    # The header of a name or a date says nothing about the cue, unless it follows directly.
    spans = [(x, far) for x, far in every if far <= 0.5 or not isinstance(x.owner, Selector)]
    spans = [(x, far) for x, far in spans if ordered & x.matches.keys()]
    tight = [(x, far) for x, far in spans if x in following]
    named = best_measures(tight, ordered, facts)
    matches = (match for x, _ in tight for n in named for match in x.matches.get(n, {}).values())
    is_sure = any(match.strength >= SAME for match in matches)
    if cue.is_adjective and not is_sure and (cue.signs or word not in _OF_ANY_MEASURE):
        # "The oldest" is about age or dates, whatever else the sentence names.
        near = best_measures([(x, far) for x, far in spans if far <= FAR], {*cue.signs}, facts)
        cue.signs = {x: cue.signs[x] for x in near} or cue.signs
    elif word in _JUDGEMENTS:
        cue.signs = {x: cue.sign * _goodness(x, facts) for x in named if is_sure}
    else:
        if not (named or any(_has_no_order(x, ordered, facts) for x in following)):
            measured = {
                x for x in ordered if facts.measures[x].role not in ("position", "identifier")
            }
            named = _from_afar(cue, spans, values, measured, facts)
        cue.signs = {x: cue.signs.get(x, cue.sign) for x in named}


def _goodness(measure: int, facts: Facts) -> int:
    """Returns 1 if more of a measure is better, and -1 if less is."""
    stems = set(map(english.stem, facts.vocabulary.words[measure]))
    return 1 if stems.isdisjoint(map(english.stem, english.WORDS["unwanted"])) else -1


def _has_no_order(phrase: Phrase, ordered: set[int], facts: Facts) -> bool:
    """Returns whether a cue ranks a column of text, as "highest score" would over "3-2"."""
    has_value = (
        isinstance(phrase.owner, Selector) and phrase.matches.keys() & phrase.owner.options.keys()
    )
    is_category = len(facts.columns[min(phrase.matches)].groups) <= len(facts) / 2
    return not (has_value or is_category or phrase.matches.keys() & {*facts.keys, *ordered})


def _from_afar(
    cue: Cue, spans: Spans, values: Sequence[CellMention], ordered: set[int], facts: Facts
) -> list[int]:
    """Returns the measures of the nearest header, or figure, or earlier header, or the only one."""
    nearest = min([FAR, *(far for _, far in spans)])
    close = [(x, far) for x, far in spans if far <= nearest + 1]
    figures = [x for x in values if isinstance(x, Quantity) and x.is_bound]
    figure = min(figures, key=lambda x: abs(x.first - cue.first), default=None)
    earlier = [(x, far) for x, far in spans if x.first < cue.first]
    numeric = facts.of_kind("number")
    return (
        best_measures(close, ordered, facts)
        or (figure.measures if figure else [])
        or best_measures(earlier[-1:], ordered, facts)
        or (numeric if len(numeric) == 1 and len(facts.measures) <= _FEW_COLUMNS else [])
    )
