"""The benchmark's scenes by name: make_scene.py's workloads, and variants of them."""
import math

from make_scene import WORKLOADS, add, dungeon, xy

SCENES = dict(WORKLOADS)  # each takes a seed
LISTS = ["groundShadowReceivers", "wallShadowReceivers", "regionShadowCasters", "spriteShadowCasters",
         "circleShadowCasters", "polygonShadowCasters", "tileShadowCasters", "lights", "directionalLights"]


def variant(name, base, change):
    """Registers a scene that is `base` after change(scene)."""
    def make(seed):
        scene = SCENES[base](seed)
        change(scene)
        return scene
    SCENES[name] = make


def options(**values):
    return lambda scene: scene["options"].update(values)


def every_light(**values):
    return lambda scene: [light.update(values) for light in scene["lights"]]


def zoom(scale):
    return lambda scene: scene["camera"].update(scale=scale)


def sun(**values):
    return lambda scene: scene.update(directionalLights=[{"direction": 1, "colour": "#605848", **values}])


def count_objects(scene):
    return sum(len(scene.get(key, [])) for key in LISTS)


def keep_central_light(scene):
    centre = tuple(scene["camera"]["position"].values())
    scene["lights"] = [min(scene["lights"], key=lambda light: math.dist(light["position"].values(), centre))]


def shift(scene):
    """The ground stays, to fill the frame."""
    for key in LISTS[1:]:
        for item in scene.get(key, []):
            item["position"] = xy(item["position"]["x"] + 13, item["position"]["y"] + 7)


def regions_as_tiles(scene):
    solid = {(r["position"]["x"] // 32, r["position"]["y"] // 32) for r in scene["regionShadowCasters"]}
    columns, rows = (max(cell[axis] for cell in solid) + 1 for axis in (0, 1))
    scene.update(regionShadowCasters=[], tileShadowCasters=[])
    add(scene, "tileShadowCasters", "TileShadowCaster", tileSize=xy(32, 32),
        rows=["".join(".#"[(x, y) in solid] for x in range(columns)) for y in range(rows)])


def cones(scene):
    for i, light in enumerate(scene["lights"]):
        light["cone"] = {"direction": i % math.tau, "outerAngle": math.pi / 2}


def turned_cookies(scene):
    for i, light in enumerate(scene["lights"]):
        light.update(cookieName="cookie", rotation=(i + 1) % math.tau)


def version_1(scene):
    scene["version"] = 1
    del scene["options"]["ambientLightShadowColour"], scene["options"]["ambientLightHighlightColour"]


SCENES["small"] = lambda seed: dungeon(seed, 320, 200, 6, (40, 90))
SCENES["wide"] = lambda seed: dungeon(seed, 1920, 1080, 64, (120, 260), world=2)
variant("unshaded", "shaded", options(shaderEnabled=False))
variant("one-light", "dungeon", keep_central_light)
variant("no-lights", "dungeon", lambda scene: scene["lights"].clear())
variant("zoom-0.5", "wide", zoom(0.5))
variant("zoom-3", "dungeon", zoom(3))
variant("shifted", "dungeon", shift)
variant("tiles", "dungeon", regions_as_tiles)
variant("cones", "dungeon", cones)
variant("cookies", "dungeon", every_light(cookieName="cookie"))
variant("turned-cookies", "dungeon", turned_cookies)
variant("penumbras", "dungeon", every_light(sourceRadius=8))
variant("sun", "dungeon", sun())
variant("add", "dungeon", options(lightBlend="add"))
variant("max", "dungeon", options(lightBlend="max"))
variant("dither", "dungeon", options(dither=True))
variant("highlight", "dungeon", options(lightHighlight=0.3))
variant("half-lightmap", "dungeon", options(lightmapScale=2))
variant("version-1", "dungeon", version_1)
