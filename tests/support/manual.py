"""The manual's pages, and the examples in them."""

import re

from tests.support.harness import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
TUTORIAL = ROOT / "docs/tutorial.md"
CUT = "[...]"


def blocks(language, pages=PAGES):
    return [block for page in pages for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)]


def is_shown(printed, shown):
    """Whether `shown` is all of `printed`, but for the cuts that it marks. A cut may be empty."""
    pattern = ".*".join(map(re.escape, shown.strip("\n").split(CUT)))
    return re.fullmatch(pattern, printed.strip("\n"), re.DOTALL) is not None


def on_server(text, server):
    return text.replace("127.0.0.1:50051", server.address).replace("127.0.0.1:8080", server.http_address)


def tutorial_programs(language):
    """Each with what the tutorial says that it prints."""
    return list(zip(blocks(language, [TUTORIAL]), blocks("text", [TUTORIAL]), strict=True))
