"""Faces in drawn photos, where the place and the colour of every sticker is known."""

import json

import numpy as np
import pytest

pytest.importorskip("cv2")
import cv2
from drawn_cubes import (
    PALETTE,
    SKIN,
    photo_and_centres,
    photo_of,
    random_colours,
    scene,
    spoiled,
    tiles,
)
from support import outside

from untwist.scanning.photos.finding import faces_of_one_cube, find_faces
from untwist.scanning.photos.images import load_photo

PLASTICS = ["black", "white", None]


def misses(grid, centres):
    """For each true centre, how far the nearest found one is, in cells."""
    gaps = np.linalg.norm(centres[:, None] - centres, axis=2)
    pitch = np.median(np.sort(gaps)[:, 1])
    return np.linalg.norm(centres[:, None] - grid.centres, axis=2).min(axis=1) / pitch


def is_placed(grid, centres):
    return grid.size**2 == len(centres) and misses(grid, centres).max() < 0.33


def assert_read(colours, seed=0, **options):
    image, centres = photo_and_centres(colours, seed, **options)
    grid = find_faces(image)[0]
    assert is_placed(grid, centres)
    assert grid.is_clear
    assert np.abs(grid.readings - colours).max() < 20
    return grid


@pytest.mark.parametrize(
    ("size", "plastic"),
    [
        pytest.param(size, plastic, marks=() if size % 3 == kind else pytest.mark.slow)
        for size in range(2, 8)
        for kind, plastic in enumerate(PLASTICS)
    ],
)
def test_every_size_and_kind(size, plastic):
    assert_read(random_colours(size, size), size, plastic=plastic, tilt=(15, -10), roll=20)


@pytest.mark.parametrize("plastic", PLASTICS)
@pytest.mark.parametrize("colour", "wb")
def test_a_face_of_one_colour(colour, plastic):
    assert_read(np.array([PALETTE[colour]] * 9), plastic=plastic, roll=-10)


@pytest.mark.parametrize(
    "options",
    [
        {"scale": 0.06, "at": (0.8, 0.2)},
        {"scale": 0.99},
        {"tilt": (30, 28)},
        {"logo": True, "glare": True, "fingers": True},
    ],
    ids=str,
)
def test_hard_views(options):
    colours = random_colours(3, 5)
    colours[4] = PALETTE["w"]
    assert_read(colours, **options)


@pytest.mark.parametrize("size", [5, 7])
def test_wide_outer_rows(size):
    assert_read(random_colours(size), outer=1.5, tilt=(10, 10))


@pytest.mark.parametrize("turns", range(4))
def test_stickers_come_as_seen_from_the_top_left(turns):
    colours = np.array(list(PALETTE.values()))[[0, 1, 2, 3, 4, 5, 0, 0, 1]]
    grid = find_faces(photo_of(colours, roll=90 * turns - 30))[0]
    seen = np.rot90(colours.reshape(3, 3, 3), -turns).reshape(9, 3)
    assert np.abs(grid.readings - seen).max() < 20
    around = np.sign(grid.corners - grid.centres[4])
    assert around.tolist() == [[-1, -1], [1, -1], [1, 1], [-1, 1]]


def test_white_and_yellow_differ_even_when_both_are_clipped():
    is_yellow = np.arange(9) % 2 == 0
    light = photo_of(np.where(is_yellow[:, None], (240, 230, 130), (235, 235, 235))).astype(float)
    glow = 0.1 * cv2.GaussianBlur(light, None, 6)
    image = (np.where(light < 60, 0.2, 2.2) * light + 2 * glow).clip(0, 255).astype(np.uint8)
    grid = find_faces(image)[0]
    x, y = grid.centres.astype(int).T
    assert (image[y, x] == 255).all()
    blues = grid.readings[:, 2]
    assert blues[is_yellow].max() < blues[~is_yellow].min() - 2


def test_a_white_face_on_white_paper():
    image = photo_of([PALETTE["w"]] * 9, clutter=0)
    is_cube = np.zeros(image.shape[:2], bool)
    is_cube[121:360, 201:440] = True
    image[~is_cube] = PALETTE["w"]
    assert [(grid.size, grid.is_clear) for grid in find_faces(image)] == [(3, True)]


def test_a_2x2x2_with_a_logo():
    assert_read(random_colours(2, 1), plastic=None, logo=True)


def test_dim_noisy_light():
    image, centres = photo_and_centres(random_colours(4))
    assert is_placed(find_faces(spoiled(image, light=0.2, noise=4, blur=1.5))[0], centres)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: scene(1),
        lambda: scene(2, clutter=200),
        lambda: tiles(1),
        lambda: tiles(2, colour=PALETTE["b"], grout=(220, 220, 220)),
        lambda: tiles(3, 36, rows=4, columns=13, colour=(50, 50, 55), grout=(10, 10, 10)),
        lambda: np.zeros((480, 640, 3), np.uint8),
        lambda: np.zeros((1, 1, 3), np.uint8),
        lambda: np.random.default_rng(0).integers(256, size=(3, 900, 3), dtype=np.uint8),
    ],
)
def test_no_cube_no_face(draw):
    assert find_faces(draw()) == []


@pytest.mark.parametrize("size", [None, 3])
def test_a_row_that_is_cut_off_or_covered_is_not_clear(size):
    image, centres = photo_and_centres(random_colours(3))
    cut = image[:, : int(centres[2, 0]) - 20]
    covered = cv2.line(image.copy(), centres[0].astype(int), (640, int(centres[2, 1])), SKIN, 84)
    for photo in (cut, covered):
        assert [grid.is_clear for grid in find_faces(photo, size)] == [False]


@pytest.mark.parametrize("size", [2, 4])
def test_a_face_is_not_forced_into_another_size(size):
    assert find_faces(photo_of(random_colours(3)), size) == []


def test_one_size_is_chosen_for_all_the_photos():
    images = [photo_of(random_colours(size, seed), seed) for seed, size in enumerate([4, 3, 3])]
    grids = faces_of_one_cube([*images, scene()])
    assert [grid and grid.size for grid in grids] == [None, 3, 3, None]


@pytest.mark.slow
def test_many_views_are_found_and_none_is_clear_but_wrong():
    found = 0
    for seed in range(3000, 3120):
        random = np.random.default_rng(seed)
        size = 2 + seed // 3 % 6
        image, centres = photo_and_centres(
            random_colours(size, seed),
            seed,
            plastic=PLASTICS[seed % 3],
            scale=random.uniform(0.03 * size, 0.6),
            tilt=random.uniform(-28, 28, 2),
            roll=random.uniform(0, 360),
            outer=random.uniform(1, 1.4),
            **{flaw: random.random() < 0.4 for flaw in ("logo", "glare", "fingers")},
        )
        for grid in find_faces(spoiled(image, light=random.uniform(0.4, 1.1), noise=2))[:1]:
            assert is_placed(grid, centres) or not grid.is_clear, seed
            found += is_placed(grid, centres)
    assert found >= 114


@pytest.mark.slow
def test_real_faces():
    """Every second one: the rest are kept for measuring."""
    folder = outside("scans")
    faces = json.loads((folder / "faces.json").read_text(encoding="utf-8"))[::2]
    found = 0
    for face in faces:
        centres = np.array([sticker["box"] for sticker in face["stickers"]]).reshape(-1, 2, 2)
        grids = find_faces(load_photo(folder / face["file"], face["file"]))
        found += bool(grids) and is_placed(grids[0], centres.mean(axis=1))
    assert found >= 0.95 * len(faces)
