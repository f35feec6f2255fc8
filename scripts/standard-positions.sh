#!/usr/bin/env bash
# Scores the 20 standard Same Game positions, verifies the games, and writes two reports.
#
# Usage: scripts/standard-positions.sh FOLDER [OPTION...]
#
# FOLDER holds 01.txt to 20.txt and published-scores.tsv. Options go to `tilefall optimize`.
# The boards are not ours, so the reports hold scores and moves only.
#
#   BUDGETS    seconds a board, shortest first; the moves are those of the last  [1 5 20]
#   TILEFALL   the binary                                                         [a release build]
#   REPORTS    where the reports go                                               [reports/]
set -euo pipefail

folder=${1:?usage: $0 FOLDER [OPTION...]}
shift
root=$(cd "$(dirname "$0")/.." && pwd)
reports=${REPORTS:-$root/reports}
read -ra budgets <<<"${BUDGETS:-1 5 20}"
published=(SPMCTS3 NMCS SelectiveNRPA jsgames_2016)

command -v jq >/dev/null || { echo "$0: jq is needed" >&2; exit 2; }
if [[ -z ${TILEFALL:-} ]]; then
    cargo build --release --quiet --manifest-path "$root/Cargo.toml"
    TILEFALL=${CARGO_TARGET_DIR:-$root/target}/release/tilefall
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for position in {01..20}; do
    cat "$folder/$position.txt"
    printf '\n\n'
done >"$scratch/boards.txt"

# Each column of the score report is a file: its heading, then a line for each position.
for method in "${published[@]}"; do
    awk -F '\t' -v method="$method" '
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == method) column = i }
        !column { print FILENAME ": no column " method >"/dev/stderr"; exit 2 }
        NR <= 21 { print $column }' "$folder/published-scores.tsv" >"$scratch/$method"
done
{ echo position; seq 20; } >"$scratch/position"
columns=(position)
for seconds in "${budgets[@]}"; do
    set=$scratch/$seconds.jsonl
    "$TILEFALL" optimize "$scratch/boards.txt" --seconds "$seconds" --seed 1 -o "$set" "$@"
    "$TILEFALL" verify "$set" --count 20
    columns+=("tilefall_${seconds}s")
    { echo "${columns[-1]}"; jq .score "$set"; } >"$scratch/${columns[-1]}"
done

mkdir -p "$reports"
(cd "$scratch" && paste -d , "${columns[@]}" "${published[@]}") | awk -F , '
    { print; last = NF }
    NR > 1 { for (i = 2; i <= NF; i++) total[i] += $i }
    END { printf "total"; for (i = 2; i <= last; i++) printf ",%d", total[i]; print "" }
' >"$reports/same-standard.csv"
{
    echo position,id,score,moves
    jq -r '[.origin.ordinal, .id, .score, (.solution | map("\(.[0]):\(.[1])") | join(" "))]
           | map(tostring) | join(",")' "$set"
} >"$reports/same-standard-moves.csv"
sed -n '1p;$p' "$reports/same-standard.csv"
