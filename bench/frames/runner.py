"""Builds the programs, writes the scenes, and takes measurements in alternating rounds."""
import json
import resource
import shutil
import signal
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from scenes import SCENES, count_objects

HERE = Path(__file__).resolve().parent
COOKIE = HERE / "../../samples/scenes/images/rose-cookie.png"
TARGETS = {"ours": "rushlight-frame-bench", "blend2d": "baseline-blend2d", "cairo": "baseline-cairo",
           "command": "rushlight", "queries": "rushlight-query-bench"}
CPU_LIMIT = 20  # seconds for one run of a program


@dataclass(frozen=True)
class Case:
    scene: str
    arguments: str = ""
    program: str = "ours"


def read_targets(folder):
    return json.loads((folder / "meson-info/intro-targets.json").read_text())


def compiler_name(folder):
    ours = next(target for target in read_targets(folder) if target["name"] == TARGETS["ours"])
    return execute([*ours["target_sources"][0]["compiler"], "--version"]).splitlines()[0]


def build(folder):
    """The paths of those programs that Meson found the libraries for."""
    paths = {t["name"]: Path(t["filename"][0]) for t in read_targets(folder) if t["type"] == "executable"}
    programs = {name: paths[target] for name, target in TARGETS.items() if target in paths}
    wanted = [path.relative_to(folder) for path in programs.values()]
    print(f"Building in {folder}", file=sys.stderr)
    done = subprocess.run(["ninja", "-C", folder, *wanted], stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.stdout)
    return programs


def children_cpu_ms():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (usage.ru_utime + usage.ru_stime) * 1e3


def execute(command):
    """The program's output, or None if it ran out of time."""
    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_LIMIT, CPU_LIMIT + 1))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    words = [str(word) for word in command]
    done = subprocess.run(words, stdout=subprocess.PIPE, text=True, preexec_fn=limit)
    if done.returncode == -signal.SIGXCPU:
        return None
    if done.returncode:
        sys.exit(f"This failed with status {done.returncode}: {' '.join(words)}")
    return done.stdout


def medians(samples):
    if isinstance(samples[0], dict):
        return {key: medians([sample[key] for sample in samples]) for key in samples[0]}
    return statistics.median_low(samples)


class Runner:
    def __init__(self, folder, seed, cpu_time):
        self.programs = build(folder)
        self.isas = execute([self.programs["command"], "isas"]).split()
        self.seed, self.cpu_time = seed, cpu_time
        self.folder = folder / "scenes" / f"seed-{seed}"
        self.sizes = {}
        shutil.copytree(HERE / "images", self.folder / "images", dirs_exist_ok=True)
        shutil.copyfile(COOKIE, self.folder / "images/cookie.png")

    def scene_file(self, name):
        path = self.folder / f"{name}.json"
        if name not in self.sizes:
            scene = SCENES[name](self.seed)
            path.write_text(json.dumps(scene))
            self.sizes[name] = {"pixels": scene["viewport"]["x"] * scene["viewport"]["y"],
                                "objects": count_objects(scene)}
        return path

    def can_run(self, case):
        isa = case.arguments.partition("--isa ")[2]
        return case.program in self.programs and (not isa or isa in self.isas)

    def time_process(self, command):
        cpu_start, start = children_cpu_ms(), time.perf_counter()
        execute(command)
        wall = (time.perf_counter() - start) * 1e3
        return {"ms": children_cpu_ms() - cpu_start if self.cpu_time else wall}

    def run_once(self, case):
        program, path = self.programs[case.program], self.scene_file(case.scene)
        arguments, size = case.arguments.split(), self.sizes[case.scene]
        if case.program == "command":
            return self.time_process([program, "render", path, "-o", self.folder / "frame.png"])
        if case.program == "queries":
            return json.loads(execute([program, path, self.scene_file("world"), "--json"]))
        if case.program != "ours":
            arguments += ["--images", self.folder / "images"]
        frames = 8 * min(max(10_000_000 // size["pixels"], 2), 25)  # the motion repeats after 8
        output = execute([program, path, "--frames", frames, *arguments])
        if output is None:
            return None
        result = json.loads(output)
        result.pop("backend", None)
        cpu_ms = result.get("cpu_median_ms", result.get("thread_cpu_median_ms"))
        by_cpu = self.cpu_time and "--threads" not in arguments
        return {**result, **size, "ms": cpu_ms if by_cpu else result["median_ms"]}

    def measure(self, cases, rounds, label):
        """Each case's medians over the rounds; None for one that ran out of time."""
        samples = {case: [] for case in cases if self.can_run(case)}
        order = list(samples)
        for turn in range(rounds):
            for case in order[::-1] if turn % 2 else order:
                show_progress(f"{label}, round {turn + 1} of {rounds}: {case.scene} {case.arguments}")
                if None not in samples[case]:
                    samples[case].append(self.run_once(case))
        show_progress("")
        return {case: None if None in runs else medians(runs) for case, runs in samples.items()}


def show_progress(text):
    if sys.stderr.isatty():
        print(f"\r\033[K{text}"[:80], end="", file=sys.stderr, flush=True)
