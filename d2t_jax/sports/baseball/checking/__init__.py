"""The claims in any text about a baseball game."""

from d2t_jax.facts import beyond, outcome
from d2t_jax.sports.baseball.checking import innings, lines, plays

RULES = (
    outcome.weekday,
    outcome.date,
    outcome.scoreline,
    outcome.own_opponent,
    lines.record,
    lines.final,
    outcome.winner,
    lines.other_times,
    lines.rate,
    lines.hitless,
    lines.outhit,
    lines.margin,
    lines.at_bats,
    lines.strikes,
    innings.worked,
    innings.runs,
    lines.length,
    lines.counted,
    lines.did,
    plays.play,
    innings.leader,
    innings.score,
    lines.decision,
    outcome.result_noun,
    outcome.side,
    outcome.team_then_player,
    outcome.player_then_team,
    *beyond.RULES,
)
