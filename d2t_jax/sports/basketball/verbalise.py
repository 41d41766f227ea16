"""The paper's verbalisation of an entity: each record's tag, then its values (section 3.1)."""

from d2t_jax.data.games.game import Entity, Game, Player, Team

_TEAM_RECORDS = {
    "<TEAM-PTS>": ("PTS",),
    "<WINS-LOSSES>": ("WINS", "LOSSES"),
    "<QTRS>": ("PTS_QTR1", "PTS_QTR2", "PTS_QTR3", "PTS_QTR4"),
    "<TEAM-AST>": ("AST",),
    "<3PT>": ("FG3_PCT",),
    "<TEAM-FG>": ("FG_PCT",),
    "<TEAM-FT>": ("FT_PCT",),
    "<TEAM-REB>": ("REB",),
    "<TEAM-TO>": ("TOV",),
}
_PLAYER_RECORDS = {
    "<MIN>": ("MIN",),
    "<PTS>": ("PTS",),
    "<FG>": ("FGM", "FGA", "FG_PCT"),
    "<FG3>": ("FG3M", "FG3A", "FG3_PCT"),
    "<FT>": ("FTM", "FTA", "FT_PCT"),
    **{f"<{stat}>": (stat,) for stat in ("REB", "AST", "STL", "BLK", "DREB", "OREB", "TO")},
}
_NAMING = ("<HOME>", "<VIS>", "<TEAM>", "<CITY>", "<TEAM-RESULT>", "<PLAYER>", "<POS>", "<RANK>")
TAGS = (*_NAMING, *_TEAM_RECORDS, *_PLAYER_RECORDS)


def scoring_rank(game: Game, player: Player) -> int:
    """How many team-mates scored more."""
    points = player.stats.get("PTS", 0)
    return sum(p.home == player.home and p.stats.get("PTS", 0) > points for p in game.players)


def verbalise(game: Game, entity: Entity, *, for_planner: bool) -> str:
    """The entity's records. Planners see a side as winning or losing, generators as home or not."""
    venue = "HOME" if entity.home else "VIS"
    if isinstance(entity, Team):
        result = "won" if game.won(entity) else "lost"
        words = [] if for_planner or not game.sides_known else [f"<{venue}>"]
        words += ["<TEAM>", entity.name, "<CITY>", entity.city, "<TEAM-RESULT>", result]
    else:
        team = game.team(entity)
        side = ("WON" if game.won(entity) else "LOST") if for_planner else venue
        rank = scoring_rank(game, entity) if entity.played else "DIDNTPLAY"
        words = ["<PLAYER>", entity.name, "<TEAM>", team.city, team.name]
        words += ["<POS>", entity.position or "N/A", "<RANK>", f"{side}-{rank}"]
    cells = game.corpus_stats(entity)
    for tag, stats in (_TEAM_RECORDS if isinstance(entity, Team) else _PLAYER_RECORDS).items():
        if isinstance(entity, Player) and not entity.played:
            words += [tag, *"0" * len(stats)]
        elif all(stat in cells for stat in stats[:2]):  # No attempt gives no percentage.
            words += [tag, *(str(cells.get(stat, 0)) for stat in stats)]
    return " ".join(words)
