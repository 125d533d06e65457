#!/usr/bin/env bash
# The command as a user meets it. Usage: test_command.sh FONTOGEN
set -euo pipefail
# shellcheck source=tests/support.sh
source "$(dirname "$0")/support.sh"
quick=(--glyphs Hg --candidates 1)

# A printed seed makes the same font again, and --count takes seeds in a row.
line=$("$fontogen" generate sans -o first.ttf --preview "${quick[@]}")
[[ $line =~ seed\ ([0-9]+) ]]
seed=${BASH_REMATCH[1]}
"$fontogen" generate sans -o row.ttf --seed "$seed" --count 2 "${quick[@]}"
"$fontogen" generate sans -o next.ttf --seed $((seed + 1)) "${quick[@]}"
cmp first.ttf row-1.ttf
cmp next.ttf row-2.ttf
"$fontogen" specimen first.ttf -o again.png
cmp first.png again.png
[[ $("$fontogen" generate --help) == *--top-p* ]]

# The report names every file, and the recorded command makes the same font.
"$fontogen" generate "it's a slab" --weight 650 --x-height 0.7 --seed 5 --json -o a.ttf -o a.otf \
    --name 'A "b"' "${quick[@]}" | jq -e '.seed == 5 and .files == ["a.ttf", "a.otf"]'
recorded=$("$fontogen" inspect a.ttf --json | jq -r '.. | .command? // empty')
eval "\"\$fontogen\" ${recorded#fontogen }"
cmp a.ttf font.ttf

# A killed run resumes and reaches the weights of one that was left alone.
mkdir fonts
cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf fonts
echo junk >fonts/bad.ttf
[[ $("$fontogen" dataset fonts -o data 2>&1) == *"bad.ttf is damaged"*"1 skipped" ]]
tiny=(train data --width 32 --depth 1 --steps 30 --prior-steps 1 --critic-steps 1 --accumulation 2
    --checkpoint-every 3)
"$fontogen" "${tiny[@]}" -o straight
"$fontogen" "${tiny[@]}" -o killed &
until grep -qs '^outlines' killed.loss.csv; do kill -0 $! && sleep 0.01; done
kill -KILL $! || true
wait || true
"$fontogen" "${tiny[@]}" -o killed
cmp straight killed

head -c 100000 straight >short
cp first.ttf font.png
refuses "not UTF-8" generate $'caf\xe9' -o out.ttf
refuses "over 2000 characters" generate "$(printf 'é%.0s' {1..2001})" -o out.ttf
refuses "short is truncated" generate sans -o out.ttf --model short
refuses "not a Fontogen model" generate sans -o out.ttf --model data
refuses "cannot read absent" generate sans -o out.ttf --model absent
refuses "cannot write absent/out.ttf" generate sans -o absent/out.ttf "${quick[@]}"
refuses "must end in .ttf" generate sans -o out.pfb
refuses "-o is missing" generate sans
refuses "in quotes" generate bold sans -o out.ttf
refuses "unknown option --wait" generate sans -o out.ttf --wait
refuses "--seed needs" generate sans -o out.ttf --seed -1
refuses "--top-k needs" generate sans -o out.ttf --top-k 1.5
refuses "temperature must be" generate sans -o out.ttf --temperature nan
refuses "top-p must be" generate sans -o out.ttf --top-p 1.5
refuses "weight must be" generate sans -o out.ttf --weight 50
refuses "--slant needs" generate sans -o out.ttf --slant nan
refuses "quality must be" generate sans -o out.ttf --quality good
refuses "the prompt is missing" generate -o out.ttf
refuses "bad.ttf is damaged" generate -o out.ttf --like fonts/bad.ttf
refuses "will not overwrite" generate -o first.ttf --like first.ttf
refuses "count must be" generate sans -o out.ttf --count 0
refuses "threads must be" generate sans -o out.ttf --threads -1
refuses "over 31 characters" generate sans -o out.ttf --name "A Name That Is Far Too Long To Fit"
refuses "U+0416" generate sans -o out.ttf --glyphs AЖ
refuses "bad.ttf is damaged" specimen fonts/bad.ttf -o out.png
refuses "will not overwrite" specimen font.png -o ./font.png
refuses "cannot read the folder" dataset absent -o out
refuses "will not overwrite" dataset fonts -o fonts/DejaVuSans.ttf
refuses "not a Fontogen dataset" train straight -o out
refuses "will not overwrite" train data -o data
refuses "cannot write" train data -o absent/out
refuses "multiple of 32" train data -o out --width 100
CUDA_VISIBLE_DEVICES="" refuses "no usable" generate sans -o out.ttf --device cuda
refuses "cpu or cuda" train data -o out --device tpu
refuses "unknown command" paint
