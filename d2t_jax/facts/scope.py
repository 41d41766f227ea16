"""Which clauses of a sentence are about other games than the table's."""

import bisect
import itertools
import re

_BREAK = re.compile(
    r" (?:[;:]|--|(?:, )?(?:while|whereas|but|although|though|after|before|which|who|when|giving"
    r"|marking|making|extending|despite|since|until)(?! (?:\d|the (?:half|break|first|third)|half))"
    r"|, (?:as|and (?!\d|an? )|\w+ing|an?|his|their|the|it|he|they|@p|@t|so|with)"
    r"|(?:as|and) (?:he|they|it|the|@p|@t|has|have|is|are|will|now)"
    r"|and (?:\w+ed|won|lost|had|went|took|shot|gave|drove)"
    r"|(?:for|in|to \w+) (?:his|their|the @t 's?) (?:\w+th|first|second|third|\d+(?:st|nd|rd))"
    r"(?! (?:half|quarter)))(?= )"
)
_AHEAD = re.compile(
    r" (?:will|'ll|next (?:game|contest|matchup|up|week|start|outing)|up next|on deck|upcoming"
    r"|(?:head(?:s|ed)?|travels?|returns?|remains?|stays?|'re|are) (?:back |at )?"
    r"(?:home|to @[tx]|on the road)"
    r"|(?:hosts|visits?|faces?|plays?|welcomes?|awaits?|takes? on) (?:the )?@x|(?:@t|they) host"
    r"|teams (?:play|meet)|(?:days?|night) off|looks? to|is (?:scheduled|set|expected) to)(?= )"
    r"|^ next (?!was|in)"
)
_BEHIND = re.compile(
    r" (?:averag\w+|per (?:game|contest)|in a row|streak|skid|in the (?:month|series)"
    r"|(?:straight|consecutive) (?:games?|wins?|loss\w*|victor\w+|starts?|contests?|outings?)"
    r"|(?:won|lost|dropped|winners of|losers of) \d+ (?:straight|of|out of)"
    r"|(?:last|past|previous|prior) (?:\d+|game|games|season|year|week|month|outing|start|meeting)"
    r"|(?:this|the|that|his|a) (?:season|year|month|career|span|stretch)"
    r"(?! (?:high|best|low|worst))"
    r"|\d+ (?:games?|contests|outings|starts|appearances|tries|seasons|years|days|weeks|meetings)"
    r"|(?:followed up|following|coming off(?: of)?|after) (?:an?|his|their) \d+|prior to|previously"
    r"|ago|all time|entered|entering (?:the (?:game|night)|@day)|(?:came|come|coming"
    r"|checked) in ?to|combin\w+ for(?=.* (?:last|that span))"
    r"|(?:has|have|'ve|had|'s) (?:now |also |not |n't )?(?:been|\w+ed|won|lost|hit|shot|gone|had))"
    r"(?= )"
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
        """The clause, with a space at each end."""
        start, end = self.clause(position)
        return self._text[start - 1 : end + 1]

    def is_future(self, position: int) -> bool:
        return position >= self._future

    def is_elsewhere(self, position: int) -> bool:
        return self.is_future(position) or self.clause(position) in self._past
