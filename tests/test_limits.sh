#!/usr/bin/env bash
# Past each limit of docs/limits.md comes a refusal, within a small cap on memory; and work at the
# limits fits the same cap. Usage: test_limits.sh FONTOGEN
set -euo pipefail
tests=$(realpath "$(dirname "$0")")
# shellcheck source=tests/support.sh
source "$tests/support.sh"
font=$tests/fuzz/inputs/font/sound-truetype.ttf
repeated() { printf "%$2s" | sed "s/ /$1/g"; }

python3 "$tests/past_limits.py"
inputs=$PWD
mkdir fonts outputs
ln -s /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf fonts
cd outputs # `refuses` reads every file in the current folder

export OMP_NUM_THREADS=2 # each has a stack, and a heap of its own
ulimit -v $((768 * 1024))

"$fontogen" generate "$(repeated 'bold sans ' 200)" --name "$(repeated N 31)" --glyphs Ho --candidates 64 -o most.ttf
"$fontogen" render "$font" "$(repeated H 10000)" -o most.svg
"$fontogen" render "$font" HTHTHTHT --size 2000 -o most.png
"$fontogen" specimen "$font" --atlas-size 512 -o most.fnt
"$fontogen" dataset ../fonts -o data
rm most*

refuses "over 2000 characters" generate "$(repeated a 2001)" -o out.ttf
refuses "over 31 characters" generate sans --name "$(repeated N 32)" -o out.ttf
refuses "over 100000 characters" generate sans --glyphs "$(repeated a 100001)" -o out.ttf
refuses "to 1000" generate sans --count 1001 -o out.ttf
refuses "to 64" generate sans --candidates 65 -o out.ttf
refuses "to 256" generate sans --threads 257 -o out.ttf
refuses "up to 9 numbers" generate sans --weights "$(repeated 400, 9)400" -o out
read -ra outputs <<<"$(repeated '-o out.ttf ' 33)"
refuses "at most 32 times" generate sans "${outputs[@]}"

refuses "over 10000 characters" render "$font" "$(repeated H 10001)" -o out.svg
refuses "to 4000" render "$font" H --size 4001 -o out.png
refuses "32000 a side" render "$font" "$(repeated H 1000)" -o out.png
refuses "32 megapixels" render "$font" HTHTHTHT --size 4000 -o out.png
refuses "over 32 features" render "$font" H --features "$(repeated kern, 32)kern" -o out.svg
refuses "to 512" specimen "$font" --atlas-size 513 -o out.fnt

refuses "limit of 256 MB" inspect "$inputs/large.ttf"
while read -r input cause; do
    refuses "$cause" complete "$inputs/$input" --text A -o out.ttf
done <<'END'
large.png limit of 256 MB
wide.png 100 megapixels
large.svg 32 MB
deep.svg 128
elements.svg 1000000
shapes.svg 2000 shapes
segments.svg 20000 segments
reused.svg too many elements
drawings over 1000 drawings
large.ufo 512 MB
folders.ufo 16 levels
glyphs.ufo 60000 glyphs
points.ufo 30000 points
nested.ufo 16 deep
END

refuses "limit of 2048 MB" generate sans --model "$inputs/large.model" -o out.ttf
refuses "limit of 4096 MB" train "$inputs/large.dataset" -o out
refuses "limit of 16384 MB" train data -o "$inputs/large"
refuses "limit of 64 MB" dataset "$inputs/corpus" -o out
refuses "to 2048" train data --width 2080 -o out
refuses "to 32" train data --depth 33 -o out
refuses "to 4096" train data --accumulation 4097 -o out
refuses "to 100000000" train data --steps 100000001 -o out
refuses "to 200" eval data --fonts 201
refuses "out of memory" train data --width 2048 --depth 32 -o out
