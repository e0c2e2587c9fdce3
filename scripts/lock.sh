#!/bin/sh
# Brings requirements.lock up to date with pyproject.toml. Versions that it holds already stay.
set -eu
uv pip compile --quiet pyproject.toml --extra dev --universal --python-version 3.10 --no-header --no-annotate \
    --output-file requirements.lock
# A package that every platform needs, as each needs Rasa, can do without its long marker.
everywhere=$(sed -n 's/^rasa==[^ ]*//p' requirements.lock)
sed -i.bak -e "s/$everywhere\$//" -e "s/python_full_version < '3.11' and //" requirements.lock
rm requirements.lock.bak
