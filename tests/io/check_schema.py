"""check_schema.py ROOT: the samples and fixtures fit docs/scene.schema.json, and mistakes do not."""
import json
import sys
from pathlib import Path

try:
    import jsonschema
except ImportError:
    print("Skipped: Python's jsonschema module (Debian: python3-jsonschema) is missing")
    sys.exit(77)

MISTAKES = [
    {"version": 2},
    {"lights": [{"Radius": 1}]},
    {"lights": [{"intensity": 2}]},
    {"options": {"lightmapScale": 3}},
    {"polygonShadowCasters": [{"points": [{"x": 0, "y": 0}]}]},
]


def read(path):
    return json.loads(path.read_text(encoding="utf-8-sig"))


def unused_keys(root, schema, values, path=""):
    """The keys that the schema allows and none of the values has."""
    if "$ref" in schema:
        schema = root["definitions"][schema["$ref"].split("/")[-1]]
    if "items" in schema:
        items = [item for value in values if value for item in value]
        yield from unused_keys(root, schema["items"], items, path)
    for key, inner in schema.get("properties", {}).items():
        uses = [value[key] for value in values if value and key in value]
        yield from unused_keys(root, inner, uses, f"{path}.{key}") if uses else [f"{path}.{key}"]


def main(root):
    schema = read(root / "docs/scene.schema.json")
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    fixtures = root / "tests/io/fixtures"
    scenes = sorted([*(root / "samples").rglob("*.json"), *fixtures.rglob("*.json")])

    faults = [f"{path}: {list(error.path)}: {error.message}"
              for path in scenes for error in validator.iter_errors(read(path))]
    faults += [f"the schema allows {mistake}" for mistake in MISTAKES if validator.is_valid(mistake)]
    # That file has exactly the loader's keys, so the schema can have neither more nor fewer.
    faults += [f"every-key.json lacks the schema's {key}"
               for key in unused_keys(schema, schema, [read(fixtures / "every-key.json")])]
    print("\n".join(faults) or f"{len(scenes)} scenes fit the schema")
    return 1 if faults else 0


sys.exit(main(Path(sys.argv[1])))
