#!/usr/bin/env bash
# `fontogen suggest`, as an editor runs it.
set -euo pipefail
# shellcheck source=tests/support.sh
source "$(dirname "$0")/support.sh"

font=/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf # capitals of 1493, with stems of 202
stem='{"id": 7, "glyph": "L", "count": 3, "path": [["M", 201, 0], ["L", 201, 1493]]}'
bowl='{"glyph": "O", "complete": false, "path": [["M", 800, -29], ["C", 380, -29, 115, 280, 115, 745]]}'

"$fontogen" suggest $font <<<"$stem" >once.json
jq -e '.id == 7 and (.segments | length <= 3 and map(.probability) == (map(.probability) | sort | reverse))
    and (.segments[0].path[0] | .[0] == "L" and (.[1] - 403 | fabs) < 30 and .[2] == 1493)
    and .completion.path[0] == .segments[0].path[0] and .completion.path[-2:] == [["L", 201, 0], ["Z"]]
    and .completion.advance > (.completion.path | map(.[1]) | max) - 50' once.json >/dev/null

# A line a request: an answer does not depend on those before it, and a bad line gets its own.
printf '%s\n' "$bowl" '{"id": "x", "glyph": "L", "path": [["L", 0, 0]]}' 'nonsense' '' "$stem" |
    "$fontogen" suggest $font --lines >lines.json
jq -es '(.[0] | .completion == null and (.segments[0].path[0] | .[0] == "C" and .[1] == 115 and .[6] > 1450))
    and (.[1] | .id == "x" and (.error | test("must be M"))) and (.[2].error | test("not a JSON object"))
    and length == 4' lines.json >/dev/null
tail -n 1 lines.json | cmp - once.json

# Glyphs that come with a request set the style.
"$fontogen" suggest <<<'{"glyph": "L", "path": [["M", 50, 0], ["L", 50, 700]], "glyphs": {"H": {"advance": 760, "path":
    [["M", 50, 0], ["L", 50, 700], ["L", 250, 700], ["L", 250, 430], ["L", 510, 430], ["L", 510, 700], ["L", 710, 700],
     ["L", 710, 0], ["L", 510, 0], ["L", 510, 270], ["L", 250, 270], ["L", 250, 0], ["Z"]]}}}' |
    jq -e '.segments[0].path[0] | (.[1] - 250 | fabs) < 20' >/dev/null

refuses "does not draw" suggest <<<'{"glyph": "Ж", "path": [["M", 0, 0]]}'
refuses "path is empty" suggest <<<'{"glyph": "A", "path": []}'
refuses "far above" suggest <<<'{"glyph": "A", "path": [["M", 0, 9000]]}'
refuses '"count" must be a number' suggest <<<'{"glyph": "A", "count": "2", "path": [["M", 0, 0]]}'
refuses "count must be" suggest <<<'{"glyph": "A", "count": 0, "path": [["M", 0, 0]]}'
