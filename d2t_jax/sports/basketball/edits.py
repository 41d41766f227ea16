"""Shorter versions of a human sentence, so that its true part can be kept for training."""

import re
from collections.abc import Iterator, Sequence

from d2t_jax.sports.basketball.brief import Brief

_ROLE = (
    r"(?:rookie|veteran|star|superstar|All-Star|starting|backup|sixth man|big man|center|swingman"
    r"|(?:point |shooting )?guard|(?:power |small )?forward|(?:back|front)court mates?|fellow)"
)
# What a true sentence reads as well without: the arena, a personal best, an injury, a role.
_ASIDES = re.compile(
    r" (?:at|in|inside|from) (?:the )?(?:(?:[A-Z&][\w.-]*|of) ){0,4}"
    r"(?:Center|Centre|Arena|Garden|Fieldhouse|Palace|Forum|FedExForum|Hills)\b"
    r"|(?: an?| his| a new)? (?:season|career) (?:- )?(?:high|best)(?: of)?(?= \d)"
    r"| \( [a-z ]+ \)| once again| yet again| still| before fouling out"
    r"|(?<=<DAY>) (?:afternoon|evening)"
    rf"|(?i:(?:(?:^| ){_ROLE})+)(?= <PLAYER)"
)
_RELATIVE_CLAUSE = re.compile(r"(?<=>) , (?:who|an?|in|the|\w+ing) [^,]+ ,(?= \w+ed | had | led )")
_LEADING_CLAUSE = re.compile(r"[^,]+ , (?:the (?=<[WL])|(?=<PLAYER\d> (?!')[a-z]))")
_CLOSING_CLAUSE = re.compile(
    r" , (?=(?:which|while|as|but|and (?:he|they|it|is|has|the|was)|his|\w+ing) )"
    r"| (?=(?:in|for) (?:his|their) (?:first|second|third|return)|in place of|despite |after )"
)
_MAIN_CLAUSE_FIRST = re.compile(r"(?:<\S+ (?!'|,)|He |They |The <)(?!.* , who )")
_PAST = {
    "accumulat": "accumulated",
    "add": "added",
    "amass": "amassed",
    "collect": "collected",
    "compil": "compiled",
    "contribut": "contributed",
    "finish": "finished",
    "go": "went",
    "went": "went",
    "had": "had",
    "notch": "notched",
    "post": "posted",
    "produc": "produced",
    "provid": "provided",
    "record": "recorded",
    "register": "registered",
    "scor": "scored",
    "shoot": "shot",
    "shot": "shot",
    "tall": "tallied",
    "total": "totaled",
}
_STAT_VERB = re.compile(
    rf" ({'|'.join(_PAST)})(?:e|ed|ing|y|ied|ying)?(?= (?:with )?(?:just |only |an? )?"
    r"(?:(?:team|game) - high )?\d+ )"
)


def versions(sentence: Sequence[str], brief: Brief) -> Iterator[list[str]]:
    """The sentence without its asides, then ever shorter ones, each still a sentence."""
    whole = _ASIDES.sub("", " ".join(sentence)).strip()
    whole = re.sub(r", (?=[,.])", "", whole[:1].upper() + whole[1:])
    texts = [whole, _RELATIVE_CLAUSE.sub("", whole)]
    if leading := _LEADING_CLAUSE.match(whole):
        texts.append("The " * leading.group().endswith("the ") + whole[leading.end() :])
    if len(brief.players) == 1 and (verb := _STAT_VERB.search(whole)):
        # "X kept up his hot streak, scoring 20 points" becomes "X scored 20 points".
        subject = brief.slot(brief.players[0])
        subject = subject if subject in sentence else "He"
        past, rest = _PAST[verb.group(1)], whole[verb.end() :]
        if past == "finished" or not rest.startswith(" with"):
            texts.append(f"{subject} {past}{rest}")
    for text in dict.fromkeys(filter(None, texts)):
        yield text.split()
        if _MAIN_CLAUSE_FIRST.match(text):
            for clause in reversed(list(_CLOSING_CLAUSE.finditer(text))):
                if re.search(r" \d+ ", text[: clause.end()]):
                    yield [*text[: clause.start()].removesuffix(" ,").split(), "."]


def as_opening(sentence: list[str], brief: Brief) -> list[str]:
    """A later sentence, mended to stand first now that those before it are gone."""
    if sentence[:1] == ["He"] and len(brief.players) == 1:
        sentence = [brief.slot(brief.players[0]), *sentence[1:]]
    elif sentence[:1] == ["They"] and len(brief.entities) == len(brief.teams) == 1:
        sentence = ["The", brief.slot(brief.teams[0]), *sentence[1:]]
    return [token for token in sentence if token != "also"]
