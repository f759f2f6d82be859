"""Books and worksheets, as PDF and EPUB, from the same files that make a site."""
