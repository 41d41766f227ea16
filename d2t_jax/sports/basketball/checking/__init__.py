"""The claims in any text about a basketball game."""

from d2t_jax.facts import beyond, outcome
from d2t_jax.sports.basketball.checking import counts, pairs, ranks, roles, teams

RULES = (
    outcome.weekday,
    outcome.date,
    outcome.scoreline,
    outcome.own_opponent,
    *pairs.RULES,
    teams.margin,
    teams.in_double_figures,
    *counts.RULES,
    *ranks.RULES,
    *roles.RULES,
    *teams.RULES,
    outcome.winner,
    outcome.result_noun,
    outcome.side,
    outcome.city,
    outcome.team_then_player,
    outcome.player_then_team,
    *beyond.RULES,
    teams.course_of_play,
)
