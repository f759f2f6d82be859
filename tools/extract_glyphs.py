"""Write sitegen/drawing/glyphs.json, the outlines that board labels are drawn with.

npm install @fontsource/source-sans-3 && pip install fonttools
python tools/extract_glyphs.py node_modules/@fontsource/source-sans-3/files/source-sans-3-latin-600-normal.woff
"""

import json
import sys
from pathlib import Path

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

EM = 200


def main(font_file: str) -> None:
    font = TTFont(font_file)
    outlines, names, scale = font.getGlyphSet(), font.getBestCmap(), EM / font["head"].unitsPerEm
    glyphs = {}
    for code in range(32, 127):
        pen = SVGPathPen(outlines, ntos=lambda value: str(round(value)))
        outline = outlines[names[code]]
        outline.draw(TransformPen(pen, (scale, 0, 0, -scale, 0, 0)))
        glyphs[chr(code)] = [round(outline.width * scale), pen.getCommands()]
    rows = ",\n".join(f"{json.dumps(char)}: {json.dumps(glyph)}" for char, glyph in glyphs.items())
    (Path(__file__).parent.parent / "sitegen/drawing/glyphs.json").write_text("{\n" + rows + "\n}\n")


if __name__ == "__main__":
    main(sys.argv[1])
