"""The JSON Schema of scenario files, made from the models."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from affray._scenario.scenario import Scenario
from affray._scenario.stock import SECTIONS
from affray._spec.model import to_json_data

_EXTENDS = {"type": "string", "description": "The entry to start from. Its own name means the stock or included one."}
_INCLUDE = {
    "anyOf": [{"type": "array", "items": {"type": "string"}}, {"type": "string"}],
    "description": "Files to read first, relative to this one, or bundled names. A .csv has a creature in each row.",
}
_SCALE = {"type": "integer", "minimum": 1, "description": "Each letter of rows stands for this many cells each way."}
_FILE = {"type": "string", "description": "A Tiled map, .tmx or .tmj, relative to this file, in place of rows."}
_LAYERS = {
    "type": "object",
    "additionalProperties": {"type": "string"},
    "description": 'By layer of the Tiled map: the terrain of its tiles, such as "wall", or "none" to leave it out.',
}


class _ForFiles(GenerateJsonSchema):
    """TOML has no null, and a key's name needs no title."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> dict[str, Any]:
        default = to_json_data(schema.get("default"))
        inner = self.generate_inner(schema["schema"])
        return inner if default in (None, "", [], {}) or isinstance(default, dict) else {**inner, "default": default}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema() -> dict[str, Any]:
    """The schema of the standard spellings. The reader takes more, and checks more."""
    schema = Scenario.model_json_schema(schema_generator=_ForFiles)
    models = schema["$defs"]
    for model in SECTIONS.values():
        entry = models[model.__name__]
        entry["properties"]["extends"] = _EXTENDS
        if required := entry.pop("required", None):
            entry["anyOf"] = [{"required": required}, {"required": ["extends"]}]
    for inheritable in ("Area", "Part"):
        del models[inheritable]["required"]
    models["Map"]["properties"] |= {"scale": _SCALE, "file": _FILE, "layers": _LAYERS}
    schema["properties"] |= {"include": _INCLUDE, "$schema": {"type": "string", "description": "For editors."}}
    return {"$schema": _ForFiles.schema_dialect, **schema, "description": "A scenario for the affray combat engine."}
