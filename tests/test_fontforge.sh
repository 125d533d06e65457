#!/usr/bin/env bash
# The FontForge plug-in, inside FontForge.
set -euo pipefail
tests=$(realpath "$(dirname "$0")")
# shellcheck source=tests/support.sh
source "$tests/support.sh"

LC_ALL=C FONTOGEN=$fontogen HOME=$PWD fontforge -quiet -lang=py -script "$tests/fontforge_check.py"
ots-sanitize filled.otf >/dev/null
