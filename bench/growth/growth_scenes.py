"""Scenes with ten times the usual of something, and the slowest that the limits allow."""
import math
import random

from make_scene import dungeon, empty, ground, light, region, wall, xy
from scenes import SCENES, every_light, options, sun, variant, zoom

WIDTH, HEIGHT = 1920, 1080


def scattered(name, base, change):
    """Registers a scene that is `base` after change(scene, rng)."""
    def make(seed):
        scene = SCENES[base](seed)
        change(scene, random.Random(seed))
        return scene
    SCENES[name] = make


def anywhere(rng):
    return xy(rng.randrange(WIDTH), rng.randrange(HEIGHT))


def tenfold(*keys):
    def change(scene, rng):
        for key in keys:
            scene[key] += [{**item, "id": f"{item['id']}-{i}", "position": anywhere(rng)}
                           for item in scene[key] for i in range(9)]
    return change


def blob(position, radius, points, roughness, rng):
    radii = [radius * (1 - roughness * rng.random()) for _ in range(points)]
    return {"position": position, "points": [xy(r * math.cos(math.tau * i / points), r * math.sin(math.tau * i / points))
                                             for i, r in enumerate(radii)]}


def pillars(points):
    def change(scene, rng):
        places = [anywhere(rng) for _ in range(100)]
        scene["polygonShadowCasters"] = [blob(place, 20, points, 0, rng) for place in places]
    return change


def huge_polygon(roughness):
    return lambda scene, rng: scene.update(
        polygonShadowCasters=[blob(xy(WIDTH / 2, HEIGHT / 2), 300, 100_000, roughness, rng)])


def one_lamp(seed):
    scene = empty(WIDTH, HEIGHT)
    ground(scene, 0, 0, WIDTH, HEIGHT)
    light(scene, WIDTH / 2, HEIGHT / 2, 540)
    return scene


def crowd(scene, rng):
    for _ in range(1000):
        distance, angle = 540 * math.sqrt(rng.uniform(0.01, 1)), rng.uniform(0, math.tau)
        region(scene, WIDTH / 2 + distance * math.cos(angle), HEIGHT / 2 + distance * math.sin(angle), 4, 4)


def stack(**look):
    def change(scene, rng):
        for _ in range(1000):
            wall(scene, 800 + rng.randrange(64), 380 + rng.randrange(64), 256, 256, "", **look)
    return change


def fine_grid(scene, rng):
    """4,096 cells a side, each one unit; one in a hundred is solid."""
    rows = ["".join(rng.choices(".#", (99, 1), k=4096)) for _ in range(4096)]
    scene["tileShadowCasters"] = [{"position": xy(-1000, -1500), "tileSize": xy(1, 1), "rows": rows}]


def giant_light(scene):
    light(scene, scene["camera"]["position"]["x"] + 5, scene["camera"]["position"]["y"] + 5, 100_000)


def distant_giant_light(scene):
    light(scene, 5, 5, 100_000)


def low_sun(scene):
    sun(elevation=0.001)(scene)
    for caster in scene["regionShadowCasters"]:
        caster["height"] = 32


SCENES["lights-10"] = lambda seed: dungeon(seed, WIDTH, HEIGHT, 640, (120, 260))
SCENES["world-9"] = lambda seed: dungeon(seed, WIDTH, HEIGHT, 64, (120, 260), world=3)
SCENES["lamp"] = one_lamp
scattered("casters-10", "dungeon", tenfold("regionShadowCasters", "spriteShadowCasters", "circleShadowCasters"))
scattered("walls-10", "dungeon", tenfold("wallShadowReceivers"))
scattered("points-1", "dungeon", pillars(16))
scattered("points-10", "dungeon", pillars(160))

scattered("crowd", "lamp", crowd)
variant("crowd-penumbra", "crowd", every_light(sourceRadius=8))
scattered("stack", "dungeon", stack(colour="#ccc"))
scattered("stack-translucent", "dungeon", stack(colour="", maskName="figure-shadow-faded"))
variant("blur", "dungeon", options(softShadowsEnabled=True, softShadowsAmount=500))
variant("zoom-0.01", "world", zoom(0.01))
variant("zoom-100", "world", zoom(100))
variant("giant-light", "world", giant_light)
variant("distant-light", "world", distant_giant_light)
variant("low-sun", "world", low_sun)
scattered("polygon", "dungeon", huge_polygon(0))
scattered("polygon-jagged", "dungeon", huge_polygon(0.1))
scattered("fine-grid", "dungeon", fine_grid)
