"""Prints the API reference, as Markdown, from a descriptor set that has source info."""

import sys
from collections.abc import Iterator

from google.protobuf.descriptor_pb2 import DescriptorProto, FieldDescriptorProto

from descriptors import File, Location, map_entry, read_files

PACKAGE = ".arbiter.v1."
INTRODUCTION = """# API reference

Every method, message and value of the package `arbiter.v1`. To referee a game you need two methods,
[`StartGame`](#startgamerequest) and [`ApplyEvents`](#applyeventsrequest). The [tutorial](tutorial.md) shows them in
use, and the [glossary](glossary.md) explains the chess terms.

`./dev clients` generates this page from the comments in `proto/`.
"""


def link(type_name: str) -> str:
    if not type_name.startswith(PACKAGE):
        return type_name.rsplit(".", 1)[1]
    name = type_name.removeprefix(PACKAGE)
    return f"[{name}](#{name.replace('.', '').lower()})"


def type_of(field: FieldDescriptorProto, parent: DescriptorProto) -> str:
    if entry := map_entry(field, parent):
        return f"map of {type_of(entry.field[0], entry)} to {type_of(entry.field[1], entry)}"
    scalar = FieldDescriptorProto.Type.Name(field.type).removeprefix("TYPE_").lower()
    name = link(field.type_name) if field.type_name else scalar
    if field.label == FieldDescriptorProto.LABEL_REPEATED:
        return f"list of {name}"
    if field.HasField("oneof_index") and not field.proto3_optional:
        return f"{name}, one of `{parent.oneof_decl[field.oneof_index].name}`"
    return name


def sections(file: File) -> Iterator[str]:
    def comment(at: Location, member: int | None = None) -> str:
        return file.comment(at, member).replace("|", "\\|")

    for service, at in file.services():
        yield f"## {service.name}\n\n{comment(at)}\n\n| Method | Request | Response | |\n|---|---|---|---|"
        for i, method in enumerate(service.method):
            stream = "stream of " if method.client_streaming else ""
            types = f"{stream}{link(method.input_type)} | {stream}{link(method.output_type)}"
            yield f"| `{method.name}` | {types} | {comment(at, i)} |"
    yield f"\n## {file.name}"
    for name, kind, at in file.types():
        yield f"\n### {name}\n\n{comment(at)}"
        if not isinstance(kind, DescriptorProto):
            yield "\n| Value | |\n|---|---|"
            yield from (f"| `{value.name}` | {comment(at, i)} |" for i, value in enumerate(kind.value))
        elif kind.field:
            yield "\n| Field | Type | |\n|---|---|---|"
            yield from (
                f"| `{each.name}` | {type_of(each, kind)} | {comment(at, i)} |" for i, each in enumerate(kind.field)
            )


def main() -> None:
    print(INTRODUCTION)
    for file in sorted(read_files(sys.argv[1]), key=lambda file: not file.services()):
        print("\n".join(sections(file)))


if __name__ == "__main__":
    main()
