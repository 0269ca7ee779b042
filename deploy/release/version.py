"""Keeps every copy of the version equal to the one in core/base/version.h.

pip, npm, Maven, Go and Helm each read a version only from a file of their own, so those files hold copies.
With a version as its argument, this writes it everywhere. With none, it fails if any copy differs.
"""

import re
import sys
from pathlib import Path

NUMBER = r"(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)"
SOURCE = ("core/base/version.h", r'kVersion = "')
# Each file, and what stands before the version in it.
COPIES = [
    ("clients/go/package.go", r'const Version = "'),
    ("clients/java/pom.xml", r"^  <version>"),
    ("clients/python/pyproject.toml", r'^version = "'),
    ("clients/typescript/package.json", r'^  "version": "'),
    ("deploy/helm/arbiter/Chart.yaml", r"^version: "),
    ("deploy/helm/arbiter/Chart.yaml", r'^appVersion: "'),
]
# The newest entry. A person writes it, so it is only checked.
CHANGELOG = ("CHANGELOG.md", r"^## ")


def find(root: Path, path: str, before: str) -> re.Match[str]:
    found = re.search(rf'{before}(\d[^\s"<]*)', (root / path).read_text(), re.MULTILINE)
    if not found:
        sys.exit(f"{path} has no version")
    return found


def numbers(version: str) -> tuple[int, ...]:
    if not re.fullmatch(NUMBER, version):
        sys.exit(f'"{version}" is not a version: write three numbers, such as 1.4.0')
    return tuple(map(int, version.split(".")))


def check(root: Path) -> None:
    version = find(root, *SOURCE)[1]
    held = [(path, find(root, path, before)[1]) for path, before in [*COPIES, CHANGELOG]]
    if faults := [f"{path} has {copy}, but {SOURCE[0]} has {version}" for path, copy in held if copy != version]:
        sys.exit("\n".join(faults))


def write(root: Path, version: str) -> None:
    current, described = find(root, *SOURCE)[1], find(root, *CHANGELOG)[1]
    if numbers(version) < numbers(current):
        sys.exit(f"{version} is lower than the current version, {current}")
    if described != version:
        sys.exit(f'the newest release in CHANGELOG.md is {described}: first add "## {version}" above it')
    for path, before in [SOURCE, *COPIES]:
        found = find(root, path, before)
        if found[1] != version:
            (root / path).write_text(found.string[: found.start(1)] + version + found.string[found.end(1) :])


if __name__ == "__main__":
    checkout = Path(__file__).resolve().parents[2]
    if sys.argv[1:]:
        write(checkout, sys.argv[1])
    check(checkout)
