"""A reader who follows a lesson on the oracle's cube, and checks what each sentence claims.

A cube is 54 colour names. A 2x2x2 is the corners of one, with None everywhere else.
"""

import re

import oracle

_MIDDLE_RINGS = {
    "x": ("R L'", "F2 U2 B8 D2, F5 U5 B5 D5, F8 U8 B2 D8"),
    "y": ("U D'", "F4 L4 B4 R4, F5 L5 B5 R5, F6 L6 B6 R6"),
    "z": ("F B'", "U4 R2 D6 L8, U5 R5 D5 L5, U6 R8 D4 L2"),
}
_PIECES = """U8 F2, U6 R2, U2 B2, U4 L2, D2 F8, D6 R8, D8 B8, D4 L8, F6 R4, F4 L6, B4 R6, B6 L4,
    U9 F3 R1, U3 R3 B1, U1 B3 L1, U7 L3 F1, D3 F9 R7, D9 R9 B7, D7 B9 L7, D1 L9 F7,
    U5, R5, F5, D5, L5, B5"""
_FACE_OF = {"up": "U", "top": "U", "down": "D", "bottom": "D", "left": "L", "right": "R"}
_FACE_OF |= {"front": "F", "you": "F", "back": "B", "away from you": "B", "middle": ""}
_OPPOSITE = dict(zip("URFDLB", "DLBURF", strict=True))
_CORNERS_OF_A_FACE = (0, 2, 6, 8)
_COLOUR = "white|yellow|red|orange|green|blue|black|purple|pink"
_PIECE = rf"((?:(?:{_COLOUR})(?:, | and | ))+)(?:edge|corner)"
_SIDES = "((?:front|back) (?:left|right)|front|back|left|right)"
_WAY = "(up|down|left|right|you|away from you)"
_BRACKETS = re.compile(r"\(([^)]*)\)")


def _number(name):
    return 9 * "URFDLB".index(name[0]) + int(name[1]) - 1


#: For each slot, its sticker on each of its faces.
SLOTS = [{name[0]: _number(name) for name in slot.split()} for slot in _PIECES.split(",")]


def play(moves, cube):
    for move in str(moves).split():
        if move[0] not in _MIDDLE_RINGS:
            cube = oracle.TURNS[move](cube)
            continue
        outer, rings = _MIDDLE_RINGS[move[0]]
        for _ in range({"": 1, "2": 2, "'": 3}[move[1:]]):
            before = play(outer, cube)
            cube = list(before)
            for ring in rings.split(", "):
                places = [*map(_number, ring.split())]
                for source, target in zip(places, places[1:] + places[:1], strict=True):
                    cube[target] = before[source]
    return tuple(cube)


def corners_of(cube):
    return [cube[9 * face + n] for face in range(6) for n in _CORNERS_OF_A_FACE]


def without_edges(cube):
    return tuple(c if n % 9 in _CORNERS_OF_A_FACE else None for n, c in enumerate(cube))


def at(cube, faces):
    """The colour on each face of the piece between these faces."""
    slot = next(slot for slot in SLOTS if set(slot) == set(faces))
    return {face: cube[sticker] for face, sticker in slot.items()}


def slot_of(cube, colours):
    return next(slot for slot in SLOTS if {cube[n] for n in slot.values()} == set(colours))


def _faces(words):
    return "".join(_FACE_OF[word] for word in words.split())


def _colours(words):
    return re.findall(_COLOUR, words)


def _up(cube, count):
    """The top edges or corners that have the top colour facing up."""
    slots = [slot for slot in SLOTS if "U" in slot and len(slot) == count]
    return [slot for slot in slots if cube[slot["U"]] == _opposite(cube, cube[27])]


def _opposite(cube, colour):
    """The one that shares no corner with it."""
    corners = [{cube[n] for n in slot.values()} for slot in SLOTS if len(slot) == 3]
    return (set(cube) - {None}).difference(*(c for c in corners if colour in c)).pop()


def _headlights(cube):
    return {f for f in "FRBL" if cube[_number(f + "1")] == cube[_number(f + "3")]}


class Reader:
    """Each function in CLAIMS says whether a phrase is true of the cube as it now is."""

    def __init__(self, cube):
        self.cube = tuple(cube)
        self.subject = self.guide = None
        self.checked = set()

    def follow(self, step):
        """A sentence's claims hold once the moves in its brackets have been made."""
        self.subject, made = None, []
        lit = {n for n in range(54) if self.cube[n]}
        lit = {sorted(lit)[n] for n in step.stickers}
        for slot in SLOTS:
            assert lit.isdisjoint(slot.values()) or lit >= {*slot.values()}, "half a piece is lit"
        if named := re.match(f"The {_PIECE} is in", step.words):
            assert lit >= {*slot_of(self.cube, _colours(named[1])).values()}
            assert len(lit) <= 8, "little else is lit"
        for sentence in step.words.split(". ") if step.stickers else ():
            for moves in _BRACKETS.findall(sentence):
                self.cube = play(moves, self.cube)
                made.append(moves)
            for pattern, claim in CLAIMS.items():
                for found in re.finditer(pattern, sentence, re.IGNORECASE):
                    assert claim(self, *found.groups()), (found[0], step.words)
                    self.checked.add(pattern)
        assert " ".join(made) == str(step.moves)

    def _shown(self):
        return {face: self.cube[n] for face, n in slot_of(self.cube, self.subject).items()}

    def piece_is_in(self, piece, layer, sides):
        self.subject = _colours(piece)
        return set(self._shown()) == set(_faces(f"{layer} {sides}"))

    def subject_faces(self, colour, way):
        return self._shown().get(_FACE_OF[way]) == colour

    def subject_is_at(self, sides):
        return set(self._shown()) - set("UD") == set(_faces(sides))

    def centre_is(self, colour, way):
        return at(self.cube, _FACE_OF[way])[_FACE_OF[way]] == colour

    def subject_is_by(self, colour):
        return any(at(self.cube, f)[f] == c == colour for f, c in self._shown().items())

    def _face_colours(self):
        """By the centres, or else by the solved corner that the words last named."""
        if self.cube[4]:
            return {face: at(self.cube, face)[face] for face in "URFDLB"}
        shown = at(self.cube, "".join(slot_of(self.cube, self.guide)))
        return shown | {_OPPOSITE[face]: _opposite(self.cube, c) for face, c in shown.items()}

    def _home(self, piece=None):
        return {f for f, c in self._face_colours().items() if c in (piece or self.subject)}

    def guide_is(self, piece):
        self.guide = _colours(piece)
        return "D" in slot_of(self.cube, self.guide)

    def first_corner_is_down(self, colour):
        self.guide = self.subject
        return self.subject_faces(colour, "down")

    def home_is(self, sides):
        return self._home() - set("UD") == set(_faces(sides))

    def home_is_between(self, first, second):
        return {first, second} <= set(self.subject)

    def is_above_home(self):
        return set(self._shown()) == self._home() - {"D"} | {"U"}

    def is_home(self, piece=None):
        slot = slot_of(self.cube, _colours(piece) if piece else self.subject)
        return all(self._face_colours()[face] == self.cube[n] for face, n in slot.items())

    def is_home_but_turned(self):
        return set(self._shown()) == self._home() and not self.is_home()

    def is_elsewhere(self):
        return set(self._shown()) != self._home()

    def is_on_top(self, piece=None):
        return "U" in slot_of(self.cube, _colours(piece) if piece else self.subject)

    def is_in_layer(self, layer):
        return set(self._shown()) & set("UD") == set(_faces(layer))

    def no_petal_on(self, face):
        return at(self.cube, "U" + _FACE_OF[face])["U"] != self.subject[0]

    def edges_up_are(self, first, second):
        return {f for slot in _up(self.cube, 2) for f in slot} == set(
            _faces(f"up {first} {second}")
        )

    def corners_up_are(self, count):
        return len(_up(self.cube, 3)) == ["no", "one", "two"].index(count.lower())

    def top_corner_faces(self, sides, colour, way):
        return at(self.cube, "U" + _faces(sides))[_FACE_OF[way]] == colour

    def headlights_are_at(self, colour, side):
        face = _FACE_OF[side]
        return _headlights(self.cube) == {face} and colour in ("", self.cube[_number(face + "1")])

    def sides_with_headlights(self, count):
        return len(_headlights(self.cube)) == {"no": 0, "one": 1, "all four": 4}[count.lower()]

    def side_is_all(self, side, colour=None):
        start = _number(_FACE_OF[side] + "1")
        return set(self.cube[start : start + 9]) == {colour or self.cube[start]}


CLAIMS = {
    rf"the {_PIECE} is in the (top|middle|bottom) layer at the {_SIDES}": Reader.piece_is_in,
    rf"(?:,|:|left|right) with ({_COLOUR}) facing {_WAY}": Reader.subject_faces,
    rf"the (?:corner|edge|corner with \w+ facing up) is at the {_SIDES}": Reader.subject_is_at,
    rf"({_COLOUR}) centre (?:is on the|on) (top|bottom|left|right)": Reader.centre_is,
    rf"({_COLOUR}) centre (?:faces|facing) (you)": Reader.centre_is,
    rf"(?:edge is above|edge is under|sticker is by) the ({_COLOUR}) centre": Reader.subject_is_by,
    rf"its ({_COLOUR}) sticker is on the (\w+) face": Reader.subject_faces,
    rf"(?:beside|diagonally opposite) the {_PIECE}": Reader.guide_is,
    rf"this corner has ({_COLOUR}) facing down": Reader.first_corner_is_down,
    rf"its place is (?:in the bottom layer )?at the {_SIDES}": Reader.home_is,
    rf"between the ({_COLOUR}) and ({_COLOUR}) centres": Reader.home_is_between,
    "above its place": Reader.is_above_home,
    ": that is its place|goes down to its place": Reader.is_home,
    "drops the corner into its place|the corner goes back": Reader.is_home,
    rf"the {_PIECE} goes into its place": Reader.is_home,
    rf"took the {_PIECE} out of its place": lambda reader, piece: not reader.is_home(piece),
    "but it faces the wrong way": Reader.is_home_but_turned,
    "that is not its place": Reader.is_elsewhere,
    rf"takes out the {_PIECE}": Reader.is_on_top,
    rf"the {_PIECE} is now in the top layer": Reader.is_on_top,
    r"(?:bring the edge to|lifts the corner into) the (top|middle|bottom)": Reader.is_in_layer,
    r"no petal is on the (\w+) face": Reader.no_petal_on,
    r"edges (?:are )?at the (\w+) and the (\w+)": Reader.edges_up_are,
    r"line runs from (left) to (right)": Reader.edges_up_are,
    r"(no|one|two) (?:top )?corners? (?:has|have|with) \w+ facing up": Reader.corners_up_are,
    rf"top corner at the {_SIDES} has ({_COLOUR}) facing {_WAY}": Reader.top_corner_faces,
    rf"(?:there are|the) ({_COLOUR}|) ?headlights (?:are )?at the (\w+)": Reader.headlights_are_at,
    r"(no|one|all four) sides? (?:has |have )?headlights(?! at)": Reader.sides_with_headlights,
    rf"the side at the (\w+) is all ({_COLOUR})": Reader.side_is_all,
    r"the finished side is at the (back)": Reader.side_is_all,
}
