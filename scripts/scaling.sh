#!/usr/bin/env bash
# Measures how time and memory grow with n and with the count: scripts/scaling.sh > reports/scaling.csv
# Needs GNU time. TILEFALL names a binary to use instead of a release build.
set -euo pipefail
cd "$(dirname "$0")/.."
[[ -n ${TILEFALL:-} ]] || cargo build --release --locked
tilefall=${TILEFALL:-$PWD/target/release/tilefall}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

measure() {
    env time -f "$1,$2,$3,$4,%U,%M" -o row "$tilefall" "$1" "${@:5}" --threads "$4" >/dev/null
    cat row
}

echo "command,moves,puzzles,threads,cpu_seconds,peak_kib"
for plan in 3:5000 4:2000 5:1000 6:300 7:100 8:30 9:10; do
    moves=${plan%:*} count=${plan#*:}
    measure generate "$moves" "$count" 1 mayan --moves "$moves" --blocks 24 --colors 6 --count "$count" --seed 1
done
measure generate 10 5 2 mayan --moves 10 --blocks 24 --colors 8 --count 5 --seed 1
for count in 10000 100000 1000000; do
    measure generate 3 "$count" 2 mayan --moves 3 --blocks 12..15 --colors 4..5 --count "$count" --seed 1 -o set
    measure report 3 "$count" 2 set
    measure verify 3 "$count" 2 set
    measure merge 3 "$count" 1 set
done
