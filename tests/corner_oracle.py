"""The Pyraminx and the Skewb as coloured points in space. It shares no code with the product.

Stickers are in the documented order: face by face, each from its top row down.
"""

from math import cos, dist, pi, sin, sqrt


def mix(*terms):
    return tuple(sum(weight * point[n] for weight, point in terms) for n in range(3))


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def clockwise(point, axis, order):
    (x, y, z), angle = point, -2 * pi / order
    a, b, c = axis = mix((1 / sqrt(dot(axis, axis)), axis))
    across = (b * z - c * y, c * x - a * z, a * y - b * x)
    along = dot(point, axis) * (1 - cos(angle))
    return mix((cos(angle), point), (sin(angle), across), (along, axis))


class Points:
    def __init__(self, stickers, moves):
        self.solved, self.points = zip(*stickers, strict=True)
        self.area = self.solved.count(self.solved[0])
        self.sources = {name: self.permutation(*move) for name, move in moves.items()}

    def permutation(self, axis, order, is_turned):
        sources = list(range(len(self.points)))
        for source, point in enumerate(self.points):
            if is_turned(point):
                end = clockwise(point, axis, order)
                sources[min(range(len(sources)), key=lambda n: dist(self.points[n], end))] = source
        return sources, order

    def play(self, moves, stickers=None):
        stickers = list(stickers or self.solved)
        for move in str(moves).split():
            sources, order = self.sources[move[0]]
            for _ in range({"": 1, "'": order - 1, "2": 2}[move[1:]]):
                stickers = [stickers[source] for source in sources]
        return stickers

    def is_solved(self, stickers):
        faces = range(0, len(stickers), self.area)
        return all(len(set(stickers[at : at + self.area])) == 1 for at in faces)


def _pyraminx():
    corner = {"U": (0, 3, 0), "B": (0, -1, -sqrt(8)), "L": (-sqrt(6), -1, sqrt(2))}
    corner["R"] = (sqrt(6), -1, sqrt(2))
    # Ninths of the way to a face's point, and then to its left and right corners.
    rows = [(7, 1, 1), (4, 4, 1), (5, 2, 2), (4, 1, 4)]
    rows += [(1, 7, 1), (2, 5, 2), (1, 4, 4), (2, 2, 5), (1, 1, 7)]
    stickers = []
    for face, names in {"F": "ULR", "R": "URB", "L": "UBL", "D": "BRL"}.items():
        points = [mix(*((w / 9, corner[n]) for w, n in zip(r, names, strict=True))) for r in rows]
        stickers += [(face, point) for point in (points[::-1] if face == "D" else points)]
    moves = {}
    for name, axis in corner.items():
        moves[name] = axis, 3, lambda point, axis=axis: dot(point, axis) > 1
        moves[name.lower()] = axis, 3, lambda point, axis=axis: dot(point, axis) > 5
    # Not moves of the notation, but ways to hold it.
    moves |= {"x": (corner["R"], 3, lambda _: True), "y": (corner["U"], 3, lambda _: True)}
    return Points(stickers, moves)


def _skewb():
    x, y, z = (1, 0, 0), (0, 1, 0), (0, 0, 1)
    faces = {
        "U": lambda right, down: mix((1, y), (right, x), (down, z)),
        "R": lambda right, down: mix((1, x), (-right, z), (-down, y)),
        "F": lambda right, down: mix((1, z), (right, x), (-down, y)),
        "D": lambda right, down: mix((-1, y), (right, x), (-down, z)),
        "L": lambda right, down: mix((-1, x), (right, z), (-down, y)),
        "B": lambda right, down: mix((-1, z), (-right, x), (-down, y)),
    }
    spots = [(-0.7, -0.7), (0.7, -0.7), (0, 0), (-0.7, 0.7), (0.7, 0.7)]
    corners = {"U": (-1, 1, -1), "L": (-1, -1, 1), "R": (1, -1, -1), "B": (-1, -1, -1)}
    moves = {n: (a, 3, lambda point, a=a: dot(point, a) > 0) for n, a in corners.items()}
    moves |= {n: (axis, 4, lambda _: True) for n, axis in zip("xyz", (x, y, z), strict=True)}
    return Points([(face, at(*spot)) for face, at in faces.items() for spot in spots], moves)


ORACLES = {"pyraminx": _pyraminx(), "skewb": _skewb()}
