"""Prints the HTTP API as OpenAPI 3.1. Usage: openapi.py DESCRIPTOR_SET_WITH_SOURCE_INFO VERSION"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    EnumDescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
)

Json = dict[str, Any]
Location = tuple[int, ...]

SCALARS: dict[int, Json] = {
    FieldDescriptorProto.TYPE_BOOL: {"type": "boolean"},
    FieldDescriptorProto.TYPE_BYTES: {"type": "string", "contentEncoding": "base64"},
    FieldDescriptorProto.TYPE_INT32: {"type": "integer", "format": "int32"},
    FieldDescriptorProto.TYPE_INT64: {"type": ["string", "integer"], "format": "int64"},
    FieldDescriptorProto.TYPE_STRING: {"type": "string"},
}
WELL_KNOWN: dict[str, Json] = {
    ".google.protobuf.Duration": {"type": "string", "pattern": r"^-?\d+(\.\d+)?s$", "examples": ["1.5s"]},
    ".google.protobuf.Timestamp": {"type": "string", "format": "date-time"},
}
ERROR: Json = {
    "type": "object",
    "description": "A failed call. The headers `arbiter-reason` and `arbiter-field` repeat its details.",
    "properties": {
        "code": {"type": "string", "examples": ["invalid_argument", "unavailable"]},
        "message": {"type": "string"},
        "details": {"type": "array", "items": {"type": "object"}},
    },
}


def reference(type_name: str) -> Json:
    return WELL_KNOWN.get(type_name) or {"$ref": f"#/components/schemas/{type_name.removeprefix('.')}"}


def schema_of(field: FieldDescriptorProto, parent: DescriptorProto) -> Json:
    for nested in parent.nested_type:
        if nested.options.map_entry and field.type_name.endswith("." + nested.name):
            return {"type": "object", "additionalProperties": schema_of(nested.field[1], nested)}
    one = reference(field.type_name) if field.type_name else SCALARS[field.type]
    return {"type": "array", "items": one} if field.label == FieldDescriptorProto.LABEL_REPEATED else one


def content(type_name: str) -> Json:
    return {"application/json": {"schema": reference(type_name)}, "application/proto": {}}


class Part:
    """What one .proto file adds."""

    def __init__(self, file: FileDescriptorProto) -> None:
        self._file = file
        self._comments = {tuple(place.path): place.leading_comments for place in file.source_code_info.location}

    def paths(self) -> Iterator[tuple[str, Json]]:
        for i, service in enumerate(self._file.service):
            for j, method in enumerate(service.method):
                if method.client_streaming:
                    continue
                failure = {"application/json": {"schema": reference("connect.Error")}}
                operation = {
                    "operationId": method.name,
                    "requestBody": {"required": True, "content": content(method.input_type)},
                    "responses": {
                        "200": {"description": "The answer.", "content": content(method.output_type)},
                        "default": {"description": "Why there is none.", "content": failure},
                    },
                } | self._described((FileDescriptorProto.SERVICE_FIELD_NUMBER, i, 2, j))
                yield f"/{self._file.package}.{service.name}/{method.name}", {"post": operation}

    def schemas(self) -> Iterator[tuple[str, Json]]:
        for i, message in enumerate(self._file.message_type):
            yield from self._message(message, self._file.package, (FileDescriptorProto.MESSAGE_TYPE_FIELD_NUMBER, i))
        for i, enum in enumerate(self._file.enum_type):
            yield self._enum(enum, self._file.package, (FileDescriptorProto.ENUM_TYPE_FIELD_NUMBER, i))

    def _described(self, at: Location) -> Json:
        words = " ".join(self._comments.get(at, "").split())
        return {"description": words} if words else {}

    def _message(self, message: DescriptorProto, scope: str, at: Location) -> Iterator[tuple[str, Json]]:
        if message.options.map_entry:
            return
        name = f"{scope}.{message.name}"
        fields = {
            field.json_name: schema_of(field, message) | self._described((*at, 2, i))
            for i, field in enumerate(message.field)
        }
        yield name, {"type": "object", "properties": fields} | self._described(at)
        for i, nested in enumerate(message.nested_type):
            yield from self._message(nested, name, (*at, 3, i))
        for i, enum in enumerate(message.enum_type):
            yield self._enum(enum, name, (*at, 4, i))

    def _enum(self, enum: EnumDescriptorProto, scope: str, at: Location) -> tuple[str, Json]:
        values = [value.name for value in enum.value]
        return f"{scope}.{enum.name}", {"type": "string", "enum": values} | self._described(at)


def main() -> None:
    parts = [Part(file) for file in FileDescriptorSet.FromString(Path(sys.argv[1]).read_bytes()).file]
    paths = dict(path for part in parts for path in part.paths())
    schemas = dict(schema for part in parts for schema in part.schemas()) | {"connect.Error": ERROR}
    review = paths["/arbiter.v1.ArbiterService/ReviewPgn"]["post"]
    review["requestBody"]["content"]["application/x-chess-pgn"] = {}
    review["parameters"] = [
        {
            "name": name,
            "in": "query",
            "description": "For a body of PGN. " + schema.get("description", "The ruleset's name."),
            "schema": {"type": schema.get("type", "string")},
        }
        for name, schema in schemas["arbiter.v1.ReviewOptions"]["properties"].items()
    ]
    info = {"title": "Arbiter", "version": sys.argv[2], "description": "Rules on chess games, by the Connect protocol."}
    document = {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": schemas}}
    json.dump(document, sys.stdout, indent=1)


if __name__ == "__main__":
    main()
