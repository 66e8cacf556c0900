"""A face is a font as one printer or screen showed it: its size, its weight, its dots."""

from abc import ABC, abstractmethod
from functools import cache
from itertools import pairwise
from random import choice, choices, randint, random, uniform

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

import fonts
from alphabet import ASCII, MACHINES, PITCH, UNKNOWN, Cell
from fonts import Bitmap, BitmapFont

# Rows are drawn at twice the network's size, from tiles that have their cell in the middle.
CELL = 2 * PITCH
TILE_WIDTH, TILE_HEIGHT = 2 * CELL, 72
LEFT, MIDDLE = CELL // 2, TILE_HEIGHT // 2
FINE = 3  # Dots are drawn this much larger still, then shrunk.


def blank(scale: int = 1) -> Bitmap:
    return np.zeros((TILE_HEIGHT * scale, TILE_WIDTH * scale), np.uint8)


def shrunk(tile: Bitmap) -> Bitmap:
    return np.asarray(cv2.resize(tile, (TILE_WIDTH, TILE_HEIGHT), interpolation=cv2.INTER_AREA))


def dotted(points: NDArray[np.float64], radius: float) -> Bitmap:
    tile = blank(FINE)
    for x, y in (points * FINE * 4).astype(int).tolist():
        cv2.circle(tile, (x, y), round(radius * FINE * 4), 255, -1, shift=2)
    return shrunk(tile)


def pixels(bitmap: Bitmap, top: float, height: float) -> Bitmap:
    tile = blank(FINE)
    size = (CELL * FINE, round(height * FINE))
    y = max(0, min(round(top * FINE), TILE_HEIGHT * FINE - size[1]))
    large = cv2.resize(bitmap * 255, size, interpolation=cv2.INTER_NEAREST_EXACT)
    tile[y : y + size[1], LEFT * FINE : (LEFT + CELL) * FINE] = large
    return shrunk(tile)


def user_graphic() -> Bitmap:
    noise = cv2.GaussianBlur(np.random.rand(8, 8), (0, 0), uniform(0.3, 0.9))
    if random() < 0.5:
        noise = noise + noise[:, ::-1]
    if random() < 0.3:
        noise = noise + noise[::-1]
    bitmap = (noise > np.quantile(noise, uniform(0.35, 0.65))).astype(np.uint8)
    if random() < 0.4:
        bitmap[[0, 7]] = bitmap[:, [0, 7]] = 0
    return bitmap


class Face(ABC):
    symbols = ""  # What it has beyond ASCII.
    machine = ""  # Whose own face it is, if any.
    is_fixed = True
    top = 0.0  # Of the cell, which inverse print fills.
    height = 0.0

    def __init__(self) -> None:
        self.tiles: dict[Cell, Bitmap] = {}
        self.graphics: BitmapFont = {}

    def borrow_graphics(self, font: BitmapFont) -> None:
        """Publishers set a machine's graphics among a printer's own letters."""
        self.graphics = {character: glyph for character, glyph in font.items() if character not in ASCII + "£©"}
        self.symbols += "".join(self.graphics)

    @abstractmethod
    def draw(self, character: str) -> Bitmap: ...

    def advance(self, character: str) -> int:
        return CELL

    def substitute(self, character: str) -> str:
        """The character itself, if the face has it."""
        return character

    def inverted(self, character: str) -> Bitmap:
        ground = pixels(np.ones((1, 1), np.uint8), self.top, self.height)
        return np.asarray(cv2.subtract(ground, self.tile(Cell(character))))

    def tile(self, cell: Cell) -> Bitmap:
        if cell.character == UNKNOWN:
            return pixels(user_graphic(), self.top, self.height)
        if cell.character in self.graphics:
            return pixels(self.graphics[cell.character] ^ np.uint8(cell.inverse), self.top, self.height)
        if cell not in self.tiles:
            tile = self.inverted(cell.character) if cell.inverse else self.draw(cell.character)
            if cell.underlined:
                y = int(self.top + self.height)
                tile[y - 1 : y + 2, LEFT : LEFT + CELL] = 255
            self.tiles[cell] = tile
        return self.tiles[cell]


class BitmapFace(Face):
    def __init__(self, font: BitmapFont, capitals: float, dots: bool) -> None:
        super().__init__()
        self.font = font
        inked = np.flatnonzero(font["H"].any(axis=1))
        rows, columns = font["H"].shape
        self.step = np.array([CELL / columns, min(capitals / len(inked), 62 / rows)])
        self.height = rows * self.step[1]
        self.top = MIDDLE - (inked[0] + inked[-1] + 1) / 2 * self.step[1]
        self.radius = self.step.mean() * uniform(0.45, 0.8) if dots else 0
        self.symbols = "".join(character for character in font if character not in ASCII)

    def substitute(self, character: str) -> str:
        for candidate in (character, character.upper(), character.replace("^", "↑")):
            if candidate in self.font or candidate in self.graphics or candidate == UNKNOWN:
                return candidate
        return choice(list(self.font))

    def show(self, bitmap: Bitmap) -> Bitmap:
        if not self.radius:
            return pixels(bitmap, self.top, self.height)
        return dotted((np.argwhere(bitmap)[:, ::-1] + 0.5) * self.step + (LEFT, self.top), self.radius)

    def draw(self, character: str) -> Bitmap:
        return self.show(self.font[character])

    def inverted(self, character: str) -> Bitmap:
        return self.show(1 - self.font[character])


class PinFace(Face):
    symbols = "£↑π"

    def __init__(self) -> None:
        super().__init__()
        width = CELL * uniform(0.56, 0.8)
        capitals = CELL * (uniform(0.72, 1.1) if random() < 0.75 else uniform(1.1, 1.45))
        self.step = np.array([width / 8, capitals / 6])
        self.origin = np.array([LEFT + (CELL - width) / 2, MIDDLE - capitals / 2])
        self.top, self.height = self.origin[1] - self.step[1], self.step[1] * 9
        self.radius = uniform(1.5, 2.7)
        self.grid = choice([1, 1, 1, 2])  # Older printers had no half dots.
        self.density = choice([1, 1, 2, 3])
        self.strikes = [(0.0, 0.0), *choice([[], [], [(self.step[0], 0.0)], [(0.0, 1.3)]])]
        self.slant = 0.2 if random() < 0.03 else 0
        self.descends = random() < 0.75
        self.ways = {character: choice(ways) for character, ways in fonts.strokes().items()}

    def draw(self, character: str) -> Bitmap:
        if character == " ":
            return blank()
        dots = []
        for stroke in self.ways[character]:
            dots.append(stroke[:1])
            for start, end in pairwise(stroke):
                across, down = abs(end - start)
                count = max(1, round(max(across / 2, down))) * self.density
                dots.append(start + (end - start) * (np.arange(1, count + 1) / count)[:, None])
        points = np.concatenate(dots)
        if self.density == 1:
            grid = (1 if character in "0.,:;'\"Iil1!()" else self.grid, 1)
            points = np.round(points / grid) * grid
        if not self.descends and character in "gjpqy":
            points[:, 1] = 6 - (8 - points[:, 1]) * (0.75 if character == "j" else 0.8)
        points = points * self.step + self.origin
        points[:, 0] += (MIDDLE - points[:, 1]) * self.slant
        return dotted(np.concatenate([points + strike for strike in self.strikes]), self.radius)


@cache
def outline(name: str, character: str) -> tuple[Bitmap, float]:
    """The glyph at 64 pixels to the em, its baseline at row 80 and its middle at column 48; and its advance."""
    font = ImageFont.truetype(fonts.find(name), 64, layout_engine=ImageFont.Layout.BASIC)
    image = Image.new("L", (96, 112))
    ImageDraw.Draw(image).text((48, 80), character, 255, font, anchor="ms")
    return np.array(image), font.getlength(character)


class OutlineFace(Face):
    symbols = "£"

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.is_fixed = name not in fonts.PROPORTIONAL
        capitals = int(outline(name, "H")[0].any(axis=1).sum())
        self.across = CELL / outline(name, "0")[1] * (uniform(0.85, 1.08) if self.is_fixed else uniform(0.8, 1.1))
        self.down = min(self.across * uniform(0.85, 1.2), CELL * 1.5 / capitals)
        self.baseline = MIDDLE + capitals * self.down / 2
        self.top, self.height = MIDDLE - capitals * self.down * 0.7, capitals * self.down * 1.5
        self.zero = choices(["own", "slashed", "slashed O", "narrow O"], [5, 1, 1, 1])[0]
        self.star_drop = choice([0, 0, 8])

    def advance(self, character: str) -> int:
        if self.is_fixed or character == UNKNOWN:
            return CELL
        return max(14, round(outline(self.name, character)[1] * self.across))

    def draw(self, character: str) -> Bitmap:
        zero = self.zero if character == "0" else "own"
        glyph = outline(self.name, "O" if zero.endswith("O") else character)[0].copy()
        if zero.startswith("slashed"):
            reach = randint(-4, 4)
            height = round((self.baseline - MIDDLE) * 2 / self.down)
            cv2.line(glyph, (36, 80 + reach), (60, 80 - height - reach), 255, 3)
        across = self.across * (0.8 if zero == "narrow O" else 1)
        drop = self.star_drop if character == "*" and not glyph[62:].any() else 0
        matrix = np.array([[across, 0, CELL - 48 * across], [0, self.down, self.baseline + (drop - 80) * self.down]])
        return np.asarray(cv2.warpAffine(cv2.blur(glyph, (2, 2)), matrix, (TILE_WIDTH, TILE_HEIGHT)))


def machine_face() -> Face:
    machine = choices(list(MACHINES), [4.5, 3, 2])[0]
    tall = random() < {"cpc": 0.4, "atari": 0.35}.get(machine, 0.15)
    cell = CELL * (uniform(1.15, 1.8) if tall else uniform(0.85, 1.2))
    face = BitmapFace(
        fonts.machine_font(choice(MACHINES[machine])), cell * (7 if machine == "cpc" else 6) / 8, random() < 0.25
    )
    face.machine = machine
    return face


def printer_face() -> Face:
    kind = random()
    if kind < 0.38:
        return PinFace()
    if kind < 0.6:
        font = fonts.x11_font(choice(fonts.X11)) if random() < 0.8 else fonts.console_font(choice(fonts.CONSOLE))
        return BitmapFace(font, CELL * uniform(0.85, 1.55), random() < 0.6)
    return OutlineFace(choice(choices([fonts.TYPEWRITERS, fonts.OTHER_FIXED, fonts.PROPORTIONAL], [13, 6, 6])[0]))


def any_face() -> Face:
    if random() < 0.2:
        return machine_face()
    face = printer_face()
    if face.is_fixed and random() < 0.08:
        face.borrow_graphics(fonts.machine_font(choice(["atari", "zx81"])))
    return face
