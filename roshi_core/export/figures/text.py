"""How much room text takes, and which fonts have its letters. Sizes are in inches, in the style that is in force."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from matplotlib import font_manager, rcParams
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

INK = "#333333"
LINE = 1.25
"""The distance between lines of text, over the size of the text."""
SMALL = 0.833
"""matplotlib's size “small”, over the size of the text."""


def em() -> float:
    """The size of the text."""
    return float(rcParams["font.size"]) / 72


def text_width(*texts: str) -> float:
    """The width of the longest line."""
    font, lines = FontProperties(), (line for text in texts for line in text.split("\n"))
    return max((text_to_path.get_text_width_height_descent(line, font, False)[0] for line in lines), default=0) / 72


def text_height(*texts: str) -> float:
    """The height of the one with most lines."""
    return LINE * em() * max((text.count("\n") + 1 for text in texts if text), default=0)


def wrapped(text: str, width: float) -> str:
    """In lines that are no wider than this. A word is broken only if it is too long for a line of its own."""
    if text_width(text) <= width:
        return text
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            if line and text_width(f"{line} {word}") <= width:
                line += f" {word}"
                continue
            lines += [line] * bool(line)
            line = word
            while len(line) > 1 and text_width(line) > width:
                end = next(end for end in range(2, len(line) + 1) if text_width(line[:end]) > width) - 1
                lines.append(line[:end])
                line = line[end:]
        lines.append(line)
    return "\n".join(lines)


def fonts_for(texts: Iterable[str]) -> tuple[list[str], str]:
    """The installed fonts that have the letters which the style's fonts lack, and the letters that none has."""
    lacking, found = {ord(letter) for text in texts for letter in text if letter.isprintable()}, []
    for family in rcParams["font.family"]:
        lacking -= _letters_of(font_manager.findfont(FontProperties(family=[family])))
    regular = [font for font in font_manager.fontManager.ttflist if font.style == "normal" and font.weight == 400]
    for font in sorted(regular, key=lambda font: ("Sans" not in font.name, font.name)):
        # A font of last resort has a box for every letter, and one of emoji has no outlines.
        is_usable = not any(word in font.name.replace(" ", "") for word in ("LastResort", "Emoji"))
        if lacking and is_usable and Path(font.fname).is_file():
            letters = _letters_of(font.fname)
            found += [font.name] * bool(lacking & letters)
            lacking -= letters
    return found, "".join(map(chr, sorted(lacking)))


@lru_cache(maxsize=16)
def _letters_of(path: str) -> frozenset[int]:
    return frozenset(font_manager.get_font(path).get_charmap())
