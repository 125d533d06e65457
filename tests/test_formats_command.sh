#!/usr/bin/env bash
# Every format, render and inspect, through the command. Usage: test_formats_command.sh FONTOGEN
set -euo pipefail
tests=$(dirname "$(realpath "$0")")
# shellcheck source=tests/support.sh
source "$tests/support.sh"
quick=(--glyphs $'AVgéij1(\u0301' --candidates 2 --seed 3)
name='Ωé "Q" </style><b>&\字'

"$fontogen" generate sans "${quick[@]}" --name "$name" --sdf --atlas-size 24 \
    -o a.ttf -o a.otf -o a.woff2 -o a.ufo -o a.svg -o a.png -o a.html -o a.fnt
"$fontogen" generate pixel "${quick[@]}" -o pixel.ttf -o pixel.fnt
"$fontogen" render a.otf $'AV\r\nA' -o logo.svg -o logo.png --color '#cc3300' --transparent
for font in a.ttf a.otf a.woff2 pixel.ttf; do
    ots-sanitize $font
done
cp a.woff2 unpacked.woff2 && woff2_decompress unpacked.woff2
"$fontogen" specimen a.woff2 -o again.png -o again.otf
cmp a.png again.png
ots-sanitize again.otf
/usr/bin/python3 "$tests/check_formats.py" "$name"

# Inspect measures any font, and its command makes one of ours again.
"$fontogen" inspect a.woff2 --json |
    jq -e --arg name "$name" '.family == $name and .record.seed == 3 and (.features | index("kern"))'
"$fontogen" inspect /usr/share/fonts/truetype/dejavu/DejaVuSansMono-BoldOblique.ttf --json |
    jq -e '.record == null and .coverage.latin_core > 300 and
        (.measured | .monospaced and .weight > 550 and .slant > 10 and .slant < 12)'
again=$("$fontogen" inspect pixel.ttf | sed -n 's/^Make again *fontogen//p')
eval "\"\$fontogen\" $again"
cmp font.ttf pixel.ttf

# A UFO is replaced whole, and no other folder ever is.
touch a.ufo/glyphs/stale.glif
"$fontogen" generate sans "${quick[@]}" -o a.ufo/
[[ -f a.ufo/glyphs/A_.glif && ! -e a.ufo/glyphs/stale.glif ]]
mkdir notes.ufo
echo mine >notes.ufo/notes.txt
cp a.ttf a.ufo/like.ttf
cp a.ttf like_0.png
refuses "will not replace notes.ufo" generate sans -o b.ttf -o notes.ufo
refuses "will not overwrite" generate sans --like a.ufo/like.ttf -o a.ufo
refuses "will not overwrite" generate sans --like like_0.png -o like.fnt
refuses "atlas size must be" generate sans -o b.fnt --atlas-size 9000
refuses "the font has no \"Ж\" (U+0416)" render a.ttf AЖ -o b.svg
refuses "nothing to draw" render a.ttf " " -o b.png
refuses "the text is missing" render a.ttf -o b.png
refuses "must end in .svg or .png" render a.ttf A -o b.ttf
refuses "six hexadecimal digits" render a.ttf A -o b.svg --color '"/>'
refuses "over the limit" render a.ttf AAAAAAAAAAAAAAAAAAAA -o b.png --size 4000
refuses "will not overwrite" render like_0.png A -o like_0.png
refuses "a.html is damaged" inspect a.html
[[ -z $(find . -name '.fontogen*') ]]
