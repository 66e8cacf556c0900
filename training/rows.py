"""A made-up row as the reader would cut it from a page, with what the network should say of each frame."""

from random import choice, gauss, randint, random, randrange, uniform
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

import text
from alphabet import CLASS_OF, FRAME, HEIGHT, MACHINES, MARK, PITCH, Cell
from faces import CELL, MIDDLE, TILE_HEIGHT, TILE_WIDTH, Face, OutlineFace, blank
from fonts import Bitmap
from wear import Ink, printed, scanned

WIDTH = 320
DRAWN_WIDTH = 800
EDGE = 2 * CELL  # Of the drawn row, left of what is shown.


class Example(NamedTuple):
    ink: Ink
    classes: NDArray[np.int64]
    # For each frame: how far through its cell it is (0 to 1), inverse, underlined, and in each machine's face.
    traits: Ink


def margin_mark() -> Bitmap:
    tile = blank()
    corners = choice([3, 3, 4, 10, 10, 12, 24, 24])
    turn = np.pi / 4 if corners == 4 else choice([0, 0, np.pi])
    angles = np.arange(corners) * 2 * np.pi / corners + turn
    radii = uniform(13, 19) * np.where((np.arange(corners) % 2 == 1) & (corners in (10, 12)), 0.45, 1)
    points = np.stack([CELL + radii * np.sin(angles), MIDDLE + gauss(0, 2) - radii * np.cos(angles)], 1)
    if random() < 0.8 or corners == 24:
        cv2.fillPoly(tile, [points.astype(np.int32)], 255, cv2.LINE_AA)
    else:
        cv2.polylines(tile, [points.astype(np.int32)], True, 255, 2, cv2.LINE_AA)
    return tile


def bracket() -> Bitmap:
    tile = blank()
    weight, corner = randint(3, 7), randint(8, 64)
    top, bottom = choice([(0, TILE_HEIGHT), (0, TILE_HEIGHT), (min(corner, 30), TILE_HEIGHT), (0, max(corner, 42))])
    tile[top:bottom, CELL - 2 : CELL - 2 + weight] = 255
    if top or bottom < TILE_HEIGHT:
        y = top or bottom - weight
        tile[y : y + weight, 6:CELL] = 255
    return tile


def leader() -> Bitmap:
    tile = blank()
    y = MIDDLE + randint(-12, 12)
    tile[y : y + randint(2, 7), CELL // 2 : CELL + CELL // 2] = 255
    return tile


class Drawing:
    """Tiles set side by side, and where each one's cell ends."""

    def __init__(self, start: int) -> None:
        self.ink = np.zeros((TILE_HEIGHT, DRAWN_WIDTH + 4 * TILE_WIDTH), np.uint8)
        self.edges = [start]
        self.cells: list[Cell] = []

    def put(self, cell: Cell, tile: Bitmap | None, advance: int, wobble: float = 0) -> None:
        x = self.edges[-1]
        if x >= DRAWN_WIDTH + EDGE:
            return
        if tile is not None:
            left = max(0, x + advance // 2 - CELL + round(gauss(0, wobble)))
            drop = round(gauss(0, wobble))
            place = self.ink[max(0, drop) : TILE_HEIGHT + min(0, drop), left : left + TILE_WIDTH]
            np.maximum(place, tile[max(0, -drop) : TILE_HEIGHT - max(0, drop)], out=place)
        self.cells.append(cell)
        self.edges.append(x + advance)

    def skip(self, cells: int) -> None:
        for _ in range(cells):
            self.put(Cell(" "), None, CELL)


def drawn(face: Face) -> Drawing:
    drawing = Drawing(randrange(CELL // 2, CELL + CELL // 2))
    drawing.skip(choice([0, 1, 2, 2, 3, 4]))
    marked = random() < (0.04 if face.machine else 0.22)
    if marked and random() < 0.6:
        for _ in range(randint(1, 4)):
            drawing.put(Cell(MARK), margin_mark() if random() < 0.9 else bracket(), randint(27, 36))
        drawing.skip(choice([0, 0, 1]))
    wobble = uniform(0, 1) if isinstance(face, OutlineFace) and random() < 0.4 else 0
    pasted = not face.machine and random() < 0.08
    length = randint(5, 16) if marked and random() < 0.6 else 28 if face.is_fixed else 40
    for cell in text.row(length, face.symbols, bool(face.machine)):
        cell = cell._replace(character=face.substitute(cell.character), inverse=cell.inverse and face.is_fixed)
        advance = face.advance(cell.character)
        if cell == Cell(" "):
            drawing.put(cell, None, advance + (randint(-6, 10) if pasted else 0))
        else:
            drawing.put(cell.as_seen(), face.tile(cell), advance, wobble)
    if marked:
        drawing.skip(choice([0, 0, 1, 1, 2, 4]))
        if random() < 0.5:
            drawing.put(Cell(MARK), bracket(), CELL)
        line = leader()
        for _ in range(choice([0, 3, 6, 30])):
            drawing.put(Cell(MARK), line, CELL)
    drawing.skip(32)
    return drawing


def among_neighbours(own: Bitmap, others: list[Bitmap], leading: int) -> Bitmap:
    ink = own.copy()
    if leading < TILE_HEIGHT:
        above, below = choice(others), choice(others)
        if random() < 0.85:
            np.maximum(ink[:-leading], above[leading:], out=ink[:-leading])
        if random() < 0.85:
            np.maximum(ink[leading:], below[:-leading], out=ink[leading:])
    return ink


def example(face: Face, drawing: Drawing, others: list[Drawing]) -> Example:
    tight = random() < (0.7 if face.machine else 0.15)
    leading = round(face.height * (1 if tight else uniform(1, 1.7)))
    on_its_grid = [
        np.roll(other.ink, drawing.edges[0] - other.edges[0] + CELL * randint(-3, 3), 1)
        for other in (choice(others), choice(others))
    ]
    if face.machine and random() < 0.08:  # The screen's border.
        on_its_grid[0] = np.zeros_like(drawing.ink)
        on_its_grid[0][round(face.top) : round(face.top + face.height)] = randint(100, 255)
    ink = printed(among_neighbours(drawing.ink, on_its_grid, leading)[:, : DRAWN_WIDTH + EDGE], bool(face.machine))

    # Where each pixel of the row, still at twice its size, is taken from.
    across = np.arange(2 * WIDTH, dtype=np.float32)
    down = np.arange(2 * HEIGHT, dtype=np.float32)[:, None] - HEIGHT + 0.5
    wave = np.sin(across / uniform(60, 250) + uniform(0, 7))
    stretch = min(1.17, max(0.85, gauss(1, 0.045)))
    x = EDGE - CELL + (across * stretch + wave * uniform(0, 3))
    lift = max(-0.2 * leading, min(0.2 * leading, gauss(0, 1.8 if face.machine else 2.6)))
    y = MIDDLE + lift + (across - WIDTH) * gauss(0, 0.004) + wave * gauss(0, 0.8)
    slant = down * gauss(0, 0.035)
    if random() < 0.2:  # A ZX Printer's stylus, or a pin, starts each row of dots a little early or late.
        slant = slant + np.repeat(np.random.normal(0, uniform(0.2, 0.9), (HEIGHT, 1)), 3, 0)[: 2 * HEIGHT]
    ink = np.asarray(
        cv2.remap(ink, (x + slant).astype(np.float32), (y + down * stretch).astype(np.float32), cv2.INTER_LINEAR)
    )

    frames = x[FRAME :: 2 * FRAME]
    edges = np.array(drawing.edges)
    at = np.clip(np.searchsorted(edges, frames, "right") - 1, 0, len(drawing.cells) - 1)
    through = (frames - edges[at]) / (edges[at + 1] - edges[at]) % 1
    cells = np.array([(CLASS_OF[cell.character], cell.inverse, cell.underlined) for cell in drawing.cells])[at]
    cells[frames < edges[0]] = 0
    machines = [np.full_like(through, face.machine == machine) for machine in MACHINES]
    traits = np.stack([through, cells[:, 1], cells[:, 2], *machines], 1).astype(np.float32)
    return Example(scanned(ink, PITCH), cells[:, 0].astype(np.int64), traits)


def examples(face: Face, count: int) -> list[Example]:
    drawings = [drawn(face) for _ in range(count)]
    return [example(face, drawing, drawings) for drawing in drawings]
