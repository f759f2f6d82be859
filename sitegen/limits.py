"""The sizes past which input is refused. docs/limits.md explains each."""

FILE_BYTES = 50_000_000
UNPACKED_BYTES = 30_000_000
UNPACKED_COMMENT_BYTES = 2_000_000
LINE_LENGTH = 100_000
VARIATION_DEPTH = 50
PLIES_IN_A_LINE = 3_000
PLIES_IN_A_GAME = 100_000
PICTURE_WIDTHS = range(120, 4_001)
PICTURE_TEXT = 500  # characters in a caption or a name that is drawn
SECONDS_A_BOARD = (0.1, 60)  # in an animation
PHOTO_PIXELS = 120_000_000
PHOTO_BYTES = 150_000_000
PIECE_BYTES = 200_000
ALIAS_BYTES = 1_000
PROBLEMS_IN_A_GAME = 25

# What free static hosts accept.
SITE_FILES = 20_000
SITE_BYTES = 1_000_000_000
