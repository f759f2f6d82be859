"""The rules: how checkers move, the cube and scoring. No notation."""
