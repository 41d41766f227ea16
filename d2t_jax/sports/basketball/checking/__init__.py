"""The claims in any text about a basketball game."""

from d2t_jax.facts import beyond, outcome
from d2t_jax.sports.basketball.checking import counts, pairs, roles, teams

RULES = (
    outcome.weekday,
    outcome.own_opponent,
    *pairs.RULES,
    teams.margin,
    teams.in_double_figures,
    *counts.RULES,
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
