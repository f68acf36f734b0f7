"""The rows of the default run, with their targets."""
from runner import Case
from tables import Row, Section, Target

PLAIN = Case("dungeon")
MEGABYTE = 1e6


def versus(key, title, case, target=None, drawable=True):
    """Our time beside the baselines' for the same scene, if they can draw the case."""
    def values(ours, blend2d=None, cairo=None):
        found = {"ms": ours["ms"]}
        for name, baseline in ("blend2d", blend2d), ("cairo", cairo):
            if baseline:
                found |= {f"{name}_ms": baseline["ms"], f"{name}_ratio": baseline["ms"] / ours["ms"]}
        return found
    baselines = [Case(case.scene, program=name) for name in ("blend2d", "cairo") if drawable]
    return Row(key, title, [case, *baselines], values, target, needed=1)


def workload(name, description, least=2, aim=3):
    return versus(name, f"`{name}`: {description}", Case(name), Target("blend2d_ratio", least, aim=aim))


def cost(key, title, case, most=None, plain=PLAIN):
    def values(ours, base):
        return {"ms": ours["ms"], "plain_ms": base["ms"], "ratio": ours["ms"] / base["ms"]}
    return Row(key, title, [case, plain], values, most and Target("ratio", most=most))


def gain(key, title, case, least, plain):
    def values(ours, base):
        return {"ms": ours["ms"], "plain_ms": base["ms"], "ratio": base["ms"] / ours["ms"]}
    return Row(key, title, [case, plain], values, Target("ratio", least))


def feature(scene, title, most):
    return cost(scene, title, Case(scene), most)


def subpixel(scene):
    return cost(f"subpixel-{scene}", f"`{scene}`, moving by fractions of a pixel",
                Case(scene, "--subpixel"), 1.25, Case(scene))


def memory(key, title, scene, arguments="", pixel_bytes=10, threads=1):
    def values(ours):
        bound = (pixel_bytes * ours["pixels"] + 512 * ours["objects"]) / MEGABYTE + threads
        return {"scene_mb": ours["scene_bytes"] / MEGABYTE, "renderer_mb": ours["renderer_bytes"] / MEGABYTE,
                "bound": Target("renderer_mb", most=bound, unit=" MB")}
    return Row(key, title, [Case(scene, f"--memory {arguments}")], values)


def allocations(key, title, scene, arguments=""):
    return Row(key, title, [Case(scene, f"--memory {arguments}")],
               lambda ours: {"frames": ours["frames"], "allocations": ours["steady_allocations"]},
               Target("allocations", most=0, unit=""))


def png(key, title, field, scale, target):
    def values(ours, stock):
        return {"ours": ours[field] / scale, "stock": stock[field] / scale, "ratio": stock[field] / ours[field]}
    cases = [Case("dungeon", f"--job {job} --format rgba8 --budget-ms 500") for job in ("png", "stock-png")]
    return Row(key, title, cases, values, target)


def query(job, title, judged=False):
    def values(results):
        found = results[job]
        met = found["frames"] <= 1 and found["world_ratio"] <= 1.25
        verdict = {"target": "≤ 1 frame, ≤ 1.25×", "result": "met" if met else "missed"} if judged else {}
        return {"us": found["ms"] * 1e3, "frames": found["frames"], "world_ratio": found["world_ratio"], **verdict}
    return Row(job, title, [Case("dungeon", program="queries")], values)


VERSUS = {"ms": ("Rushlight, ms", ""), "blend2d_ms": ("Blend2D, ms", ""), "cairo_ms": ("Cairo, ms", ""),
          "cairo_ratio": ("Against Cairo", "×"), "blend2d_ratio": ("Against Blend2D", "×")}
TIMES = {"ms": ("ms", ""), "plain_ms": ("Plain, ms", "")}
COSTS = {**TIMES, "ratio": ("Cost", "×")}
WORKLOADS = ["retro", "dungeon", "soft", "swarm", "flood", "uhd", "world"]

SECTIONS = [
    Section("headline", "Against the baselines", VERSUS, [
        workload("retro", "640×360, 12 lights"),
        workload("dungeon", "1080p, 64 lights"),
        workload("flood", "1080p, 8 huge lights"),
        workload("uhd", "2160p, 256 lights"),
        workload("world", "1080p of 100 screens"),
        workload("swarm", "1080p, 2,000 small lights", 1.5, 2),
        versus("avx2", "`dungeon`, Rushlight held to AVX2", Case("dungeon", "--isa avx2"),
               Target("blend2d_ratio", 1.3)),
        versus("pass", "The limit: one pass over 1080p in place", Case("dungeon", "--job pass"), drawable=False),
    ]),
    Section("costs", "Motion, soft shadows, shading and size", COSTS, [
        *map(subpixel, ["dungeon", "swarm", "shaded"]),
        feature("soft", "`soft`, against `dungeon`", 1.6),
        cost("shaded", "`shaded`, against the shader off", Case("shaded"), 3, Case("unshaded")),
        feature("world", "`world`, against `dungeon`", 1.25),
    ]),
    Section("gains", "Still lights and threads", {**TIMES, "ratio": ("Speed", "×")}, [
        gain("moving-4", "`dungeon` with 4 lights moving, against all", Case("dungeon", "--moving 4"), 2, PLAIN),
        gain("threads", "`uhd` on 2 threads, against 1", Case("uhd", "--threads 2"), 1.7,
             Case("uhd", "--threads 1")),
    ]),
    Section("odd", "Small and odd cases of `dungeon`", VERSUS, [
        versus("dungeon", "As it is, in BGRX8", PLAIN),
        versus("small", "320×200, 6 lights", Case("small")),
        versus("one-light", "One light", Case("one-light")),
        versus("no-lights", "No lights", Case("no-lights")),
        versus("zoom-0.5", "Zoom 0.5, in a world that fills the frame", Case("zoom-0.5")),
        versus("zoom-3", "Zoom 3", Case("zoom-3")),
        versus("shifted", "Everything shifted by (13, 7)", Case("shifted")),
        *(versus(isa, f"Rushlight held to `{isa}`", Case("dungeon", f"--isa {isa}")) for isa in ("sse2", "generic")),
        *(versus(name, name.upper(), Case("dungeon", f"--format {name}"), drawable=False)
          for name in ("rgba8", "bgra8", "rgb565")),
        versus("stride", "A stride of 7,683 bytes", Case("dungeon", "--padding 3"), drawable=False),
        versus("lightmap", "The lightmap as output", Case("dungeon", "--job lightmap --format rgba8"), drawable=False),
    ]),
    Section("features", "Features, on `dungeon`", COSTS, [
        feature("tiles", "The boxes as one tile grid", 1),
        feature("cones", "Every light a 90° cone", 0.7),
        feature("cookies", "Every light with a 64×64 cookie", 1.6),
        feature("turned-cookies", "The same, turned", 1.6),
        feature("penumbras", "Every light with `sourceRadius` 8", 2.5),
        feature("sun", "A shadowing sun added", 1.5),
        feature("add", "`lightBlend` `add`", 1.25),
        feature("max", "`lightBlend` `max`", 1.25),
        feature("dither", "`dither`", 1.25),
        feature("highlight", "`lightHighlight`", 1.25),
        feature("half-lightmap", "`lightmapScale` 2", 0.6),
        feature("version-1", "Version 1's defaults", 1.1),
        cost("animate", "Every figure's `source` changing", Case("dungeon", "--job animate")),
    ]),
    Section("memory", "Memory held", {"scene_mb": ("Scene and images, MB", ""), "renderer_mb": ("Renderer, MB", "")}, [
        *(memory(name, f"`{name}`", name) for name in WORKLOADS),
        memory("shaded", "`shaded`", "shaded", pixel_bytes=16),
        memory("moving-4", "`dungeon` with 4 lights moving", "dungeon", "--moving 4"),
        memory("threads", "`uhd` on 2 threads", "uhd", "--threads 2", threads=2),
    ], most_rounds=1),
    Section("allocations", "Allocations in steady frames", {"frames": ("Frames", ""), "allocations": ("Allocations", "")}, [
        *(allocations(name, f"`{name}`", name) for name in [*WORKLOADS, "shaded"]),
        allocations("moving-4", "`dungeon` with 4 lights moving", "dungeon", "--moving 4"),
        allocations("subpixel", "`dungeon`, moving by fractions of a pixel", "dungeon", "--subpixel"),
        allocations("threads", "`uhd` on 2 threads", "uhd", "--threads 2"),
        allocations("animate", "`dungeon`, every figure's `source` changing", "dungeon", "--job animate"),
    ], most_rounds=1),
    Section("png", "Encoding `dungeon` as a PNG, from RGBA8",
            {"ours": ("Rushlight", ""), "stock": ("stb_image_write", ""), "ratio": ("Ratio", "×")}, [
        png("time", "Time, ms", "ms", 1, Target("ratio", 4)),
        png("size", "Size, MB", "png_bytes", MEGABYTE, Target("ratio", 1)),
    ], most_rounds=3),
    Section("process", "The whole `rushlight render` process", {"ms": ("ms", "")}, [
        Row(name, f"`{name}`", [Case(name, program="command")], dict) for name in ("small", "dungeon", "uhd", "world")
    ], most_rounds=3),
    Section("queries", "Queries, on `dungeon`",
            {"us": ("µs", ""), "frames": ("In frames", "{:.4f}".format), "world_ratio": ("Cost in `world`", "×")}, [
        query("points", "10,000 points on screen, as a batch", judged=True),
        query("sensors", "1,000 moving sensors", judged=True),
        query("vertices", "500,000 shiny vertices, 4 lights", judged=True),
        query("meshes", "The same as 500 meshes, each probed"),
        query("points_anywhere", "10,000 points over the whole scene"),
        query("first_single", "One point, the first after an edit"),
        query("single", "One point, of 10,000 asked singly"),
    ], most_rounds=1),
]
