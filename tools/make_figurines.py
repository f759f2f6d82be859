"""Write sitegen/book/figurines/, the font of a PDF's figurines, from the pieces that web pages use.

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


def bounds(glyph) -> tuple[float, float, float, float]:
    pen = BoundsPen(None)
    glyph.draw(pen)
    return pen.bounds


def build(source: TTFont) -> FontBuilder:
    names, drawings = source.getBestCmap(), source.getGlyphSet()
    _, foot, _, top = bounds(drawings[names[ord("♔")]])
    scale = KING_HEIGHT / (top - foot)
    glyphs, metrics = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (500, 0)}
    for name in names.values():
        left, bottom, right, _ = bounds(drawings[name])
        pen = TTGlyphPen(None)
        shift = (SIDE_BEARING - left * scale, -BELOW_BASELINE - bottom * scale)
        drawings[name].draw(TransformPen(pen, (scale, 0, 0, scale, *shift)))
        glyphs[name] = pen.glyph()
        metrics[name] = (round((right - left) * scale) + 2 * SIDE_BEARING, SIDE_BEARING)
    font = FontBuilder(1000)
    font.updateHead(created=source["head"].created, modified=source["head"].modified)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=800, descent=-200)
    credit = {"copyright": source["name"].getDebugName(0), "licenseDescription": "SIL Open Font License 1.1"}
    font.setupNameTable({"familyName": FAMILY, "styleName": "Regular", "psName": "SitegenFigurines", **credit})
    font.setupOS2(sCapHeight=CAPITAL_HEIGHT, sTypoAscender=800, sTypoDescender=-200, fsType=0)
    font.setupPost()
    return font


if __name__ == "__main__":
    build(TTFont(FONT_FOLDER / "pieces.woff2")).save(FIGURINE_FOLDER / "regular.ttf")
