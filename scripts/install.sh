#!/bin/sh
# Builds .venv with Python 3.10 and the pinned packages. It needs only python3.
set -eu

if command -v uv >/dev/null; then
    uv=uv
else
    uv=.bootstrap/bin/uv
    # Debian's python3 may lack venv and still have pip.
    [ -x $uv ] || { python3 -m venv .bootstrap && .bootstrap/bin/pip install --quiet uv; } ||
        python3 -m pip install --quiet --upgrade --target .bootstrap uv
fi

installed_python() {
    for python in python3.10 "${PYENV_ROOT:-$HOME/.pyenv}"/versions/3.10*/bin/python .bootstrap/python/bin/python; do
        "$python" -c 'import sqlite3, sys; print(sys.executable)' 2>/dev/null && return
    done
    return 1
}

if [ ! -x .venv/bin/python ]; then
    if python=$(installed_python); then
        $uv venv --clear --python "$python" .venv
    elif ! $uv venv --clear --python 3.10 .venv; then
        conda=$(command -v micromamba || command -v mamba || command -v conda) || {
            echo "Rasa needs Python 3.10, and it could not be downloaded. Install python3.10 and try again." >&2
            exit 1
        }
        "$conda" create --yes --quiet --prefix "$PWD/.bootstrap/python" --override-channels --channel conda-forge python=3.10
        $uv venv --clear --python .bootstrap/python/bin/python .venv
    fi
fi

# Without compiled bytecode, Rasa takes three times as long to start.
$uv pip install --python .venv --compile-bytecode --requirement requirements.lock --editable '.[dev]'
