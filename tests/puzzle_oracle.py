"""A plain model of a KPuzzle, and random definitions to try it on. It shares no code with untwist.

A state is a tuple of orbits, and an orbit a tuple of (piece, orientation).
"""

import re


class Model:
    def __init__(self, definition):
        self.definition = definition
        self.names = [orbit["orbitName"] for orbit in definition["orbits"]]
        patterns = [definition["defaultPattern"][name] for name in self.names]
        self.ways = [orbit["numOrientations"] for orbit in definition["orbits"]]
        self.moduli = [
            dict(zip(own["pieces"], own.get("orientationMod", []), strict=False))
            for own in patterns
        ]
        self.solved = tuple(
            tuple(zip(p["pieces"], p["orientation"], strict=True)) for p in patterns
        )

    def step(self, state, face):
        return tuple(
            tuple(
                (orbit[old][0], (orbit[old][1] + turn) % (moduli.get(orbit[old][0]) or ways))
                for old, turn in zip(move["permutation"], move["orientationDelta"], strict=True)
            )
            for orbit, ways, moduli, move in zip(
                state,
                self.ways,
                self.moduli,
                map(self.definition["moves"][face].get, self.names),
                strict=True,
            )
        )

    def play(self, state, text):
        for word in str(text).split():
            face, times, prime = re.fullmatch(r"(.*[^\d'])(\d*)('?)", word).groups()
            for _ in range(int(times or 1)):
                state = self.undo(state, face) if prime else self.step(state, face)
        return state

    def undo(self, state, face):
        result = []
        for orbit, ways, moduli, name in zip(
            state, self.ways, self.moduli, self.names, strict=True
        ):
            move, before = self.definition["moves"][face][name], list(orbit)
            for (piece, turned), old, turn in zip(
                orbit, move["permutation"], move["orientationDelta"], strict=True
            ):
                before[old] = piece, (turned - turn) % (moduli.get(piece) or ways)
            result.append(tuple(before))
        return tuple(result)

    def reachable(self, most):
        """Every state, or None if there are more than so many."""
        seen, waiting = {self.solved}, [self.solved]
        for state in waiting:
            new = {self.step(state, face) for face in self.definition["moves"]} - seen
            seen |= new
            waiting += new
            if len(seen) > most:
                return None
        return seen

    def walked(self, random, length):
        return self.play(
            self.solved, " ".join(random.choices(list(self.definition["moves"]), k=length))
        )

    def reassembled(self, random):
        """Taken apart, and put together at random."""
        return tuple(
            tuple(
                (piece, random.randrange(moduli.get(piece) or ways))
                for piece, _ in random.sample(orbit, len(orbit))
            )
            for orbit, ways, moduli in zip(self.solved, self.ways, self.moduli, strict=True)
        )

    def pattern(self, state):
        return {
            name: {
                "pieces": [piece for piece, _ in orbit],
                "orientation": [turn for _, turn in orbit],
                "orientationMod": [moduli.get(piece, 0) for piece, _ in orbit],
            }
            for name, orbit, moduli in zip(self.names, state, self.moduli, strict=True)
        }


def random_definition(random, orbits, pieces, moves):
    """Each argument is the most that there may be. Some orbits keep their pieces in pairs."""
    definition = {"orbits": [], "defaultPattern": {}, "moves": {}}
    faces = "ABCDEFGH"[: random.randint(1, moves)]
    order = random.choice([2, 3, 4, 5])
    for name in (f"O{number}" for number in range(random.randint(1, orbits))):
        size, ways = random.randint(2, pieces), random.choice([1, 1, 2, 3, 4])
        colours = random.choice([size, size, size, 2, 3])
        ignored = random.choice([0, 0, 0, 1])
        definition["orbits"].append({"orbitName": name, "numPieces": size, "numOrientations": ways})
        definition["defaultPattern"][name] = {
            "pieces": [piece % colours for piece in range(size)],
            "orientation": [0] * size,
            "orientationMod": [ignored * (piece % colours == 0) for piece in range(size)],
        }
        width = random.choice([1, 1, 2])
        for face in faces:
            permutation, turns = list(range(size)), [0] * size
            ring = random.sample(range(size // width), min(order, size // width))
            for here, there in zip(ring, ring[1:] + ring[:1], strict=True):
                for part in range(width):
                    permutation[here * width + part] = there * width + part
                    turns[here * width + part] = random.randrange(ways)
            move = {"permutation": permutation, "orientationDelta": turns}
            definition["moves"].setdefault(face, {})[name] = move
    return definition
