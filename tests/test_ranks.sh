#!/usr/bin/env bash
# Two processes must train exactly what one does with the doubled batch. Usage: test_ranks.sh FONTOGEN
set -euo pipefail
fontogen=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_btl=self,vader
export OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_pml=ob1

mkdir fonts
cp /usr/share/fonts/truetype/dejavu/DejaVu{Sans,Serif}.ttf fonts
"$fontogen" dataset fonts -o data
tiny=(train data --width 32 --depth 1 --steps 5 --prior-steps 2 --critic-steps 2 --checkpoint-every 2)
"$fontogen" "${tiny[@]}" -o one --accumulation 2 --threads 2
mpirun -n 2 "$fontogen" "${tiny[@]}" -o two --accumulation 1 --threads 1
cmp one two
cmp one.loss.csv two.loss.csv
