#!/usr/bin/env bash
# Makes the starter packs in corpora/packs, and their reports and the censuses in reports/.
# With a folder, it makes only the quick ones, there, using the tilefall on PATH.
set -euo pipefail
plans=$(cd "$(dirname "$0")/../examples/plans" && pwd)
if (($#)); then
    cd "$1"
else
    cd "$(dirname "$0")/.."
    cargo build --release --locked --bins --examples
    PATH=$PWD/target/release:$PATH
fi
mkdir -p corpora/packs reports/packs

pack() {
    tilefall "${@:2}" -o "corpora/packs/$1.jsonl"
    tilefall report "corpora/packs/$1.jsonl" -o "reports/packs/$1.csv"
}

for moves in 1 2 3 4 5 6; do
    pack "mayan-$moves" generate mayan --moves "$moves" --count 20 --seed "$moves"
done
pack mayan-rising generate mayan --moves 5 --difficulty 6..22 --rising --count 60 --seed 1
for plan in classic move-the-box panel same; do
    pack "crafted-$plan" generate --plan "$plans/$plan.toml"
done
pack same-clearable generate same --clearable --count 20 --seed 1
tilefall census same --size 10x8,15x10,15x15 --colors 2..5 --samples 10000 --seed 1 -o reports/census-same.csv
(($#)) && exit 0

pack mayan-7 generate mayan --moves 7 --count 10 --seed 7
pack mayan-8 generate mayan --moves 8 --count 10 --seed 8
tilefall census mayan --moves 5 --blocks 6..24 --colors 2..6 --samples 1000 --seed 1 -o reports/census-mayan.csv
target/release/examples/player_correlation >reports/player-correlation.csv

hunts=$(mktemp -d)
trap 'rm -r "$hunts"' EXIT
tilefall hunt deepest --blocks 12 --colors 4 --steps 66 --seed 1 -o "$hunts/1"
tilefall hunt deepest --blocks 15 --colors 5 --steps 54 --seed 1 -o "$hunts/2"
pack mayan-deepest merge "$hunts"/*
