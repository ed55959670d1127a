"""Scanning real readings and photos, beside rubiks-color-resolver and rubiks-cube-tracker.

The entries of each list with an even index were used for tuning, so the others are reported apart.
"""

import json
import logging
import statistics
import sys
import tempfile
from collections import Counter
from math import isqrt
from pathlib import Path

import cv2
import harness
import numpy as np
import scanning_peers as peers
from harness import report, timed

import untwist
from untwist.scanning.photos.finding import find_faces
from untwist.scanning.photos.images import load_photo

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from drawn_cubes import scene, spoiled
from drawn_readings import is_same_cube, with_glare, with_shift

HALVES = {"tuning": 0, "held out": 1}
SPOILT_COPIES = 5
#: For the whole run: how many scans were right or wrong, and sure or not.
TALLY = Counter()


def halves(arguments, name):
    entries = json.loads((arguments.data / name).read_text())
    return [(half, entries[HALVES[half] :: 2]) for half in arguments.half or HALVES]


def judged(work, jobs, floor, peer=None, shown=False):
    """Each job is a name, the true stickers and what to scan."""
    tally, peer_right = Counter(), 0
    for name, truth, given in jobs:
        try:
            scan = untwist.scan(given)
            outcome = is_same_cube(scan.facelets, truth), scan.sure
        except untwist.InputError:
            outcome = False, False
        tally[outcome] += 1
        if shown and outcome != (True, True):
            print(f"  {name}: {'right' if outcome[0] else 'wrong'}, sure is {outcome[1]}")
        if peer is not None:
            peer_right += is_same_cube(peer(given) or "", truth)
    TALLY.update(tally)
    right, count = tally[True, True] + tally[True, False], tally.total()
    figures = (
        f"{right} of {count} right ({right / count:.1%}), {tally[True, False]} of them not sure; "
        f"{tally[False, True]} wrong while sure"
    )
    beside = "" if peer is None else f"; the peer {peer_right} ({peer_right / count:.1%})"
    report(work, figures + beside, floor and f"{floor}%", 100 * right >= (floor or 0) * count)


def readings(arguments):
    peer = arguments.resolver and peers.resolver(arguments.resolver)
    for half, entries in halves(arguments, "readings.json"):
        jobs = [(e["name"], e["facelets"], np.array(e["rgb"], float)) for e in entries]
        judged(f"Readings, {half}", jobs, 97, peer, arguments.failures)
        random = np.random.default_rng(1)
        spoilt = [
            (name, truth, with_shift(with_glare(rgb, random), random))
            for name, truth, rgb in jobs * SPOILT_COPIES
        ]
        judged(f"With glare and a shift, {half}", spoilt, 93, peer, arguments.failures)


def paths_of(arguments, entry):
    return [arguments.data / "photos" / entry["set"] / f"{face}.jpg" for face in "URFDLB"]


def worse(image, random):
    """Smaller, tilted, rolled, blurred, noisy and unevenly lit."""
    return spoiled(
        image,
        int(random.integers(1000)),
        scale=random.uniform(0.45, 0.85),
        tilt=random.uniform(-20, 20, 2),
        roll=random.uniform(-20, 20),
        blur=random.uniform(0, 1.2),
        noise=random.uniform(0, 4),
        light=random.uniform(0.55, 1.05),
        cast=random.uniform(0.92, 1.08, 3),
        shade=random.uniform(0, 0.3),
    )


def photos(arguments):
    peer = None
    if arguments.tracker and arguments.resolver:
        track, resolve = peers.tracker(arguments.tracker), peers.resolver(arguments.resolver)
        peer = lambda paths: resolve(track(paths) or [])  # noqa: E731
    for half, entries in halves(arguments, "photos.json"):
        jobs = [(e["set"], e["facelets"], paths_of(arguments, e)) for e in entries]
        judged(f"Photos, {half}", jobs, 90, peer, arguments.failures)
        random = np.random.default_rng(1)

        def shuffled(paths, change, random=random):
            images = [change(load_photo(paths[n], "a photo")) for n in random.permutation(6)]
            return [np.rot90(image, random.integers(4)) for image in images]

        for work, change, floor in (
            ("Shuffled and turned", lambda image: image, 90),
            ("Also made worse", lambda image, random=random: worse(image, random), None),
        ):
            changed = ((name, truth, shuffled(paths, change)) for name, truth, paths in jobs)
            judged(f"{work}, {half}", changed, floor, shown=arguments.failures)


def is_found(image, boxes):
    """Whether the first grid has a sticker's middle in each labelled box."""
    grids = find_faces(image)
    if not grids or len(grids[0].centres) != len(boxes):
        return False
    middles, boxes = grids[0].centres[:, None], np.array(boxes)
    return ((middles >= boxes[:, :2]) & (middles <= boxes[:, 2:])).all(axis=2).any(axis=0).all()


def faces(arguments):
    for half, entries in halves(arguments, "faces.json"):
        missed = [
            entry["file"]
            for entry in entries
            if not is_found(
                load_photo(arguments.data / entry["file"], entry["file"]),
                [sticker["box"] for sticker in entry["stickers"]],
            )
        ]
        share = 1 - len(missed) / len(entries)
        figures = f"{len(entries) - len(missed)} of {len(entries)} ({share:.1%})"
        report(f"Grids found, {half}", figures, "95%", share >= 0.95)
        if arguments.failures:
            print(" ", *missed)


def certainty(_arguments):
    if count := TALLY.total():
        for work, outcome, most in (
            ("Wrong while sure", (False, True), 0.01),
            ("Right but not sure", (True, False), 0.1),
        ):
            share = TALLY[outcome] / count
            figures = f"{TALLY[outcome]} of {count} ({share:.1%})"
            report(work, figures, f"under {most:.0%}", share < most)


def speed(arguments):
    cv2.setNumThreads(1)
    entries = json.loads((arguments.data / "readings.json").read_text())
    cubes = [entry["rgb"] for entry in entries if isqrt(len(entry["rgb"]) // 6) == 3]
    works = [untwist.scan, *([peers.resolver(arguments.resolver)] if arguments.resolver else [])]
    untwist.scan(cubes[0])
    times = np.array([[timed(lambda w=w, c=c: w(c))[0] for w in works] for c in cubes]) * 1000
    ours, *theirs = times.mean(axis=0)
    figures = f"mean {ours:.1f} ms, slowest {times[:, 0].max():.0f} ms"
    beside = "".join(f"; the peer {each:.1f} ms" for each in theirs)
    report("3x3x3 readings", figures + beside, "100 ms", ours < 100)

    sets = [e for e in json.loads((arguments.data / "photos.json").read_text()) if e["size"] == 3]
    frames, seconds = [], []
    with tempfile.TemporaryDirectory() as folder:
        for entry in sets:
            images = [load_photo(path, "a photo") for path in paths_of(arguments, entry)]
            frames += [enlarged(image, 640 * 480) for image in images]
            paths = [Path(folder, f"{number}.jpg") for number in range(6)]
            for path, image in zip(paths, images, strict=True):
                large = spoiled(enlarged(image, 12e6), noise=3)
                cv2.imwrite(str(path), large[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 92])
            seconds.append(timed(lambda paths=paths: scanned_or_not(paths))[0])
    mean = statistics.mean(seconds)
    report("Six 12-megapixel JPEGs", f"mean {mean:.2f} s", "3 s", mean < 3)
    for work, shown in (("A camera frame", frames), ("With no cube", map(scene, range(50)))):
        times = 1000 * np.array([timed(lambda f=frame: find_faces(f))[0] for frame in shown])
        figures = f"mean {times.mean():.0f} ms, slowest {times.max():.0f} ms"
        report(work, figures, "100 ms", times.mean() < 100)


def enlarged(image, pixels):
    scale = (pixels / image[..., 0].size) ** 0.5
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)


def scanned_or_not(paths):
    try:
        untwist.scan(paths)
    except untwist.InputError as error:
        print(f"  {error}")


if __name__ == "__main__":
    parser = harness.parser(__doc__)
    parser.add_argument("data", type=Path, help="the folder with readings.json and photos.json")
    parser.add_argument("--resolver", type=Path, help="a checkout of rubiks-color-resolver")
    parser.add_argument("--tracker", type=Path, help="a checkout of rubiks-cube-tracker")
    parser.add_argument("--half", nargs=1, choices=HALVES, help="use only this half")
    parser.add_argument("--failures", action="store_true", help="name each one")
    logging.disable()
    harness.run_parts(parser.parse_args(), readings, photos, faces, certainty, speed)
