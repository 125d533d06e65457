#!/usr/bin/env bash
# `fontogen complete`, as users run it.
set -euo pipefail
tests=$(realpath "$(dirname "$0")")
# shellcheck source=tests/support.sh
source "$tests/support.sh"

/usr/bin/python3 "$tests/complete_check.py" "$fontogen"

# Drawings in a folder, and a picture, give the same font whatever the number of threads.
mkdir drawn
echo '<svg viewBox="0 0 90 90"><path d="M9 9v60M50 9v60M9 39h41" stroke="#000" stroke-width="8"/></svg>' >drawn/H_.svg
"$fontogen" render kept.ttf "a" -o drawn/a.png >/dev/null
"$fontogen" complete drawn -o one.ttf --glyphs "Tág" --seed 2 --threads 1 --quality draft >/dev/null
"$fontogen" complete drawn/* -o two.ttf --glyphs "Tág" --seed 2 --threads 2 --quality draft >/dev/null
cmp one.ttf two.ttf
ots-sanitize one.ttf >/dev/null
[[ $(fc-query -f '%{charset}' one.ttf) == "20 48 54 61 67 a0 e1" ]]

cp drawn/H_.svg unnamed.svg
refuses "cannot tell what unnamed.svg shows" complete unnamed.svg -o out.ttf
refuses "does not suit 2 drawings" complete drawn --text abc -o out.ttf
refuses "shows 1 letter, but the text has 3" complete drawn/a.png --text abc -o out.ttf
refuses 'cannot keep "Z"' complete few.otf --keep HZ -o out.ttf
refuses "one font at most" complete few.otf old.ttf -o out.ttf
refuses "will not overwrite" complete old.ttf -o old.ttf
refuses "will not overwrite" complete draft.ufo -o draft.ufo/
refuses "will not overwrite" complete drawn -o drawn/a.png --glyphs b --quality draft
refuses "export it as JPEG" complete photo.HEIC --text abc -o out.ttf
refuses "cannot read" complete missing.ttf -o out.ttf

# Nothing in a UFO leads outside it.
cp draft.ufo/glyphs/73.glif outside.glif
ln -s ../../outside.glif draft.ufo/glyphs/link.glif
refuses "is a link" complete draft.ufo -o out.ttf
rm draft.ufo/glyphs/link.glif
sed -i 's|>73.glif|>../../outside.glif|' draft.ufo/glyphs/contents.plist
refuses "not in its glyphs folder" complete draft.ufo -o out.ttf
