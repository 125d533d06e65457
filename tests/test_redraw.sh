#!/usr/bin/env bash
# Redrawing changes what was asked for and nothing else. Usage: test_redraw.sh FONTOGEN
set -euo pipefail
check=(/usr/bin/python3 "$(dirname "$(realpath "$0")")/check_designs.py")
# shellcheck source=tests/support.sh
source "$(dirname "$0")/support.sh"
quick=(--candidates 2 --seed 1)

for prompt in "italic serif" "stencil sans"; do
    "$fontogen" generate "$prompt" --glyphs "AHQTVaeégğo,.’" --spacing 30 -o old.ttf "${quick[@]}"
    "$fontogen" redraw old.ttf --glyphs gQ -o new.ttf "${quick[@]}"
    ots-sanitize new.ttf >/dev/null
    "${check[@]}" redrawn old.ttf new.ttf Q g gbreve
done
"$fontogen" redraw old.ttf --glyphs gQ -o again.ttf --threads 3 "${quick[@]}"
cmp new.ttf again.ttf
"$fontogen" redraw new.ttf --glyphs "A" -o twice.woff2 -o twice.ttf "${quick[@]}"
"${check[@]}" redrawn new.ttf twice.ttf A
"$fontogen" inspect twice.woff2 --json | jq -e '[.. | .redrawn? // empty | .[].options.glyphs] == ["gQ", "A"]'

refuses "--glyphs is missing" redraw old.ttf -o out.ttf
refuses "will not overwrite" redraw old.ttf --glyphs g -o ./old.ttf
refuses "has no U+007A" redraw old.ttf --glyphs z -o out.ttf
refuses "redraw the letter" redraw old.ttf --glyphs é -o out.ttf
refuses "no record" redraw /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf --glyphs g -o out.ttf
