"""Cuts a sentence's phrases into clauses, each of which has one thing to say."""

import itertools
from collections.abc import Iterator, Sequence

from d2t_jax.checking.outline import Outline
from d2t_jax.checking.patterns.tables.clause import Clause
from d2t_jax.checking.patterns.tables.filters import free_figures
from d2t_jax.checking.patterns.tables.measures import figure_words
from d2t_jax.checking.patterns.tables.nouns import is_a_noun, noun_after
from d2t_jax.checking.patterns.tables.phrase import (
    BOUNDS,
    CHANGES,
    COMPARATIVES,
    HARMLESS,
    MARKS,
    NOWHERE,
    OPS,
    SUPERLATIVES,
    VARIATIONS,
    Phrase,
)
from d2t_jax.facts import english, grammar

_JOINING = (*MARKS, "and", "with", "joint", "contrast", "followed")
_ASIDES = (("comma",), ("colon",), ("bracket",))
_QUANTIFIERS = ("all", "none", "only")
# A clause with one of these may have several numbers.
_COMPOUND = (*CHANGES, *COMPARATIVES, "range", "times", "respectively")


def clauses_of(phrases: Sequence[Phrase], outline: Outline) -> list[Clause]:
    """Returns a sentence's clauses, in the order in which they are to be read."""
    parts = _with_the_subject_first(list(_parts(phrases, outline)))
    return [own for clause in _joined(parts) for own in _by_number(clause)]


def _parts(phrases: Sequence[Phrase], outline: Outline) -> Iterator[Clause]:
    part = Clause(outline, [])
    has_respectively = any(x.kind == "respectively" for x in phrases)
    for at, phrase in enumerate(phrases):
        is_listed = has_respectively and phrase.kind in ("comma", "and")
        if is_listed or not _parts_clauses(part, phrase, phrases[at + 1 :]):
            part.phrases.append(phrase)
        elif part.phrases:
            yield part
            part = Clause(outline, [], (phrase.kind,))
        else:
            part.opener += (phrase.kind,)
    if part.phrases:
        yield part


def _parts_clauses(part: Clause, phrase: Phrase, rest: Sequence[Phrase]) -> bool:
    """Returns whether a phrase ends the part before it."""
    if phrase.kind in ("comma", "and"):
        return not (_is_in_a_list(part, rest) or _is_in_a_span(part, phrase))
    if phrase.kind == "with":
        return not _describes_rows(part, rest)
    return phrase.kind in _JOINING


def _is_in_a_list(part: Clause, rest: Sequence[Phrase]) -> bool:
    """Returns whether a comma or "and" stands between two names of one column, or two dates."""
    passed = ("the", "in", "on", "for", "and", ",")
    last = next((x for x in reversed(part.phrases) if x.word not in passed), NOWHERE)
    later = [x for x in rest if x.word not in passed]
    while len(later) > 1 and is_a_noun(later[0]) and later[1].kind in ("name", "number"):
        if later[0].word == "row" and part.near(last, -1).word == "row":
            return True
        later.pop(0)  # As in "order A-107 and order A-111".
    if not (later and last.is_like(later[0])):
        return False
    # "The most was Alder's, and Birch had 80" starts anew. A list opens its clause, or ends it.
    is_inside = part.has("range", "between", "except", "only") and not part.has("to")
    has_said = any(x.kind not in ("name", "date", *HARMLESS) or x.is_verb for x in part.phrases)
    if is_inside or not has_said or part.head.kind in ("both", "gap"):
        return True
    for phrase in rest[rest.index(later[0]) :]:
        if phrase.kind in _JOINING:
            break
        if phrase.kind in ("number", *SUPERLATIVES) or phrase.is_verb:
            return not part.has_verb and not part.has("number", *SUPERLATIVES)
    return True


def _is_in_a_span(part: Clause, phrase: Phrase) -> bool:
    """Returns whether a phrase is the "and" of "between 5 and 7"."""
    links = [x.kind for x in part.phrases if x.kind in ("between", "and")]
    return phrase.kind == "and" and links[-1:] == ["between"]


def _describes_rows(part: Clause, rest: Sequence[Phrase]) -> bool:
    """Returns whether "with" says which rows are meant, as in "the cheapest hotel with a pool"."""
    content = [x for x in part.phrases if x.kind not in ("name", "in")]
    noun = content[-1] if content else NOWHERE
    if noun.word in ("those", "ones", "one"):
        return True
    if any(x.kind in OPS for x in rest[:2]):
        return False  # As in "142 countries with a combined population of".
    is_a_figure = bool(rest) and rest[0].kind == "number" and rest[0].relation == "="
    if not is_a_noun(noun) or (is_a_figure and part.has(*SUPERLATIVES)):
        return False
    if english.is_plural_word(noun.word) or part.has(*SUPERLATIVES, *_QUANTIFIERS):
        return True
    return not (part.has("name", "number") or part.has_verb)  # It is the clause's subject.


def _with_the_subject_first(parts: list[Clause]) -> list[Clause]:
    """Moves "With 5,200 employees," or "Founded in 2009," behind the clause that it describes."""
    if len(parts) < 2 or parts[1].opener != ("comma",):
        return parts
    first, main = parts[:2]
    is_led_in = first.opener == ("with",) or first.head.word == "at"
    is_a_verb = grammar.is_participle(first.head.word) or first.head.word.endswith("ing")
    is_a_participle = is_a_verb and first.head.kind in ("header", "verb")
    has_a_value = first.has("number") or (is_a_participle and first.has("date"))
    has_a_subject = main.head.kind in ("name", "pronoun") or main.head.word == "this"
    lacks_a_subject = first.head.is_verb or first.head.kind == "pronoun"
    is_conceded = first.opener == ("joint",) and lacks_a_subject  # "Despite having 60 rooms,"
    is_an_aside = is_conceded or ((is_led_in or is_a_participle) and has_a_value)
    if is_an_aside and has_a_subject and not first.has("name"):
        first.opener, main.opener = ("comma", "with"), ()
        return [main, first, *parts[2:]]
    return parts


def _joined(parts: Sequence[Clause]) -> list[Clause]:
    """Joins to its neighbour each part that cannot stand alone."""
    kept: list[Clause] = []
    for part in parts:
        if not kept or not _continues(kept[-1], part):
            kept.append(part)
            continue
        if part.opener in (("and",), ("joint",)):
            start = part.phrases[0]
            kept[-1].phrases.append(
                Phrase("and", start.first, start.first, start.start, start.start, "")
            )
        kept[-1].phrases += part.phrases
    return kept


def _continues(last: Clause, part: Clause) -> bool:
    if part.opener in (("and",), ("joint",)):
        return _adds_a_condition(last, part)
    is_an_aside = part.opener in _ASIDES
    if not is_an_aside and part.opener not in (("with",), ("comma", "with")):
        return False
    if _gives_its_figure(last, part) or _is_in_a_subject(last, part):
        return True
    if not is_an_aside:
        return False
    if last.has(*_COMPOUND) and part.head.kind in ("by", "to", "from", "between"):
        return True  # As in "rose 10%, to 81".
    # As in "The largest tip, $10, came from Ada".
    is_unfinished = last.has(*SUPERLATIVES) and last.has("number") and not last.has_verb
    if is_unfinished and part.head.is_verb and not last.has("name") and not last.opener:
        return True
    return (last.has_verb or last.has("number")) and _is_a_closing(last, part)


def _is_in_a_subject(last: Clause, part: Clause) -> bool:
    """Returns whether a part is the number, or the rest, of "Alder's sales (120) beat Birch's"."""
    if last.has_verb or not (last.has("name") and figure_words(last)):
        return False
    if part.opener == ("bracket",):
        return not last.has("number", *SUPERLATIVES, *_COMPOUND) and len(part.phrases) == 1
    is_a_predicate = part.head.is_verb or part.has("outdid", "trailed")
    is_compared = part.has(*COMPARATIVES, *SUPERLATIVES) and not last.has(*COMPARATIVES)
    return last.phrases[-1].kind == "number" and is_a_predicate and is_compared


def _adds_a_condition(last: Clause, part: Clause) -> bool:
    """Returns whether a part is the second of "three hotels have a pool and cost under 150"."""
    counts = (x for x in free_figures(last) if x.is_count or x.is_share)
    is_counting = any(noun_after(last, x) and last.just_before(x).word != "the" for x in counts)
    has_a_subject = part.head.kind in ("number", "name", "date", "pronoun", *_QUANTIFIERS)
    has_a_subject = has_a_subject or part.phrases[0].word == "the"
    if part.head.kind == "number" and figure_words(part, [part.near(part.head, 1)]):
        has_a_subject = part.has_verb
    is_of_many = is_counting or last.has(*_QUANTIFIERS)
    return is_of_many and not has_a_subject and not part.has(*OPS, *SUPERLATIVES)


def _gives_its_figure(last: Clause, part: Clause) -> bool:
    """Returns whether a part completes "Wettest day:", "Sunday with" or "is the largest, with"."""
    if last.has("number") or not (part.has("number") or part.head.kind in ("name", "date")):
        return False
    if part.has(*SUPERLATIVES, *_COMPOUND):
        return False
    is_bare = not (last.has_verb or last.has("name", "date", *VARIATIONS))
    if is_bare and last.has("header", *SUPERLATIVES, *OPS):
        is_a_label = part.opener == ("colon",) or part.head.kind == "number"
        if part.opener == ("colon",) and is_a_topic(last) and _has_a_subject(part):
            return False
        is_flagged = any(x.fields("flag") for x in last.phrases)
        is_led_in = last.head.kind in ("in", "of", "by") or last.head.word == "on average"
        return is_a_label and not (is_flagged or is_led_in)
    if not part.has("number") or part.has("name", "date"):
        return False
    if last.opener and all(x.kind in ("name", "date", *HARMLESS) for x in last.phrases):
        return last.has("name", "date") and not last.has_verb
    cue = last.peek("highest", "lowest")
    if cue is None or figure_words(last) or (cue.senses and not cue.is_spare):
        return False
    counts_rows = cue.word in ("most", "fewest") and noun_after(last, cue) is not None
    has_a_unit = any(x.unit and not x.is_share for x in part.phrases)
    return not counts_rows and (has_a_unit or bool(figure_words(part)))


def is_a_topic(part: Clause) -> bool:
    """Returns whether a part has only the words of a numeric header, as "Revenue:" has."""
    return not part.opener and figure_words(part) == part.phrases


def _has_a_subject(part: Clause) -> bool:
    """Returns whether a part names its own measure, and so needs no label."""
    return bool(figure_words(part)) and (part.head.kind == "name" or part.phrases[0].word == "the")


def _is_a_closing(last: Clause, part: Clause) -> bool:
    """Returns whether a part only ends the one before, as ", on Monday" and ", on average" do."""
    kinds = {x.kind for x in part.phrases if not is_a_noun(x)} - HARMLESS
    if not kinds <= {"name", "date", "except", "since", "before", "after", *OPS} or part.has_verb:
        return False
    if last.has("rows") and part.head.word == "on":
        return False  # "The table has 6 rows, on Coal and Wind" is a claim of its own.
    is_led_in = part.head.kind in ("in", "except", "since", "whole", *OPS)
    is_a_name = kinds == {"name"} and last.phrases[-1].kind == "name" and len(part.phrases) == 1
    return is_a_name or (is_led_in and bool(kinds or part.has("whole")))


def _by_number(clause: Clause) -> Iterator[Clause]:
    """Parts a clause such as "sold 420 units for $6,090" before its later numbers."""
    numbers = free_figures(clause)
    rest = clause
    is_a_span = any(clause.near(x, -1).kind in ("between", "from") for x in numbers)
    is_compound = is_a_span or clause.has(*_COMPOUND, *_QUANTIFIERS)
    if not (is_compound or _sets_conditions(clause, numbers)):
        for number, following in itertools.pairwise(numbers):
            between = rest.between(number, following)
            links = [x for x in between if x.kind in ("in", "with") or x.word == "worth"]
            verbs = [x for x in between if x.is_verb]
            if cut := next(iter(verbs + links[-1:]), None):
                yield Clause(clause.outline, rest.before(cut), rest.opener)
                rest = Clause(clause.outline, [cut, *rest.after(cut)], ("unmarked",))
    yield rest


def _sets_conditions(clause: Clause, numbers: Sequence[Phrase]) -> bool:
    """Returns whether a clause counts rows, and its other numbers say which rows those are."""
    counts = [x for x in numbers if (x.is_count or x.is_share) and noun_after(clause, x)]
    if not counts:
        return False
    owner = clause.just_before(counts[0])
    if owner.word == "across" and counts[0] is not numbers[0] and clause.head.kind == "name":
        return False  # As in "the West led with $3,400 across three orders".
    if clause.has(*SUPERLATIVES) or owner.word in ("the", "its", "all") or owner.is_possessive:
        return True
    has_a_bound = any(x.relation in BOUNDS for x in numbers if x not in counts)
    return has_a_bound or (counts[0] is numbers[0] and not clause.has(*OPS))
