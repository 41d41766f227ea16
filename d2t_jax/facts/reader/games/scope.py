"""Which clauses of a sentence are about other games than the table's."""

import bisect
import itertools
import re


def _any_of(*parts: str) -> str:
    return f" (?:{'|'.join(parts)})(?= )"


# A clause starts at a link, as in "[, while] Quill", but not in "after the break".
_LINK = "while|whereas|but|although|though|after|before|which|who|when|despite|since|until"
_RESULT = "giving|marking|making|extending"
_A_TIME = r"\d|the (?:half|break|first|third)|half"
_AFTER_A_COMMA = r"as|and (?!\d|an? )|\w+ing|an?|his|their|the|it|he|they|@p|@t|so|then|with"
_NEW_SUBJECT = "he|they|it|the|@p|@t|has|have|is|are|will|now"
_NEW_VERB = r"\w+ed|won|lost|had|went|took|shot|gave|drove"
_NTH = r"(?:\w+th|first|second|third|\d+(?:st|nd|rd))(?! (?:half|quarter))"
_BREAK = re.compile(
    _any_of(
        "[;:]|--",
        f"(?:, )?(?:{_LINK}|{_RESULT})(?! (?:{_A_TIME}))",
        f", (?:{_AFTER_A_COMMA})",  # ", adding"
        f"(?:as|and) (?:{_NEW_SUBJECT})",  # "and they"
        f"and (?:{_NEW_VERB})",  # "and scored"
        rf"(?:for|in|to \w+) (?:his|their|the @t 's?) {_NTH}",  # "for his third"
    )
)
_FEELS = "rue|love|like|note|remember|regret|wonder|want|cover|be counting|take it"
_GOES = "head(?:s|ed)?|travels?|returns?|remains?|stays?|'re|are"
_COMING = _any_of(
    f"will(?! (?:{_FEELS}))",
    "(?<! i )(?<! we )'ll|up next|on deck|upcoming|looks? to|is (?:scheduled|set|expected) to",
    "next (?:game|contest|matchup|up|week|start|outing)",
    f"(?:{_GOES}) (?:back |at )?(?:home|to @[tx]|on the road)",  # "head to Orrin"
    "(?:hosts|visits?|faces?|plays?|welcomes?|awaits?|takes? on) (?:the )?@x",  # "face the Owls"
    "(?:@t|they) host|teams (?:play|meet)|(?:days?|night) off",
)
_AHEAD = re.compile(f"{_COMING}|^ next (?!was|in)")
_GAMES = "games?|contests|outings|starts|appearances|tries|seasons|years|days|weeks|meetings"
_TIME = r"\d+|game|games|season|year|week|month|outing|start|meeting"
_IN_A_GAME = "outs|batters|innings|points|runs|minutes|seconds|quarters"
_SPAN = "season|year|month|career|span|stretch"
_DONE = r"been|\w+ed|won|lost|hit|shot|gone|had"
_BEHIND = re.compile(
    _any_of(
        r"averag\w+|per (?:game|contest)|in a row|streak|skid|in the (?:month|series)",
        r"(?:straight|consecutive) (?:games?|wins?|loss\w*|victor\w+|starts?|contests?|outings?)",
        r"(?:won|lost|dropped|winners of|losers of) \d+ (?:straight|of|out of)",  # "won 4 of"
        f"(?:last|past|previous|prior) (?:{_TIME})(?! (?:{_IN_A_GAME}))",  # "last five"
        f"(?:this|the|that|his|a) (?:{_SPAN})(?! (?:high|best|low|worst))",  # "this season"
        rf"\d+ (?:{_GAMES})",  # "three starts"
        r"(?:followed up|following|coming off(?: of)?|after) (?:an?|his|their) \d+",
        "prior to|previously|ago|all time|entered|entering (?:the (?:game|night)|@day)",
        r"(?:came|come|coming|checked) in ?to|combin\w+ for(?=.* (?:last|that span))",
        f"(?:has|have|'ve|'s) (?:now |also |not |n't )?(?:{_DONE})",  # "has now scored"
    )
)
_LEADS_IN = re.compile(r" (?:in|over|during|through|across) ")
_GOES_ON = re.compile(r"(?:, |, while |while )(?:shoot|hitt|go|allow)ing ")
_OTHER_TEAM = re.compile(r" (?:against|over|to|beat|beating|versus|vs\.?) the @x ")


class Scope:
    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *(found.start() for found in _BREAK.finditer(text))]
        ahead = _AHEAD.search(text)
        # What follows a look ahead stays in the future: "will host X, while Y visit Z".
        self._future = self.clause(ahead.start() + 1)[0] if ahead else len(text)
        self._past = {
            self.clause(found.start() + 1)
            for pattern in (_BEHIND, _OTHER_TEAM)
            for found in pattern.finditer(text)
        }
        # "Over his last five games, he shot ..." and "averaging 20, while shooting ..." go on.
        for earlier, later in itertools.pairwise(self.clause(at + 1) for at in self._starts):
            leads_in = earlier[0] == 1 and _LEADS_IN.match(text)
            if earlier in self._past and (leads_in or _GOES_ON.match(text, later[0])):
                self._past.add(later)

    def clause(self, position: int) -> tuple[int, int]:
        index = bisect.bisect_left(self._starts, position)
        end = self._starts[index] if index < len(self._starts) else len(self._text) - 1
        return self._starts[max(0, index - 1)] + 1, end

    def words(self, position: int) -> str:
        """Returns the clause at a position, with a space at each end."""
        start, end = self.clause(position)
        return self._text[start - 1 : end + 1]

    def is_future(self, position: int) -> bool:
        return position >= self._future

    def is_elsewhere(self, position: int) -> bool:
        return self.is_future(position) or self.clause(position) in self._past
