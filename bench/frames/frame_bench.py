"""Times Rushlight's frames beside the baselines', and prints tables of times, ratios and targets."""
import argparse
import json
import os
import platform
import re
import sys
from pathlib import Path

import growth
import sections
from chart import bar_chart
from runner import Runner, compiler_name
from tables import markdown

SECTIONS = sections.SECTIONS + growth.SECTIONS


def select(names, section):
    """The section's rows that the names pick."""
    if not names:
        return section.rows if section.by_default else []
    return [row for row in section.rows if {"all", section.key, row.key, f"{section.key}/{row.key}"} & set(names)]


def read_arguments():
    listing = [f"  {s.key}{'' if s.by_default else ' (only when named)'}: {' '.join(row.key for row in s.rows)}"
               for s in SECTIONS]
    parser = argparse.ArgumentParser("bench/run", description=__doc__, epilog="\n".join(["sections and rows:", *listing]),
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a SECTION, a ROW, SECTION/ROW or all")
    parser.add_argument("--seed", type=int, default=2, help="of the scenes (default 2)")
    parser.add_argument("--rounds", type=int, default=5, help="how often the cases take turns (default 5)")
    parser.add_argument("--cpu-time", action="store_true",
                        help="time one thread by its CPU clock, which holds better on a busy machine")
    parser.add_argument("--json", action="store_true", help="print JSON in place of Markdown")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="also draw the headline ratios")
    arguments = parser.parse_args()
    for name in arguments.names:
        if not any(select([name], section) for section in SECTIONS):
            parser.error(f"there is no section or row called {name}; --help lists them")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.chart and select(arguments.names, SECTIONS[0]) != SECTIONS[0].rows:
        parser.error("--chart needs the whole headline section")
    if arguments.chart and not arguments.chart.parent.is_dir():
        parser.error(f"there is no folder {arguments.chart.parent} for the chart")
    return arguments


def cpu_name():
    info = Path("/proc/cpuinfo")
    found = dict(re.findall(r"^(model name|cpu family|model)\s*: (.*)", info.read_text() if info.exists() else "", re.M))
    if len(found) < 3:
        return platform.processor() or platform.machine()
    return f"{found['model name']} (family {found['cpu family']}, model {found['model']})"


def describe(folder, runner, arguments):
    return {"cpu": cpu_name(), "cores": os.cpu_count(), "isa": runner.isas[0],
            "compiler": compiler_name(folder), "seed": arguments.seed, "rounds": arguments.rounds,
            "clock": "CPU" if arguments.cpu_time else "wall-clock", "blend2d": "blend2d" in runner.programs}


def main():
    arguments = read_arguments()
    folder = Path(os.environ["BUILD"])
    runner = Runner(folder, arguments.seed, arguments.cpu_time)
    report = {**describe(folder, runner, arguments), "sections": {}}
    show = (lambda text: None) if arguments.json else (lambda text: print(text, flush=True))
    show("{cpu}, {cores} cores, {isa}, {compiler}. Seed {seed}. The median frame over alternating rounds "
         "(up to {rounds}), in {clock} time, on one thread unless stated.\n".format(**report))
    if not report["blend2d"]:
        show("Blend2D was not found. To compare with it, install it and set CMAKE_PREFIX_PATH.\n")
    for section in SECTIONS:
        if rows := select(arguments.names, section):
            cases = [case for row in rows for case in row.cases]
            results = runner.measure(cases, min(arguments.rounds, section.most_rounds), section.key)
            report["sections"][section.key] = [row.evaluate(results) for row in rows]
            show(markdown(section, report["sections"][section.key]))
    verdicts = [row.get("result") for rows in report["sections"].values() for row in rows]
    if {"met", "missed"} & set(verdicts):
        show(f"Targets met: {verdicts.count('met')}. Missed: {verdicts.count('missed')}.")
    if arguments.json:
        print(json.dumps(report, indent=1))
    if arguments.chart:
        arguments.chart.write_text(bar_chart(report["sections"]["headline"]), encoding="utf-8")
    print(f"The scenes are in {runner.folder}", file=sys.stderr)


if __name__ == "__main__":
    main()
