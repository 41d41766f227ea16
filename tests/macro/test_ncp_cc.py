"""NCP+CC's plans of single records, and the fixed plan."""

from d2t_jax.macro.systems.ncp_cc import NcpCc, entities_of, stated_records
from d2t_jax.metrics.relations import Relation, passages
from d2t_jax.sports import corpus_of
from d2t_jax.sports.corpus import Record
from tests import made_up

STAR = "Marcus Thornquist"
PLAN = (
    Record("Herons", "TEAM-PTS", "118"),
    Record(STAR, "PLAYER-PTS", "34"),
    Record(STAR, "PLAYER-REB", "8"),
)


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


def test_a_relation_of_a_play_takes_an_event_that_the_text_tells(ballgame):
    single = (Relation("Wes Okafor-Lane", "single", "P-BY-P-single"), True)

    def events(count, told):
        return [record.event for record in stated_records(ballgame, [single] * count, told)]

    assert events(1, {"1-T"}) == ["1-T"] and events(1, {"6-T"}) == ["6-T"]
    assert events(2, {"1-T", "6-T"}) == ["1-T", "6-T"]


def test_every_true_relation_of_a_baseball_text_is_a_record(ballgame):
    true = {
        (name.entity, kind, value.meaning)
        for passage in passages(ballgame, ballgame.summary, {})
        for name in passage.reading.names
        for value in passage.reading.values
        for kind in passage.true_types(name, value)
    }
    assert ("Wes Okafor-Lane", "P-BY-P-runs", "2") in true
    assert true <= {record[:3] for record in corpus_of(ballgame).records(ballgame)}


def test_both_networks_read_a_plays_inning_and_its_batters_slot(ballgame):
    system = NcpCc(name_slots=True)
    homer = Record("Andrés Peñaflor", "P-BY-P-home_run", "home_run", "1-B")
    assert system.source(ballgame, (homer,)) == (
        "<PLAN> <HOME> <WON0> <P-BY-P-HOME-RUN> home run <INNING> first"
    )
    assert system.candidates.planner_input(ballgame, [homer]).units == [
        "home run <INNING> first",
        "<WON0>",
        "<P-BY-P-HOME-RUN>",
        "<HOME>",
    ]


def test_the_fixed_plan_has_the_teams_and_their_top_scorers(d2t):
    lines = d2t("plan", made_up.EXAMPLE, "--fixed").stdout.splitlines()[1:]
    assert lines[:3] == ["Herons; Foxes", "Herons", STAR]
    assert lines[6:8] == ["Foxes", "Luka Perišić"] and lines[10:] == ["Herons", "Foxes"]
    assert d2t("plan", made_up.EXAMPLE, "--fixed", "--gold").exit_code == 2
