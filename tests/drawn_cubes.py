"""Photos of cubes that are drawn, not taken, and ways to spoil any photo."""

import cv2
import numpy as np

PALETTE = {
    "w": (235, 235, 230),
    "y": (235, 220, 40),
    "r": (190, 25, 35),
    "o": (250, 120, 25),
    "g": (25, 170, 75),
    "b": (20, 75, 190),
}
PLASTICS = {"black": (18, 18, 20), "white": (225, 225, 220)}
SKIN = (205, 150, 120)
CELL = 48


def random_colours(size, seed=0):
    return np.array(list(PALETTE.values()))[np.random.default_rng(seed).integers(6, size=size**2)]


def scene(seed=0, width=640, height=480, clutter=40):
    """A wall or a table with things on it, and no cube."""
    random = np.random.default_rng(seed)
    shades = random.uniform(50, 190) + random.normal(0, 18, (3, 4, 1)) + random.normal(0, 12, 3)
    image = cv2.resize(shades, (width, height), interpolation=cv2.INTER_CUBIC)
    image = image.clip(0, 255).astype(np.uint8)
    for _ in range(clutter):
        colour = (random.uniform(20, 220) + random.normal(0, 30, 3)).clip(0, 255).tolist()
        centre = random.uniform(0, (width, height))
        box = (centre, random.uniform(4, width / 4, 2), random.uniform(0, 180))
        if random.random() < 0.3:
            cv2.ellipse(image, box, colour, -1, cv2.LINE_AA)
        else:
            cv2.fillConvexPoly(image, cv2.boxPoints(box).astype(np.int32), colour, cv2.LINE_AA)
    return image


def tiles(seed=0, pitch=40, rows=20, columns=20, colour=(200, 195, 185), grout=(70, 65, 60)):
    """A tiled wall or, with few rows and dark tiles, a keyboard."""
    random = np.random.default_rng(seed)
    image = scene(seed)
    corner = np.array([320 - columns * pitch // 2, 240 - rows * pitch // 2])
    _rounded_square(image, corner - 4, corner + np.multiply((columns, rows), pitch) + 4, 2, grout)
    for place in np.ndindex(columns, rows):
        low = corner + np.multiply(place, pitch)
        shade = np.add(colour, random.normal(0, 4)).tolist()
        _rounded_square(image, low + 2, low + pitch - 2, 1, shade)
    return spoiled(image, seed, tilt=random.uniform(-20, 20, 2), roll=seed * 17, blur=0.7, noise=2)


def _rounded_square(image, low, high, radius, colour):
    (left, top), (right, bottom) = np.add(low, radius), np.subtract(high, radius)
    box = np.array([(left, top), (right, top), (right, bottom), (left, bottom)]).astype(np.int32)
    cv2.fillConvexPoly(image, box, colour)
    cv2.polylines(image, [box], True, colour, 2 * radius, cv2.LINE_AA)


def _lines(size, outer):
    """Where the rows of a face begin and end, from 0 to 1."""
    widths = np.array([0, outer, *[1] * (size - 2), outer], float)
    return widths.cumsum() / widths.sum()


def _flat_face(colours, size, plastic, outer, logo):
    lines = _lines(size, outer) * size * CELL - 0.5
    face = np.full((size * CELL, size * CELL, 3), 30, np.uint8)
    for place, colour in enumerate(np.asarray(colours, float)):
        row, column = divmod(place, size)
        low, high = lines[[column, row]], lines[[column + 1, row + 1]]
        if plastic is None:
            _rounded_square(face, low, high, 7, (0.7 * colour).tolist())
            _rounded_square(face, low + 2, high - 1, 7, colour.tolist())
        else:
            _rounded_square(face, low + 1, high - 1, 4, PLASTICS[plastic])
            _rounded_square(face, low + 5, high - 4, 4, colour.tolist())
        if logo and row == column == size // 2:
            start = ((low + high) / 2 + (-13, 6)).astype(int).tolist()
            cv2.putText(face, "Qb", start, cv2.FONT_HERSHEY_SIMPLEX, 0.6, (20, 30, 120), 2)
    return face


def _turn(axis, degrees):
    return cv2.Rodrigues(np.radians(degrees) * np.array(axis, float))[0]


def _paste(image, picture, corners):
    """Draws a picture so that its corners, clockwise from the top left, land on these."""
    height, width = picture.shape[:2]
    shrink = min(1, 1.5 * np.ptp(corners, axis=0).max() / max(width, height))
    picture = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    own = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * picture.shape[1::-1] - 0.5
    view = cv2.getPerspectiveTransform(np.float32(own), np.float32(corners))
    size = image.shape[1::-1]
    warped = cv2.warpPerspective(picture, view, size, borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpPerspective(np.ones(picture.shape[:2], np.float32), view, size)
    image[:] = cv2.blendLinear(warped, image, cover, 1 - cover)


def photo_and_centres(
    colours,
    seed=0,
    *,
    plastic="black",
    scale=0.5,
    tilt=(0, 0),
    roll=0,
    at=(0.5, 0.5),
    outer=1.0,
    logo=False,
    glare=False,
    fingers=False,
    clutter=40,
    width=640,
    height=480,
):
    """An RGB photo of a cube with this face (RGB, row by row), and its stickers' middles.

    `plastic` is "black", "white", or None for a stickerless cube. `scale` is the face's width over
    the photo's height. `tilt` is in degrees about the upright and the level axis, and `roll` is
    clockwise. `at` is the face's place, as shares of the photo. `outer` widens the outer rows.
    """
    random = np.random.default_rng(seed)
    size = round(len(colours) ** 0.5)
    image = scene(seed, width, height, clutter)
    pose = _turn((0, 0, 1), roll) @ _turn((0, 1, 0), tilt[0]) @ _turn((1, 0, 0), tilt[1])
    distance = 4

    def seen(points):
        """The face is the unit square round the origin, and the cube lies behind it."""
        turned = np.asarray(points) @ pose.T
        flat = turned[:, :2] * distance / (distance + turned[:, 2:])
        return flat * scale * height + np.multiply(at, (width, height))

    def blot(picture, x, y, radius, colour):
        centre = seen([(x, y, 0)])[0].astype(int).tolist()
        cv2.circle(picture, centre, round(radius * scale * height), colour, -1, cv2.LINE_AA)

    square = np.array([(-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1)]) / 2
    back = np.array([0, 0, 0.5])
    sides = [_turn(axis, angle) for axis in [(1, 0, 0), (0, 1, 0)] for angle in (90, -90)]
    for side in sides:
        corners = seen(square @ side.T + back)
        if cv2.contourArea(np.float32(corners), True) > 30:
            others = random_colours(size, random.integers(2**32))
            face = _flat_face(others, size, plastic, outer, False)
            _paste(image, cv2.convertScaleAbs(face, alpha=random.uniform(0.6, 0.95)), corners)
    _paste(image, _flat_face(colours, size, plastic, outer, logo), seen(square + back))

    if fingers:
        for x in (-0.58, 0.58):
            y = random.uniform(-0.3, 0.3)
            for step in np.linspace(0, 0.6, 12):
                blot(image, x * (1 + step), y + step / 2, 0.08 + 0.3 / size / 1.5, SKIN)
    if glare:
        shine = np.zeros((height, width), np.float32)
        blot(shine, *random.uniform(-0.35, 0.35, 2), 0.22 / size, 0.9)
        shine = cv2.GaussianBlur(shine, None, 0.07 * scale * height / size)
        image = cv2.blendLinear(np.full_like(image, 255), image, shine, 1 - shine)
    lines = _lines(size, outer) - 0.5
    middles = (lines[1:] + lines[:-1]) / 2
    centres = seen([(x, y, 0) for y in middles for x in middles])
    return spoiled(image, seed, blur=0.6, noise=2), centres


def photo_of(colours, seed=0, **options):
    """The photo alone; see `photo_and_centres` for the options."""
    return photo_and_centres(colours, seed, **options)[0]


def spoiled_view(shape, scale=1.0, tilt=(0, 0), roll=0):
    """The homography by which `spoiled` moves the points of a photo of this shape."""
    height, width = shape[:2]
    pose = _turn((0, 0, 1), roll) @ _turn((0, 1, 0), tilt[0]) @ _turn((1, 0, 0), tilt[1])
    view = np.eye(3)
    view[:2, :2], view[2, :2] = scale * pose[:2, :2], pose[2, :2] / (1.5 * max(width, height))
    centring = np.array([[1, 0, width / 2], [0, 1, height / 2], [0, 0, 1]])
    return centring @ view @ np.linalg.inv(centring)


def spoiled(
    image,
    seed=0,
    *,
    scale=1.0,
    tilt=(0, 0),
    roll=0,
    blur=0,
    noise=0,
    light=1.0,
    cast=(1, 1, 1),
    shade=0,
):
    """Any RGB photo, made worse. It keeps its size, and clutter fills what it no longer covers.

    `blur` is in pixels and `noise` in levels of 255. `light` multiplies all channels, `cast` each
    one, and `shade` is the share of the light that is lost from one side to the other.
    """
    random = np.random.default_rng(seed)
    height, width = image.shape[:2]
    if scale != 1 or any(tilt) or roll:
        corners = np.array([[(0, 0), (width, 0), (width, height), (0, height)]]) - 0.5
        moved = cv2.perspectiveTransform(corners, spoiled_view(image.shape, scale, tilt, roll))
        original, image = image, scene(seed, width, height)
        _paste(image, original, moved[0])
    pixels = image.astype(np.float32)
    if blur:
        pixels = cv2.GaussianBlur(pixels, None, blur)
    falling = np.linspace(1, 1 - shade, width)[:: random.choice([1, -1]), None]
    pixels *= np.float32(light * falling * cast)
    if noise:
        pixels += noise * random.standard_normal(pixels.shape, np.float32)
    return np.rint(pixels).clip(0, 255).astype(np.uint8)
