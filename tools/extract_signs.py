"""Write sitegen/render/sign_fonts/, the small fonts that annotation signs are drawn with.

npm install @fontsource/noto-sans-math @fontsource/noto-sans-symbols-2 && pip install fonttools brotli
python tools/extract_signs.py node_modules/@fontsource
"""

import sys
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

from sitegen.render.signs import FONT_FOLDER, FONTS

MATH = "noto-sans-math/files/noto-sans-math-latin-400-normal.woff2"
SYMBOLS = "noto-sans-symbols-2/files/noto-sans-symbols-2-symbols-400-normal.woff2"
SOURCES = {"annotation": MATH, "verdicts": SYMBOLS, "pieces": SYMBOLS}
# Lower than any text font's, so that a sign never pushes lines apart.
ASCENT, DESCENT = 750, 200
COPYRIGHT_AND_NAMES = [0, 1, 2, 13, 14]


def main(packages: Path) -> None:
    for name, signs in FONTS.items():
        font = TTFont(packages / SOURCES[name], recalcTimestamp=False)
        options = Options(hinting=False, layout_features=[], name_IDs=COPYRIGHT_AND_NAMES)
        options.drop_tables += ["MATH", "GSUB", "GPOS", "GDEF"]
        options.ignore_missing_unicodes = False
        subsetter = Subsetter(options)
        subsetter.populate(text=signs)
        subsetter.subset(font)
        font["hhea"].ascent = font["OS/2"].sTypoAscender = font["OS/2"].usWinAscent = ASCENT
        font["hhea"].descent = font["OS/2"].sTypoDescender = -DESCENT
        font["OS/2"].usWinDescent = DESCENT
        font.save(FONT_FOLDER / f"{name}.woff2")
        font.flavor = None  # for e-readers, many of which know no WOFF2
        font.save(FONT_FOLDER / f"{name}.ttf")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
