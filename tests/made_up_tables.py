"""Invented records in the forms of ToTTo and WikiTableT."""

import json
import random
from pathlib import Path

BRIDGES_CSV = Path(__file__).parents[1] / "examples" / "bridges.csv"

_NAMES = ("Alder", "Birch", "Cedar", "Hazel", "Larch", "Maple", "Rowan", "Willow", "Dąbek")
_RIVERS = ("Ember", "Fallow", "Glim", "Marl", "Sedge", "Tarn")
_TOWNS = ("Ashwick", "Brindle", "Corvale", "Dunmere")
_HEADERS = ("Bridge", "River", "Opened")


def _bridge(rng):
    return [f"{rng.choice(_NAMES)} Bridge", rng.choice(_RIVERS), str(rng.randrange(1900, 1912))]


def cell(value, header=False, span=1):
    return {"value": value, "is_header": header, "column_span": span, "row_span": 1}


def totto_record(seed):
    """Two bridges, of which one has its name and its river, its year or both highlighted."""
    rng = random.Random(seed)
    rows, row = [_bridge(rng), _bridge(rng)], rng.randrange(2)
    name, river, year = rows[row]
    columns, sentence = rng.choice(
        [
            ([0, 1], f"{name} crosses the {river}."),
            ([0, 2], f"{name} opened in {year}."),
            ([0, 1, 2], f"{name} opened over the {river} in {year}."),
        ]
    )
    return {
        "table": [[cell(h, header=True) for h in _HEADERS], *([cell(v) for v in r] for r in rows)],
        "table_webpage_url": "",
        "table_page_title": rng.choice(_TOWNS),
        "table_section_title": "Bridges",
        "table_section_text": "",
        "highlighted_cells": [[row + 1, column] for column in columns],
        "example_id": seed,
        "sentence_annotations": [{"final_sentence": sentence}],
        "overlap_subset": seed % 2 == 0,
    }


def wikitablet_records(seed):
    """A section, with the infobox and the Wikidata of its document."""
    rng = random.Random(seed)
    (name, river, year), town = _bridge(rng), rng.choice(_TOWNS)
    title = f"{name} {seed}"
    section = {
        "doc_title": title,
        "doc_title_bpe": title.replace("Bridge", "Bri@@ dge"),
        "sec_title": ["His@@ tory", "Opening"],
        "data": [["ri@@ ver", river]],
        "text": f"{name} op@@ ened over the {river} in {year}.",
        "tokenized_text": f"{name} opened over the {river} in {year} .".split(),
    }
    owner = {"data": town, "qualifiers": {"start ti@@ me": year}}
    return (
        section,
        {"title": title, "infobox": {"op@@ ened": year}},
        {"wikidata_name": title, "wikidata_details": {"ow@@ ner": [owner]}},
    )


def write_jsonl(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    path.write_text("".join(lines), encoding="utf-8")
    return path


def write_totto(folder, train=24, valid=6):
    write_jsonl(folder / "train.jsonl", map(totto_record, range(train)))
    write_jsonl(folder / "valid.jsonl", map(totto_record, range(train, train + valid)))
    return folder


def write_wikitablet(folder, train=24, valid=6):
    records = map(wikitablet_records, range(train + valid))
    sections, infoboxes, wikidata = zip(*records, strict=True)
    write_jsonl(folder / "train.json", sections[:train])
    write_jsonl(folder / "valid.json", sections[train:])
    write_jsonl(folder / "infobox.json", infoboxes)
    write_jsonl(folder / "wikidata.json", wikidata)
    return folder
