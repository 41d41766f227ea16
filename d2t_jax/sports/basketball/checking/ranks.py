"""Rules for where a player stands among others: "led", "game-high", "was next"."""

import re
from collections.abc import Sequence

from d2t_jax.corpora.game import Player
from d2t_jax.facts.claims import Evidence, cell, cells_of
from d2t_jax.facts.reading import Match, Reading, Span, rule
from d2t_jax.sports.basketball.checking.figures import UNIT, column_of, lineup
from d2t_jax.sports.basketball.checking.roles import BENCH, players_meant

_RANKS = {"second": 1, "third": 2, "fourth": 3}
_LED = rf"way|team|charge|@t|scoring|scorers|players|starters|{BENCH}"
_NOT_A_RANK = r"second|third|season|for the|help\w*|@x|to|while"


@rule(
    r"(?P<high>(?P<of>team|game|bench) (?:high|best|leading))|(?P<verb>led|lead|leading|paced"
    r"|pacing"
    rf"|spearheaded)(?= by (?:\S+ ){{0,6}}@p| (?:the |all |his )?(?:{_LED}) )"
    r"|high point man|top scorer|(?:(?<=' )|(?<='s ))leading scorer(?! @p)"
)
def leader(reading: Reading, match: Match) -> None:
    at, end = match.span()
    led_to = reading.after(end, r"(?:the )?(?:@t|team) (?:to|past|over|back)")
    if led_to or reading.before(at, _NOT_A_RANK) or not (who := _leaders(reading, match)):
        return
    rivals = _rivals(reading, match, who[0])
    _rank(reading, match.span(), who, rivals, _column(reading, match, who, rivals), 0)


def _leaders(reading: Reading, match: Match) -> list[Player]:
    who, (at, end) = players_meant(reading, match), match.span()
    if passive := reading.after(end, r"by (?:\S+ ){0,6}?@p(?:(?: , @p)*(?: ,)? and @p)?"):
        of_some = re.search(r" (?:other|players|starters|bench|reserves|run) ", reading.text[:at])
        named = reading.words.entities(end, passive.end()) if who and not of_some else []
        return [x for x in named if isinstance(x, Player) and x.played]
    by_player = any(isinstance(x, Player) for x in reading.subjects(at))
    return who if by_player or match["verb"] in (None, "leading") else []


def _rivals(reading: Reading, match: Match, player: Player) -> list[Player]:
    game, (at, end) = reading.game, match.span()
    of_game = reading.before(at, "game 's") or reading.after(end, "all (?:scorers|players)")
    if match["of"] == "game" or of_game:
        return [x for x in game.players if x.played]
    bench = match["verb"] and reading.after(end, rf"(?:(?!with|and)\S+ ){{0,5}}(?:{BENCH})")
    if bench or match["of"] == "bench":
        return [*lineup(game, player, "bench"), *[player] * bool(player.position)]
    return lineup(game, player, "starters" * bool(reading.after(end, r"(?:\S+ ){0,2}starters")))


def _column(reading: Reading, match: Match, who: Sequence[Player], rivals: Sequence[Player]) -> str:
    """What the lead is in: as the words say, or else what is counted first, or else points."""
    at, end = match.span()
    own = (
        rf"(?:tying )?(?:of |with )?\d+ ({UNIT})"
        if match["high"]
        else rf"(?:\S+ ){{0,3}}in ({UNIT})"
    )
    as_subject = rf"(?:'s?|his) \d+ ({UNIT})(?: were an?| was an?)?"  # "His 11 assists led ..."
    if named := reading.after(end, own) or reading.before(at, as_subject):
        return column_of(named[1])
    if reading.after(end, r"(?:\S+ ){0,3}in rebounding"):
        return "REB"
    first = None if match["high"] else reading.after(end, rf"(?:\S+ ){{0,8}}?\d+ ({UNIT})")
    return column_of(first[1]) if first and _tops(who, rivals, column_of(first[1])) else "PTS"


def _tops(who: Sequence[Player], rivals: Sequence[Player], column: str, rank: int = 0) -> bool:
    """Whether they stand at that rank, from 0. Several must hold the first places between them."""

    def ahead(player: Player, level: bool) -> int:
        own = player.stats.get(column, 0)
        return sum(x.stats.get(column, 0) + level > own for x in rivals if x is not player)

    if len(who) > 1:
        return min(ahead(player, False) for player in who) <= rank
    return ahead(who[0], False) <= rank <= ahead(who[0], True)


def _rank(
    reading: Reading,
    span: Span,
    who: Sequence[Player],
    rivals: Sequence[Player],
    column: str,
    rank: int,
) -> None:
    ordered = sorted(rivals, key=lambda player: -player.stats.get(column, 0))
    if len(ordered) <= rank or column not in ordered[rank].stats:
        reading.unsupported(span, "a figure that the table lacks")
        return
    holder = ordered[rank]
    cells = cells_of(*(cell(player, column) for player in (*who, *ordered[: rank + 1])))
    about = f"{who[0].label}: rank by {column}"
    truth = f"{holder.name}, with {holder.stats[column]}"
    reading.judge(span, _tops(who, rivals, column, rank), about, cells, truth)


@rule(r"(?P<rank>second|third|fourth)(?= on the team| in scoring(?! in))")
def ranked(reading: Reading, match: Match) -> None:
    if who := players_meant(reading, match):
        _rank(
            reading,
            match.span(),
            who[:1],
            lineup(reading.game, who[0]),
            "PTS",
            _RANKS[match["rank"]],
        )


@rule(
    r"(?:was|were) next|(?:right|close|just) behind(?: him)?|followed(?= with| up with| him| suit)"
)
def follower(reading: Reading, match: Match) -> None:
    """One who follows a team-mate scored no more, and one who is next has nobody between."""
    who, at = players_meant(reading, match), match.start()
    named = [x for x in reading.words.entities(0, at) if isinstance(x, Player) and x not in who]
    last = [x for x in named or reading.previous if isinstance(x, Player) and x.played][-1:]
    if not who or not last or last[0] is who[0] or reading.after(match.end(), "@p"):
        return
    (ahead,), player = last, who[0]
    cells = list(cells_of(cell(ahead, "PTS"), cell(player, "PTS")))
    about = f"{player.label}: points beside {ahead.label}'s"
    if ahead.home != player.home:
        if not any(x is reading.game.team(player) for x in reading.words.entities()):
            own = reading.game.team(player).name
            name = reading.text.rfind("@p", 0, at)
            span = (name, name + 2) if name > 0 else match.span()
            reading.judge(
                span,
                False,
                about,
                [Evidence(player.label, "team", own)],
                f"a team-mate of {ahead.name}",
            )
    elif not match[0].startswith("followed"):
        holds = player.stats["PTS"] <= ahead.stats["PTS"]
        reading.judge(match.span(), holds, about, cells, f"he outscored {ahead.name}")


RULES = (leader, ranked, follower)
