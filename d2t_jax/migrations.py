"""Brings what an earlier release stored up to the current format, as it is read.

A stored file is never rewritten for this. Each function takes what was stored and returns what
today's code expects, and `tests/test_migrations.py` opens real files of every released format.

| Format | What a later format changed |
|---|---|
| 1 | Briefs are given to the generator in another form. A sport's `format_1` keeps the first. |
| 2 | A hypothesis ends only while it is among the best. Training has windows and plan scores. |
| 3 | A system is a class, where it was a mixture of flags in `encoding`. |

Plan files have the same form in every format.
"""

import ast
import re
from collections.abc import Mapping
from typing import Any

FORMAT_VERSION = 4
_Fields = Mapping[str, Any]
_CLASSES = {
    "macro": "Macro",
    "no_plan": "NoPlan",
    "ed_cc": "EdCc",
    "ncp_cc": "NcpCc",
    "briefs": "Briefs",
}
_FLAGS_IN_GIN = "MacroRecipe.encoding = @Encoding()"
_FLAG_BINDING = re.compile(r"^Encoding\.(\w+) = (.+)$", re.MULTILINE)


def migrated(fields: _Fields, version: int) -> _Fields:
    """Returns the fields of a model's `config.json` or a run's `run.json` in the current format."""
    if version < 3:
        fields = _with_first_search(fields)
    if fields.get("kind") == "macro" and isinstance(fields.get("encoding"), dict):
        first_briefs = {"brief_format": 1} if version == 1 else {}
        return _with_system({**fields, "encoding": fields["encoding"] | first_briefs})
    # A resumed run keeps its format's number and records its settings anew, so look at the fields.
    identity = fields.get("identity")
    settings = identity.get("settings") if isinstance(identity, dict) else None
    if identity and isinstance(settings, dict) and {"encoding", "generator"} <= settings.keys():
        return {**fields, "identity": {**identity, "settings": _with_system(settings)}}
    return fields


def settings_as_begun(version: int) -> dict[str, Any]:
    """Returns the settings of `MacroRecipe` that a run which began in that format must keep."""
    if version < 3:  # Its checkpoints count whole batches, and were judged by their loss.
        return {"update_each_window": False, "choose_by_plans": False}
    return {}


def latest_brief_format(version: int) -> int:
    """Returns the latest form of briefs that a run which began in that format can have learned."""
    return 1 if version == 1 else 2


def migrated_gin(text: str) -> str:
    """Returns a run's `config.gin` with a system in place of flags. Other gin text is unchanged."""
    if _FLAGS_IN_GIN not in text:
        return text
    flags = {name: ast.literal_eval(value) for name, value in _FLAG_BINDING.findall(text)}
    options = _system(flags)
    system = _CLASSES[options.pop("name")]
    encoding = options.pop("encoding", {})
    bindings = [f"MacroRecipe.system = @{system}()"]
    bindings += [f"{system}.{name} = {value!r}" for name, value in options.items()]
    if encoding:
        bindings.append("Briefs.encoding = @Encoding()")
        bindings += [f"Encoding.{name} = {value!r}" for name, value in encoding.items()]
    return _FLAG_BINDING.sub("", text).replace(_FLAGS_IN_GIN, "\n".join(bindings))


def _with_first_search(fields: _Fields) -> dict[str, Any]:
    """Gives each search the rule by which formats 1 and 2 ended hypotheses."""
    changed = dict(fields)
    for name, value in fields.items():
        if name == "search" and isinstance(value, dict):
            changed[name] = {"ends_among_best": False, **value}
        elif name in ("planner", "generator", "decoding") and isinstance(value, dict):
            changed[name] = _with_first_search(value)
    return changed


def _with_system(fields: _Fields) -> dict[str, Any]:
    others = {name: value for name, value in fields.items() if name != "encoding"}
    return {"system": _system(fields["encoding"]), **others}


def _system(flags: _Fields) -> dict[str, Any]:
    """Returns the fields of the system that a mixture of flags selected."""
    abridged = {"abridged": flags.get("abridged", False)}
    candidates = {
        "compose_candidates": flags.get("compose_candidates", False),
        "enumerated_only": flags.get("enumerated_only", False),
    }
    if flags.get("unplanned") == "all":
        return {"name": "ed_cc", **abridged}
    if flags.get("unplanned") == "best":
        return {"name": "no_plan", **abridged}
    if flags.get("by_record"):
        return {"name": "ncp_cc"}
    if not flags.get("by_paragraph"):
        return {"name": "macro", **candidates, **abridged}
    encoding = {"supported_only": flags.get("supported_only", False)}
    if "brief_format" in flags:
        encoding["brief_format"] = flags["brief_format"]
    return {"name": "briefs", **candidates, "encoding": encoding}
