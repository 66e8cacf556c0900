"""Made-up BASIC. It only has to look like a listing: no real program is used."""

import re
from pathlib import Path
from random import choice, choices, randint, random, randrange
from string import ascii_uppercase

from alphabet import ASCII, UNKNOWN, Cell

WORDS = sorted(set(re.findall(r"[a-z]{2,9}", Path("/usr/share/common-licenses/GPL-3").read_text())))
FUNCTIONS = (
    "INT INT INT RND RND ABS SGN SQR SIN COS ATN LEN VAL ASC CODE PEEK PEEK USR CHR$ CHR$ STR$ MID$ LEFT$ RIGHT$ "
    "STICK STRIG ADR INKEY JOY TAB SCREEN$ ATTR POINT NOT EXP LOG FRE UPPER$ STRING$ HEX$ TEST MAX"
).split()
COMMANDS = (
    "POKE POKE PLOT DRAW DRAWTO BEEP SOUND INK PAPER PEN BORDER COLOR SETCOLOR POSITION LOCATE MOVE GRAPHICS MODE "
    "PAUSE CIRCLE CALL SYMBOL WINDOW ORIGIN ENV OUT RESTORE TRAP RANDOMIZE RAND OVER BRIGHT FLASH INVERSE UNPLOT "
    "WHILE MEMORY XIO CLEAR"
).split()
BARE = "CLS RETURN RETURN STOP END WEND RUN SCROLL FAST SLOW POP DEG PRINT NEW COPY".split()
# A misprint must be read as printed, so the context may not always decide among these.
LOOK_ALIKES = [
    "0OQD",
    "1Il|!",
    "8B3",
    "5S$",
    "2Z",
    "6G",
    ",.",
    ":;",
    "([{<",
    ")]}>",
    "UV",
    "MNHW",
    "-=_~",
    "'`\"",
    "*+x",
]


def number() -> str:
    kind = random()
    if kind < 0.06:
        return f"{choice(['', '0', str(randrange(100))])}.{randrange(100)}"
    if kind < 0.09:
        return f"&{randrange(choice([256, 65536])):02X}"
    return str(randrange(choice([2, 10, 10, 10, 32, 100, 256, 256, 1000, 65536])))


def line_number() -> str:
    return str(randint(1, choice([20, 100, 100, 999])) * choice([10, 10, 10, 5, 1]))


def name(lower: bool) -> str:
    kind = random()
    text = choice(ascii_uppercase)
    if kind < 0.15:
        text += choice(ascii_uppercase)
    elif kind < 0.25:
        text += str(randrange(10))
    elif kind < 0.35:
        text = choice(WORDS).upper()
    return (text.lower() if lower else text) + choices(["", "$", "%"], [16, 4, 1])[0]


def phrase() -> str:
    if random() < 0.12:
        return choice(ASCII) * randint(1, 14)
    if random() < 0.06:  # Magazines' names for keys.
        key = choice(["", "", f"{randint(2, 20)} "]) + choice(WORDS).upper()[: choice([1, 2, 9])]
        return choice([f"{{{key}}}", f"[{key}]"]) + choice(["", choice(WORDS)])
    words = " ".join(choices(WORDS, k=randint(0, 4))) + choice(["", "", "", " ", ".", "!", "?", ":", ", ", "'s", "!!"])
    return choice([words.upper(), words.upper(), words, words.title()])


def expression(lower: bool, depth: int = 0) -> str:
    kind = random() + depth * 0.2
    if kind < 0.3:
        return expression(lower, depth + 1) + choice("+++---**//^") + expression(lower, depth + 1)
    if kind < 0.42:
        return f"{choice([*FUNCTIONS, '', '', ''])}{choice(['', '', ' '])}({expression(lower, depth + 1)})"
    if kind < 0.5:
        return f"{name(lower)}({arguments(lower, 2, depth + 2)})"
    return name(lower) if random() < 0.5 else number()


def arguments(lower: bool, most: int, depth: int = 1) -> str:
    return ",".join(expression(lower, depth) for _ in range(randint(1, most)))


def condition(lower: bool) -> str:
    right = f'"{choice(["", choice(ASCII)])}"' if random() < 0.2 else expression(lower, 1)
    text = expression(lower, 1) + choice(["=", "=", "=", "<", ">", "<>", "<=", ">="]) + right
    return text + choice([" AND ", " OR "]) + condition(lower) if random() < 0.25 else text


def statement(lower: bool) -> str:
    match randrange(14):
        case 0 | 1:
            return f"{choice(['LET ', ''])}{name(lower)}={expression(lower)}"
        case 2 | 3:
            return f"IF {condition(lower)} THEN {statement(lower)}"
        case 4:
            step = choice(["", "", f" STEP {number()}"])
            return f"FOR {name(lower)}={expression(lower, 2)} TO {expression(lower, 1)}{step}"
        case 5:
            return f"{choice(['NEXT', 'NEXT', 'READ', 'INPUT', 'DIM'])} {name(lower)}"
        case 6:
            return f"{choice(['GOTO', 'GOSUB', 'GO TO', 'GO SUB'])} {line_number()}"
        case 7 | 8:
            place = choice(["", "", f"AT {number()},{number()};", f"#{randrange(9)}{choice(',;')}", "TAB 5;"])
            tail = choice(["", ";", ";" + expression(lower, 1), "," + name(lower)])
            return f'{choice(["PRINT", "PRINT", "?", "INPUT", "LPRINT"])} {place}"{phrase()}"{tail}'
        case 9:
            hexadecimal = random() < 0.25
            items = (f"{randrange(256):02X}" if hexadecimal else number() for _ in range(randint(2, 12)))
            return "DATA " + ",".join(items)
        case 10:
            return choice([choice(BARE), choice(BARE), f"REM {phrase()}", f"{name(lower)}=INKEY$"])
        case _:
            return f"{choice(COMMANDS)} {arguments(lower, 4)}"


def line() -> str:
    lower = random() < 0.4
    text = line_number() + " " + choice([":", ":", ": ", " : "]).join(statement(lower) for _ in range(randint(1, 4)))
    return text.lower() if random() < 0.04 else text


def misprinted(character: str) -> str:
    if random() < 0.025:
        return choice(next((group for group in LOOK_ALIKES if character in group), character))
    return choice(ASCII) if random() < 0.01 else character


def row(length: int, symbols: str, inverts: bool) -> list[Cell]:
    """Up to `length` cells. `symbols` is what the face has beyond ASCII."""
    if random() < (0.25 if inverts else 0.12):
        text = "".join(choices(ASCII + symbols + " " * 8, k=length))
    else:
        text = line()
        while len(text) < length and random() < 0.85:
            text += " " * choice([1, 1, 2, 5]) + line()
        start = 0 if random() < 0.5 else randrange(max(1, len(text) - length // 2))
        text = "".join(map(misprinted, text[start : start + length]))
    if len(symbols) > 8 and random() < 0.4:
        few = choices(symbols + " " + UNKNOWN * 2, k=choice([1, 2, 4, 12]))
        run = '"' + "".join(choices(few, k=randint(1, 14))) + '"'
        at = randrange(len(text))
        text = (text[:at] + run + text[at:])[:length]
    elif random() < 0.1:
        at = randrange(len(text))
        text = text[:at] + choice(symbols + UNKNOWN) + text[at + 1 :]
    cells = [Cell(character) for character in text]
    inverse = random() < (0.35 if inverts else 0.02)
    if inverse or random() < 0.02:
        for _ in range(randint(1, 2)):
            start = randrange(-4, len(cells))
            for at in range(max(0, start), min(len(cells), start + choice([1, 2, 5, 10, 30]))):
                cells[at] = Cell(text[at], inverse and text[at] != UNKNOWN, not inverse and text[at] != " ")
    return cells
