"""What a report should not read like even where its facts are right, and small edits for flow."""

import re
from collections.abc import Sequence

from d2t_jax.corpora.ballgame import Ballgame
from d2t_jax.sports.baseball.brief import EXTRA, RESULT, Fact
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.baseball.phrases import PLAYER

_HIS_PLAY = (
    rf"{PLAYER} 's? (?:\S+ ){{0,4}}(?:single|double|triple|homer|walk|fly|groundout|grounder)"
)
_AWKWARD = re.compile(
    "|".join(
        (
            r"\b(\w+) \1\b|^(?:He|But|And) |^\S+ (?:also|then|later) ",
            r"^(?:The )?(?:<[WL]\S+ )+(?:\d|when|in|on|with)",  # A team with no verb.
            rf"(?:^|when |\. |, |ed and |when [^.]* and ){_HIS_PLAY} (?:[.,]|in the \S+ \.)",
            r", (?:\w+ed|gave|struck|hit|had|drove) (?:(?!and |, )\S+ )*\.",  # No "and".
            r"(?<!\d )[12]/3 (?:\w+ )?innings",
            rf"<[WL]\S+ {PLAYER}|After [^.]* , {PLAYER} \w+ , {PLAYER}",
            rf"<[WL]\S+ 's? {PLAYER} 's|hit an? [^.]* and \d+ (?:hits|RBI)|save for the",
        )
    )
)
_VERB = r"(?:struck|walked|drove|scored|had)"
_ONE_RUN = (
    r"RBI|run-scoring|solo|sacrifice|homer|connected|a run|bases.loaded|ma[dk]e it|tied?|tying"
)


def reads_well(game: Ballgame, text: str, facts: Sequence[Fact]) -> bool:
    """Whether it is a sentence, and a reader can tell how many scored on each play."""
    for _, half, place, _ in (fact for fact in facts if fact.field == "PLAY"):
        runs = game.events[half].plays[place].runs
        named = sum(x.field == "SCORER" and (x.owner, x.place) == (half, place) for x in facts)
        several = rf"{runs} (?:- run|runs)" + "|grand slam" * (runs == 4)
        if named < runs and not re.search(several if runs > 1 else _ONE_RUN, text):
            return False
    return not _AWKWARD.search(text)


def polished(
    game: Ballgame, tokens: Sequence[str], facts: Sequence[Fact], last: Sequence[str]
) -> list[str]:
    """With full names and extra innings beside the result, and a game's last play marked.

    "He" stands for the only player of the sentence before, which is `last`.
    """
    text = " ".join(tokens).replace("4 - run homer", "grand slam")
    text = re.sub(rf" and ({_VERB} [^<.,]*and {_VERB})", r" , \1", text)
    text = re.sub(r"(?:game-)?tying (?=[^.]* to tie )", "", text)
    plays = (Moment(game.events[x.owner], x.place) for x in facts if x.field == "PLAY")
    if (
        RESULT not in facts
        and any(x.ends(game) for x in plays)
        and not re.search("winning|ending", text)
    ):
        text = re.sub(r"(?: for (?:the )?(?:<W\S+ )*<W\S+)? \.$", " to end the game .", text)
    if RESULT in facts:
        innings = game.halves[-1].inning if game.halves else 0
        if innings > 9 and EXTRA not in facts and f"<INNING{innings}>" not in text:
            text = re.sub(r"( on)?( <DAY>)? \.$", rf" in {innings} innings\2 .", text)
        text = re.sub(r"(?<!on) <DAY>", " on <DAY>", text)
        for side in ("WINNER", "LOSER"):
            named = rf"(?:[Tt]he )?(?:<{side}[-A-Z]*> )+"
            text = re.sub(named, f"the <{side}-CITY> <{side}> ", text, count=1)
        text = re.sub(r"(^|\. )the ", r"\1The ", text)
    before = set(re.findall(PLAYER, " ".join(last)))
    if before == {tokens[0]} and tokens[1] not in ("'", "'s", "(", ",", "and"):
        text = text.replace(tokens[0], "He", 1)
    return text.split()
