"""Prints the HTTP API as OpenAPI 3.1. Usage: openapi.py DESCRIPTOR_SET_WITH_SOURCE_INFO VERSION"""

import json
import sys
from collections.abc import Iterator
from typing import Any

from google.protobuf.descriptor_pb2 import DescriptorProto, FieldDescriptorProto

from descriptors import File, map_entry, read_files

Json = dict[str, Any]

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
    if entry := map_entry(field, parent):
        return {"type": "object", "additionalProperties": schema_of(entry.field[1], entry)}
    one = reference(field.type_name) if field.type_name else SCALARS[field.type]
    return {"type": "array", "items": one} if field.label == FieldDescriptorProto.LABEL_REPEATED else one


def content(type_name: str) -> Json:
    return {"application/json": {"schema": reference(type_name)}, "application/proto": {}}


def described(words: str) -> Json:
    return {"description": words} if words else {}


def paths_of(file: File) -> Iterator[tuple[str, Json]]:
    for service, at in file.services():
        for i, method in enumerate(service.method):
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
            } | described(file.comment(at, i))
            yield f"/{file.package}.{service.name}/{method.name}", {"post": operation}


def schemas_of(file: File) -> Iterator[tuple[str, Json]]:
    for name, kind, at in file.types():
        if isinstance(kind, DescriptorProto):
            fields = {
                field.json_name: schema_of(field, kind) | described(file.comment(at, i))
                for i, field in enumerate(kind.field)
            }
            schema: Json = {"type": "object", "properties": fields}
        else:
            schema = {"type": "string", "enum": [value.name for value in kind.value]}
        yield f"{file.package}.{name}", schema | described(file.comment(at))


def main() -> None:
    files = read_files(sys.argv[1])
    paths = dict(path for file in files for path in paths_of(file))
    schemas = dict(schema for file in files for schema in schemas_of(file)) | {"connect.Error": ERROR}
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
