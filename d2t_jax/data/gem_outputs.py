"""System outputs in the forms of the GEM benchmark, paired with their inputs by `gem_id`."""

from collections.abc import Sequence
from typing import Any

import pydantic

from d2t_jax.data.json_records import validate
from d2t_jax.errors import InputError, warn
from d2t_jax.files import PathLike


class _Outputs(pydantic.BaseModel):
    """One task's outputs. Their ids are in each object, or else in `keys`."""

    values: list[Any]
    keys: list[str] | None = None


class _Submission(pydantic.BaseModel):
    tasks: dict[str, _Outputs]


def paired(rows: list[Any], ids: Sequence[str | None], path: PathLike) -> list[Any]:
    """Returns the JSON rows of a file of texts, each with a `text`, in the order of the inputs.

    Args:
        rows: The file's values: texts, objects, or GEM's one object with `values` or `tasks`.
        ids: Each input's `gem_id`, if it has one. Rows without ids keep their order.
        path: The file.
    """
    rows = [_with_text(row) for row in _unwrapped(rows, ids, path)]
    if not any(_id_of(row) for row in rows):
        return rows
    if None in ids:
        raise InputError(
            f"{path}: field gem_id: the texts have ids, and their inputs have none. Give GEM's "
            "copy of the corpus, or put the texts in the inputs' order and remove the ids."
        )
    by_id: dict[str | None, Any] = {}
    for number, row in enumerate(rows, 1):
        gem_id = _id_of(row)
        if gem_id is None or gem_id in by_id:
            problem = "missing" if gem_id is None else f"{gem_id!r:.60} is an earlier text's too"
            raise InputError(f"{path}: text {number}: field gem_id: {problem}. Give each its own.")
        by_id[gem_id] = row
    if missing := [gem_id for gem_id in ids if gem_id not in by_id]:
        raise InputError(
            f"{path}: field gem_id: has no text for {len(missing)} of the {len(ids)} inputs, such "
            f"as {missing[0]!r:.60}. Give one for each."
        )
    if unused := len(by_id.keys() - set(ids)):
        warn(f"{path}: {unused} of its {len(rows)} texts have no input's gem_id, and are not used.")
    return [by_id[gem_id] for gem_id in ids]


def _unwrapped(rows: list[Any], ids: Sequence[str | None], path: PathLike) -> list[Any]:
    whole = rows[0] if len(rows) == 1 and isinstance(rows[0], dict) else {}
    if "values" in whole:
        return _rows(validate(_Outputs, whole, str(path)), path)
    if "tasks" not in whole:
        return rows
    tasks = [_rows(task, path) for task in validate(_Submission, whole, str(path)).tasks.values()]
    if len(tasks) > 1:
        wanted = set(ids) - {None}
        tasks = [task for task in tasks if wanted.intersection(map(_id_of, task))]
    if len(tasks) != 1:
        raise InputError(
            f"{path}: field tasks: the inputs' gem_id values do not single out one task. Keep only "
            "the task of these inputs."
        )
    return tasks[0]


def _rows(outputs: _Outputs, path: PathLike) -> list[Any]:
    rows = [_with_text(value) for value in outputs.values]
    if outputs.keys is None:
        return rows
    if len(outputs.keys) != len(rows) or not all(isinstance(row, dict) for row in rows):
        raise InputError(f"{path}: field keys: does not match `values`. Give an id for each text.")
    return [row | {"gem_id": key} for row, key in zip(rows, outputs.keys, strict=True)]


def _with_text(row: Any) -> Any:
    if isinstance(row, str):
        return {"text": row}
    if isinstance(row, dict) and "generated" in row:
        return row | {"text": row["generated"]}
    return row


def _id_of(row: Any) -> str | None:
    gem_id = row.get("gem_id") if isinstance(row, dict) else None
    return None if gem_id is None else str(gem_id)
