import jax.numpy as jnp
import pytest

from d2t_jax.macro.coverage import Coverage

# Two teams and two players. The choices: the end, both teams, a team with a player, a player.
NAMES = jnp.array([[[0, 0, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0], [0, 0, 0, 1]]], float)


def test_rewards_stop_once_an_entity_is_covered():
    coverage = Coverage(
        team_reward=2, team_mentions=3, player_reward=1, repeat_penalty=9, teams_only_penalty=0.5
    )
    fresh, later = coverage(NAMES, jnp.array([[[0, 0, 0, 0], [3, 2, 0, 1]]]))[0].tolist()
    assert fresh == pytest.approx([0, -0.5, -1, -3])
    assert later == pytest.approx([0, -2.5, -3, -13])


def test_the_defaults_leave_the_papers_search_alone():
    assert not Coverage()(NAMES, jnp.ones((1, 1, 4))).any()
