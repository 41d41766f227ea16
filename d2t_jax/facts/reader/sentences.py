"""Splits a text into sentences, and finds everything that each one mentions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from d2t_jax.corpora.dates import MONTH_NUMBERS, Date
from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.reader import cells, cues, phrases
from d2t_jax.facts.reader.mentions import Cue, Mention, Phrase, Quantity, Selector, Stranger
from d2t_jax.facts.reader.quantities import find_quantities
from d2t_jax.facts.tokens import Token, keys_of, tokenize

_LONGEST = 150  # Tokens. A longer sentence is read in parts, which keeps the time linear.
_END = re.compile(r"[.!?][\"'”’)]*\s|\n")
_BEFORE_YEAR = frozenset(
    [
        "in",
        "since",
        "from",
        "until",
        "by",
        "during",
        "before",
        "after",
        "between",
        "through",
        "year",
        "of",
        "for",
        "to",
    ]
)
_RELATIONS = {"before": "before", "after": "after", "since": "since", "until": "until"}
_Kind = TypeVar("_Kind", bound=Mention)


@dataclass
class Sentence:
    tokens: Sequence[Token]
    mentions: list[Mention] = field(default_factory=list)

    def all(self, kind: type[_Kind]) -> list[_Kind]:
        return sorted((x for x in self.mentions if isinstance(x, kind)), key=lambda x: x.first)

    def key(self, at: int) -> str:
        return self.tokens[at].key if 0 <= at < len(self.tokens) else ""

    def free(self, *ignored: type[Mention]) -> list[bool]:
        """Returns, for each token, whether it is in no mention, those of some kinds aside."""
        free = [True] * len(self.tokens)
        for mention in self.mentions:
            first = mention.opening if isinstance(mention, Quantity) else mention.first
            if not isinstance(mention, ignored):
                free[first : mention.last] = [False] * (mention.last - first)
        return free


def read_sentences(text: str, facts: Facts) -> Iterator[Sentence]:
    tokens = tokenize(text)
    # A full stop within a name, as in "St. Ives", ends no sentence.
    values = list(cells.find_values(text, tokens, facts))
    inside = {at for value in values for at in range(value.first + 1, value.last)}
    start = 0
    for at in range(1, len(tokens) + 1):
        if at == len(tokens) or (
            at not in inside and (_ends(tokens, at) or at - start >= _LONGEST)
        ):
            own = list(cells.find_values(text, tokens[start:at], facts))
            yield _read(Sentence(tokens[start:at], [*own]), facts)
            start = at


def _ends(tokens: Sequence[Token], at: int) -> bool:
    last = tokens[at - 1]
    is_short = last.key in english.ABBREVIATIONS or (len(last.text) == 1 and last.text.isupper())
    is_short = is_short and tokens[at - 2].key != "°" and "\n" not in tokens[at].gap
    return bool(_END.search(tokens[at].gap)) and not is_short


def _read(sentence: Sentence, facts: Facts) -> Sentence:
    tokens, mentions = sentence.tokens, sentence.mentions
    _yield_to_headers(sentence, facts)
    title = _title_tokens(sentence, facts)
    for phrase in phrases.find_phrases(tokens, sentence.free(), facts):
        if phrase.last - phrase.first > 1 and any(
            x.is_number or x.key in english.ORDINALS for x in tokens[phrase.first : phrase.last]
        ):
            mentions.append(phrase)  # The number of "Q1 sales" or "first serve" is no figure.
    mentions += [Mention(at, at + 1) for at in title if sentence.free()[at]]
    mentions += find_quantities(tokens, sentence.free(), facts)
    _keep_headers_in_units(sentence, facts)
    mentions += phrases.find_phrases(tokens, sentence.free(), facts)
    mentions += list(cells.find_parts(tokens, sentence.free(), facts))
    _read_years(sentence, facts)
    _read_flags_and_zeros(sentence, facts)
    mentions += cues.find_cues(tokens, sentence.free(Phrase), sentence.all(Phrase), facts)
    _settle_cues(sentence, facts)
    _drop_ordinals_and_pronouns(sentence)
    for said in sentence.all(Quantity):
        said.counts_rows = _counts_rows(sentence, said, facts)
    mentions += _strangers(sentence, facts)
    _join_spans(sentence, facts)
    values = [x for x in mentions if isinstance(x, Selector | Quantity | Stranger)]
    phrases.bind(tokens, [x for x in sentence.all(Phrase) if not x.owner], values, facts)
    _read_identifiers(sentence, facts)
    for cue in sentence.all(Cue):
        cues.aim(cue, tokens, sentence.all(Phrase), values, facts)
    _narrow_selectors(sentence, facts)
    return sentence


def _yield_to_headers(sentence: Sentence, facts: Facts) -> None:
    """In "wind speed" or "5 mm of rain", a word that is also a cell's value names a measure."""
    free = [True] * len(sentence.tokens)
    for phrase in phrases.find_phrases(sentence.tokens, free, facts):
        for value in sentence.all(Selector):
            if not (phrase.first <= value.first and value.last <= phrase.last):
                continue
            before = sentence.tokens[max(0, value.first - 4) : value.first]
            is_measured = sentence.key(value.first - 1) == "of" and any(x.is_number for x in before)
            is_measured |= english.CUES.get((sentence.key(value.first - 1),)) in (
                "more",
                "less",
                "total",
                "highest",
                "lowest",
            )
            is_measured = is_measured and bool({*phrase.matches} & {*facts.of_kind("number")})
            is_measured = is_measured and not any(
                facts.vocabulary.matches(x.key).keys() & value.options.keys() for x in before
            )
            if is_measured or (
                phrase.last - phrase.first > value.last - value.first
                and not phrase.matches.keys() & value.options.keys()
            ):
                sentence.mentions.remove(value)


def _title_tokens(sentence: Sentence, facts: Facts) -> list[int]:
    """Returns the tokens that repeat the whole title, whose numbers are no figures."""
    title, keys = keys_of(facts.title), tuple(token.key for token in sentence.tokens)
    starts = [at for at in range(len(keys)) if title and keys[at : at + len(title)] == title]
    is_wanted = len(title) > 1 and any(key[-1].isdecimal() for key in title)
    return [
        at + n
        for at in starts
        for n in range(len(title))
        if is_wanted and not facts.vocabulary.matches(title[n])
    ]


def _keep_headers_in_units(sentence: Sentence, facts: Facts) -> None:
    """In "40 hours worked" or "12 days", what looks like a unit may be the header itself."""
    for said in sentence.all(Quantity):
        if said.unit and said.unit_at == said.last - 1 and said.unit_at > said.first:
            matches = facts.vocabulary.matches(sentence.key(said.unit_at))
            measures = [facts.measures[x] for x, match in matches.items() if match.strength > 0.8]
            is_rows = said.unit.dimension == "time" and not any(
                x.unit and x.unit.dimension == "time" and x.unit.size > 3600 for x in facts.measures
            )
            if any(x.kind == "number" and not x.unit for x in measures) or (
                is_rows and facts.of_kind("date") and said.unit.size > 3600
            ):
                said.unit, said.last = None, said.unit_at


def _read_years(sentence: Sentence, facts: Facts) -> None:
    numeric = set(facts.of_kind("number"))
    headers = [x for x in sentence.all(Phrase) if x.matches.keys() <= numeric]
    for said in sentence.all(Quantity):
        text = sentence.tokens[said.first].text
        if not (re.fullmatch(r"1[0-9]{3}|20[0-9]{2}", text) and said.last == said.first + 1):
            continue
        year = cells.date_selector(said.first, said.last, Date(int(text)), facts)
        before = sentence.key(said.first - 1)
        is_counted = any(x.first == said.last for x in headers)
        is_named = before not in ("in", "since") and any(
            0 <= said.first - x.last <= 1 for x in headers
        )
        is_cell = any(text in facts.columns[x].groups for x in numeric)
        if year is None or (is_cell and (is_counted or is_named or not year.rows.any())):
            continue
        is_dated = (
            before in _BEFORE_YEAR
            and not (is_counted or is_named or said.hedge)
            and int(text) > 1400
        )
        if year.rows.any() or is_dated or (before in ("in", "since") and not is_counted):
            sentence.mentions[sentence.mentions.index(said)] = year


def _read_flags_and_zeros(sentence: Sentence, facts: Facts) -> None:
    """A yes-or-no header picks rows by itself, and "no" before another header is a zero."""
    flags = set(facts.of_kind("flag"))
    for phrase in sentence.all(Phrase):
        best = phrases.best_measures([(phrase, 1)], set(phrase.matches), facts)
        before = [sentence.key(at) for at in range(phrase.first - 1, phrase.first - 6, -1)]
        if best and best[0] in flags:
            before = before[
                : next(
                    (
                        n
                        for n, x in enumerate(before)
                        if x in ("and", "but", "or")
                        or "," in sentence.tokens[max(0, phrase.first - n)].gap
                    ),
                    5,
                )
            ]
            after = [sentence.key(at) for at in range(phrase.last, phrase.last + 3)]
            stated = next(
                (x for x in after if x in ("yes", "no", "true", "false", "and", "with")), "and"
            )
            is_no = stated in ("no", "false") or (
                stated in ("and", "with") and not english.NEGATIONS.isdisjoint(before)
            )
            options = {best[0]: facts.columns[best[0]].numbers == (not is_no)}
            earlier = [
                x
                for x in sentence.all(Selector)
                if x.options.keys() == options.keys() and phrase.first - x.last < 4
            ]
            for part in earlier:  # In "the road was not closed", the later word decides.
                part.options = options if is_no else part.options
            phrase.owner = (
                earlier[0]
                if earlier
                else Selector(phrase.first, phrase.last, options, bound={best[0]})
            )
            sentence.mentions += [] if earlier else [phrase.owner]
        elif (
            before[0] in ("no", "without")
            and sentence.free()[phrase.first - 1]
            and best
            and best[0] in facts.of_kind("number")
        ):
            sentence.mentions.append(
                Quantity(phrase.first - 1, phrase.first, 0, 1e-9, phrase.first - 1, is_spelled=True)
            )


def _settle_cues(sentence: Sentence, facts: Facts) -> None:
    """Decides whether a word that may be a cue is one, or is a header's word or neither."""
    numeric = set(facts.of_kind("number"))
    headers = [x for x in sentence.all(Phrase) if x.matches.keys() & numeric]
    has_times = (
        any(facts.measures[x].kind == "date" for x in facts.keys) or len(sentence.all(Selector)) > 2
    )
    for cue in sentence.all(Cue):
        same = next((x for x in headers if (x.first, x.last) == (cue.first, cue.last)), None)
        # "Lowest" is a row's minimum temperature, unless the sentence has named a measure.
        others = [
            x for x in headers if x is not same and (x.first <= cue.last or cue.asks != "extreme")
        ]
        is_whole = same and any(len(facts.vocabulary.words[x]) == 1 for x in same.matches)
        if same and others and not (is_whole and cue.asks != "extreme"):
            sentence.mentions.remove(same)
        is_counted = any(x.first == cue.last and not x.is_ordinal for x in sentence.all(Quantity))
        is_top = sentence.key(cue.first) == "top" and is_counted  # "The top three".
        is_amount = any(x.asks == "comparison" for x in sentence.all(Cue))  # "More rain fell".
        if is_top or (cue.asks == "change" and (is_amount or not has_times)):
            sentence.mentions.remove(cue)


def _counts_rows(sentence: Sentence, said: Quantity, facts: Facts) -> bool:
    """Returns whether a number counts rows, as in "four products" or "two of them"."""
    if (
        said.unit
        or said.is_ordinal
        or said.value % 1
        or not 0 <= said.value <= max(20, 3 * len(facts))
    ):
        return False
    if len(facts) == 1 or sentence.key(said.first) in ("no", "without"):
        return False
    following, before = sentence.key(said.last), sentence.key(said.opening - 1)
    for phrase in sentence.all(Phrase):
        if phrase.matches.keys() & {*facts.of_kind("number")}:
            is_parted = (
                _is_plural(following) or following in english.FUNCTION_WORDS or said.opening == 0
            )
            is_before = phrase.first == said.last or (
                phrase.first == said.last + 1 and not is_parted
            )
            is_after = (
                0
                <= said.opening - phrase.last
                <= (before not in ("on", "in", "for", "the", "all", "across"))
            )
            if is_before or is_after:
                return False
    if before == "top" or (said.opening <= 1 and said.is_spelled):
        return True
    for at in range(said.last, min(len(sentence.tokens), said.last + 3)):
        key = sentence.key(at)
        if sentence.tokens[at].gap.strip(" -") or key in english.FUNCTION_WORDS - {"of", "out"}:
            break
        if key in ("of", "out") or _is_plural(key) or said.value == 1:
            return True
    return False


def _is_plural(word: str) -> bool:
    is_regular = word.endswith("s") and word not in english.FUNCTION_WORDS
    return is_regular or word in ("people", "staff", "men", "women", "children")


def _drop_ordinals_and_pronouns(sentence: Sentence) -> None:
    """The "second" of "second highest" is its cue's, and "one of the" is no figure."""
    for said in sentence.all(Quantity):
        cue = next((x for x in sentence.all(Cue) if x.first == said.last), None)
        is_pronoun = sentence.key(said.first) == "one" and said.last == said.first + 1
        is_pronoun = is_pronoun and (
            sentence.key(said.last) in ("of", "with", "that", "for", "per", "")
            or sentence.key(said.first - 1) in ("the", "no", "any", "this")
        )
        is_pronoun = is_pronoun and sentence.key(said.first - 1) not in (
            "only",
            "just",
            "exactly",
            "of",
            "is",
            "was",
        )
        if said.is_ordinal and cue and cue.asks == "extreme":
            cue.rank, cue.first = int(said.value), said.first
            sentence.mentions.remove(said)
        elif is_pronoun:
            sentence.mentions.remove(said)


def _strangers(sentence: Sentence, facts: Facts) -> list[Stranger]:
    found: list[Stranger] = []
    title = {english.stem(key) for key in keys_of(facts.title)}
    units = {key for x in facts.measures if x.unit for key in keys_of(x.unit.written)}
    for at, (token, is_free) in enumerate(zip(sentence.tokens, sentence.free(), strict=True)):
        is_known = english.stem(
            token.key
        ) in title or token.key in units | english.FUNCTION_WORDS | {"i", "us"}
        if not (is_free and token.text[0].isupper() and not is_known):
            continue
        if found and found[-1].last == at and not token.gap.strip(" -."):
            found[-1].last += 1
        else:
            found.append(Stranger(at, at + 1))
    # Any word has a capital at the start of a sentence.
    return [x for x in found if (x.first, x.last) != (0, 1) or sentence.key(0) in MONTH_NUMBERS]


def _join_spans(sentence: Sentence, facts: Facts) -> None:
    """Joins "from 2001 to 2017" into one selector, and "Ada and Ben" into another."""
    last = None
    for this in sentence.all(Selector):
        between = [sentence.key(at) for at in range(last.last, this.first)] if last else []
        shared = last.options.keys() & this.options.keys() if last else set()
        opening = sentence.key(last.first - 1) if last else ""
        gap = sentence.tokens[this.first].gap
        is_span = between in (["to"], ["through"], ["until"]) or (
            not between and gap.strip() in ("-", "–")
        )
        is_span = is_span or (between == ["and"] and opening == "between")
        if last and shared and is_span and last.date and this.date:
            start = last.date._replace(year=last.date.year or this.date.year)
            options = {
                x: cells.date_rows(facts, x, start, "since")
                & cells.date_rows(facts, x, this.date, "until")
                for x in shared
            }
            joined = Selector(last.first, this.last, options, ends=(last, this), is_plural=True)
        elif (
            last
            and len(shared) == len(this.options)
            and _is_listed(sentence, last, this, between, facts)
        ):
            options = {x: last.options[x] | this.options[x] for x in shared}
            joined = Selector(last.first, this.last, options, is_plural=True, date=last.date)
            joined.parts = [*(last.parts or [last]), this]
        else:
            last = this
            continue
        sentence.mentions[:] = [x for x in sentence.mentions if x not in (last, this)] + [joined]
        last = joined
    for date in sentence.all(Selector):
        if (
            date.date
            and not date.parts
            and (relation := _RELATIONS.get(sentence.key(date.first - 1)))
        ):
            if relation == "since" and date.rows.any() and not sentence.all(Quantity):
                continue  # "Has worked here since 2018" gives the date itself.
            date.options = {x: cells.date_rows(facts, x, date.date, relation) for x in date.options}
            date.first, date.is_plural = date.first - 1, True
            sentence.mentions[:] = [
                x for x in sentence.mentions if not (isinstance(x, Cue) and x.first == date.first)
            ]


def _is_listed(
    sentence: Sentence, last: Selector, this: Selector, between: list[str], facts: Facts
) -> bool:
    """In "176 for Ada and Ben had 115", the two names are no list."""
    if (last.rows & this.rows).any() and not this.date:
        return False
    is_joined = between in (["and"], ["or"], ["and", "the"]) or (
        not between and "," in sentence.tokens[this.first].gap
    )
    figures = [x for x in sentence.all(Quantity) if x.is_spelled is False]
    is_between = any(x.first < last.first for x in figures) and any(
        x.first > this.first for x in figures
    )
    is_new_clause = "," in sentence.tokens[last.last].gap and between and not last.parts
    return (
        is_joined
        and not is_between
        and not is_new_clause
        and facts.measures[min(this.options)].kind != "flag"
    )


def _read_identifiers(sentence: Sentence, facts: Facts) -> None:
    """The number of "order 1042" picks a row, and measures nothing."""
    for said in sentence.all(Quantity):
        measure = said.measures[0] if said.is_bound else None
        if measure is None or said.hedge or said.unit:
            continue
        is_key = measure in facts.keys or facts.measures[measure].role == "identifier"
        if is_key and any(x.owner is said and x.last <= said.first for x in sentence.all(Phrase)):
            rows = np.equal(facts.columns[measure].numbers, said.value)
            found = Selector(said.first, said.last, {measure: rows}, bound={measure})
            sentence.mentions[sentence.mentions.index(said)] = found
            for phrase in sentence.all(Phrase):
                phrase.owner = found if phrase.owner is said else phrase.owner


def _narrow_selectors(sentence: Sentence, facts: Facts) -> None:
    """Keeps, of a value's measures, those whose header stands with it. "Not in Sales" is the rest."""
    for value in sentence.all(Selector):
        if own := value.bound & value.options.keys():
            value.options = {x: value.options[x] for x in sorted(own)}
        before = {
            sentence.key(at)
            for at in range(value.first - 3, value.first)
            if at >= 0 and sentence.free()[at]
        }
        is_flag = facts.measures[min(value.options)].kind == "flag"
        if "not" in before and not is_flag and not before & {"only", "and", "but"}:
            value.options, value.is_plural = dict.fromkeys(value.options, ~value.rows), True
