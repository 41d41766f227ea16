"""NCP+CC's plans of single records, and the fixed plan."""

from d2t_jax.macro.systems.ncp_cc import NcpCc, entities_of, stated_records
from d2t_jax.metrics.relations import Relation
from tests import made_up

STAR = "Marcus Thornquist"
PLAN = (("Herons", "TEAM-PTS"), (STAR, "PLAYER-PTS"), (STAR, "PLAYER-REB"))


def test_the_gold_plan_holds_the_true_relations_in_order(game):
    stated = [
        (Relation("Herons", "118", "TEAM-PTS"), True),
        (Relation(STAR, "9", "PLAYER-AST"), False),
        (Relation(STAR, "34", "PLAYER-PTS"), True),
        (Relation(STAR, "8", "PLAYER-REB"), True),
    ]
    assert stated_records(game, stated) == PLAN
    assert entities_of(PLAN) == (("Herons",), (STAR,))


def test_the_generator_reads_each_run_of_records_after_its_names(game):
    assert NcpCc().source(game, PLAN) == (
        "<PLAN> <HOME> Port Avalon Herons <TEAM-PTS> 118 "
        "<HOME> Marcus Thornquist <PLAYER-PTS> 34 <PLAYER-REB> 8"
    )


def test_the_planner_composes_each_record_of_four_shared_features(game):
    candidates = NcpCc().candidates
    records = candidates.offered(game)
    read = candidates.planner_input(game, records)
    members = read.members[records.index(PLAN[1])]
    assert [read.units[x] for x in members] == ["34", STAR, "<PLAYER-PTS>", "<HOME>"]
    assert len({*read.units}) == len(read.units) < len(records)


def test_the_fixed_plan_has_the_teams_and_their_top_scorers(d2t):
    lines = d2t("plan", made_up.EXAMPLE, "--fixed").stdout.splitlines()[1:]
    assert lines[:3] == ["Herons; Foxes", "Herons", STAR]
    assert lines[6:8] == ["Foxes", "Luka Perišić"] and lines[10:] == ["Herons", "Foxes"]
    assert d2t("plan", made_up.EXAMPLE, "--fixed", "--gold").exit_code == 2
