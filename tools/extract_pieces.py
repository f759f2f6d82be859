"""Write sitegen/games/chess/board/piece_sets/: each built-in set's artwork, and its licence.

npm install @fontsource/noto-sans-symbols-2 dejavu-fonts-ttf @tabler/icons && pip install fonttools brotli
python tools/extract_pieces.py node_modules
"""

import json
import re
import sys
from pathlib import Path

from fontTools.pens.areaPen import AreaPen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen, replayRecording
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from sitegen.games.chess.board.pieces import SET_FOLDER, SQUARE

FIGURINES = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))
ICONS = {
    "K": "chess-king",
    "Q": "chess-queen",
    "R": "chess-rook",
    "B": "chess-bishop",
    "N": "chess-knight",
    "P": "chess",
}
KING_HEIGHT, WIDEST, BASELINE = 45, 46, 49.5
TENTHS = 10  # outlines are in whole tenths of a pixel


def contours(glyphs, name):
    pen = DecomposingRecordingPen(glyphs)
    glyphs[name].draw(pen)
    contour = []
    for step in pen.value:
        contour.append(step)
        if step[0] == "closePath":
            yield contour
            contour = []


def drawn(outline, pen):
    for contour in outline:
        replayRecording(contour, pen)
    return pen


def path_data(outline, transform):
    pen = SVGPathPen(None, ntos=lambda number: str(round(number)))
    drawn(outline, TransformPen(pen, transform))
    return pen.getCommands()


def from_font(file):
    """A glyph is only ink, so its outer contours are filled with white first."""
    font = TTFont(file)
    glyphs, names = font.getGlyphSet(), font.getBestCmap()
    outlines = {letter: list(contours(glyphs, names[ord(sign)])) for letter, sign in FIGURINES.items()}
    bounds = {letter: drawn(outline, BoundsPen(None)).bounds for letter, outline in outlines.items()}
    widest = max(right - left for left, _, right, _ in bounds.values())
    scale = TENTHS * min(KING_HEIGHT / (bounds["K"][3] - bounds["K"][1]), WIDEST / widest)
    for letter, outline in outlines.items():
        left, bottom, right, _ = bounds[letter]
        transform = (
            scale,
            0,
            0,
            -scale,
            (TENTHS * SQUARE - scale * (left + right)) / 2,
            TENTHS * BASELINE + scale * bottom,
        )
        outer = [contour for contour in outline if drawn([contour], AreaPen()).value < 0]
        body = f'<path d="{path_data(outer, transform)}" fill="#ffffff"/>'
        ink = f'<path d="{path_data(outline, transform)}" fill="#000000" stroke="#000000" stroke-width="2"/>'
        yield letter, f'<g transform="scale({1 / TENTHS})">{body}{ink}</g>'


def from_icons(folder):
    """Each shape is drawn twice, so that the rim runs round the whole piece and not between its parts."""
    for letter in FIGURINES:
        icon = (folder / f"{ICONS[letter.upper()]}.svg").read_text("utf-8")
        paths = "".join(f'<path d="{data}"/>' for data in re.findall(r'<path d="([^"]+)"\s*/>', icon))
        rim = f'<g fill="#000000" stroke="#000000" stroke-width="1.5" stroke-linejoin="round">{paths}</g>'
        body = f'<g fill="{"#ffffff" if letter.isupper() else "#333333"}">{paths}</g>'
        yield letter, f'<g transform="translate(2.4 3) scale(2.05)">{rim}{body}</g>'


def save(name, pieces, package, notice):
    artwork = dict(pieces)
    artwork["K"] = f"<!-- {notice} -->{artwork['K']}"  # so that the notice goes with a page or picture
    (SET_FOLDER / f"{name}.json").write_text(json.dumps(artwork, indent=0) + "\n", "ascii")
    (SET_FOLDER / f"{name}-LICENSE.txt").write_text((package / "LICENSE").read_text("utf-8"), "utf-8")


def main(packages: Path) -> None:
    noto, dejavu, tabler = (
        packages / name for name in ("@fontsource/noto-sans-symbols-2", "dejavu-fonts-ttf", "@tabler/icons")
    )
    noto_font = noto / "files/noto-sans-symbols-2-symbols-400-normal.woff2"
    save("noto", from_font(noto_font), noto, "Pieces: (c) The Noto Project Authors, SIL Open Font License 1.1")
    save("dejavu", from_font(dejavu / "ttf/DejaVuSans.ttf"), dejavu, "Pieces: DejaVu Sans, DejaVu fonts licence")
    save("tabler", from_icons(tabler / "icons/filled"), tabler, "Pieces: Tabler Icons, (c) Pawel Kuna, MIT licence")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
