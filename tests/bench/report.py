"""Collects the ratios, and prints them as a table and a chart."""

import html
import math
import statistics
from dataclasses import dataclass

REPEATS = 5
ONE_CORE, OTHER_CORE = ("taskset", "-c", "0"), ("taskset", "-c", "1")


@dataclass
class Row:
    work: str
    samples: list
    target: float | None
    at_most: bool = False
    note: str = ""

    @property
    def value(self):
        return statistics.median(self.samples)

    @property
    def margin(self):
        """How many times better than the target."""
        if 0 in (self.value, self.target):
            return 1 if (self.value <= self.target) == self.at_most else 0.5
        return self.target / self.value if self.at_most else self.value / self.target

    def markdown(self):
        spread = f" ({figure(min(self.samples))} to {figure(max(self.samples))})" if len(self.samples) > 1 else ""
        if self.target is None:
            return f"| {self.work} | {figure(self.value)}{spread} | | {self.note} |"
        verdict = "" if self.margin >= 1 else ", **missed**"
        target = f"{'at most' if self.at_most else 'at least'} {self.target:,.10g}{verdict}"
        return f"| {self.work} | {figure(self.value)}{spread} | {target} | {self.note} |"


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{figure(seconds * scale)} {unit}"


def both(pairs, unit=duration):
    """A note with the median of each side, ours first."""
    return " against ".join(unit(statistics.median(side)) for side in zip(*pairs, strict=True))


def millions(rate):
    return f"{figure(rate / 1e6)} million a second"


def chart(rows):
    """An SVG with a bar for each row: its margin over its target, on a logarithmic scale."""
    axis, height = 660, 22 * len(rows) + 40
    parts = [f'<text x="{axis}" y="16" text-anchor="middle">target (to the right is better; logarithmic)</text>']
    for i, row in enumerate(rows):
        y, width = 28 + 22 * i, 70 * math.log2(row.margin)
        color = "#2a7f62" if width >= 0 else "#c0392b"
        label = html.escape(row.work.replace("`", ""))
        parts.append(f'<text x="8" y="{y + 12}">{label}</text>')
        parts.append(
            f'<rect x="{axis + min(width, 0):.0f}" y="{y}" width="{abs(width):.0f}" height="15" fill="{color}"/>'
        )
        parts.append(f'<text x="{axis + max(width, 0) + 6:.0f}" y="{y + 12}">{figure(row.value)}</text>')
    parts.append(f'<path d="M{axis} 22V{height - 8}" stroke="#333"/>')
    frame = f'<svg xmlns="http://www.w3.org/2000/svg" width="940" height="{height}" style="font: 12px sans-serif">'
    return "\n".join([frame, '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"])
