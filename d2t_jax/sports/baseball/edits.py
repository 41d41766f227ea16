"""Shorter versions of a human sentence, so that its true part can be kept for training."""

import re

from d2t_jax.corpora.ballgame import Ballgame
from d2t_jax.sports.baseball.brief import Fact
from d2t_jax.sports.baseball.phrases import PLAYER
from d2t_jax.sports.baseball.tracing import trace

_ORDINAL = r"(?:first|second|third|[a-z]+th|\d+(?:st|nd|rd|th))"
_FIELD = r"(?:left|right|center)(?:-center)?"
_BEST = r"(?:season|career|(?:major )?league|team|AL|NL)(?:-| - | )(?:high|best|leading|low|worst)"
# What a true sentence reads as well without: where a ball went, a season's count, a role, praise.
_ASIDES = re.compile(
    rf" (?:to|into|in|down|over|off|through|toward) (?:the )?"
    r"(?:deep |shallow |short |straightaway )?"
    rf"(?:(?:seats|stands|wall|fence|gap|corner|bleachers) in )?{_FIELD}(?:-field| field)?"
    r"(?: (?:line|wall|fence|corner|seats|stands|gap|bleachers|side|bullpen))?(?= )"
    r"|(?:(?<=out)|(?<=grounder)|(?<=popup)) to (?:first|second|third|short(?:stop)?)(?: base)?"
    r"(?= )"
    r"| (?:swinging|looking)(?= )"
    rf"| up the middle|(?<=<DAY>) (?:night|afternoon)|(?: an?| his)? {_BEST}(?: -)?(?= \d| <NTH)"
    rf"| (?:,|--|for) his (?:{_BEST} )?{_ORDINAL}(?: homer| home run)?"
    r"(?: (?:of the|this) (?:season|year))?(?: ,| --|(?= \.))"
    r"|(?<=save) (?:in (?:as many|\d+) (?:chances|opportunities|tries|attempts)"
    r"|(?:of the|this) season)"
    r"|(?<=\d) - plus| at (?:[A-Z][\w.]* ){1,3}(?:Field|Park|Stadium)| in (?:the )?(?:process|game)"
    r"| (?:just|only|strong|solid|sharp|effective|impressive|stellar|dominant|quickly|quick|bloop"
    r"|infield|routine|harmless|weak|shallow|intentionally|intentional|pinch-hit"
    r"|opposite-field|broken-bat|ground-rule|long|towering|throwing"
    r"|fielding|consecutive|straight(?= singles| doubles)|back-to-back|visiting|host|struggling"
    r"|slumping|last-place|first-place|\d+-foot|hard|soft|line-drive|clutch|big|key|finally)(?= )"
    r"|(?i:(?:^| )(?:right-hander|left-hander|lefty|rookie|closer|pinch[- ](?:hitter|runner)|ace"
    r"|catcher|shortstop|\w+ baseman|\w+ fielder|All-Star))+(?= <PLAYER)"
)
_WINNER, _LOSER = (rf"(?:[Tt]he )?(?:<{side}[-A-Z]*> )+" for side in ("WINNER", "LOSER"))
# Plainer words for what would otherwise be lost with a streak, a count or a turn of phrase.
_REWORDINGS = [
    (re.compile(pattern), plainer)
    for pattern, plainer in {
        rf"his (?:{_BEST} )?{_ORDINAL} (?:career |major league )?(homer|home run|double|triple)"
        r"(?: (?:of the|this) (?:season|year))?": r"a \1",
        rf"(?<='s )(?:{_BEST} )?{_ORDINAL} (homer|home run)(?: of the (?:season|year))?": r"\1",
        r"\bfanned\b": "struck out",
        r"(?<=>) (?:came on|entered|relieved|came in|came on in relief|took over) and(?= )": "",
        r"\b(?:top|bottom)(?: half)? of the (?=<INNING)": "",
        r"\b(?:ripped|belted|blooped|smacked|slapped|laced|poked|launched|crushed) ": "hit ",
        r"(?<=[Tt]he )[a-zA-Z-]+ (?=<WINNER|<LOSER)": "",
        rf"({_WINNER})[^<]{{8,}}(?:<DAY> [^<]*)?(?:, beating|by beating|to beat) ": r"\1beat ",
        rf"({_WINNER})(?!to a|rallied for)[^<]{{8,}} with an? (\d+ - \d+) (?:victory|win) over "
        rf"({_LOSER})": r"\1beat \3\2 ",
    }.items()
]
_RELATIVE_CLAUSE = re.compile(
    r"(?<=[>)]) , (?:who|an?|\w+ing) [^,]+ ,(?= \w+ed | had | gave | hit | went )"
)
_CLAUSE_ENDS = re.compile(
    r" (?:,|--|;) |(?<=<DAY>) | (?=(?:and|but|before|after|while|as|that|despite"
    r"|(?:for|in) (?:his|their)|to (?!an? |<|the |\d)\w+) )"
)
_CLAUSE_STARTS = re.compile(
    r"(?:,|and|but|as|before|when|after|while|--) "
    rf"(?=(?:{PLAYER} (?:\( [\d -]+ \) )?|the <\S+ (?:<\S+ )?)"
    r"(?:\w+ed|had|hit|gave|went|drove|beat|struck|threw|took|got|led|drew) )"
)
_MAIN_CLAUSE_FIRST = re.compile(r"(?:The )?(?:<\S+ )+(?!, who)")
_DANGLES = re.compile(
    r"(?:(?:and|,|to|as|before|after) (?:the )?(?:<\S+ )*(?:\( [\d -]+ \) )?"
    r"|\b(?:up|with|on|in|had|hit|pitched|went|allowed|followed|added) "
    r"|, (?:\w+ed|gave|struck|hit|had|drove) (?:(?!and |, )\S+ )*)\.$"  # A list without its "and".
)
_VERB = re.compile(
    r" (?:\w+ed|had|hit|gave|went|drove|beat|struck|threw|took|got|made|put|was|led|cut|drew) "
)


def supported_parts(game: Ballgame, text: str, expected: set[Fact]) -> list[str]:
    """The longest opening of the sentence that holds, and then the same of its later clauses."""
    for pattern, plainer in _REWORDINGS:
        text = pattern.sub(plainer, text)
    text = _ASIDES.sub("", text).strip().removeprefix("But ")
    text = _RELATIVE_CLAUSE.sub("", re.sub(r", (?=[,.])", "", text))
    kept, start = [], 0
    for opening in (0, *(found.end() for found in _CLAUSE_STARTS.finditer(text))):
        if opening < start or not (rest := text[opening:]):
            continue
        rest = rest[0].upper() + rest[1:]
        ends = [found.start() for found in _CLAUSE_ENDS.finditer(rest)]
        cuts = [f"{rest[:end]} ." for end in reversed(ends) if _MAIN_CLAUSE_FIRST.match(rest)]
        for version in (rest, *cuts):
            facts, sound = trace(game, version.split(), expected)
            if (
                facts
                and sound
                and _VERB.search(version.partition(", who")[0])
                and (version is rest or not _DANGLES.search(version))
            ):
                kept.append(version)
                start = opening + len(version) - 1
                break
    return kept
