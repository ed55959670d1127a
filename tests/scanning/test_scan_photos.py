import json
from io import BytesIO

import numpy as np
import oracle
import pytest
from drawn_readings import is_same_cube, scrambled
from support import outside

import untwist

pytest.importorskip("cv2")
from drawn_cubes import scene
from drawn_sets import photos_of_cube
from PIL import ExifTags, Image

CUBE = oracle.play("R U2 F' L D B2 R' U F2 D' L2 B U' R2 F D2 L' U B")
USUAL_HOLD = "Hold the cube with the white centre on top and the green centre facing you."


@pytest.fixture(scope="module")
def photos():
    return photos_of_cube(CUBE)


def mixed(photos, seed=0):
    random = np.random.default_rng(seed)
    return [np.rot90(photos[n], random.integers(4)) for n in random.permutation(6)]


def saved(photos, folder, names):
    for photo, name in zip(photos, names, strict=True):
        Image.fromarray(photo).save(folder / name)
    return [folder / name for name in names]


def test_photos_in_any_order_and_any_way_up(photos):
    scan = untwist.scan(mixed(photos))
    assert (scan.facelets, scan.sure, scan.hold) == (CUBE, True, USUAL_HOLD)


@pytest.mark.slow
def test_files_named_for_their_faces_keep_those_faces(tmp_path):
    held = untwist.Cube.from_stickers(CUBE).apply("x y").stickers
    names = ["up.png", "R.jpg", "front.webp", "bottom.jpg", "l.jpg", "B.jpg"]
    scan = untwist.scan(sorted(saved(photos_of_cube(held), tmp_path, names)))
    assert scan.cube.stickers == held.translate(str.maketrans("URFDLB", "wrgyob"))
    assert "green centre on top and the red centre facing you" in scan.hold
    paths = saved(photos_of_cube(held), tmp_path, [f"{n}.jpg" for n in range(6)])
    assert (
        untwist.scan(dict(sorted(zip("URFDLB", paths, strict=True)))).cube.stickers
        == scan.cube.stickers
    )


@pytest.mark.slow
def test_photos_as_programs_hold_them(photos, tmp_path):
    paths = saved(photos, tmp_path, [f"{n}.png" for n in range(6)])
    assert untwist.scan(tmp_path.glob("*.png")).sure
    mirrored = Image.fromarray(photos[0][:, ::-1])
    mirrored.getexif()[ExifTags.Base.Orientation] = 2
    files = [BytesIO(paths[2].read_bytes()), bytearray(paths[3].read_bytes()), str(paths[4])]
    given = [mirrored, Image.fromarray(photos[1]).quantize(256), *files, photos[5]]
    assert untwist.scan(given).facelets == CUBE
    for bad in (None, photos[5].transpose(2, 0, 1)):
        with pytest.raises(untwist.InputError, match="photo 6 is not a photo"):
            untwist.scan([*photos[:5], bad])


@pytest.mark.slow
@pytest.mark.parametrize("seed", [11, 37])
def test_a_mirrored_2x2x2_that_also_fits_unmirrored_is_not_sure(seed):
    photos = photos_of_cube(scrambled(2, seed), seed, clutter=0)
    assert not untwist.scan([photo[:, ::-1] for photo in photos]).sure


@pytest.mark.slow
def test_an_even_cube_is_held_by_a_corner():
    truth = scrambled(4)
    scan = untwist.scan(mixed(photos_of_cube(truth)))
    assert is_same_cube(scan.facelets, truth) and scan.sure
    assert "white, green and red corner" in scan.hold
    assert [scan.colours[place] for place in (15, 35, 16)] == ["white", "green", "red"]


@pytest.mark.slow
def test_a_missing_face_and_a_repeated_one_are_named(photos):
    with pytest.raises(untwist.InputError, match="no face of a 3x3x3 was found in photo 4"):
        untwist.scan([*photos[:3], scene(), *photos[4:]])
    again = np.rot90(photos_of_cube(CUBE, seed=9)[1])
    with pytest.raises(untwist.InputError, match="photo 2 and photo 6 show the same face"):
        untwist.scan([*photos[:5], again])
    with pytest.raises(untwist.InputError, match="six photos, one of each face, not 5"):
        untwist.scan(photos[:5])


def test_mirrored_photos_are_not_sure(photos):
    scan = untwist.scan([photo[:, ::-1] for photo in photos])
    assert not scan.sure and "mirror" in scan.notes[0]


@pytest.mark.slow
def test_a_real_pattern_cube_in_a_misleading_order_is_not_sure():
    folder = outside("scans/photos/dw-4x4x4-random-02-978f5db")
    assert not untwist.scan([(folder / f"{face}.jpg").read_bytes() for face in "RDULBF"]).sure
    assert untwist.scan(folder.iterdir()).sure


def test_the_command_and_its_picture(photos, tmp_path, command):
    paths = saved(mixed(photos), tmp_path, [f"IMG_{n}.jpg" for n in range(6)])
    status, out, err = command("scan", *paths, "--picture", tmp_path / "found.png")
    assert (status, untwist.read(out).facelets, err.strip()) == (0, CUBE, USUAL_HOLD)
    assert Image.open(tmp_path / "found.png").width > 1000

    before = paths[0].read_bytes()
    assert command("scan", *paths, "--picture", tmp_path / "found.png")[0] == 0
    assert "--force" in command("scan", "--picture", *paths)[2]
    assert command("scan", *paths, "--picture", paths[0], "--force")[0] == 2
    assert paths[0].read_bytes() == before

    Image.fromarray(scene()).save(paths[2])
    status, out, _ = command("scan", *paths, "--json", "--picture", tmp_path / "failed.png")
    assert status == 2 and "IMG_2.jpg" in json.loads(out)["error"]
    assert (tmp_path / "failed.png").exists()


@pytest.mark.slow
@pytest.mark.parametrize("size", range(2, 8))
@pytest.mark.parametrize("plastic", ["black", "white", None])
def test_every_size_and_make(size, plastic):
    truth = scrambled(size, 3)
    scan = untwist.scan(mixed(photos_of_cube(truth, plastic=plastic, scale=0.6), size))
    assert is_same_cube(scan.facelets, truth) and (scan.sure or size == 2)


@pytest.mark.slow
def test_real_photos_are_right_or_else_not_sure():
    entries, right = json.loads(outside("scans/photos.json").read_text()), 0
    for entry in entries:
        try:
            scan = untwist.scan(sorted(outside(f"scans/photos/{entry['set']}").iterdir()))
        except untwist.InputError:
            continue
        right += (is_right := is_same_cube(scan.facelets, entry["facelets"]))
        assert is_right or not scan.sure, entry["set"]
    assert right >= 0.9 * len(entries)
