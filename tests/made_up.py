"""Invented games in RotoWire's official form, with summaries that are true of them."""

import datetime
import json
import random
from pathlib import Path

from d2t_jax.sports import plans_of
from d2t_jax.sports.baseball.ordinals import by_rule
from d2t_jax.sports.basketball.files.rotowire import parse_game

EXAMPLE = Path(__file__).parent.parent / "examples" / "nba_game.json"
_FIRST = ["Abel", "Boris", "Caleb", "Dov", "Emil", "Fitz", "Gus", "Hugo", "Ivo", "Jory", "Kip"]
_STEMS = ["Ash", "Birch", "Cold", "Dun", "Elm", "Fen", "Grey", "Holm", "Iron", "Kirk"]
_LAST = [stem + ending for stem in _STEMS for ending in ("by", "wick", "stow")]
_TEAMS = [("Northby", "Owls"), ("Lake Verity", "Pike"), ("Saltmere", "Gulls"), ("Orrin", "Red Elk")]


def example_record():
    return json.loads(EXAMPLE.read_text(encoding="utf-8"))[0]


def renamed(record, **names):
    """A copy in which each keyword is replaced by its value, underscores standing for spaces."""
    text = json.dumps(record, ensure_ascii=False)
    for old, new in names.items():
        text = text.replace(old.replace("_", " "), json.dumps(new, ensure_ascii=False)[1:-1])
    return json.loads(text)


def write_json(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False), encoding="utf-8")
    return path


def _percent(made, tried):
    return round(100 * made / tried) if tried else 0


def _row(rng, name, city, position):
    row = {"PLAYER_NAME": name, "TEAM_CITY": city, "START_POSITION": position}
    twos, threes, frees = rng.randint(1, 8), rng.randint(0, 3), rng.randint(0, 5)
    for kind, made in (("FG", twos + threes), ("FG3", threes), ("FT", frees)):
        tried = made + rng.randint(3, 6) if kind == "FG" else made + rng.randint(0, 3)
        row |= {f"{kind}M": made, f"{kind}A": tried, f"{kind}_PCT": _percent(made, tried)}
    row |= {stat: rng.randint(2, 6) for stat in ("OREB", "DREB", "AST", "TO", "STL", "BLK")}
    row |= {"PTS": 2 * twos + 3 * threes + frees, "MIN": rng.randint(10, 40)}
    return row | {"REB": row["OREB"] + row["DREB"]}


def _line(rng, rows):
    def total(stat):
        return sum(row[stat] for row in rows)

    shortfalls = [rng.randint(0, 3) for _ in range(3)]
    if len(rows) <= 4:  # So few players may score too little to take anything from a quarter.
        shortfalls = [0, 0, 0]
    quarters = [total("PTS") // 4 - shortfall for shortfall in shortfalls]
    quarters.append(total("PTS") - sum(quarters))
    line = {f"PTS_QTR{n}": points for n, points in enumerate(quarters, 1)}
    line |= {f"{k}_PCT": _percent(total(f"{k}M"), total(f"{k}A")) for k in ("FG", "FG3", "FT")}
    line |= {"PTS": total("PTS"), "REB": total("REB"), "AST": total("AST"), "TOV": total("TO")}
    line |= {"WINS": rng.randint(1, 40), "LOSSES": rng.randint(1, 40)}
    return {f"TEAM-{stat}": str(value) for stat, value in line.items()}


def record(seed, per_side=6):
    rng = random.Random(seed)
    surnames = iter(rng.sample(_LAST, 2 * per_side))
    day = datetime.date(2026, 1, 1) + datetime.timedelta(rng.randrange(90))
    made, rows = {"day": day.strftime("%m_%d_%y")}, []
    for side, (city, name) in zip(("vis", "home"), rng.sample(_TEAMS, 2), strict=True):
        positions = [*"FFCGG", *["N/A"] * per_side][:per_side]
        own = [_row(rng, f"{rng.choice(_FIRST)} {next(surnames)}", city, p) for p in positions]
        made |= {f"{side}_city": city, f"{side}_name": name, f"{side}_line": _line(rng, own)}
        rows += own
    if made["home_line"]["TEAM-PTS"] == made["vis_line"]["TEAM-PTS"]:
        return record(seed + 100_003, per_side)
    made["box_score"] = {c: {str(n): str(row[c]) for n, row in enumerate(rows)} for c in rows[0]}
    return made | {"summary": _summary(parse_game(made)).split()}


def _summary(game):
    won, lost = game.winner, game.loser
    text = (
        f"The {won.city} {won.name} defeated the {lost.city} {lost.name} "
        f"{won.stats['PTS']} - {lost.stats['PTS']} on {game.weekday} ."
    )
    for player in (*game.roster(won)[:2], *game.roster(lost)[:1]):
        text += (
            f" {player.name} had {player.stats['PTS']} points and {player.stats['AST']} assists ."
        )
    return text + f" The {won.name} will rest next week ."


def game(seed, per_side=6):
    return parse_game(record(seed, per_side))


def plan_of(game, text):
    return plans_of([game], [text], by_rule)[0]


def write_corpus(folder, train=16, valid=4):
    folder.mkdir(exist_ok=True)
    write_json(folder / "train.json", [record(seed) for seed in range(train)])
    write_json(folder / "valid.json", [record(1000 + seed) for seed in range(valid)])
    return folder
