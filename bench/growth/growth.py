"""How time grows with the job, and the slowest legal corners. These run only when named."""
import growth_scenes  # noqa: F401 (it registers the scenes)
from runner import Case
from tables import Row, Section

BRIEFLY = "--frames 16 --budget-ms 1000"


def growth(scene, title, base="dungeon"):
    def values(frame, edit, base_frame, base_edit):
        return {"load_ms": frame["load_ms"], "load_ratio": frame["load_ms"] / base_frame["load_ms"],
                "edit_ms": edit["ms"], "edit_ratio": edit["ms"] / base_edit["ms"],
                "ms": frame["ms"], "ratio": frame["ms"] / base_frame["ms"]}
    cases = [Case(name, f"{BRIEFLY} --job {job}") for name in (scene, base) for job in ("light", "edit")]
    return Row(scene, title, cases, values)


def corner(key, title, scene=None, arguments=""):
    def values(ours, plain):
        return {"load_ms": ours["load_ms"], "first_ms": ours["first_ms"], "ms": ours["ms"],
                "ratio": ours["ms"] / plain["ms"]}
    return Row(key, title, [Case(scene or key, f"{BRIEFLY} {arguments}"), Case("dungeon")], values)


SECTIONS = [
    Section("growth", "Growth", {
        "load_ms": ("Load, ms", ""), "load_ratio": ("Growth", "×"),
        "edit_ms": ("Move every object, ms", ""), "edit_ratio": ("Growth", "×"),
        "ms": ("Frame, ms", ""), "ratio": ("Growth", "×")}, [
        growth("dungeon", "`dungeon`"),
        growth("lights-10", "10× the lights"),
        growth("casters-10", "10× the casters"),
        growth("walls-10", "10× the walls"),
        growth("world-9", "A world 3× as wide and tall"),
        growth("world", "A world 10× as wide and tall"),
        growth("points-1", "`dungeon` with 100 polygons of 16 points", "points-1"),
        growth("points-10", "10× the points", "points-1"),
    ], most_rounds=3, by_default=False),
    Section("corners", "The slowest legal corners, at 1080p", {
        "load_ms": ("Load, ms", ""), "first_ms": ("First frame, ms", ""), "ms": ("Frame, ms", ""),
        "ratio": ("Against `dungeon`", "×")}, [
        corner("crowd", "1,000 casters inside one light"),
        corner("crowd-penumbra", "The same, with `sourceRadius` 8"),
        corner("stack", "`dungeon` with 1,000 stacked walls of 256×256"),
        corner("stack-translucent", "The same, translucent"),
        corner("blur", "`dungeon` with `softShadowsAmount` 500"),
        corner("zoom-0.01", "`world` at zoom 0.01"),
        corner("zoom-100", "`world` at zoom 100"),
        corner("giant-light", "`world` with a light of radius 100,000, on screen"),
        corner("distant-light", "The same, from the world's corner"),
        corner("low-sun", "`world` with a sun 0.001 radians high"),
        corner("polygon", "`dungeon` with a round polygon of 100,000 points"),
        corner("polygon-jagged", "The same, jagged"),
        corner("fine-grid", "`dungeon` with 4,096×4,096 one-unit tiles, 1% solid"),
        corner("churn", "`dungeon`, replacing 3,000 objects a frame", "dungeon", "--job churn --churn 1000"),
        corner("churn-world", "The same in `world`", "world", "--job churn --churn 1000"),
    ], most_rounds=1, by_default=False),
]
