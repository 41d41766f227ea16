"""What a clause takes over from the text before it, and when that leaves its meaning in doubt."""

import dataclasses
import itertools
from collections.abc import Mapping, Sequence

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables.clause import Clause, Filters, Topic
from d2t_jax.checking.patterns.tables.conditions import the_rest
from d2t_jax.checking.patterns.tables.filters import is_one_row
from d2t_jax.checking.patterns.tables.nouns import is_a_noun
from d2t_jax.checking.patterns.tables.phrase import (
    CHANGES,
    COPULAS,
    HARMLESS,
    OPS,
    SUPERLATIVES,
    Phrase,
)
from d2t_jax.checking.patterns.tables.phrases import TWO_WAY_NUMBER
from d2t_jax.checking.statements import Filter, measures_in
from d2t_jax.checking.table_records import ROW_NUMBER
from d2t_jax.facts import grammar
from d2t_jax.facts.tokens import keys_of

_RELATIVES = ("which", "who", "whose", "where", "when")


@dataclasses.dataclass
class Discourse:
    """What the text has said so far.

    Attributes:
        row: The filter of the one row that the text is about, if it is a row's text.
        name: The name by which such a text has called its row.
        last: What the last sentence was about, or None if that is not known.
        measure: The column whose figures the last sentence gave, if it gave those of one.
        narrowed: The columns by which the heading or the paragraph has narrowed the rows.
    """

    row: Filters = dataclasses.field(default_factory=dict)
    name: Mapping[Field, str] | None = None
    last: Topic | None = None
    measure: Field | None = None
    narrowed: set[str] = dataclasses.field(default_factory=set)

    def note(self, clauses: Sequence[Clause]) -> None:
        """Takes in a sentence that has been read."""
        main = next((x for x in clauses if not x.is_opening), clauses[0])
        self.last = _left_by(main) if main.unread is None else _subject(main)
        fields = {x.topic.field if x.unread is None else None for x in clauses if not x.is_opening}
        self.measure = fields.pop() if len(fields) == 1 else None
        for clause in clauses:
            self.narrowed |= _columns_named(clause)


def _columns_named(clause: Clause) -> set[str]:
    columns = {field.key for phrase in clause.phrases for field in phrase.names}
    columns |= {field.key for phrase in clause.phrases for field in phrase.fields("flag")}
    if clause.has("date"):
        columns |= {field.key for field in clause.outline.of_kind("date")}
    return columns


def _left_by(clause: Clause) -> Topic | None:
    """Returns what a later "it" means. After an extreme without a name, that is not known."""
    if clause.extreme:
        return clause.extreme if clause.extreme.filters else None
    return clause.topic


def _filter_of(clause: Clause, phrase: Phrase) -> Filters:
    """Returns the filter of a name or a date, if it can be of only one column."""
    if phrase.kind == "date" and (time := clause.outline.time) and time.kind == "date":
        return {time.key: Filter(time.key, phrase.value)}
    if len(phrase.names) != 1:
        return {}
    return {field.key: Filter(field.key, name) for field, name in phrase.names.items()}


def _subject(clause: Clause) -> Topic | None:
    """Returns the rows that an unread clause is about, if they are plain."""
    first = next((x for x in clause.phrases if x.kind not in HARMLESS or x.is_verb), clause.head)
    if clause.has("opinion") and _may_bring_in_a_thing(clause, first):
        return None
    is_named = first.kind == "name" or (first.kind == "date" and first is clause.head)
    if is_named and (named := _filter_of(clause, first)):
        is_alone = not any(x.is_like(first) for x in clause.phrases[:3] if x is not first)
        return Topic({**clause.setting, **named}) if is_alone else None
    is_the_same = first.is_verb or first.kind == "pronoun"
    if clause.has("opinion"):
        goes_on = first.kind == "opinion" and clause.opener == ("and",)  # "And toughest route".
        is_the_same = (is_the_same or goes_on) and not clause.has("name", "date")
    return Topic(clause.given.filters) if is_the_same and clause.given.filters else None


def _may_bring_in_a_thing(clause: Clause, first: Phrase) -> bool:
    """After "Alder has a popular cafe" or "its cafe is popular", a figure may be the cafe's."""
    is_owned = first.is_possessive or first.word in ("its", "their", "his", "her")
    has_an_object = any(x.is_verb and x.word not in COPULAS for x in clause.phrases)
    has_a_thing = clause.has("things", "people") and (has_an_object or clause.has("in", "with"))
    return is_owned or has_a_thing


def given_to(clause: Clause, last: Clause | None, opening: Topic, discourse: Discourse) -> Topic:
    """Returns what a clause takes over. `last` is the clause before it in its sentence."""
    start = opening.within(discourse.row)
    if last is None:
        # In "Alder, however, saw its sales fall", the opening is the subject.
        follows_its_subject = clause.head.is_verb and bool(opening.filters)
        if not (discourse.row or start.field) and discourse.measure and _omits_its_measure(clause):
            clause.doubt()
            clause.is_inferred = True
            return dataclasses.replace(start, field=discourse.measure)
        if discourse.row or follows_its_subject or not _refers_back(clause):
            return start
        if discourse.last is None:
            raise UnreadError(clause.head.text)
        return Topic({**discourse.last.filters, **opening.filters}, opening.field, opening.op)
    if antecedent := _antecedent(clause, last):
        return antecedent
    if "contrast" in clause.opener and last.unread is None and (rival := _contrasted(clause, last)):
        return rival
    if "contrast" in clause.opener and not clause.has("name", "date", "header", *OPS):
        if clause.rival is None:
            raise UnreadError(clause.head.text)
        return clause.rival
    earlier = last.topic if last.unread is None else _subject(last)
    is_new = _has_a_new_subject(clause)
    if last.unread is None and last.extreme and not (is_new or clause.has(*SUPERLATIVES)):
        earlier = _left_by(last)
    if earlier is None:
        if not (discourse.row or is_new or clause.has("name")):
            raise UnreadError
        return start
    if clause.head.word == "those" and not discourse.row:
        return _for_other_rows(clause, earlier, start)
    goes_on = clause.head.is_verb or _refers_back(clause)
    if is_new or (clause.has("name") and not (discourse.row or goes_on)):
        return _for_a_new_subject(clause, earlier, start)
    if earlier.op == "count" and clause.head.kind == "number" and not clause.head.is_share:
        return _for_another_count(clause, last, start)
    return earlier


def _omits_its_measure(clause: Clause) -> bool:
    """Returns whether a clause is like "the average is 5" or "Birch has the lowest"."""
    if any(x.fields("number") and x.kind == "header" for x in clause.phrases):
        return False
    if cue := clause.peek("highest", "lowest"):
        is_plain = cue.word in ("highest", "lowest", "most", "fewest", "least", "smallest")
        return is_plain and clause.near(cue, 1).word in ("", "at")
    word = clause.near(clause.head, 1) if clause.head.kind == "whole" else clause.head
    return word.kind in OPS and clause.near(word, 1).word in COPULAS


def _contrasted(clause: Clause, last: Clause) -> Topic | None:
    """Returns the topic of "compared with 5 for the rest", or of "against a median of 5"."""
    if clause.take("rest"):
        return the_rest(clause, last.topic)
    if any(x.word == "those" and clause.near(x, 1).kind == "with" for x in clause.phrases):
        clause.doubt(any(x.test == "=" for x in last.topic.where))  # That name may still hold.
        return Topic(clause.setting, last.topic.field, last.topic.op)
    is_of_one_row = is_one_row(clause.outline, last.topic.filters)
    if is_of_one_row and clause.has("mean", "median") and not clause.has("name", "date", "header"):
        clause.doubt()  # It may be the mean of a group, or of another time.
        return Topic(clause.setting, last.topic.field)
    return None


def _refers_back(clause: Clause) -> bool:
    """Returns whether a clause has a pronoun, or "this shop", with no name before it."""
    for phrase in clause.phrases:
        is_pointing = phrase.word in ("this", "that", "these", "those", "there", "here")
        is_a_subject = phrase is clause.head and is_a_noun(clause.near(phrase, 1))
        if phrase.kind == "pronoun" or (is_pointing and is_a_subject):
            earlier = clause.before(phrase)
            return not any(x.kind in ("name", "date") or is_a_noun(x) for x in earlier)
    return False


def _antecedent(clause: Clause, last: Clause) -> Topic | None:
    """Returns the topic of the name that "which", or a figure in brackets, follows."""
    is_attached = clause.head.word in _RELATIVES or clause.opener == ("bracket",)
    named = _filter_of(last, last.phrases[-1])
    if not (is_attached and named) or clause.has("name"):
        return None
    if last.unread is not None:
        return Topic({**clause.setting, **named})
    topic = _left_by(last) or last.topic
    if named.keys() <= topic.filters.keys():
        return topic.within(named)
    if clause.opener == ("bracket",):
        return None
    clause.doubt()  # In "Alder is in the North, which sold 612", it may be either.
    return Topic({**clause.setting, **named})


def _has_a_new_subject(clause: Clause) -> bool:
    """Returns whether a clause is like "the total was 900" or "three shops sold over 100"."""
    if _refers_back(clause) or clause.head.is_verb or clause.head.word in _RELATIVES:
        return False
    if clause.head.kind in ("all", "none", "only", "whole"):
        return clause.has_verb
    opens_with_a_noun = clause.phrases[0].word == "the" or is_a_noun(clause.head)
    has_a_predicate = clause.has_verb or clause.has(*OPS)
    return opens_with_a_noun and has_a_predicate and clause.head.kind != "name"


def _for_a_new_subject(clause: Clause, earlier: Topic, start: Topic) -> Topic:
    outline = clause.outline
    named = {field.key for x in clause.phrases for field in x.names}
    is_of_one_row = is_one_row(outline, earlier.filters)
    has_a_key = any(field.is_key for x in clause.phrases for field in x.names)
    if not named.isdisjoint(earlier.filters):
        return earlier  # "Alder sold 120 in 2019 and Birch 300."
    is_of_many = clause.has(*OPS, *SUPERLATIVES, "whole", "all", "none")
    if is_of_one_row and not (has_a_key or is_of_many):
        # "Alder sold 120, and the revenue was 900" goes on about Alder. "The company" may not.
        is_another = clause.head.kind in ("things", "people", "name") and clause.has("number")
        clause.doubt(is_another and ROW_NUMBER not in earlier.filters)
        return earlier
    if named and not (clause.has_verb or clause.has(*OPS)):
        return earlier
    # "The South sold 1,107 units, and the total was 1,719" may mean either total.
    is_narrowed = earlier.filters.keys() != start.filters.keys()
    times = [x for x in earlier.where if outline.time and x.column == outline.time.key]
    if is_narrowed and not clause.has("whole") and (times or not is_of_one_row):
        clause.doubt()
    op = "" if clause.has("header", *SUPERLATIVES) else earlier.op
    return Topic(start.filters, earlier.field or start.field, op or start.op)


def _for_other_rows(clause: Clause, earlier: Topic, start: Topic) -> Topic:
    """In "hotels in Valmora average 8.4, and those with a pool 8.8", those may be anywhere."""
    own = _columns_named(clause)
    kept = {key: x for key, x in earlier.filters.items() if key in start.filters or x.column in own}
    clause.doubt(len(kept) < len(earlier.filters))
    return dataclasses.replace(earlier, filters=kept)


def _for_another_count(clause: Clause, last: Clause, start: Topic) -> Topic:
    """In "five have a pool and three are cheap", the three need not be among the five."""
    if not last.has("number"):
        return last.topic
    is_among_them = clause.has("pronoun") or clause.has_word("which", "whom")
    if is_among_them or not (clause.has_verb or clause.has("header")):
        return last.topic
    clause.doubt(len(last.topic.filters) > len(start.filters) + 1)
    return Topic(start.filters, None, "count")


def note_doubts(clause: Clause, earlier: Sequence[Clause], discourse: Discourse) -> None:
    """Doubts a clause that may be about another time, or about only some of the rows."""
    title = set(keys_of(clause.outline.title))
    for word in clause.phrases:
        if clause.outline.has_decimal_comma and word.kind == "number":
            clause.doubt(TWO_WAY_NUMBER.search(word.text) is not None)
        # In a table of "Primary schools", "primary" need not mean the rows of that type.
        is_a_group = any(x.measure.role == "category" for x in word.names)
        clause.doubt(is_a_group and title.issuperset(keys_of(word.text)))
        # "Had sold 120" is of some earlier time.
        following = clause.just_after(word).word.split(" ")[0]
        clause.doubt(word.word == "had" and grammar.is_participle(following))
    # "Having 60 rooms, ..." waits for a subject.
    is_dangling = clause.head.is_verb or (clause.head.kind == "number" and bool(clause.opener))
    is_a_subject = clause.near(clause.head, 1).kind in ("verb", "highest", *CHANGES)
    if clause.head.word == "spending" and is_a_subject:
        is_dangling = False
    clause.doubt(is_dangling and not earlier and not discourse.row)
    # "Where the power is 10 kW, ..." narrows all that follows.
    clause.doubt(bool(earlier) and earlier[0].head.word in ("when", "where"))
    previous = [x for x in earlier if x.said or x.is_opening]
    if previous and previous[-1].is_ambiguous and not clause.has("header"):
        # It took over a reading that was itself in doubt, unless only the operation was.
        clause.doubt(previous[-1].is_inferred or not clause.has(*OPS))
    if clause.said and not (_is_a_cell(clause) or clause.has("whole")):
        clause.doubt(_may_be_narrowed(clause, earlier, discourse))


def _may_be_narrowed(clause: Clause, earlier: Sequence[Clause], discourse: Discourse) -> bool:
    """Returns whether the text has spoken of some rows that a clause may still be about."""
    outline = clause.outline
    figures = [y for x in clause.said for y in measures_in(x.statement.figure)]
    fixed = {test.column for x in figures for test in x.where}
    fixed |= {x.by.rpartition(".")[0] or x.by for x in figures} | {x.column for x in figures}
    if "joint" in clause.opener and clause.head.kind == "name":
        earlier = [x for x in earlier if x.head.kind != "name"]  # Those are its like.
    unread = [x for x in earlier if x.unread is not None]
    mentioned = discourse.narrowed.union(*map(_columns_named, unread))
    names = {x.key for x in outline.fields if outline.names_each_row(x) and not x.is_period}
    left_open = mentioned - fixed - names
    times = {x.key for x in outline.fields if x.kind == "date" or x.is_period}
    has_its_own_rows = bool({test.column for test in clause.topic.where} - times)
    is_a_series = outline.time is not None and outline.time.key in left_open
    return bool(left_open) and (is_a_series or not has_its_own_rows)


def spread_doubts(clauses: Sequence[Clause]) -> None:
    """Lets the unknown words of one clause bear on the others, as "last year" does."""
    first = clauses[0]
    has_a_subject = first.head.kind in ("name", "header", "number", "pronoun", "things", "people")
    if _is_strange(first) and not (has_a_subject or first.has_verb):
        for clause in clauses[1:]:
            clause.unread, clause.said = first.unread, []
    for at, clause in enumerate(clauses):
        for other in clauses[:at]:
            is_alone = clause.has("name") and clause.opener[-1:] in (("joint",), ("stop",))
            if _is_strange(other) and not (is_alone and not _may_name_a_time(other)):
                clause.doubt(_may_name_a_time(other) or not _is_a_cell(clause))
    _doubt_neighbours(clauses)


def _doubt_neighbours(clauses: Sequence[Clause]) -> None:
    """Doubts each clause that the next one may be a part of."""
    for clause, following in itertools.pairwise(clauses):
        if clause.phrases[-1].kind == "not":
            # A denial that ends its clause belongs to the next, as in "is not yet open".
            following.unread, following.said = clause.phrases[-1].text, []
        if following.opener == ("unmarked",):
            is_a_subject = clause.head.is_count and not clause.has_verb
            if following.head.kind == "in" and following.has_word("one"):
                # "$500 for one order" says nothing of the other orders.
                clause.doubt()
                following.doubt()
            clause.doubt(following.unread is not None or is_a_subject or following.has("name"))
            following.doubt(clause.unread is not None or is_a_subject)
        if following.opener == ("with",) and clause.has(*SUPERLATIVES):
            # "The cheapest bike with 12 gears" may be the cheapest of those.
            clause.doubt(following.topic.field is not clause.topic.field)
        is_attached = following.opener in (("comma",), ("bracket",), ("with",), ("and",))
        if following.unread is not None and is_attached and not following.has("number"):
            # As in "sold 50 units, not counting returns".
            has_its_own_verb = following.head.is_verb or following.head.kind == "name"
            clause.doubt(_is_strange(following) and not (has_its_own_verb and _is_a_cell(clause)))


def _is_strange(clause: Clause) -> bool:
    """Returns whether a clause was not read, and may have narrowed what its sentence is about."""
    if clause.unread is None:
        return False
    is_a_comment = clause.has("opinion") and not clause.has("unknown", "date", "number")
    return not is_a_comment


def _may_name_a_time(clause: Clause) -> bool:
    """Returns whether an unread clause has a date, or unknown words after "in" or at its end."""
    links = [clause.near(x, -1) for x in clause.phrases if x.kind == "unknown"]
    is_a_setting = any(x.kind in ("in", "before", "after", "since") for x in links)
    is_a_year = any(x.is_count and len(x.value) == 4 for x in clause.phrases)
    ends_strangely = clause.phrases[-1].kind in ("unknown", "period")
    return is_a_setting or is_a_year or ends_strangely or clause.has("date")


def _is_a_cell(clause: Clause) -> bool:
    return is_one_row(clause.outline, clause.topic.filters)
