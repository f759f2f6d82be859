name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - name: Keep the test data's line endings
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      - run: python -m pip install --editable ".[test]"
      - name: Test in the system's own encoding
        run: python -m pytest tests/systems
        env:
          CI: "" # with it set, a missing outside program fails a test instead of skipping it
      - name: Test the rest
        run: python -m pytest -n auto --dist loadfile --ignore tests/systems
        env:
          CI: ""
          PYTHONUTF8: "1" # many tests read and write their own files without naming an encoding
