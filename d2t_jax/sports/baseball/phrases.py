"""The phrases in which a baseball report states a fact, over a sentence's slots and digits."""

import re

PLAYER = r"<PLAYER\d+>"
_PLAYERS = rf"{PLAYER}(?:(?: , {PLAYER})* and {PLAYER}(?! (?:'|\w+ed |hit |had |drove )))?"
_INNING = r"<INNING(?P<inning>\d+)>(?: inning)?"
_N = r"(?P<n>\d+|an?|no|none|twice)"
_MODIFIER = (
    r"(?:RBI|run-scoring|\d - run|[12] - out|solo|leadoff|go-ahead|tiebreaking|tying|game-ending"
    r"|winning|bases-loaded|inning-ending|,)"
)
NOUNS = {
    **{noun: noun for noun in ("single", "double", "triple", "homer", "walk", "groundout")},
    **{noun: noun for noun in ("sacrifice fly", "wild pitch", "passed ball", "error", "grounder")},
    **dict.fromkeys(("home run", "shot", "drive", "grand slam", "went deep"), "homer"),
    **{"singled": "single", "doubled": "double", "tripled": "triple", "homered": "homer"},
    **{
        "base hit": "single",
        "walked": "walk",
        "connected": "homer",
        "sacrifice bunt": "bunt",
        "sacrifice flie": "sacrifice fly",
        "was hit by a pitch": "hit by pitch",
    },
    **dict.fromkeys(("struck out", "striking out"), "strikeout"),
    **dict.fromkeys(("ground out", "grounded out"), "groundout"),
    **dict.fromkeys(("fly out", "flied out", "flyout", "fly ball", "flyball"), "flyout"),
    **dict.fromkeys(("pop out", "pop up", "popped out", "popped up", "popup"), "popup"),
    **dict.fromkeys(("line out", "lined out", "lineout"), "lineout"),
    **dict.fromkeys(
        (
            f"{verb} into {kind} double play"
            for verb in ("ground", "grounded", "hit")
            for kind in ("a", "an inning-ending")
        ),
        "double play",
    ),
    "double-play grounder": "double play",
}
_EVENT = "|".join(sorted(NOUNS, key=len, reverse=True))
# Tried in this order at each word. A name in capitals is a kind of claim; any other lists the
# columns that a count may be, of which the first that its subject has is meant.
_PHRASES = [
    ("RECORD", r"\( (?P<n>\d+) - (?P<m>\d+) \)"),
    (
        "WORKED",
        rf"(?:pitched|worked|threw|tossed|(?:in|with)(?= a (?:perf|scorel))) (?:an?|the) "
        rf"(?:(?P<how>perfect|scoreless|1 - 2 - 3) )?{_INNING}",
    ),
    (
        "RUNS",
        rf"(?:(?:scored|scoring|added|got|with) {_N}(?: more)?(?: runs?| times)? in the"
        rf"|an? (?P<m>\d+) - run) {_INNING}",
    ),
    ("LENGTH", r"(?P<n>\d+(?: [12]/3)?|[12]/3|an) (?P<how>scoreless |shutout )?innings?"),
    ("AT-BATS", r"(?P<n>\d+) - for - (?P<m>\d+)"),
    ("STRIKES", r"(?P<n>\d+) of (?:his )?(?P<m>\d+) pitches for strikes"),
    (
        "DECISION",
        r"(?:for|got|get|earned|earn|picked up|took|take) the (?P<how>win|victory|loss|save)",
    ),
    ("SAVE", r"his <NTH(?P<n>\d+)> save"),
    ("OUTS", r"with (?P<n>[12]) outs?"),
    ("LEADOFF", r"(?:led|leading|lead) off|(?:opened|open|start)(?= the <INNING)"),
    ("rbi", rf"(?:drove|driving|drive) in {_N}(?: runs?)?"),
    ("rbi", rf"{_N} RBIs?(?! (?:single|double|triple|ground|sacr))"),
    ("r team_runs", rf"scor(?:ed|ing) {_N}(?: runs?| times)?"),
    ("p_er", rf"{_N} earned(?: runs?)?"),
    ("p_r team_runs", rf"{_N} runs?"),
    ("p_h h team_hits", rf"{_N} hits?"),
    ("p_so", rf"{_N} strikeouts?"),
    ("p_so", rf"(?:struck|striking) out {_N}"),
    ("p_bb bb", rf"walk(?:ed|ing) {_N}"),
    ("p_bb", r"(?P<n>without|did n't) (?:a )?walk(?: a batter)?"),
    ("p_bb bb", r"(?P<n>\d+|no) walks?"),
    ("p_bb", r"(?P<n>a) walk(?! to| by)"),
    ("p_out", r"(?:got|getting) (?P<n>\d) outs?"),
    ("p_np", rf"{_N} pitches"),
    ("hr", r"homered (?P<n>twice)"),
    ("hr", r"(?P<n>\d) (?:homers|home runs)"),
    ("d", r"doubled (?P<n>twice)"),
    ("d", r"(?P<n>\d) doubles"),
    ("sb", rf"stole {_N} bases?"),
    ("team_errors", r"(?P<n>\d+) errors?"),
    ("SCORED", r"scor(?:ed|ing)(?= on | when |(?: in the \S+)(?: inning)? on )"),
    (
        "SCORERS",
        rf"(?:scor(?:e|ed|ing)|(?:(?:drove|drive|driving) |(?<=led )|(?<=pled ))(?:in|home)) "
        rf"(?P<who>{_PLAYERS})",
    ),
    ("DRIVEN", r"(?<=led )(?:in|home) (?P<n>a|\d) runs?"),
    (
        "PLAY",
        rf"(?:got|getting|retired|retiring) (?P<who>{PLAYER}) (?P<how>)(?:to|on an?) "
        rf"(?P<event>{_EVENT})",
    ),
    ("RUNNERS", r"with (?:the bases loaded|(?P<n>2) (?:runners )?on(?! \w+ and))"),
    ("LOADS", r"(?:load|loaded|loading) the bases"),
    ("CLOSES", r"(?:end|ended|ending) (?:it|the (?P<how>inning|threat|game))"),
    (
        "PLAY",
        rf"(?P<how>(?:(?!,){_MODIFIER} )?(?:(?<=\w ){_MODIFIER} |{_MODIFIER} (?<!, ))*)"
        rf"(?P<event>{_EVENT})s?(?! play)"
        r"(?:(?: by| to| from|(?<=walked)|(?<=struck out)|(?<=striking out)) "
        rf"(?P<who>{_PLAYERS}))?",
    ),
    ("OFF", rf"(?:off|against) (?:(?P<how>starter|reliever) )?(?P<who>{PLAYER})"),
    ("WHEN", _INNING),
    ("LEVEL", r"(?:tied|tie|tying) (?:it|the game|the score)(?: at (?P<n>\d+)(?! - ))?"),
    ("AHEAD", r"lead(?! the <| <)(?! to \d)|ahead|up(?= \d+ - \d)"),
    ("BEHIND", r"within|cut the (?:lead|deficit) to"),
    ("SCORE", r"(?P<n>\d+) - (?P<m>\d+)"),
    (
        "WON",
        r"beat|defeated|victory|win|past|(?<=> )over(?= the <| <)|beating"
        r"|topped|downed|held off|rallied|routed|edged",
    ),
    ("LOST", r"loss|lost"),
    ("ROLE", r"starter|reliever|in relief|of relief"),
]
PHRASES = [(kind, re.compile(rf"(?:{pattern})(?: |$)")) for kind, pattern in _PHRASES]
# What may stand between the claims. Any other word might claim something that nothing checks.
LINKS = frozenset(
    """
    ' 's , -- . a added adding after against allowed allowing also an and as before but by charged
    committed delivered drew each finished followed for from gave give giving go got had he held
    help helped helping his hit in inning it lasted later lead leading led lift lifted lifting
    limited lined made make making managed of on over pitched pitching pull pulled put putting
    recorded scattered tagged take that the then threw to took tossed up was went when while who
    with worked yielded
    """.split()  # noqa: SIM905
)
