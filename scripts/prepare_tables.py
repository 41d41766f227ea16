"""Writes the folder that `tables.gin` trains on, keeping only texts that say what their cells do.

    python scripts/prepare_tables.py TOTTO_DIR TABLES_DIR OUT_DIR

TOTTO_DIR holds ToTTo's train and valid files. TABLES_DIR holds the folders `dart_wiki`, `rel2text`
and `fetaqa`, each with a `train.jsonl.gz`.
"""

import dataclasses
import json
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click
import everyday_rows

from d2t_jax.data.tables.grid import Grid
from d2t_jax.data.tables.table import Cell, Table
from d2t_jax.facts.lexicon import Lexicon
from d2t_jax.facts.table_facts import facts_of
from d2t_jax.files import read_lines
from d2t_jax.inputs.splits import read_tables
from d2t_jax.metrics.tables import coverage
from d2t_jax.nn.hugging_face.reading import read_vocabulary
from d2t_jax.nn.pretrained.subwords import Subwords
from d2t_jax.proedit.brief_writer import brief_table
from d2t_jax.proedit.linearise import linearise
from d2t_jax.proedit.spelling import Respelling
from d2t_jax.writing.guard import faults
from d2t_jax.writing.guard.outcomes import unfounded_outcomes
from d2t_jax.writing.tables.phrasing import can_be_worded, is_sound, phrase_in, question_about
from d2t_jax.writing.tables.row_sentences import subject_of
from d2t_jax.writing.writer import Brief

LONGEST_INPUT, LONGEST_TARGET = 250, 64  # In tokens.
VALID_PHRASES = 100


def of_pages(tables: Sequence[Table], least_coverage: float = 0.0) -> Iterator[Table]:
    """Yields Wikipedia's tables, each with those of its references that tell the most cells.

    One that adds a name, a number or an outcome is dropped.
    """
    for table in tables:
        lexicon, source = Lexicon(table), linearise(table, "spoken")
        told = {
            text: coverage(table, text)
            for text in table.references
            if not (lexicon.unsupported(text) or unfounded_outcomes(text, source))
        }
        most = max([*told.values(), least_coverage])
        if kept := [text for text, share in told.items() if share == most]:
            yield dataclasses.replace(table, references=tuple(kept))


def of_phrases(pairs: Iterator[tuple[Brief, str]]) -> Iterator[Table]:
    """Yields each question about a cell, with the words that follow its row's name."""
    for question, words in pairs:
        if subject_of(question).name:
            yield dataclasses.replace(brief_table(question), references=(words,))


def as_phrases(pairs: Iterator[tuple[Brief, str]]) -> Iterator[tuple[Brief, str]]:
    """Yields those sentences that are a row's name and then a sound phrase for one cell."""
    for brief, text in pairs:
        name = re.escape(brief.subject[0].text)
        found = re.fullmatch(rf"(?:The )?{name} (.+)\.", text, re.IGNORECASE)
        if found and len(brief.facts) == 1 and can_be_worded(brief.source, 1):
            question = question_about(brief)
            if (phrase := phrase_in(found[1], question)) and is_sound(phrase, brief):
                yield question, found[1]


def of_briefs(pairs: Iterator[tuple[Brief, str]]) -> Iterator[Table]:
    """Yields each brief whose sentence the guard would accept."""
    for brief, text in pairs:
        if not any(faults(text, brief)):
            yield dataclasses.replace(brief_table(brief), references=(text,))


def of_records(path: Path) -> Iterator[tuple[Brief, str]]:
    """Yields the briefs of those records whose triples give one subject's attributes."""
    for record in map(json.loads, read_lines(path)):
        triples = record["triples"]
        if len({subject for subject, _, _ in triples}) > 1 or "[" in triples[0][0]:
            continue
        cells = [("name", triples[0][0]), *((header, x) for _, header, x in triples)]
        headers, values = zip(*cells, strict=True)
        facts = facts_of(Grid.of(headers, [values]))
        if 1 < len(cells) < 6 and all(column.texts[0] for column in facts.columns):
            subject, *others = (facts.cell(0, at) for at in range(len(cells)))
            # Some of DART's cells are in lower case, which would teach the model to respell names.
            if facts.measures[0].kind == "text" and not values[0].islower():
                for text in record["references"][:2]:
                    yield Brief(facts, (subject,), tuple(others)), text


def of_answers(path: Path) -> Iterator[Table]:
    """Yields FeTaQA's tables that have few highlighted cells."""
    for record in map(json.loads, read_lines(path)):
        cells = [
            Cell(value=x["value"], row=x["at"][0], column=x["at"][1], column_headers=(x["header"],))
            for x in record["cells"]
        ]
        if len(cells) <= 10:
            yield Table(
                cells=tuple(cells),
                title=record["title"],
                sections=(record["section"],),
                references=tuple(record["references"]),
            )


def as_totto(table: Table, vocabulary: Subwords) -> dict[str, Any] | None:
    """Returns a ToTTo record that is linearised as `table` is, unless T5 cannot read it whole.

    Each cell gets a column of its own, under its own headers.
    """
    respelling = Respelling(linearise(table, "spoken"), vocabulary)
    spell, source = respelling.apply, vocabulary.encode(respelling.source)
    encoded = {text: vocabulary.encode(text) for text in map(spell, table.references)}
    texts = [
        text
        for text, ids in encoded.items()
        if len(ids) <= LONGEST_TARGET and all(vocabulary.pieces[x] for x in ids)
    ]
    if not texts or len(source) > LONGEST_INPUT:
        return None
    cells = [cell for cell in table.cells if cell.value.strip()]
    labels = [
        [x for x in dict.fromkeys(cell.headers) if x.strip() and x != cell.value] for cell in cells
    ]
    lines = {row: at for at, row in enumerate(dict.fromkeys(cell.row for cell in cells), 1)}
    rows = [[{"value": spell(", ".join(x)), "is_header": True} for x in labels]]
    rows += [
        [{"value": spell(x.value) if x.row == row else "", "is_header": False} for x in cells]
        for row in lines
    ]
    return {
        "table": rows,
        "highlighted_cells": [[lines[cell.row], at] for at, cell in enumerate(cells)],
        "table_page_title": spell(table.title),
        "table_section_title": spell(", ".join(table.sections)),
        "sentence_annotations": [{"final_sentence": text} for text in texts],
    }


@click.command(help=__doc__)
@click.argument("totto", type=Path)
@click.argument("others", type=Path)
@click.argument("out", type=Path)
def main(totto: Path, others: Path, out: Path) -> None:
    chance, vocabulary = random.Random(0), read_vocabulary("google/flan-t5-small")
    files = {x: others / x / "train.jsonl.gz" for x in ("dart_wiki", "rel2text", "fetaqa")}
    unseen = list(of_phrases(everyday_rows.phrases("valid", chance)))
    splits = {
        "train": {
            "totto": of_pages(read_tables(totto, "train")),
            "fetaqa": of_pages(list(of_answers(files["fetaqa"])), least_coverage=0.6),
            "dart_wiki": of_briefs(of_records(files["dart_wiki"])),
            "dart_wiki phrases": of_phrases(as_phrases(of_records(files["dart_wiki"]))),
            "rel2text": of_briefs(of_records(files["rel2text"])),
            "rel2text phrases": of_phrases(as_phrases(of_records(files["rel2text"]))),
            "everyday": of_briefs(everyday_rows.examples("train", chance)),
            "everyday phrases": of_phrases(everyday_rows.phrases("train", chance)),
        },
        "valid": {
            "totto": iter(read_tables(totto, "valid")[::2]),
            "everyday phrases": iter(chance.sample(unseen, VALID_PHRASES)),
        },
    }
    out.mkdir(parents=True, exist_ok=True)
    for split, sources in splits.items():
        counts = Counter[str]()
        with (out / f"{split}.jsonl").open("w", encoding="utf-8") as file:
            for name, tables in sources.items():
                for record in filter(None, (as_totto(table, vocabulary) for table in tables)):
                    counts[name] += len(record["sentence_annotations"])
                    file.write(json.dumps(record, ensure_ascii=False) + "\n")
        click.echo(f"{split}: texts by source: {dict(counts)}")


if __name__ == "__main__":
    main()
