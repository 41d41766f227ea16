"""Invented records in each published layout of E2E, DART and WebNLG."""

import json

import polars as pl

TRIPLES = [
    ("Alder_Bridge", "crossesRiver", "Ember"),
    ("Alder_Bridge", "openingYear", '"1907"'),
    ("Ember", "source", "Harrow_Hill"),
]
PIPED = [" | ".join(triple) for triple in TRIPLES]
TEXTS = ["Alder Bridge opened over the Ember in 1907.", "The Ember rises on Harrow Hill."]
WEBNLG_XML = f"""<?xml version="1.0" encoding="utf-8"?>
<benchmark><entries><entry category="Building" eid="Id1" size="3">
  <originaltripleset><otriple>Alder_Bridge | crosses | Ember_(river)</otriple></originaltripleset>
  <modifiedtripleset>{"".join(f"<mtriple>{x}</mtriple>" for x in PIPED)}</modifiedtripleset>
  <lex comment="good" lid="Id1">{TEXTS[0]}</lex>
  <lex comment="good" lid="Id2"><references/><text>{TEXTS[1]}</text></lex>
</entry></entries></benchmark>"""
WEBNLG = {
    "own": {
        "entries": [
            {
                "1": {
                    "modifiedtripleset": [
                        dict(zip(("subject", "property", "object"), x, strict=True))
                        for x in TRIPLES
                    ],
                    "lexicalisations": [{"comment": "good", "lex": text} for text in TEXTS],
                }
            }
        ]
    },
    "hub": {
        "modified_triple_sets": {"mtriple_set": [PIPED]},
        "lex": {"lid": ["Id1", "Id2"], "text": TEXTS, "lang": ["", ""]},
    },
    "gem": {"webnlg_id": "dev/1", "input": PIPED, "target": TEXTS[0], "references": TEXTS},
}
_TRIPLESET = [
    ["[TABLECONTEXT]", "[TITLE]", "Bridges of Ashwick"],
    ["[TABLECONTEXT]", "YEAR", "1907"],
    ["Alder Bridge", "RIVER_CROSSED", "Ember"],
]
DART = {
    "own": {"tripleset": _TRIPLESET, "annotations": [{"source": "a", "text": x} for x in TEXTS]},
    "hub": {"tripleset": _TRIPLESET, "annotations": {"source": ["a", "a"], "text": TEXTS}},
    "gem": {"tripleset": _TRIPLESET, "target": TEXTS[0], "references": TEXTS},
}


def e2e_rows(inputs):
    """Two rows for each input, with the first rows of all the inputs before the second."""
    slots = [(f"Larch Inn {n}", ("harbour", "old town")[n % 2]) for n in range(inputs)]
    return [
        {"mr": f"name[{name}], nearPlace[{place}]", "ref": text.format(name, place)}
        for text in ("{} is by the {}.", "You will find {} near the {}.")
        for name, place in slots
    ]


def write(path, records):
    """Saves records in the format of the file's name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".json":
        path.write_text(json.dumps(records[0] if "entries" in records[0] else records))
    elif path.suffix == ".csv":
        pl.DataFrame(records).write_csv(path)
    else:
        pl.DataFrame(records).write_parquet(path)
    return path


def write_e2e(folder, train=8, valid=3):
    write(folder / "trainset.csv", e2e_rows(train))
    write(folder / "devset.csv", e2e_rows(valid))
    return folder
