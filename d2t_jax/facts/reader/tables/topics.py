"""Decides which rows each clause is about, and judges the names and dates that pick them."""

from collections.abc import Sequence

import numpy as np

from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts, Rows
from d2t_jax.facts.reader.tables.matching import fitting_rows
from d2t_jax.facts.reader.tables.mentions import Cue, Phrase, Quantity, Selector, Stranger
from d2t_jax.facts.reader.tables.phrases import names_in_full
from d2t_jax.facts.reader.tables.sentence import Clause
from d2t_jax.facts.reader.tables.verdicts import Topic, Verdicts, meeting, only_row, verdict_of
from d2t_jax.facts.tokens import keys_of, shape_of


def topics_of(clauses: Sequence[Clause], earlier: Topic | None, verdicts: Verdicts) -> list[Topic]:
    """Returns the topic of each clause of a sentence. `earlier` is the last sentence's."""
    facts, sentence = verdicts.facts, clauses[0].sentence
    names = [x for x in sentence.all(Selector) if _is_name(x, facts)]
    row = verdicts.row
    # A text about one row may still compare it with others, or put it among them.
    is_relating = any(x.asks not in ("total", "mean") for x in sentence.all(Cue))
    if (
        row is not None
        and (is_relating or len({min(x.options) for x in names}) < len(names))
        and any(not x.rows[row] for x in names)
    ):
        row = None
    kept: list[list[Selector]] = []
    for clause in clauses:
        kept.append(
            _agreeing(
                clause,
                row if row is not None else _continued_row(clause, kept, earlier, facts),
                verdicts,
            )
        )
    topics = []
    for at, clause in enumerate(clauses):
        topics.append(topic := Topic(clause, facts, [x.rows for x in kept[at]], []))
        # An extreme's holder is never named later, and a comparison's other side comes last.
        later = () if clause.cues("extreme") else range(at + 1, len(clauses))
        order = sorted(
            [*range(at - 1, -1, -1), *later],
            key=lambda n: clauses[n].opening in english.WORDS["contrasts"],
        )
        _inherit(topic, kept[at], [x for n in order for x in kept[n]])
        for rows in _context(topic, bool(names), earlier, verdicts):
            if topic.row is None and (topic.rows & rows).any():
                topic.inherited.append(rows)
        _confirm(topic, kept[at], verdicts)
    return topics


def _is_name(selector: Selector, facts: Facts) -> bool:
    return bool(selector.options.keys() & {*facts.keys})


def _is_about_many(clause: Clause) -> bool:
    return any(x.counts_rows for x in clause.all(Quantity)) or bool(clause.cues("total", "mean"))


def _continued_row(
    clause: Clause, kept: Sequence[Sequence[Selector]], earlier: Topic | None, facts: Facts
) -> int | None:
    """Returns the row that a clause such as "and it was sown in May" goes on about."""
    own = clause.all(Selector)
    if (
        any(_is_name(x, facts) for x in own)
        or clause.all(Cue)
        or english.WORDS["pronouns"].isdisjoint(clause.other_words)
    ):
        return None
    before = [x for selectors in kept for x in selectors]
    if any(x.options.keys() & y.options.keys() for x in own for y in before):
        return None
    return (
        only_row(meeting(facts, [x.rows for x in before]))
        if before
        else earlier.row
        if earlier
        else None
    )


def _inherit(topic: Topic, own: Sequence[Selector], offers: Sequence[Selector]) -> None:
    """Takes its neighbours' conditions on the measures that a clause leaves open."""
    taken = {x for selector in own for x in selector.options}
    clause = topic.clause
    nouns = [clause.sentence.key(x.last) for x in clause.all(Quantity) if x.counts_rows]
    if "rows" in nouns or (nouns and clause.cues("extreme")):
        return  # "The lowest was 3, on 5 days" is about none of the rows that were named.
    for selector in offers:
        if (
            topic.row is None
            and taken.isdisjoint(selector.options)
            and (topic.rows & selector.rows).any()
        ):
            topic.inherited.append(selector.rows)
            taken |= selector.options.keys()


def _context(
    topic: Topic, has_names: bool, earlier: Topic | None, verdicts: Verdicts
) -> list[Rows]:
    """Returns the conditions that a clause may take from its text's row, or the last sentence."""
    clause = topic.clause
    if verdicts.row is not None:
        return [topic.facts.rows([verdicts.row])]
    has_pronoun = not english.WORDS["pronouns"].isdisjoint(clause.other_words)
    is_fresh = has_names or clause.sentence.all(Cue) or _is_about_many(clause)
    return [*earlier.own, *earlier.inherited] if earlier and (has_pronoun or not is_fresh) else []


def _agreeing(clause: Clause, given: int | None, verdicts: Verdicts) -> list[Selector]:
    """Returns the clause's selectors that fit its likeliest row, and gives the rest a verdict."""
    facts, selectors = verdicts.facts, clause.all(Selector)
    is_counting = any(
        x.counts_rows and x.first < y.first for x in clause.all(Quantity) for y in selectors[:1]
    )
    given = None if is_counting or (clause.cues("total", "mean") and len(facts) > 1) else given
    if given is None and (is_counting or meeting(facts, [x.rows for x in selectors]).any()):
        return selectors
    row = _likeliest_row(clause, facts) if given is None else given
    kept = [x for x in selectors if x.rows[row]]
    is_known = given is not None or (
        bool(kept) and only_row(meeting(facts, [x.rows for x in kept])) is not None
    )
    for selector in (x for x in selectors if x not in kept):
        measure = min(selector.bound & selector.options.keys() or selector.options)
        if not (is_known or selector.rows.any()):
            verdicts.add(clause, selector, "unsupported", "no row has this", reason="absent")
            continue
        is_sure = (
            is_known
            and bool(facts.columns[measure].texts[row])
            and _is_stated(selector, measure, clause, facts)
        )
        verdicts.add_fact(clause, selector, verdict_of(False, is_sure), facts.cell(row, measure))
    return kept if is_known else selectors


def _is_stated(selector: Selector, measure: int, clause: Clause, facts: Facts) -> bool:
    """Returns whether a clause surely gives a value as its row's, and does not just mention it."""
    if clause.is_doubtful_at(selector) or clause.cues("comparison", "change"):
        return False
    if measure in selector.bound:
        return selector.is_exact or facts.measures[measure].kind != "flag"
    if selector.date:  # A bare date may be of something else, if the table has no such date at all.
        return facts.is_complete and len(clause.unknown_words) < 5 and not clause.cues("extreme")
    is_whole = selector.is_exact or _is_name(selector, facts)
    return is_whole and facts.is_complete and len(clause.unknown_words) < 5


def _likeliest_row(clause: Clause, facts: Facts) -> int:
    """Returns the row that agrees with most of a clause. A name counts for more than a category."""
    scores = np.zeros(len(facts))
    for at, selector in enumerate(clause.all(Selector)):
        rarity = 0.2 / max(1, selector.rows.sum())
        scores += selector.rows * (1 + 0.5 * _is_name(selector, facts) + rarity - 0.01 * at)
    for said in clause.all(Quantity):
        if said.measures and not said.hedge:
            scores += np.any([fitting_rows(said, x, facts) for x in said.measures], 0)
    return int(scores.argmax())


def _confirm(topic: Topic, selectors: Sequence[Selector], verdicts: Verdicts) -> None:
    """Gives a verdict to the names that fit the topic, and to those that the table lacks."""
    clause, facts, row = topic.clause, topic.facts, topic.row
    rows = topic.rows if topic.rows.any() else facts.rows()
    for selector in selectors:
        measure = next((x for x, own in selector.options.items() if (own & rows).any()), None)
        if measure is None:
            verdicts.add(clause, selector, "unsupported", "no row has this", reason="absent")
        elif row is not None and (other := _other_header(selector, topic)) is not None:
            verdicts.add_fact(clause, selector, "contradicted", facts.cell(row, other))
        else:
            _support(selector, measure, rows, topic, verdicts)
    stated = {x for selector in clause.sentence.all(Selector) for x in selector.options}
    for stranger in clause.all(Stranger):
        measures = (
            (stranger.bound or _of_its_shape(stranger, topic, verdicts)) - stated - {*facts.keys}
        )
        is_sure = (
            len(measures) == 1
            and not clause.is_doubtful_at(stranger)
            and not clause.cues("comparison")
        )
        said = "".join(clause.sentence.keys(stranger.first, stranger.last))
        cell = facts.columns[min(measures)].texts[row] if is_sure and row is not None else ""
        if row is not None and cell and facts.is_complete and said not in "".join(keys_of(cell)):
            verdicts.add_fact(clause, stranger, "contradicted", facts.cell(row, min(measures)))
        else:
            verdicts.add(
                clause, stranger, "unsupported", "a name that the table lacks", reason="absent"
            )


def _of_its_shape(stranger: Stranger, topic: Topic, verdicts: Verdicts) -> set[int]:
    """Returns the measures whose cell in the topic's row is a code or a time like this one."""
    tokens, facts, row = topic.clause.sentence.tokens, topic.facts, topic.row
    shape = shape_of(verdicts.text[tokens[stranger.first].start : tokens[stranger.last - 1].end])
    if (
        row is None
        or "9" not in shape
        or (topic.clause.sentence.key(stranger.first - 1),) in english.HEDGES
    ):
        return set()
    return {x for x in facts.of_kind("text") if shape_of(facts.columns[x].texts[row]) == shape}


def _other_header(selector: Selector, topic: Topic) -> int | None:
    """Returns the measure whose header a value stands with, if that is not its own."""
    facts, sentence, links = topic.facts, topic.clause.sentence, topic.facts.vocabulary.links
    link = sentence.key(selector.first - 1)
    opposite = {"from": "to", "to": "from"}.get(link)
    if all(opposite in links(x) and link not in links(x) for x in selector.options):
        return next(
            (x for x in facts.of_kind("text") if link in links(x) and "in" not in links(x)), None
        )
    if not selector.bound or selector.bound & selector.options.keys() or selector.is_plural:
        return None
    other = min(selector.bound)
    is_tied = link in ("by", "is", "was") and any(
        x.owner is selector
        and selector.first - 1 <= x.last <= selector.first
        and names_in_full([(x, 1)], other, facts)
        for x in sentence.all(Phrase)
    )
    is_stated = any(other in x.options and other in x.bound for x in sentence.all(Selector))
    is_name = _is_name(selector, facts) or other in facts.keys
    has_cell = topic.row is not None and facts.columns[other].texts[topic.row]
    return (
        other
        if is_tied and has_cell and not (is_stated or is_name or topic.clause.cues("extreme"))
        else None
    )


def _support(
    selector: Selector, measure: int, rows: Rows, topic: Topic, verdicts: Verdicts
) -> None:
    facts = topic.facts
    own = np.flatnonzero(selector.options[measure] & rows).tolist()
    if len(own) > 1 or selector.is_plural:
        name = facts.measures[measure].name
        verdicts.add(topic.clause, selector, "supported", name, facts.evidence(measure, own))
        return
    # Two cells of a row may have one value, and then each mention tells another of them.
    fitting = [x for x, mask in selector.options.items() if mask[own[0]]]
    measure = next((x for x in fitting if (own[0], x) not in verdicts.told), measure)
    verdicts.tell(own[0], measure, is_bound=measure in selector.bound)
    verdicts.add_fact(topic.clause, selector, "supported", facts.cell(own[0], measure))
