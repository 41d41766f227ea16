"""Invented baseball games in the MLB corpus's form, played out at random."""

import collections
import itertools
import json
import random

from d2t_jax.sports import corpus_of
from d2t_jax.sports.baseball.files.mlb import parse_game
from tests import made_up

EXAMPLE = made_up.EXAMPLE.with_name("mlb_game.json")
_SIDES = {
    "vis": (
        "Saltmere",
        "Gulls",
        "Ansel Birchby,Tomás Ibarrola,Cyrus Denholm,Wes Okafor-Lane,Milo Prentiss,Jonah Veck,"
        "Ruben Achterveld,Kip Salomone,Dov Harrowgate,Lucan Merriwell,Otto Brisbin,Perry Quillon",
    ),
    "home": (
        "Lake Verity",
        "Pike",
        "Eli Marchetto,Nico Vandersloot,Hollis Crane,Andrés Peñaflor,Gus Tillery,Ivo Renwick,"
        "Barnaby Oakes,Soren Kittredge,Jory Whitlow,Caleb Thorncastle,Emil Draskovic,Fitz Galloway",
    ),
}
_POSITIONS = ("CF", "2B", "1B", "RF", "DH", "3B", "LF", "C", "SS", "P", "P", "P")
_EVENTS = {"Strikeout": 22, "Groundout": 24, "Flyout": 22, "Walk": 8, "Single": 16, "Double": 5}
_EVENTS |= {"Home Run": 3}
_BASES = {"Single": 1, "Double": 2, "Home Run": 4}


def example_record():
    return json.loads(EXAMPLE.read_text(encoding="utf-8"))[0]


def _half(rng, order, pitcher, stats, score, side, can_end):
    plays, bases, outs = [], {}, 0
    while outs < 3 and not (can_end and score["home"] > score["vis"]):
        batter, (event,) = next(order), rng.choices([*_EVENTS], [*_EVENTS.values()])
        if event == "Walk":
            free = next(base for base in (1, 2, 3, 4) if base not in bases)
            bases = {base + (base < free): name for base, name in bases.items()} | {1: batter}
        elif step := _BASES.get(event):
            bases = {base + step + (base > 1): name for base, name in bases.items()} | {
                step: batter
            }
        else:
            outs += 1
        home = [bases.pop(base) for base in sorted(bases, reverse=True) if base > 3]
        score[side] += len(home)
        hit, walk = event in _BASES, event == "Walk"
        own = {"ab": not walk, "h": hit, "bb": walk, "rbi": len(home), "d": event == "Double"}
        stats[batter].update(own, hr=event == "Home Run")
        stats[pitcher].update(p_h=hit, p_bb=walk, p_so=event == "Strikeout", p_np=4, p_s=3)
        stats[pitcher].update(p_r=len(home), p_er=len(home), p_out=not (hit or walk))
        for name in home:
            stats[name]["r"] += 1
        play = {"event": event, "batter": batter, "pitcher": pitcher, "o": outs}
        if home:
            scorers = [name for name in home if name != batter]
            play |= {"runs": len(home), "rbi": len(home), "scorers": scorers}
        plays.append(play)
    return plays


def record(seed):
    rng, stats = random.Random(seed), collections.defaultdict(collections.Counter)
    names = {side: people.split(",") for side, (_, _, people) in _SIDES.items()}
    orders = {side: itertools.cycle(people[:9]) for side, people in names.items()}
    score, innings, of_record = {"vis": 0, "home": 0}, {}, {}
    for inning in itertools.count(1):
        pitchers = {s: x[9 + (inning > 6) + (inning > 8)] for s, x in names.items()}
        innings[inning] = {}
        for half, side, other in (("top", "vis", "home"), ("bottom", "home", "vis")):
            led, can_end = score[side] > score[other], inning > 8 and side == "home"
            innings[inning][half] = _half(
                rng, orders[side], pitchers[other], stats, score, side, can_end
            )
            if score[side] > score[other] and not led:
                of_record = {"p_win": pitchers[side], "p_loss": pitchers[other]}
        if inning > 8 and score["vis"] != score["home"]:
            break
    winner = max(score, key=score.get)
    if pitchers[winner] != of_record["p_win"] and abs(score["vis"] - score["home"]) < 4:
        of_record["p_save"] = pitchers[winner]
    made, rows = {"day": "06_12_26", "play_by_play": innings}, []
    for side, (city, team, _) in _SIDES.items():
        line = {"team_runs": score[side], "team_hits": sum(stats[x]["h"] for x in names[side])}
        made |= {f"{side}_city": city, f"{side}_name": team, f"{side}_line": line}
        for name, position in zip(names[side], _POSITIONS, strict=True):
            own = {column: int(count) for column, count in stats[name].items()}
            if position == "P" and not own:
                continue
            if position == "P":
                own |= {"p_ip1": own["p_out"] // 3, "p_ip2": own["p_out"] % 3 or None}
                own |= {"p_w": rng.randint(1, 8), "p_l": rng.randint(1, 6)}
                own |= {column: "true" for column, who in of_record.items() if who == name}
                own |= {"p_sv": rng.randint(2, 15) if "p_save" in own else 0}
            rows.append({"full_name": name, "team": team, "pos": position, "r": 0, **own})
    columns = dict.fromkeys(column for row in rows for column in row)
    made["box_score"] = {
        column: {n: row[column] for n, row in enumerate(rows) if row.get(column) is not None}
        for column in columns
    }
    made = json.loads(json.dumps(made))
    game = parse_game(made)
    sentences = [
        sentence.replace(" 1 RBI", "n RBI") for _, sentence in corpus_of(game).template(game)
    ]
    return made | {"summary": " *NEWPARAGRAPH* ".join(sentences).split()}


def game(seed):
    return parse_game(record(seed))


def write_corpus(folder, train=16, valid=4):
    folder.mkdir(exist_ok=True)
    made_up.write_json(folder / "train.json", [record(seed) for seed in range(train)])
    made_up.write_json(folder / "valid.json", [record(1000 + seed) for seed in range(valid)])
    return folder
