#!/usr/bin/env bash
# Runs tests with Windows Python under Wine: tools/wine.sh FOLDER PYTEST-ARGUMENTS...
# FOLDER keeps that Python and Wine's own files between runs.
set -euo pipefail
mkdir -p "$1"
folder=$(realpath "$1")
shift
cd "$(dirname "$0")/.."

for program in wine micromamba; do
  command -v "$program" >/dev/null || { echo "make wine needs $program: see docs/systems.md" >&2; exit 1; }
done

# Cairo is included because resvg, which draws without it, needs a DLL that Wine 8 lacks.
if [ ! -f "$folder/python/python.exe" ]; then
  micromamba create --yes --quiet --platform win-64 --prefix "$folder/python" --channel conda-forge python=3.11 cairo
fi

# sitegen is installed for its dependencies and entry points; the code that runs is this checkout's.
# pip judges markers by this machine, so colorama, which only Windows needs, is named.
if ! cmp --silent pyproject.toml "$folder/installed.toml"; then
  "${PYTHON:-python3}" -m venv "$folder/pip"
  rm -rf "$folder/python/Lib/site-packages" "$folder/wheels"
  # The minifiers have no Windows wheels. With no compiler, as on most Windows machines, they build as plain Python.
  CC=false "$folder/pip/bin/pip" wheel --quiet --disable-pip-version-check --no-cache-dir --no-binary rcssmin,rjsmin \
    --wheel-dir "$folder/wheels" rcssmin rjsmin
  "$folder/pip/bin/pip" install --quiet --disable-pip-version-check --no-compile --only-binary :all: \
    --platform win_amd64 --python-version 3.11 --target "$folder/python/Lib/site-packages" \
    --find-links "$folder/wheels" '.[search]' colorama psutil pytest
  cp pyproject.toml "$folder/installed.toml"
fi

export WINEPREFIX="$folder/prefix" WINEDEBUG=-all
# numpy aborts with Wine's own C library, and the debugger and the installers would wait for a click.
export WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe,mscoree,mshtml=d"
export WINEPATH="Z:$folder/python/Library/bin" CAIROCFFI_DLL_DIRECTORIES="Z:$folder/python/Library/bin"
export PYTHONPATH="Z:$PWD"
# Without compiled files each start takes seconds, and UTF-8 mode would hide faults.
unset PYTHONDONTWRITEBYTECODE PYTHONUTF8
unset CI  # Linux programs are out of reach here, so their tests must skip

# Wine 8 claims to be Windows 7, for which Python treats pipes otherwise, and a build's workers would hang.
wine winecfg -v win10 2>&1 | cat

# All three streams are pipes, since Wine makes an invalid handle of a redirected file.
true | wine "$folder/python/python.exe" -m pytest -p no:cacheprovider "$@" 2>&1 | cat
