"""What a text calls a table's columns, and the values that name its rows and groups."""

import calendar
import dataclasses
import functools
import re
from collections.abc import Sequence

from d2t_jax.data.tables import meanings
from d2t_jax.data.tables.schema import MEASURED, ColumnSchema
from d2t_jax.facts import english, grammar

_QUALIFIERS = ("maximum", "minimum", "average", "mean", "median", "total")
_COUNTED = ("events", "attributes", "stocks", "outputs", "money")
_SEXES = {"male": "males", "female": "females", "men": "men", "women": "women"}
PEOPLE = tuple(_SEXES.values())
# Names of places that take "the", such as "United States", "Cayman Islands" and "Midwest".
_DEFINITE = re.compile(
    r"United (?:States(?: of America)?|Kingdom|Arab Emirates)|USA?|UK|District of Columbia"
    r"|(?:[A-Z][a-z]+ )+(?:Islands|Republic)"
    r"|Netherlands|Philippines|Bahamas|Americas|Midwest|(?:North|South)(?:east|west)?|East|West"
)
_SINGULAR_PLACES = (
    *("the United States", "the United Arab Emirates", "the Netherlands", "the Philippines"),
    "the Bahamas",
)
_WEEKDAYS = {name[:size]: name for name in calendar.day_name for size in (3, 4, 5)}


def is_understood(column: ColumnSchema) -> bool:
    """Returns whether a column's name is made of words, as "coderre" and "x" are not."""
    if column.phrase or column.is_name_given:
        return True
    words = re.findall(r"[^\W\d_]+", column.name)
    if re.search(r"_|[a-z]{3}\d", column.name) or not re.search(r"\w", column.name):
        return False
    if re.search(r"(?<!vitamin) [a-z]$", column.name):
        return False  # The "h" of "mpg_h" stands for something.
    # A long word that the dictionary lacks is likely a term of art, if it describes a known one.
    terms = [x for x in words[:-1] if len(x) > 5]
    return all(x in terms or _is_a_word(x, is_alone=len(words) == 1) for x in words)


def _is_a_word(word: str, *, is_alone: bool) -> bool:
    if len(word) == 1:
        return not is_alone
    is_small = word in english.FUNCTION_WORDS or word in english.WORDS["prepositions"]
    return is_small or not word.islower() or bool(grammar.word_classes(word))


@functools.lru_cache(1024)
def is_a_noun(column: ColumnSchema) -> bool:
    """Returns whether a column's name can follow "the", as "violent" and "paid on" cannot."""
    words = column.name.split()
    if not is_understood(column) or not words:
        return False
    if column.is_name_given:
        return True
    prepositions = english.WORDS["prepositions"]
    if words[0] in prepositions or (words[-1] in prepositions and not grammar.is_plural(words[0])):
        return False
    head = grammar.head_noun(column.name)
    if not (head.isalpha() and head.islower()) or len(head) == 1:
        return True
    return "NOUN" in grammar.word_classes(head) and head not in english.WORDS["no_nouns"]


@functools.lru_cache(1024)
def is_a_count(column: ColumnSchema) -> bool:
    """Returns whether a number can stand before a column's name, as in "12 goals"."""
    if column.kind != "number" or column.is_money or column.role == "identifier":
        return False
    if column.unit and column.unit.written not in column.name.split():
        return False
    if column.unit and column.name.split()[0] == column.unit.written:
        return True  # As in "weeks reporting".
    name = column.name.removeprefix("number of ")
    if grammar.head_noun(column.name) in english.WORDS["uncountable_plurals"]:
        return False
    return is_a_noun(column) and grammar.is_counted(name) and name.split()[0] not in _QUALIFIERS


@functools.lru_cache(1024)
def noun_of(column: ColumnSchema) -> str:
    """Returns words that can follow "the": "price", "number of goals" or '"coderre" value'."""
    if not is_a_noun(column):
        return f"{quoted(column)} {'date' if column.kind == 'date' else 'value'}"
    if column.period and column.name == f"{column.period} value":
        return f"value in {column.period}"
    is_whole = column.number_format.decimals == 0
    is_counted = is_a_count(column) and (is_whole or column.unit or not _is_a_quantity(column))
    if is_counted and not re.search(r"\bper\b|^number of", column.name):
        return f"number of {column.name}"
    qualifier, _, rest = column.name.partition(" ")
    is_qualified = is_whole and rest and qualifier in _QUALIFIERS
    if is_qualified and is_a_count(dataclasses.replace(column, name=rest)):
        return f"{qualifier} number of {rest}".removeprefix("total ")
    if column.kind == "number" and not _is_a_quantity(column):
        return f"{column.name} figure"
    return column.name


def measure_noun(column: ColumnSchema, *, is_timed: bool) -> str:
    """Returns a summary's noun for a measure. Under a thing's name, it is the "value for wheat"."""
    if span := re.fullmatch(r"(.+ (?:change|growth)) ([12]\d{3}) ([12]\d{3})", column.name):
        return f"{span[1]} from {span[2]} to {span[3]}"
    year = re.fullmatch(r"(.+?)(?: in)? ((?:19|20)\d\d)", column.name)
    if year and not is_timed:  # In a series, a header's year is more likely that of its prices.
        undated = dataclasses.replace(column, name=year[1], period="")
        if '"' not in (noun := measure_noun(undated, is_timed=False)):
            return f"{noun} in {year[2]}"
    if re.fullmatch(r"[kMGT]Wh", column.name):
        return f"{column.name} figure"
    noun = noun_of(column)
    if names_a_measure(column) or column.period:
        return noun
    words = column.header.replace("_", " ")
    if re.fullmatch(r"[A-Z][A-Za-z]+(?: [A-Za-z]+)?", words) and not is_understood(column):
        return f"value for {words}"
    if re.fullmatch(r"[a-z]{3,} \d{1,2}", column.name) and is_understood(column):
        return f"value for {column.name}"
    if not is_a_noun(column):
        return _in_words(column) or noun
    if _DEFINITE.fullmatch(words):
        return f"value for the {words}"
    is_plain = column.name.replace(" ", "").isalpha()
    is_plain = is_plain and column.name not in (*_QUALIFIERS, "others")
    return f"value for {column.name}" if is_plain else f"{quoted(column)} value"


def _in_words(column: ColumnSchema) -> str:
    """Returns a name that is clear but for one word, as "CSD type" is, or else ""."""
    *first, last = words = column.name.split() or [""]
    odd = [x for x in words if x.isalpha() and not _is_a_word(x, is_alone=False)]
    if len(odd) != 1 or not first or not all(len(x) > 1 for x in words):
        return ""
    if odd == [last]:
        is_a_place = len(last) > 4 and _names_a_quantity(first[-1])
        return f"{' '.join(first)} for {last.title()}" if is_a_place else ""
    if "NOUN" not in grammar.word_classes(last):
        return ""
    is_an_acronym = len(odd[0]) < 5 and not re.search("[aeiouy]", odd[0])
    return " ".join(x.upper() if x in odd and is_an_acronym else x for x in words)


@functools.lru_cache(1024)
def names_a_measure(column: ColumnSchema) -> bool:
    """Returns whether a header says what its figures are, as "wheat" and "1 unit" do not."""
    if column.is_name_given or column.name == f"{column.period} value":
        return True
    if not is_a_noun(column) or re.match(r"\d{1,3} |others$|\w+ and \w+$", column.name):
        return False
    if meanings.ends_in(column.name, "notes") and not grammar.is_plural(column.name):
        return False
    if noun_of(column).startswith("number of ") and not column.name.startswith("number of "):
        # With decimals, "women" is a percentage and "eggs" a price.
        is_whole = column.number_format.decimals == 0 or column.unit is not None
        return is_whole or meanings.has(column.name, *_COUNTED)
    return _is_a_quantity(column)


def _is_a_quantity(column: ColumnSchema) -> bool:
    """Returns whether a name says what is measured, as "depth" does and "wheat" does not."""
    if column.unit or column.is_money or column.is_name_given or column.role not in MEASURED:
        return True
    is_a_phrase = sum(len(word) > 1 and word.isalpha() for word in column.name.split()) > 1
    is_stuff = column.name in english.WORDS["substances"]
    return is_a_phrase or is_stuff or _names_a_quantity(column.name)


def _names_a_quantity(noun: str) -> bool:
    head = grammar.head_noun(noun).lower()
    if re.search(r"(?:ity|ness|[ae]nc[ey]|tion|ment|(?:ng|[dp]|ow|al)th|age)$", head):
        return True
    lists = (english.WORDS[name] for name in ("quantities", "uncounted"))
    return any(head in words or grammar.singular(head) in words for words in lists)


def noun_of_series(name: str, others: Sequence[str], period: str) -> str:
    """Returns the noun for the figures of a long table's rows that name one measure."""
    short = re.split(r", | \(", name)[0]
    is_shared = short != name and sum(x.startswith(short) for x in others) > 1
    if not re.fullmatch(r"[A-Za-z ]+", short) or is_shared:
        noun = f'"{name}" value'
    else:
        noun = short.lower() if short[1:].islower() else short
    return f"{noun} in {period}" if period else noun


def with_article(noun: str) -> str:
    """Returns "a price", but "sales", "revenue" and "glucose"."""
    head = grammar.head_noun(noun)
    is_stuff = head in english.WORDS["uncounted"] or head in english.WORDS["substances"]
    is_a_thing = " " not in noun and not _names_a_quantity(noun)
    is_bare = grammar.is_plural(noun) or is_stuff or is_a_thing
    return noun if is_bare else grammar.with_article(noun)


def quoted(column: ColumnSchema) -> str:
    """Returns a column's name in quotation marks. One that is no English is as its file has it."""
    words = column.name if is_understood(column) else column.header.replace("_", " ")
    return f'"{words}"'


@functools.lru_cache(1024)
def kind_of(column: ColumnSchema) -> str:
    """Returns what each value of a column is: "country" for a column of country names."""
    if not is_a_noun(column):
        return _in_words(column) or quoted(column)
    return re.sub(r" (?:name|ID|number|code)$", "", column.name)


def called(column: ColumnSchema, value: str) -> str:
    """Returns what a value is called by itself: "Ada Quill", "order 1042" or "grade B"."""
    if column.kind == "date":
        return value
    is_a_code = column.role == "identifier" or column.kind == "number"
    if _DEFINITE.fullmatch(value) and (
        len(value) > 5 or column.name.endswith("region") or "U" in value
    ):
        return f"the {value}"
    if not (is_a_code or column.is_period or column.name == "name") and is_a_noun(column):
        if value[:1].isdecimal() and " " in value and column.role == "name":
            return f'the {kind_of(column)} "{value}"'  # No sentence should open with a digit.
        is_a_code = column.role == "name" and re.fullmatch(r"\S*\d\S*", value) is not None
    if not (is_a_code or len(value) == 1 or re.fullmatch(r"[IVX]+|[\d.\-–+<> ]+", value)):
        return value
    kind = kind_of(column)
    if column.name in ("name", "value") or value.lower().startswith(kind.lower()):
        return value
    return f"{kind} {value}"


def row_called(column: ColumnSchema, value: str) -> str:
    """Returns a row's name as a summary lists it, with its column's noun only if it is a code."""
    value = _spaced(value)
    if column.name in ("team", "club") and " " in value and _ends_in_a_plural(value):
        return f"the {value}"
    if column.role == "name" and re.search(r"[^\W\d]{3}", value) and re.search(r"\d", value):
        return f'"{value}"' if value[0].isdecimal() else value
    if column.name in ("sex", "gender"):
        return group_called(column, value)
    return called(column, value)


def is_plural_name(name: str) -> bool:
    """Returns whether a name takes "have", as "nurses" and "the Cayman Islands" do."""
    if name.startswith("the ") and name not in _SINGULAR_PLACES:
        return _ends_in_a_plural(name)
    last = grammar.head_noun(name)
    return name.islower() and grammar.is_plural(last) and "NOUN" in grammar.word_classes(last)


def _ends_in_a_plural(name: str) -> bool:
    return name.endswith(" Sox") or grammar.is_plural(name.split()[-1].lower())


def _spaced(value: str) -> str:
    """Returns "general managers" for "general.managers", but leaves "example.org" as it is."""
    value = re.sub(r"^-(?=[A-Z][a-z])", "", value.replace("_", " "))
    is_dotted = re.fullmatch(r"[A-Za-z]{2,}(?:\.[A-Za-z]{2,})+", value) is not None
    is_of_words = is_dotted and len(value.rpartition(".")[2]) > 3
    return value.replace(".", " ") if is_of_words else value


def group_called(column: ColumnSchema, value: str) -> str:
    """Returns what the rows that share a value are called: "Asia", "females" or "Sunday"."""
    if value.lower() in _SEXES:
        return _SEXES[value.lower()]
    if column.name in ("sex", "gender") and value.upper() in ("M", "F"):
        return "males" if value.upper() == "M" else "females"
    value = _spaced(value)
    if column.name.endswith("day") and value in _WEEKDAYS:
        return _WEEKDAYS[value]
    if re.match(r"\d+\. ", value):
        return f'"{value}"'  # A numbered answer, such as "2. Married".
    return called(column, value)


def rows_noun(row_noun: str) -> str:
    """Returns the plural for a table's rows. It is "records" if their noun is no plain word."""
    last = row_noun.rpartition(" ")[2]
    is_plain = last.islower() and "NOUN" in grammar.word_classes(last)
    return grammar.plural(row_noun) if is_plain else "records"


def counts_cases(column: ColumnSchema) -> bool:
    """Returns whether a column says how many cases each row stands for."""
    return column.kind == "number" and column.name in ("count", "frequency", "number", "n", "N")


def hint(columns: Sequence[ColumnSchema]) -> str:
    """Returns advice on the columns whose headers are no plain words, or "" if there are none."""
    unclear = [repr(x.header) for x in columns if _needs_a_name(x)]
    if not unclear:
        return ""
    verb = "means" if len(unclear) == 1 else "mean"
    return (
        f"It is not clear what {grammar.some_of(unclear)} {verb}. "
        "For better words, edit what `d2t describe` prints, and give it back with --schema."
    )


def _needs_a_name(column: ColumnSchema) -> bool:
    if column.phrase or (column.kind == "flag" and is_understood(column)):
        return False
    is_a_verb = column.kind != "number" and grammar.is_participle(column.name.split(" ")[0])
    return not (is_a_noun(column) or is_a_verb)
