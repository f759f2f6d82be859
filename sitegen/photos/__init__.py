"""Picture files of the author's: their sizes, smaller copies, and the removal of where they were taken."""

# Those that a browser shows.
PICTURE_ENDINGS = (".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".gif", ".avif", ".svg")
