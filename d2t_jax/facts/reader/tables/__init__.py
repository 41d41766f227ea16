"""Reads what a text says about a table, and judges it.

`finding` and `clauses` find what is said, as the records of `mentions`. Then `topics`, `figures`,
`counts`, `extremes` and `comparisons` judge it. Where words can be read in several ways, a reading
that fits the facts is taken. A claim is contradicted only if its rows and measure are both sure.
"""

from d2t_jax.facts import english
from d2t_jax.facts.claims import Claim
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.reader.findings import Findings
from d2t_jax.facts.reader.tables.clauses import split_clauses
from d2t_jax.facts.reader.tables.comparisons import judge_relations
from d2t_jax.facts.reader.tables.figures import judge_figures
from d2t_jax.facts.reader.tables.finding import find_sentences
from d2t_jax.facts.reader.tables.mentions import Allusion
from d2t_jax.facts.reader.tables.topics import topics_of
from d2t_jax.facts.reader.tables.verdicts import Verdicts
from d2t_jax.facts.tokens import keys_of


def read_table(text: str, facts: Facts, row: int | None = None) -> Findings:
    """Returns the claims of a text. With `row`, the text is taken to be about that row."""
    verdicts, earlier = Verdicts(text, facts, row), None
    sentences = list(find_sentences(text, facts))
    for sentence in sentences if len(facts) else ():
        topics = topics_of(split_clauses(sentence), earlier, verdicts)
        differences = judge_relations(topics, verdicts)
        for topic in topics:
            judge_figures(topic, differences, verdicts)
        earlier = topics[0]
    known = english.FUNCTION_WORDS | english.NEUTRAL | {*keys_of(facts.title)}
    leftovers = [
        token.text
        for sentence in sentences
        for token, is_free in zip(sentence.tokens, sentence.free(Allusion), strict=True)
        if is_free and token.key not in known
    ]
    claims: list[Claim] = []
    for claim in sorted(verdicts.claims, key=lambda x: (x.start, x.verdict != "contradicted")):
        if not claims or claim.start >= claims[-1].end:
            claims.append(claim)
    return Findings(claims, verdicts.told, verdicts.loose, leftovers, sentences)
