"""What the network can tell apart, and the size at which it sees a row."""

from typing import NamedTuple

PITCH = 14
HEIGHT = 28
FRAME = 4  # Pixels from one of the network's answers to the next.

ASCII = "".join(map(chr, range(0x20, 0x7F)))
# Indexed by their quarters: 1 top left, 2 top right, 4 bottom left, 8 bottom right.
BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
GREYS = "▒\U0001fb8f\U0001fb8e"  # The ZX81's: whole, bottom half, top half.
ATASCII_CONTROLS = "♥├▕┘┤┐╱╲◢▗◣▝▘▔▂▖♣┌─┼●▄▎┬┴▌└␛↑↓←→"
ATASCII_OTHERS = {0x60: "♦", 0x7B: "♠", 0x7D: "↰", 0x7E: "◀", 0x7F: "▶"}
UNKNOWN = "\ufffd"  # No character that we know, such as a user-defined graphic.
MARK = "★"  # Ink beside the listing: a margin mark, a bracket, a leader line.

ALPHABET = "".join(
    dict.fromkeys(ASCII + "£©π" + BLOCKS + GREYS + ATASCII_CONTROLS + "".join(ATASCII_OTHERS.values()) + UNKNOWN + MARK)
)
# The machines' own faces, and the ROMs that have them. The Spectrum kept the ZX81's shapes.
MACHINES = {"sinclair": ["spectrum", "zx81"], "atari": ["atari"], "cpc": ["cpc"]}
CLASS_OF = {character: index for index, character in enumerate(ALPHABET)}


class Cell(NamedTuple):
    character: str
    inverse: bool = False
    underlined: bool = False

    def as_seen(self) -> "Cell":
        """An inverse block is just another block."""
        if self.inverse and self.character in BLOCKS:
            return Cell(BLOCKS[15 - BLOCKS.index(self.character)])
        return self
