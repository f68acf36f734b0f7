"""Sections of rows, their targets, and how they read as Markdown."""
from dataclasses import dataclass
from typing import Callable, Optional

from runner import CPU_LIMIT


@dataclass
class Target:
    value: str  # the name of the value that it judges
    least: Optional[float] = None
    most: Optional[float] = None
    aim: Optional[float] = None
    unit: str = "×"

    def judge(self, values):
        value = values.get(self.value)
        bound = f"≥ {self.least:g}" if self.most is None else f"≤ {self.most:.4g}"
        text = bound + self.unit + (f" (aim {self.aim:g}{self.unit})" if self.aim else "")
        if value is None:
            return {"target": text, "result": "not measured"}
        met = value >= self.least if self.most is None else value <= self.most
        return {"target": text, "result": "met" if met else "missed"}


@dataclass
class Row:
    """`values` takes one result for each case. It is called if the first `needed` were measured;
    any others may be None. A Target that it gives as "bound" replaces `target`."""
    key: str
    title: str
    cases: list
    values: Callable
    target: Optional[Target] = None
    needed: Optional[int] = None

    def evaluate(self, results):
        found = [results.get(case) for case in self.cases]
        values = {} if None in found[:self.needed] else self.values(*found)
        target = values.pop("bound", self.target)
        verdict = target.judge(values) if target else {}
        if any(results.get(case, True) is None for case in self.cases):
            verdict["result"] = f"stopped after {CPU_LIMIT} s"
        return {"key": self.key, "title": self.title, **values, **verdict}


@dataclass
class Section:
    key: str
    title: str
    columns: dict  # a value's name: its heading, and its unit or a function that spells it
    rows: list
    most_rounds: int = 1000
    by_default: bool = True


def spell(value, unit):
    if value is None:
        return "–"
    if callable(unit):
        return unit(value)
    if isinstance(value, int):
        return f"{value:,}{unit}"
    places = 2 if unit == "×" or 1 <= value < 10 else 3 if value < 1 else 1 if value < 100 else 0
    return f"{value:,.{places}f}{unit}"


def markdown(section, rows):
    verdicts = [key for key in ("target", "result") if any(key in row for row in rows)]
    lines = [["", *(heading for heading, _ in section.columns.values()), *map(str.title, verdicts)]]
    for row in rows:
        lines.append([row["title"],
                      *(spell(row.get(name), unit) for name, (_, unit) in section.columns.items()),
                      *(row.get(key, "").replace("missed", "**missed**") for key in verdicts)])
    widths = [max(3, *map(len, column)) for column in zip(*lines)]
    numeric = range(1, 1 + len(section.columns))
    lines.insert(1, ["-" * (width - 1) + "-:"[i in numeric] for i, width in enumerate(widths)])
    table = ["| " + " | ".join(cell.rjust(width) if i in numeric else cell.ljust(width)
                               for i, (cell, width) in enumerate(zip(line, widths))) + " |"
             for line in lines]
    return "\n".join([f"### {section.title}", "", *table, ""])
