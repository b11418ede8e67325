"""Prints mutations of a study, each after the verdict of the jsonschema library: 1 if it is valid, and 0 if not."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema

AXIS = {"label": "l", "unit": "", "range": [1, 9], "log": True, "zero": False, "ticks": [1, 2]}
STUDY = {
    "summary": "s",
    "command": ["run", "{a}", "{b}", "{c}", 1],
    "templates": {"in": "studies/trial.yaml"},
    "inputs": ["i"],
    "trace": True,
    "environment": ["HOME"],
    "timeout": 1,
    "cores": 1,
    "parameters": {
        "a": {"default": 1, "type": "number", "min": 0, "max": 9, "unit": "", "help": "h"},
        "b": 2,
        "c": {"default": "x", "choices": ["x", "y"]},
    },
    "controls": {"calm": {"a": 0, "help": "h"}},
    "tables": {"d": {"file": "d", "columns": ["t", "x"], "help": "h"}, "e": {"data": "e", "columns": "t"}},
    "measures": {"m": {"formula": "a * b", "unit": "", "help": "h"}, "x": {"table": "d"}},
    "headline": ["m"],
    "figures": {
        "f": {"x": "a", "y": "m", "vary": "a=1,2", "seeds": 2, "error": "sd", "style": "line", "x_axis": AXIS},
        "g": {"y": [{"formula": "d.x", "label": "l", "x": "d.t", "error": "none", "style": "points"}], "y_axis": {}},
        "h": {"z": "m", "vary": ["a=1,2", "b=1,2"], "contours": [1], "z_axis": {}, "title": "t", "control": "c=y"},
        "i": {"panels": [{"histogram": "d.x", "bins": 3, "density": True, "row": 1}], "with": "calm", "height": 200},
        "j": {"y": "d.x", "picture": True, "help": "h"},
    },
    "results": {
        "r": {"columns": [{"formula": "m", "label": "l", "unit": "", "error": "sd", "digits": 2}], "vary": "a=1,2"},
        "s": {"columns": "m", "seeds": "1..2", "error": "ci95", "digits": 2, "help": "h"},
    },
}
REPLACEMENTS: list[object] = [None, True, -1, 0.5, 3, 1e6, "text", [], [1], ["text"], {}, {"unknown": 1}]


def mutate(node: object) -> Iterator[object]:
    """Yield copies of the node in which one value is replaced or one key is missing."""
    yield from REPLACEMENTS
    if isinstance(node, dict):
        for key, value in node.items():
            yield {other: kept for other, kept in node.items() if other != key}
            yield from ({**node, key: changed} for changed in mutate(value))
    elif isinstance(node, list):
        yield from ([changed, *node[1:]] for changed in mutate(node[0]))


def list_properties(schema: object) -> Iterator[str]:
    """Yield the name of each key that the schema describes."""
    if isinstance(schema, dict):
        yield from schema.get("properties", {})
        for value in schema.values():
            yield from list_properties(value)


def split_sections(study: dict[str, Any]) -> Iterator[object]:
    """Yield each mutation within only its own entry, which keeps validating it quick."""
    for key, section in study.items():
        parts = [{name: entry} for name, entry in section.items()] if isinstance(section, dict) else [section]
        for part in parts:
            yield from ({key: changed} for changed in mutate(part))


def main() -> None:
    """Print the whole study, and then its mutations."""
    schema = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    jsonschema.Draft7Validator.check_schema(schema)
    missing = {key for key in list_properties(schema) if f'"{key}":' not in json.dumps(STUDY)}
    if missing:
        sys.exit(f"the study lacks the keys {sorted(missing)}")

    validator = jsonschema.Draft7Validator(schema)
    for study in (STUDY, *REPLACEMENTS, *split_sections(STUDY)):
        sys.stdout.write(f"{int(validator.is_valid(study))} {json.dumps(study)}\n")


if __name__ == "__main__":
    main()
