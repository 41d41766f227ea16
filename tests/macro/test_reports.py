from d2t_jax.macro.reports import write_by_paragraph
from tests import made_up


class Copying:
    """Writes a player's points from his brief."""

    def __init__(self):
        self.asked = []

    def __call__(self, requests, copy_only):
        self.asked += requests
        points = (request.source.partition("<PTS> ")[2].split()[0] for request in requests)
        return [[f"<PLAYER0> had {count} points ."] for count in points]


def test_many_games_get_the_reports_that_each_gets_alone():
    games = [made_up.game(seed) for seed in range(70)]
    plans = [tuple((x.label,) for x in game.players[: 1 + n % 3]) for n, game in enumerate(games)]
    together = write_by_paragraph(Copying(), games, plans, guarded=True)
    for game, plan, report in zip(games, plans, together, strict=True):
        assert [report] == write_by_paragraph(Copying(), [game], [plan], guarded=True)
        assert report.paragraphs[0][:2] == [game.players[0].name, "had"] and not report.plain


def test_the_same_request_is_decoded_once():
    game, write = made_up.game(0), Copying()
    first, second = write_by_paragraph(
        write, [game, game], [((game.players[0].label,),)] * 2, guarded=True
    )
    assert first == second and len(write.asked) == 1
