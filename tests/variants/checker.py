"""Check a deal's JSON from the written rules alone. It shares no code with the game.

It has another solver, other encodings, and finds a grade by trying every set of clues.
"""

from itertools import combinations, count, product

from pysat.card import CardEnc
from pysat.solvers import Glucose4

MOST = {"easy": 2, "medium": 4, "hard": 6}


def name(cell):
    return f"{'ABCDEFGHIJ'[cell[0]]}{cell[1] + 1}"


def counts(rules, width, height, one, other):
    """Whether the number in one cell counts another."""
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    if "hex" in rules:
        halves = abs(2 * one[1] + one[0] % 2 - 2 * other[1] - other[0] % 2)
        return (down, halves) in ((0, 2), (1, 1))
    if "knight" in rules:
        return {down, across} == {1, 2}
    if "cross" in rules:
        return sorted([down, across]) in ([0, 1], [0, 2])
    if "wrap" in rules:
        down, across = min(down, height - down), min(across, width - across)
    return max(down, across) == 1


class Puzzle:
    def __init__(self, deal, without=""):
        self.deal, self.rules = deal, set(deal["rules"]) - {without}
        self.size = width, height = deal["width"], deal["height"]
        self.cells = list(product(range(height), range(width)))
        self.ids = count(1)
        self.var = {name(cell): next(self.ids) for cell in self.cells}
        self.truth = {cell: at if cell in deal["bombs"] else -at for cell, at in self.var.items()}
        self.solver, self.switch, self.scope = Glucose4(), {}, {}
        self.add_the_rule_for_bombs()
        for cell in self.cells:
            if (shown := deal["numbers"].get(name(cell))) is not None:
                near = [one for one in self.cells if counts(self.rules, *self.size, cell, one)]
                near += [one for one in near if "heavy" in self.rules and sum(one) % 2]
                self.add(
                    name(cell), near, [shown - 1, shown + 1] if "liar" in self.rules else [shown]
                )
        groups = {"total": self.cells}
        for cell in self.cells if "lines" in self.rules else ():
            groups.setdefault(f"row {name(cell)[0]}", []).append(cell)
            groups.setdefault(f"column {cell[1] + 1}", []).append(cell)
        for clue, cells in groups.items():
            self.add(clue, cells, [sum(name(one) in deal["bombs"] for one in cells)])

    def add(self, clue, cells, sums):
        self.scope[clue], ways = {name(one) for one in cells}, []
        for total in (one for one in sums if 0 <= one <= len(cells)):
            ways.append(way := next(self.ids))
            literals = [self.var[name(one)] for one in cells]
            made = CardEnc.equals(literals, total, top_id=way)
            self.ids = count(max(made.nv, way) + 1)
            self.solver.append_formula([[-way, *clause] for clause in made.clauses])
        self.switch[clue] = next(self.ids)
        self.solver.add_clause([-self.switch[clue], *ways])

    def add_the_rule_for_bombs(self):
        var, add = {cell: self.var[name(cell)] for cell in self.cells}, self.solver.add_clause
        for y, x in self.cells:
            if "quad" in self.rules and y and x:
                add([var[y, x], var[y - 1, x], var[y, x - 1], var[y - 1, x - 1]])
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
                line = [(y + step * down, x + step * across) for step in (-1, 0, 1)]
                if "no-three" in self.rules and all(one in var for one in line):
                    add([-var[one] for one in line])
        if "connected" in self.rules:  # each bomb is some steps from one root
            level = {cell: next(self.ids) for cell in self.cells}
            for one, other in combinations(level.values(), 2):
                add([-one, -other])
            touch = self.rules & {"hex"}
            near = {a: [b for b in var if counts(touch, *self.size, a, b)] for a in var}
            for _ in range(len(var) * 2 // 3):
                for cell in var:
                    add([-level[cell], var[cell]])
                before, level = level, {cell: next(self.ids) for cell in var}
                for cell in var:
                    add([-level[cell], before[cell], *(before[one] for one in near[cell])])
            for cell in var:
                add([-var[cell], level[cell]])

    def in_sight(self, known):
        return [clue for clue in self.switch if clue in known or clue not in self.var]

    def rival(self, known, clues, cells):
        """Give the cells that differ in a layout where one of these is wrong, or None."""
        self.solver.add_clause([-(asked := next(self.ids)), *(-self.truth[one] for one in cells)])
        given = [*map(self.truth.get, known), *map(self.switch.get, clues), asked]
        model = self.solver.get_model() if self.solver.solve(given) else None
        self.solver.add_clause([-asked])
        return model and {
            cell for cell, at in self.var.items() if model[at - 1] != self.truth[cell]
        }

    def proven(self, known, clues, cells):
        cells = set(cells)
        while cells and (wrong := self.rival(known, clues, cells)):
            cells -= wrong
        return cells

    def is_solved_by(self, most):
        """Whether steps of at most so many clues clear the board. None is any number."""
        known = set(self.deal["open"])
        while set(self.var) - known - set(self.deal["bombs"]):
            clues = [one for one in self.in_sight(known) if self.scope[one] - known]
            found = possible = self.proven(known, clues, set(self.var) - known)
            if most and possible:
                sets = (some for size in range(most + 1) for some in combinations(clues, size))
                found = next(
                    filter(None, (self.proven(known, one, possible) for one in sets)), None
                )
            if not found:
                return False
            known |= found
        return True


def check(deal):
    puzzle, most = Puzzle(deal), MOST[deal["grade"]]
    bombs, known = set(deal["bombs"]), set(deal["open"])
    safe = set(puzzle.var) - bombs
    assert set(deal["numbers"]) <= safe and known <= safe and 2 * len(known) <= len(safe)
    assert min(deal["numbers"].values()) >= 0
    assert puzzle.solver.solve([*puzzle.truth.values(), *puzzle.switch.values()]), "it is untrue"
    for step in deal["steps"]:
        cells = {*step["safe"], *step["bombs"]}
        assert cells and not cells & known and cells & bombs == set(step["bombs"]), step
        assert len(step["clues"]) <= most and set(step["clues"]) <= set(puzzle.in_sight(known))
        assert puzzle.proven(known, step["clues"], cells) == cells, f"unproven: {step}"
        known |= cells
    assert safe <= known, "the steps do not clear it"
    assert most == 2 or not puzzle.is_solved_by(most - 2), "it is easier than its grade"
    for rule in {"quad", "no-three", "connected", "lines"} & puzzle.rules:
        assert not Puzzle(deal, without=rule).is_solved_by(None), f"it does not need {rule}"
