"""Write the outlines that pictures are lettered with: glyphs.json for boards, and more_glyphs.json for captions.

npm install @fontsource/source-sans-3 @fontsource/noto-sans-math @fontsource/noto-sans-symbols-2
pip install fonttools
python tools/extract_glyphs.py node_modules/@fontsource
"""

import json
import sys
from collections.abc import Mapping
from pathlib import Path

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from sitegen.render.signs import FONTS

EM = 200
LETTERS = "source-sans-3/files/source-sans-3-{}-600-normal.woff"
ALPHABETS = ("latin", "latin-ext", "vietnamese", "cyrillic", "cyrillic-ext", "greek")
MATH = "noto-sans-math/files/noto-sans-math-latin-400-normal.woff"
SYMBOLS = "noto-sans-symbols-2/files/noto-sans-symbols-2-symbols-400-normal.woff"

Glyph = tuple[int, str]  # its width and its path


def glyphs_of(file: Path, only: str = "") -> dict[str, Glyph]:
    font = TTFont(file)
    outlines, scale = font.getGlyphSet(), EM / font["head"].unitsPerEm
    glyphs = {}
    for code, name in font.getBestCmap().items():
        if chr(code).isprintable() and (not only or chr(code) in only):
            pen = SVGPathPen(outlines, ntos=lambda value: str(round(value)))
            outlines[name].draw(TransformPen(pen, (scale, 0, 0, -scale, 0, 0)))
            glyphs[chr(code)] = round(outlines[name].width * scale), pen.getCommands()
    return glyphs


def write(name: str, glyphs: Mapping[str, Glyph]) -> None:
    rows = ",\n".join(f"{json.dumps(char)}: {json.dumps(glyph)}" for char, glyph in sorted(glyphs.items()))
    (Path(__file__).parent.parent / "sitegen/drawing" / name).write_text("{\n" + rows + "\n}\n")


def main(packages: Path) -> None:
    glyphs = glyphs_of(packages / SYMBOLS, FONTS["verdicts"] + FONTS["pieces"])
    glyphs |= glyphs_of(packages / MATH, FONTS["annotation"] + "←↔≈≠")
    for alphabet in reversed(ALPHABETS):
        glyphs |= glyphs_of(packages / LETTERS.format(alphabet))
    write("glyphs.json", {char: glyph for char, glyph in glyphs.items() if char.isascii()})
    write("more_glyphs.json", {char: glyph for char, glyph in glyphs.items() if not char.isascii()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
