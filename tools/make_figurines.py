"""Write sitegen/book/figurines/, the fonts of a PDF's figurines, from the pieces that web pages use.

pip install fonttools brotli
python tools/make_figurines.py
"""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from sitegen.book.fonts import FIGURINE_FOLDER
from sitegen.render.signs import FONT_FOLDER

FAMILY = "Sitegen Figurines"
# In thousandths of an em. The king is a little taller than the text's capitals.
KING_HEIGHT, CAPITAL_HEIGHT, BELOW_BASELINE, SIDE_BEARING = 800, 658, 30, 35
# Each piece is drawn four times, this far apart, which thickens its lines to the weight of the text.
STYLES = {"Regular": (400, 3), "Bold": (700, 16)}


def bounds(glyph) -> tuple[float, float, float, float]:
    pen = BoundsPen(None)
    glyph.draw(pen)
    return pen.bounds


def build(source: TTFont, style: str) -> FontBuilder:
    weight, spread = STYLES[style]
    names, drawings = source.getBestCmap(), source.getGlyphSet()
    _, foot, _, top = bounds(drawings[names[ord("♔")]])
    scale = KING_HEIGHT / (top - foot)
    glyphs, metrics = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (500, 0)}
    for name in names.values():
        left, bottom, right, _ = bounds(drawings[name])
        pen = TTGlyphPen(None)
        for x, y in ((0, 0), (spread, 0), (0, spread), (spread, spread)):
            shift = (SIDE_BEARING + x - left * scale, y - BELOW_BASELINE - bottom * scale)
            drawings[name].draw(TransformPen(pen, (scale, 0, 0, scale, *shift)))
        glyphs[name] = pen.glyph()
        metrics[name] = (round((right - left) * scale) + spread + 2 * SIDE_BEARING, SIDE_BEARING)
    font = FontBuilder(1000)
    font.updateHead(created=source["head"].created, modified=source["head"].modified)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=800, descent=-200)
    credit = {"copyright": source["name"].getDebugName(0), "licenseDescription": "SIL Open Font License 1.1"}
    font.setupNameTable({"familyName": FAMILY, "styleName": style, "psName": f"SitegenFigurines-{style}", **credit})
    font.setupOS2(usWeightClass=weight, sCapHeight=CAPITAL_HEIGHT, sTypoAscender=800, sTypoDescender=-200, fsType=0)
    font.setupPost()
    return font


if __name__ == "__main__":
    for style in STYLES:
        build(TTFont(FONT_FOLDER / "pieces.woff2"), style).save(FIGURINE_FOLDER / f"{style.lower()}.ttf")
