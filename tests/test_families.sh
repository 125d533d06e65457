#!/usr/bin/env bash
# Families and variable fonts, as other programs read them. Usage: test_families.sh FONTOGEN
set -euo pipefail
check=(/usr/bin/python3 "$(dirname "$(realpath "$0")")/check_designs.py")
# shellcheck source=tests/support.sh
source "$(dirname "$0")/support.sh"
quick=(--glyphs "AHVTaefnoé.́" --candidates 2 --seed 1)

"$fontogen" generate "transitional serif" --family --name "Tes <&>" --formats ttf,woff2,ufo -o serif "${quick[@]}"
for font in serif/*.ttf serif/*.woff2; do ots-sanitize "$font" >/dev/null; done
[[ $(fc-scan -f '%{family}: %{style}\n' serif/*.ttf | sort) == \
    "$(printf 'Tes <&>: %s\n' Bold "Bold Italic" Italic Regular)" ]]
[[ $(grep -c 'Tes-.*\.woff2' serif/Tes.css) == 4 ]]
grep -q "PERMISSION & CONDITIONS" serif/OFL.txt
"${check[@]}" family serif/Tes

# A second family in the folder leaves the first one's licence alone.
cp serif/OFL.txt licence
"$fontogen" generate sans --weights 800,300 --name Other --formats otf -o serif/ --json "${quick[@]}" |
    jq -e '[.fonts[].name] == ["Other Light", "Other Light Italic", "Other ExtraBold", "Other ExtraBold Italic"]'
cmp licence serif/OFL.txt
grep -q "The Other Project" serif/Other-OFL.txt

"$fontogen" generate sans --variable --weights 200,900 --slant 10 -o sans.ttf -o sans.woff2 "${quick[@]}"
"$fontogen" generate sans --variable --weights 200,900 --slant 10 -o again.ttf --threads 3 "${quick[@]}"
"$fontogen" generate "stencil serif" --variable -o stencil.ttf "${quick[@]}"
cmp sans.ttf again.ttf
for font in sans.ttf sans.woff2 stencil.ttf; do ots-sanitize "$font" >/dev/null; done
"${check[@]}" variable sans.ttf

refuses "will not overwrite" generate --like serif/Tes-Bold.ttf --name Tes --family -o serif "${quick[@]}"
refuses "needs a folder" generate sans --family -o out.ttf
refuses "needs a folder" generate sans --family -o licence
refuses "cannot write" generate sans --family -o absent/out
refuses "a format must be" generate sans --family -o out --formats ttf,pdf
refuses "--weights needs" generate sans -o out --weights 300,,700
refuses "a weight must be" generate sans -o out --weights 400,1000
refuses "the same name" generate sans -o out --weights 400,420
refuses "not one weight" generate sans --family -o out --weight 500
refuses "not both" generate sans --family --variable -o out
refuses "cannot be saved as .otf" generate sans --variable -o out.ttf -o out.otf
refuses "other than 400" generate sans --variable --weights 400 -o out.ttf
refuses "variable font" redraw sans.ttf --glyphs a -o out.ttf

# Geometry gives a rounded face the contrast that the model would not.
"$fontogen" generate "rounded sans" --seed 0 --quality draft --contrast 0.85 --glyphs HDLOCU -o thin.ttf >/dev/null
"$fontogen" inspect thin.ttf --json | jq -e '.measured.contrast > 0.75' >/dev/null
