"""Prints the catalogue of messages as JSON, from the rows of core/wording/catalogue.inc."""

import json
import re
import sys
from pathlib import Path

STRING = r'"(?:[^"\\]|\\.)*"'


def catalogue(source: str) -> dict[str, str]:
    rows = re.findall(rf"(?m)^ARBITER_PHRASE\(k(\w+),((?:\s*{STRING})+)\)", source)
    return {name: "".join(map(json.loads, re.findall(STRING, english))) for name, english in rows}


if __name__ == "__main__":
    print(json.dumps(catalogue(Path(sys.argv[1]).read_text()), indent=2))
