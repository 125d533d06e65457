#!/usr/bin/env bash
# Training that is killed, or whose disk is full, loses nothing. Usage: test_durability.sh FONTOGEN
# KILLS is the most kills, and a RANDOM_SEED that a failure prints gives the same delays again.
set -euo pipefail
# shellcheck source=tests/support.sh
source "$(dirname "$0")/support.sh"
RANDOM=${RANDOM_SEED:=$$}
echo "RANDOM_SEED=$RANDOM_SEED"

mkdir fonts
cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf fonts
"$fontogen" dataset fonts -o data >/dev/null
tiny=(train data --width 32 --depth 1 --steps "$((4 * ${KILLS:=4}))" --prior-steps 2 --critic-steps 2
    --accumulation 1 --checkpoint-every 1 --threads 1)
"$fontogen" "${tiny[@]}" -o straight 2>/dev/null

checkpoint_identity() { stat -c '%i %y' killed.checkpoint 2>/dev/null || true; }

# A step of so small a model is mostly the writing of its checkpoint. A run that could not load the
# last one would end with a status of its own.
for ((kill = 0; kill < KILLS; kill++)); do
    before=$(checkpoint_identity)
    "$fontogen" "${tiny[@]}" -o killed 2>/dev/null &
    while [[ $(checkpoint_identity) == "$before" ]] && kill -0 $! 2>/dev/null; do sleep 0.01; done
    sleep "0.0$((RANDOM % 5))$((RANDOM % 10))"
    kill -KILL $! 2>/dev/null || true
    wait $! 2>/dev/null || (($? == 128 + 9))
done

# A limit on a file's size stands in for a full disk.
echo "an earlier font" >font.ttf
(
    trap '' XFSZ
    ulimit -f 1
    refuses "cannot write font.ttf" generate sans --glyphs Ho -o font.ttf
    refuses "cannot write other.dataset" dataset fonts -o other.dataset
)
if [[ -e killed.checkpoint ]]; then
    before=$(cksum killed.checkpoint)
    message=$(trap '' XFSZ && ulimit -f 100 && ! "$fontogen" "${tiny[@]}" -o killed 2>&1)
    [[ $message == *"cannot write killed"* && $(cksum killed.checkpoint) == "$before" ]]
fi

"$fontogen" "${tiny[@]}" -o killed 2>/dev/null
cmp straight killed
cmp straight.loss.csv killed.loss.csv

# `timeout` and job schedulers signal twice, and that must still leave a checkpoint.
"$fontogen" train data -o stopped --width 32 --depth 1 --prior-steps 1000000 --threads 1 2>log &
until [[ -s log ]]; do sleep 0.01; done
kill -TERM $!
sleep 0.005
kill -TERM $! 2>/dev/null || true
wait $! || grep -q "resumes from stopped.checkpoint" log
[[ -s stopped.checkpoint ]]
