#!/usr/bin/env bash
# Makes the packages that a registry would hold, unpacks them in target/packages, and builds the
# tilefall among them from the others alone. Its arguments are the cargo command: `check` by default,
# or `install --path .`.
set -euo pipefail
cd "$(dirname "$0")/.."
unpacked=$PWD/target/packages
rm -rf target/package "$unpacked"
cargo package --quiet --locked --allow-dirty --no-verify --target-dir target --workspace \
    --exclude tilefall-microbench --exclude tilefall-oracles --exclude tilefall-training \
    --exclude tilefall-python --exclude tilefall-wasm
mkdir "$unpacked"
patches=()
for archive in target/package/*.crate; do
    tar -xzf "$archive" -C "$unpacked"
    folder=$(basename "$archive" .crate)
    if [[ $folder == tilefall-[0-9]* ]]; then
        facade=$unpacked/$folder
    else
        patches+=(--config "patch.crates-io.${folder%-*}.path='$unpacked/$folder'")
    fi
done
# The folder lies inside this workspace, and must not be taken for a member.
printf '[workspace]\n' >>"$facade/Cargo.toml"
cd "$facade"
CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$OLDPWD/target} cargo "${@:-check}" "${patches[@]}"
