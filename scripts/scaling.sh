#!/usr/bin/env bash
# Measures how time and memory grow with n and with the count: scripts/scaling.sh > reports/scaling.csv
# Needs GNU time.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release --locked
tilefall=$PWD/target/release/tilefall
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

measure() {
    env time -f "$1,$2,$3,$4,%e,%M" -o row "$tilefall" "$1" "${@:5}" --threads "$4" >/dev/null
    cat row
}

echo "command,moves,puzzles,threads,seconds,peak_kib"
for plan in 3:10000 4:5000 5:2000 6:500 7:100 8:40 9:10; do
    moves=${plan%:*} count=${plan#*:}
    measure generate "$moves" "$count" 1 mayan --moves "$moves" --blocks 24 --colors 6 --count "$count" --seed 1
done
measure generate 10 5 2 mayan --moves 10 --blocks 24 --colors 8 --count 5 --seed 1
for count in 10000 100000 1000000; do
    measure generate 3 "$count" 2 mayan --moves 3 --count "$count" --seed 1 -o set
    measure report 3 "$count" 2 set
    measure verify 3 "$count" 2 set
    measure merge 3 "$count" 1 set
done
