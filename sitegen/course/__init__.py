"""A game file as a course: one lesson page for each chapter, game or position."""
