"""Finds who won, where and on which day, and who plays for whom."""

import calendar
import datetime
from collections.abc import Iterator

from d2t_jax.corpora.game import Player, Team
from d2t_jax.facts.reader.games.sentence import Found, GameSentence, finds, spans
from d2t_jax.facts.reader.games.statements import (
    OTHER_GAME,
    Lack,
    Said,
    Sense,
    Span,
    Statement,
    key,
    single,
    unsupported,
)

_NO_DATE = Lack("the table has no date", "absent")
_NO_SIDES = Lack("the table has no home side", "absent")
_HEDGED = r"not|n't|unable|failed|enough|chance|[cw]ould|looked|poised|trying|avoid|short|hopes?"
_OPPOSED = r"much|problems?|trouble|nightmare|tough|difficult|(?:by|off|from) @p(?: \w+)?"


def _side(span: Span, team: Team, side: str) -> Statement:
    return single(span, side, key(team, "side"))._replace(lack=_NO_SIDES)


def setting(s: GameSentence) -> Iterator[Statement]:
    """Finds the game's own venue or playoff round, in the file's words."""
    for measure, words in s.game.setting.phrases.items():
        if span := s.spelled(words):
            yield single(span, words, key([], measure))


@finds("@day")
def weekday(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a weekday, which is surely the game's only at the start or beside the result."""
    at = match.start()
    if s.scope.is_future(at):
        yield unsupported(match.span(), OTHER_GAME)
        return
    # Later in a report, another day is more likely another game's than a mistake.
    is_sure = bool(
        s.is_first
        or (
            s.after(match.end(), r"(?:\w+ ){0,4}the @t (?:, )?\d+ - \d+") and not s.is_elsewhere(at)
        )
        or (s.before(at, "in ?to") and s.after(match.end(), r"(?:night )?'s (?:contest|game)"))
        or s.in_clause(at, r"(?:{beat}|\d+ (?:(?:win|victory) over|(?:loss )?to)) {the_team}")
    )
    said, lack = Said(match.span(), s.written(match.span())), _NO_DATE if is_sure else OTHER_GAME
    yield Statement([said], [Sense([key([], "day")], is_sure)], lack=lack, is_firm=True)


@finds(r"(?P<month>@x) (?P<day>\d\d?)(?:st|nd|rd|th)?(?: , (?P<year>\d{4}))?")
def date(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a date. One that is not the game's is left unsupported, as it may be another's."""
    name, day = s.written(match.span("month")).rstrip("."), int(match["day"])
    for month in (
        n for n in range(1, 13) if len(name) > 2 and calendar.month_name[n].startswith(name)
    ):
        said: object = (month, day)
        if match["year"] and 0 < day <= calendar.monthrange(int(match["year"]), month)[1]:
            said = datetime.date(int(match["year"]), month, day)
        yield Statement([Said(match.span(), said)], [Sense([key([], "date")], False)], lack=None)


@finds(r"(?P<first>@t) (?P<n>\d+) , (?P<second>@t) (?P<m>\d+)(?= \.| $| \()")
def scoreline(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a result such as "Herons 118, Foxes 107"."""
    for team, count in (("first", "n"), ("second", "m")):
        about = key(s.entity(match, team), s.vocabulary.score)
        yield single(match.span(count), int(match[count]), about, is_firm=True)


@finds(r"(?:{beat}|{drew}|{opposes}|(?P<weak>against|over|past|with|to)) {the_team}")
def opponent(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a team that is named as the subject's opponent."""
    subjects, span = s.subjects(match.start()), (match.end() - len("@t"), match.end())
    team = s.words.at(span[0]).entity
    if team and subjects and not s.is_elsewhere(match.start()):
        is_sure = [*subjects] == [team] and not match["weak"]
        senses = [Sense([key(subjects[0], "opponent")], is_sure)]
        yield Statement([Said(span, team.label)], senses, lack=None, is_firm=True)


# Nearly any verb before a team and the score is one of winning, as in "outslugged the Foxes 12-8".
_SOME_VERB = r"(?!trail|led|host|faced|play|tied|visit|out(?:sc|re|sh|hit|as))[a-z]+ed"
_OUTDID = rf"(?P<some>{_SOME_VERB})(?= the @t (?:, )?\d+ - \d+ (?:[.,]|on @day))"
_BEAT = f"(?P<won>{{beat}}(?= {{the_team}}(?! 's?))|{_OUTDID})"
_DREW = r"(?P<drew>{drew})(?= {the_team}(?! 's?)| \d+ - \d+)"
_TO_THE_TEAM = r"(?= (?:\d+ - \d+ )?(?:at home |on the road )?to {the_team}| \d+ - \d+)"
_WAS_BEATEN = "(?:were|was) (?:defeated|beaten|{beat}(?= by))"
_LOST = f"(?P<lost>(?:lost|lose|fell|falling|losing){_TO_THE_TEAM}|{_WAS_BEATEN})"
_WON = r"(?:won|prevailed)(?= (?:\d+ - \d+|the game|by \d+|at home|on the road|on @day|\.))"


@finds(f"{_BEAT}|{_DREW}|{_LOST}|{_WON}|came out on top")
def winner(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds who won by a verb, as in "beat the Foxes", "fell 5-4" or "won at home"."""
    (at, end), subjects = match.span(), s.subjects(match.start())
    if teams := [x for x in s.words.entities(0, at) if isinstance(x, Team)]:
        # As in "The Herons withstood 40 points from Quill to beat ...".
        subjects = teams[:1] if s.before(at, r"(?:from|by) @p to|@p 's? \d+ \w+ to") else subjects
    is_hedged = s.before(at, r"(?:not|n't|unable to|failed to|enough to|nearly|almost)(?: \w+)?")
    is_vague = match[0] == "dominated"  # A loser, or one of its players, may dominate for a while.
    is_partial = (
        ((is_vague or not match["won"]) and s.in_clause(at, "{contest}"))
        or (is_vague and not s.after(end, r"{the_team}(?: ,)? \d+ -"))
        or s.after(end, r"{the_team} (?:on|in|at) (?:the )?(?:\w+ )?{contest}")
        or (match["some"] and not s.is_first)
        or (subjects and isinstance(subjects[0], Player) and s.after(end, r"{the_team} with \d+"))
    )
    is_record = match["lost"] and s.after(end, r"to \d+ - \d+")
    if subjects and not (is_hedged or is_partial or is_record or s.is_elsewhere(at)):
        said = "lost" if match["lost"] else "drew" if match["drew"] else "won"
        yield single(match.span(), said, key(s.game.team(subjects[0]), "result"), is_firm=True)


_LOSS = "loss|(?:(?<=the )|(?<=in ))defeat|losing effort"


@finds(f"(?P<won>win|victory|winning effort)|(?P<drew>draw)|{_LOSS}")
def result_noun(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds who won by a noun, as in "in the loss" or "a 5-4 win over the Foxes"."""
    at, game = match.start(), s.game
    article = s.before(at, r"(?P<how>\w+) (?:an?|the|this|their) (?:(?!of )\S+ ){0,6}?\S*|in")
    article = article or s.before(at, r"(?P<how>\w+) (?:an?|the|this)")
    if not article or s.in_clause(at, _HEDGED) or s.is_elsewhere(at):
        return
    if article["how"] in ("off", "after", "following", "from", "of", "avenge", "since"):
        return
    named = s.after(match.end(), r"(?P<link>over|against|to|for) {the_team}")
    is_whose = named or any(isinstance(x, Team) for x in s.subjects(at))
    if article["how"] == "for" and not (is_whose and s.before(at, r"\d+ - \d+")):
        return
    team: Team | None = None
    if named and s.words.entities(named.start(), named.end()) != [*s.subjects(at)]:
        other = game.team(s.words.entities(named.start(), named.end())[0])
        team = other if named["link"] == "for" else game.opponent(other)
    elif s.before(at, r"@t 's?(?: \d+ - \d+(?: \w+)?)?"):
        team = game.team(s.words.entities(0, at)[-1])
    elif s.subjects(at) and not s.in_clause(at, r"hand\w*|deal\w*|g[ia]v\w+|sen[dt]\w*"):
        team = s.team(at)
    if team:
        said = "won" if match["won"] else "drew" if match["drew"] else "lost"
        yield single(match.span(), said, key(team, "result"))


_HOST = "(?P<host>host|hosting|visiting)(?= (?P<team>@t))"
_HOME = "(?P<home>at home|home(?= win| loss| victory)|home (?:crowd|fans|court|floor|ice)|hosted)"


@finds(f"{_HOST}|{_HOME}|on the road|road(?= win| loss| victory)|visited")
def side(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds who was at home, as in "the visiting Foxes" or "on the road"."""
    at = match.start()
    if s.is_elsewhere(at):
        return
    if team := s.entity(match, "team"):
        yield _side(match.span(), team, "away" if match["host"] == "visiting" else "home")
        return
    # Visitors can silence the home crowd.
    is_crowd = s.before(at, r"the|@t 's?") and s.within(match.span(), "crowd|fans|court|floor")
    is_crowd = is_crowd or s.before(at, r"\w+sel(?:f|ves)|fe[el]+t?|right")
    if s.subjects(at) and (team := s.team(at)) and not is_crowd:
        yield _side(match.span(), team, "home" if match["home"] else "away")


@finds(r"(?:@day|@x) (?:(?:night|evening|afternoon) )?in (?P<team>@t)(?! 's?)")
def city(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds where the game was played, as in "on Friday in Port Avalon"."""
    team, home = s.entity(match, "team"), s.game.home
    if not s.is_elsewhere(match.start()):
        yield _side(match.span("team"), home if team.city == home.city != "" else team, "home")


_TEAM = r"(?P<team>@t)(?: \( \d+ - \d+ \))?"
_LED_BY = r"(?:were|was) (?:\w+ )?(?:led|paced|carried|spearheaded) by(?: (?!@)\S+){0,6}?"


@finds(rf"{_TEAM} (?:{_LED_BY}|'s?(?: \w+)?|{{job}}|(?P<comma>,)) (?P<player>@p)")
def team_then_player(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a player's team, as in "the Foxes were led by Quill" or "the Foxes' Quill"."""
    is_opening = s.text[: match.start()] in (" for ", " for the ")
    if not s.before(match.start(), "former|ex") and (is_opening or not match["comma"]):
        yield _plays_for(s, match, s.entity(match, "player"))


_SERVES = "led|lead|leading|paced|pacing|carried|lifted|lifting|lift|powered|help|helped|helping"
_IS_OF = "for|of(?<=@p of)|was(?= (?:the )?@t 's? (?:leading|top|best|high))"


@finds(f"(?:{_SERVES}|{_IS_OF}) (?:the )?(?P<team>@t)")
def player_then_team(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a player's team, as in "Quill led the Foxes" or "Quill had 7 for the Foxes"."""
    at, end = match.span()
    subjects = [x for x in s.subjects(at) if isinstance(x, Player)]
    is_opposed = s.before(at, _OPPOSED) or s.after(
        end, r"'s?(?! leading| top| best| high)|fans|to \d+"
    )
    is_purpose = match[0].startswith("for") and s.after(end, r"to (?!an? )\w+")
    if subjects and not (is_opposed or is_purpose or s.is_elsewhere(at)):
        yield _plays_for(s, match, subjects[-1])._replace(cues=spans(match))


def _plays_for(s: GameSentence, match: Found, player: Player) -> Statement:
    own, span = s.game.team(player), match.span("team")
    # A city that both teams share names neither.
    said = own if s.written(span) == own.city else s.entity(match, "team")
    return single(span, said.label, key(player, "team"))


@finds(
    r"(?P<how>without) (?:\w+ ){0,3}?(?P<player>@p)|(?P<absent>@p) (?P<verb>did (?:not|n't) play)"
)
def absence(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a player who did not play, as in "without Quill"."""
    player = s.entity(match, "player") or s.entity(match, "absent")
    if not s.is_elsewhere(match.start()) and not (match["how"] and s.vocabulary.events):
        yield single(match.span("how" if match["how"] else "verb"), True, key(player, "absent"))
