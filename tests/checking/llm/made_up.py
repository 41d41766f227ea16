"""Made-up data, and short ways to write what a model might answer."""

import json
from pathlib import Path

import d2t_jax as d2t
from d2t_jax.api.checking import basis_of
from d2t_jax.checking.llm import model_finders
from d2t_jax.checking.table_basis import basis_of_rows
from d2t_jax.data.tables.grid import joined_selection

EXAMPLES = Path(__file__).parents[3] / "examples"
SHOP = """Product,Region,Units,Revenue ($),Change %,Launched,Organic
Candle,North,420,6090,12.5,2021-09-14,yes
Apron,South,135,4320,-8.0,2022-03-02,no
Kettle,North,88,6952,3.0,2020-11-20,no
Notebook,South,960,6000,20.0,2019-08-05,yes
"""


def table_basis(folder, contents=SHOP):
    path = folder / "table.csv"
    path.write_text(contents, "utf-8")
    return basis_of_rows(joined_selection(d2t.read(path)))


def game_basis(name="nba_game.json"):
    return basis_of(d2t.read(EXAMPLES / name)[0])


def measure(op, column="", by="", table="", **where):
    filters = [{"column": key, "value": value} for key, value in where.items()]
    return {"op": op, "column": column, "where": filters, "by": by, "table": table}


def cell(column, product):
    return measure("value", column, Product=product)


def says(quote, figure, value, relation="=", **others):
    side = "value" if isinstance(value, str) else "other"
    return {"quote": quote, "figure": figure, "relation": relation, side: value, **others}


def answer(*entries):
    return "\n".join(json.dumps({"sentence": 1, **entry}) for entry in entries)


def read(basis, text, *entries):
    """Checks a text with a model that always gives these entries, by default on sentence 1."""
    return basis.check(text, model_finders(lambda prompt: answer(*entries)))


def marks(found):
    return [(claim.text, claim.reason or claim.verdict) for claim in found.claims]


def verdicts(found):
    return {claim.reason or claim.verdict for claim in found.claims}
