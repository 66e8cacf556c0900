"""The fonts that faces are made from: Debian's packages and the machines' ROMs."""

import gzip
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from alphabet import ASCII, ATASCII_CONTROLS, ATASCII_OTHERS, BLOCKS, GREYS

Bitmap = NDArray[np.uint8]
BitmapFont = dict[str, Bitmap]

SHARE = Path("/usr/share")
ROMS = Path(__file__).parent.parent / "roms"

X11 = (
    "5x7 5x8 6x9 6x10 6x12 6x13 6x13B 7x13 7x13B 7x14 7x14B 8x13 8x13B 8x13O 8x16 9x15 9x15B 9x18 10x20 12x24 10x20m "
    "clR5x8 clR6x8 clR6x10 clR6x12 clR7x8 clR7x10 clR8x8 clR8x10 clR8x12 clR9x15 clB6x10 clB8x8 clB8x10 clI8x8 "
    "mplus_f10r mplus_f12r shnm6x12a shnm7x14a shnm8x16a ter-u12n_iso-8859-1 "
    "ter-u16n_iso-8859-1 courR10 courR12 courB12 courR14 lutRS10 lutRS12 lutBS12 term14"
).split()
CONSOLE = (
    "cp850-8x8 cp850-8x14 alt-8x8 gr8x7 gr8x8 gr737-8x8-2 lat1-08 lat1-10 iso01.f08 ka8x16thin-1 grcourier".split()
)
TYPEWRITERS = (
    "FreeMono.ttf,FreeMonoBold.ttf,NimbusMonoPS-Regular.otf,NimbusMonoPS-Bold.otf,Courier Prime.otf,"
    "Courier Prime Bold.otf,TlwgTypist.ttf,LiberationMono-Regular.ttf,cmuntt.ttf,"
    "lmmonolt10-regular.otf,OCRB.otf,Go-Mono.ttf"
).split(",")
OTHER_FIXED = (
    "OCRA.ttf,agave-r-autohinted.ttf,Hack-Regular.ttf,LiberationMono-Bold.ttf,Anonymous Pro.ttf,3270-Regular.ttf,"
    "DejaVuSansMono.ttf,DejaVuSansMono-Bold.ttf,NotoSansMono-Regular.ttf,NotoMono-Regular.ttf,monof55.ttf,"
    "FantasqueSansMono-Regular.ttf,Inconsolata.otf,JetBrainsMono-Light.ttf,Hermit-light.otf,"
    "mononoki-Regular.ttf,LeagueMono-Light.otf,Courier Prime Sans.otf,Courier Prime Code.otf,FreeMonoOblique.ttf"
).split(",")
PROPORTIONAL = (
    "NimbusSans-Regular.otf,NimbusSans-Bold.otf,NimbusRoman-Regular.otf,C059-Roman.otf,C059-Bold.otf,"
    "URWGothic-Book.otf,DejaVuSerif-Bold.ttf,P052-Roman.otf"
).split(",")


@cache
def find(name: str) -> Path:
    for folder in ("fonts", "texmf/fonts", "consolefonts"):
        if found := sorted((SHARE / folder).rglob(name)):
            return found[0]
    raise FileNotFoundError(f"The font {name} is not installed: see docs/training.md")


@cache
def x11_font(name: str) -> BitmapFont:
    for size in range(6, 33):  # FreeType opens a bitmap font only at its own size.
        try:
            font = ImageFont.truetype(find(f"{name}.pcf.gz"), size, layout_engine=ImageFont.Layout.BASIC)
        except OSError as error:
            if isinstance(error, FileNotFoundError):
                raise
            continue
        glyphs = {}
        for character in ASCII:
            image = Image.new("L", (round(font.getlength("M")), sum(font.getmetrics())))
            ImageDraw.Draw(image).text((0, 0), character, 1, font)
            glyphs[character] = np.array(image)
        return glyphs
    raise ValueError(f"{name} has no size")


def unpack(data: bytes, characters: dict[int, str], height: int = 8) -> BitmapFont:
    bits = np.unpackbits(np.frombuffer(data, np.uint8))
    size = height * 8
    return {text: bits[at * size : (at + 1) * size].reshape(height, 8) for at, text in characters.items()}


@cache
def console_font(name: str) -> BitmapFont:
    data = gzip.decompress(find(f"{name}.psf.gz").read_bytes())
    start, height = (4, data[3]) if data[0] == 0x36 else (32, data[24])
    return unpack(data[start:], dict(enumerate(ASCII, 0x20)), height)


def blocks() -> BitmapFont:
    square = np.ones((4, 4), np.uint8)
    return {
        text: np.kron(np.array([[bits & 1, bits >> 1 & 1], [bits >> 2 & 1, bits >> 3]]), square).astype(np.uint8)
        for bits, text in enumerate(BLOCKS)
    }


@cache
def machine_font(machine: str) -> BitmapFont:
    ascii_codes = dict(enumerate(ASCII, 0x20))
    if machine == "spectrum":
        codes = ascii_codes | {0x5E: "↑", 0x60: "£", 0x7F: "©"}
        return blocks() | unpack((ROMS / "spectrum-48.rom").read_bytes()[0x3C00:], codes)
    if machine == "zx81":
        text = BLOCKS[:8] + GREYS + '"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ'
        return blocks() | unpack((ROMS / "zx81.rom").read_bytes()[0x1E00:], dict(enumerate(text)))
    if machine == "cpc":
        codes = ascii_codes | {0x5E: "↑", 0xA3: "£", 0xA4: "©", 0xB8: "π"}
        return blocks() | unpack((ROMS / "cpc6128-os.rom").read_bytes()[0x3800:], codes)
    atascii = ascii_codes | dict(enumerate(ATASCII_CONTROLS)) | ATASCII_OTHERS
    # The font is in the screen's order.
    codes = {code + (64 if code < 32 else -32 if code < 96 else 0): text for code, text in atascii.items()}
    return unpack((ROMS / "altirra-os-xl.rom").read_bytes()[0x2000:], codes)


@cache
def strokes() -> dict[str, list[list[NDArray[np.float64]]]]:
    rows = Path(__file__).with_name("strokes.txt").read_text().splitlines()
    return {
        row[0]: [
            [np.array(list(map(float, stroke))).reshape(-1, 2) for stroke in way.split(",")] for way in row[2:].split()
        ]
        for row in rows
        if not row.startswith("//")
    }
