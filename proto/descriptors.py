"""Reads a descriptor set that has source info, for the programs that describe the API."""

from collections.abc import Iterator
from pathlib import Path

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    EnumDescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
    ServiceDescriptorProto,
)

Location = tuple[int, ...]
Type = DescriptorProto | EnumDescriptorProto
_MEMBERS = 2  # Where a message keeps its fields, an enum its values and a service its methods.


class File:
    def __init__(self, file: FileDescriptorProto) -> None:
        self.name, self.package, self._file = Path(file.name).name, file.package, file
        self._comments = {tuple(place.path): place.leading_comments for place in file.source_code_info.location}

    def comment(self, at: Location, member: int | None = None) -> str:
        """On one line: that of a service or a type, or of its member with this index."""
        return " ".join(self._comments.get(at if member is None else (*at, _MEMBERS, member), "").split())

    def services(self) -> list[tuple[ServiceDescriptorProto, Location]]:
        return [(each, (FileDescriptorProto.SERVICE_FIELD_NUMBER, i)) for i, each in enumerate(self._file.service)]

    def types(self) -> Iterator[tuple[str, Type, Location]]:
        """Each with its name within the package, and before those inside it. A map's entry is none."""
        for i, message in enumerate(self._file.message_type):
            yield from _with_nested(message.name, message, (FileDescriptorProto.MESSAGE_TYPE_FIELD_NUMBER, i))
        for i, enum in enumerate(self._file.enum_type):
            yield enum.name, enum, (FileDescriptorProto.ENUM_TYPE_FIELD_NUMBER, i)


def _with_nested(name: str, message: DescriptorProto, at: Location) -> Iterator[tuple[str, Type, Location]]:
    if message.options.map_entry:
        return
    yield name, message, at
    for i, nested in enumerate(message.nested_type):
        yield from _with_nested(f"{name}.{nested.name}", nested, (*at, DescriptorProto.NESTED_TYPE_FIELD_NUMBER, i))
    for i, enum in enumerate(message.enum_type):
        yield f"{name}.{enum.name}", enum, (*at, DescriptorProto.ENUM_TYPE_FIELD_NUMBER, i)


def read_files(path: str) -> list[File]:
    return [File(file) for file in FileDescriptorSet.FromString(Path(path).read_bytes()).file]


def map_entry(field: FieldDescriptorProto, parent: DescriptorProto) -> DescriptorProto | None:
    """The type of the field's entries, if it is a map."""
    entries = (nested for nested in parent.nested_type if nested.options.map_entry)
    return next((entry for entry in entries if field.type_name.endswith("." + entry.name)), None)
