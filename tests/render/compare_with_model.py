#!/usr/bin/python3
"""Compares the command's lightmaps of small random scenes with those of the slow reference model.

Errors are of premultiplied RGBA in 0..255. An outlier is a pixel with a channel out by over 16.
Needs python3-numpy and python3-pil, and the reference material beside the checkout.
"""
import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

SHARED = Path(__file__).absolute().parents[3] / "shared"
WIDTH, HEIGHT = 200, 150
MOST_MEAN, MOST_OUTLIERS = 1.0, 0.01


def random_scene(seed):
    r = random.Random(seed)
    scale = r.choice([1, 1, 0.5, 2, r.uniform(0.6, 2.5)])
    number = r.uniform if seed % 4 else lambda low, high: round(r.uniform(low, high) / 4) * 4

    def pair(low, high):
        return {"x": number(low, high), "y": number(low, high)}

    def fractions():
        return {"x": r.uniform(0.3, 0.7), "y": r.uniform(0.6, 1)}

    def colour(most=255, alpha=1):
        return "rgba(%d,%d,%d,%.2f)" % (*(r.randint(most // 4, most) for _ in "rgb"), alpha)

    def things(least, most, make):
        return [{"position": {"x": number(-130, 100) / scale, "y": number(-110, 70) / scale}, **make()}
                for _ in range(r.randint(least, most))]

    def wall():
        art = r.choice(["figure", "figure", "brick", None])
        looks = {"colour": colour()} if art is None else {
            "colour": "", "maskName": r.choice([art + "-mask", "figure-shadow"]), "spriteRepeat": r.random() < 0.3,
            "normalMapName": r.choice(["brick-normal", ""]), "specularMapName": r.choice(["brick-specular", ""])}
        return {"size": pair(16, 70), "zIndex": r.choice([0, 0, 1]), "layer": r.choice(["one", "two"]),
                "receiveLight": r.random() < 0.85, "surfaceNormal": pair(-4, 4), **looks}

    return {
        "viewport": {"x": WIDTH, "y": HEIGHT},
        "camera": {"position": pair(-8, 8), "scale": scale},
        "options": {
            "imageSmoothingEnabled": r.random() < 0.5, "softShadowsEnabled": seed % 3 == 1,
            "softShadowsAmount": r.uniform(1, 10), "shaderEnabled": seed % 5 >= 3,
            "ambientLightColour": colour(70), "ambientLightHighlightColour": colour(140),
            "ambientLightDirection": r.uniform(0, 6), "wallLightingYOffset": r.choice([-30, number(-40, 20)]),
            "wallLightingCutoffDistance": r.choice([20, 60])},
        "groundShadowReceivers": [{"position": {"x": -90 / scale, "y": -400}, "size": {"x": 800, "y": 800},
                                   "normalMapName": "brick-normal", "specularMapName": "brick-specular"}],
        "wallShadowReceivers": things(4, 9, wall),
        "regionShadowCasters": things(2, 5, lambda: {"size": pair(6, 36), "includeRegionShadow": r.random() < 0.4}),
        "spriteShadowCasters": things(1, 3, lambda: {
            "size": pair(10, 32), "shadowName": "figure-shadow", "anchor": fractions(), "offset": fractions(),
            "minShadowLength": number(10, 50), "maxShadowLength": r.choice([None, number(40, 100)])}),
        "circleShadowCasters": things(1, 3, lambda: {"size": pair(10, 40), "alpha": r.uniform(0.3, 1)}),
        "lights": things(2, 3, lambda: {"radius": number(80, 220) / scale, "intensity": r.uniform(0, 0.7),
                                        "colour": colour(alpha=r.choice([1, 1, 0.6]))}),
    }


def lightmap(command, scene, out):
    subprocess.run([*command, scene, "-o", out, "--images", SHARED / "conformance" / "images", "--view", "lightmap"],
                   check=True, stdout=subprocess.DEVNULL)
    pixels = np.asarray(Image.open(out).convert("RGBA"), dtype=np.float32)
    pixels[..., :3] *= pixels[..., 3:] / 255
    return pixels


def compare(command, seed, folder):
    """The mean error and the share of outliers."""
    scene = folder / f"{seed}.json"
    scene.write_text(json.dumps(random_scene(seed), indent=1))
    error = np.abs(lightmap([command, "render"], scene, folder / f"{seed}.ours.png") -
                   lightmap([sys.executable, SHARED / "tools" / "model.py"], scene, folder / f"{seed}.model.png"))
    Image.fromarray(np.clip(error.max(-1) * 8, 0, 255).astype(np.uint8)).save(folder / f"{seed}.error.png")
    mean, outliers = error.mean(), (error.max(-1) > 16).mean()
    print(f"scene {seed}: mean {mean:.3f}, outliers {outliers:.4f}, worst {error.max():.0f}", flush=True)
    return mean, outliers


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", help="the path of the rushlight command")
    parser.add_argument("--scenes", type=int, default=36)
    parser.add_argument("--keep", type=Path, help="keep the scenes, frames and pictures of their errors here")
    args = parser.parse_args()
    if not (SHARED / "tools" / "model.py").exists():
        print("skipped for want of", SHARED)
        return 77
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        means, outliers = np.array([compare(args.command, seed, folder) for seed in range(args.scenes)]).T
    print(f"mean error {means.mean():.3f}, at most {means.max():.3f}; "
          f"outliers {outliers.mean():.4f}, at most {outliers.max():.4f}")
    return int(means.max() > MOST_MEAN or outliers.max() > MOST_OUTLIERS)


if __name__ == "__main__":
    sys.exit(main())
