#!/bin/sh
# Checks that requirements.lock covers pyproject.toml on each platform, with a wheel for all that would need a compiler.
set -eu
uv=${UV:-uv}
# These lack a wheel for some platform, and install without a compiler.
SOURCE_ONLY=docopt,mattermostwrapper,pyserini,randomname,sqlalchemy,unidic-lite
# torch's wheels start there.
export MACOSX_DEPLOYMENT_TARGET=14.0

for platform in x86_64-manylinux_2_28 aarch64-manylinux_2_28 aarch64-apple-darwin x86_64-pc-windows-msvc; do
    resolved=$($uv pip compile --quiet pyproject.toml requirements.lock --extra dev --no-header --no-annotate \
        --python-version 3.10 --python-platform $platform --only-binary :all: --no-binary $SOURCE_ONLY)
    for requirement in $resolved; do
        grep -qE "^$requirement( |\$)" requirements.lock || {
            echo "On $platform, requirements.lock lacks $requirement. Run: make lock" >&2
            exit 1
        }
    done
    echo "requirements.lock resolves for $platform."
done
