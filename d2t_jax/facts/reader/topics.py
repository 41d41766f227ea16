"""Decides which rows each clause is about, and judges the names and dates that pick them."""

from collections.abc import Sequence

import numpy as np

from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts, Rows
from d2t_jax.facts.reader.clauses import Clause
from d2t_jax.facts.reader.figures import fitting_rows
from d2t_jax.facts.reader.mentions import Cue, Phrase, Quantity, Selector, Stranger
from d2t_jax.facts.reader.verdicts import Topic, Verdicts, meeting


def topics_of(clauses: Sequence[Clause], earlier: Topic | None, verdicts: Verdicts) -> list[Topic]:
    """Returns the topic of each clause of a sentence. `earlier` is the last sentence's."""
    facts, row = verdicts.facts, verdicts.row
    sentence = clauses[0].sentence
    # A text about one row may still compare it with others, or put it among them.
    names = [x for x in sentence.all(Selector) if x.options.keys() & {*facts.keys}]
    is_wider = any(x.asks not in ("total", "mean") for x in sentence.all(Cue)) or len(clauses) > 1
    is_wider = is_wider and row is not None and any(not x.rows[row] for x in names)
    topics, kept = [], []
    for clause in clauses:
        kept.append(selectors := _agreeing(clause, None if is_wider else row, verdicts))
        topics.append(Topic(clause, facts, [x.rows for x in selectors], []))
    for at, topic in enumerate(topics):
        taken = {x for selector in kept[at] for x in selector.options}
        offers = [x for n in (*range(at - 1, -1, -1), *range(at + 1, len(topics))) for x in kept[n]]
        for selector in offers:
            is_new = taken.isdisjoint(selector.options) and topic.row is None
            if is_new and (topic.rows & selector.rows).any():
                topic.inherited.append(selector.rows)
                taken |= selector.options.keys()
        is_pronoun = not english.PRONOUNS.isdisjoint(topic.clause.other_words)
        if row is not None:
            context = [facts.rows([row])]
        else:
            is_fresh = (
                names
                or topic.clause.all(Cue)
                or any(x.counts_rows for x in topic.clause.all(Quantity))
            )
            context = (
                [*earlier.own, *earlier.inherited]
                if earlier and (is_pronoun or not is_fresh)
                else []
            )
        for rows in context:
            if topic.row is None and (topic.rows & rows).any():
                topic.inherited.append(rows)
        _confirm(topic, kept[at], verdicts)
    return topics


def _agreeing(clause: Clause, row: int | None, verdicts: Verdicts) -> list[Selector]:
    """Returns the clause's selectors that fit its likeliest row, and gives the rest a verdict."""
    facts, selectors = verdicts.facts, clause.all(Selector)
    conditions = [x.rows for x in selectors]
    is_counting = any(
        x.counts_rows and x.first < y.first for x in clause.all(Quantity) for y in selectors[:1]
    )
    if is_counting or clause.cues("total", "mean"):
        row = None
    if row is None and (not selectors or meeting(facts, conditions).any() or is_counting):
        return selectors
    if row is None:
        if not any(map(np.any, conditions)) and not clause.all(Quantity):
            for selector in selectors:
                verdicts.add(
                    clause.sentence.tokens,
                    selector,
                    "unsupported",
                    "no row has this",
                    reason="absent",
                )
            return []
        row = _likeliest_row(clause, facts)
    kept = [x for x in selectors if x.rows[row]]
    is_known = any(x.rows.sum() == 1 for x in kept) or (
        len(kept) < len(selectors) and meeting(facts, [x.rows for x in kept]).sum() == 1
    )
    is_given = len(facts) == 1 or (not is_known and verdicts.row == row)
    for selector in selectors:
        if selector in kept:
            continue
        measure = min(selector.bound & selector.options.keys() or selector.options)
        is_sure = (
            (is_known or is_given) and not clause.is_doubtful and facts.columns[measure].texts[row]
        )
        is_sure = (
            is_sure
            and (selector.is_exact or measure in facts.keys)
            and not clause.cues("comparison", "change")
        )
        verdicts.add(
            clause.sentence.tokens,
            selector,
            "contradicted" if is_sure and (facts.is_complete or selector.bound) else "unsupported",
            f"{facts.name(row)}: {facts.measures[measure].name}",
            facts.evidence(measure, [row]),
            correct=facts.cell(row, measure).text,
        )
    return kept


def _likeliest_row(clause: Clause, facts: Facts) -> int:
    """Returns the row that agrees with most of a clause. A name counts for more than a category."""
    scores = np.zeros(len(facts))
    for at, selector in enumerate(clause.all(Selector)):
        is_key = bool(selector.options.keys() & {*facts.keys})
        scores += selector.rows * (1 + 0.5 * is_key + 0.2 / max(1, selector.rows.sum()) - 0.01 * at)
    for said in clause.all(Quantity):
        if said.measures and not said.hedge:
            scores += np.any([fitting_rows(said, x, facts) for x in said.measures], 0)
    return int(scores.argmax())


def _confirm(topic: Topic, selectors: Sequence[Selector], verdicts: Verdicts) -> None:
    """Gives a verdict to the names that fit the topic, and to those that the table lacks."""
    facts, tokens, row = topic.facts, topic.clause.sentence.tokens, topic.row
    rows = topic.rows if topic.rows.any() else facts.rows()
    stated = {x for selector in selectors for x in selector.options}
    for selector in selectors:
        measure = next((x for x, own in selector.options.items() if (own & rows).any()), None)
        if measure is None:
            verdicts.add(tokens, selector, "unsupported", "no row has this", reason="absent")
        elif (other := _other_header(selector, topic)) is not None and row is not None:
            _contradict(selector, row, other, topic, verdicts)
        else:
            _support(selector, measure, rows, topic, verdicts)
    for stranger in topic.clause.all(Stranger):
        measures = [
            x
            for x in sorted(stranger.bound - stated)
            if row is not None and facts.columns[x].texts[row]
        ]
        if (
            len(measures) == 1
            and row is not None
            and not topic.clause.is_doubtful
            and measures[0] not in facts.keys
        ):
            _contradict(stranger, row, measures[0], topic, verdicts)
        else:
            verdicts.add(
                tokens, stranger, "unsupported", "a name that the table lacks", reason="absent"
            )


def _other_header(selector: Selector, topic: Topic) -> int | None:
    """Returns the measure whose header a value stands with, if that is another one than its own."""
    facts, sentence = topic.facts, topic.clause.sentence
    link, links = sentence.key(selector.first - 1), facts.vocabulary.links
    opposite = {"from": "to", "to": "from"}.get(link)
    if all(opposite in links(x) and link not in links(x) for x in selector.options):
        return next(
            (x for x in facts.of_kind("text") if link in links(x) and "in" not in links(x)), None
        )
    if not selector.bound or selector.bound & selector.options.keys() or selector.is_plural:
        return None
    other = min(selector.bound)
    is_stated = any(other in x.options and other in x.bound for x in sentence.all(Selector))
    is_tied = {sentence.key(selector.first - 1), sentence.key(selector.first - 2)} & {
        "by",
        "is",
        "was",
        "of",
    }
    is_name = bool(selector.options.keys() & {*facts.keys}) or other in facts.keys
    has_cell = topic.row is not None and facts.columns[other].texts[topic.row]
    is_after = any(
        x.owner is selector and x.last <= selector.first <= x.last + 1 for x in sentence.all(Phrase)
    )
    return other if is_tied and is_after and has_cell and not (is_stated or is_name) else None


def _contradict(
    mention: Selector | Stranger, row: int, measure: int, topic: Topic, verdicts: Verdicts
) -> None:
    facts = topic.facts
    verdicts.add(
        topic.clause.sentence.tokens,
        mention,
        "contradicted",
        f"{facts.name(row)}: {facts.measures[measure].name}",
        facts.evidence(measure, [row]),
        correct=facts.cell(row, measure).text,
    )


def _support(
    selector: Selector, measure: int, rows: Rows, topic: Topic, verdicts: Verdicts
) -> None:
    facts = topic.facts
    own = np.flatnonzero(selector.options[measure] & rows).tolist()
    name = facts.measures[measure].name
    if len(own) == 1 and not selector.is_plural:
        # Two cells of a row may have one value, and then each mention tells another of them.
        fitting = [x for x, mask in selector.options.items() if mask[own[0]]]
        measure = next((x for x in fitting if (own[0], x) not in verdicts.told), measure)
        name = f"{facts.name(own[0])}: {facts.measures[measure].name}"
        verdicts.told.add((own[0], measure))
        if measure not in selector.bound:
            verdicts.loose.add((own[0], measure))
    verdicts.add(
        topic.clause.sentence.tokens, selector, "supported", name, facts.evidence(measure, own)
    )
