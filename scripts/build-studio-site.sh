#!/usr/bin/env bash
# Builds the studio as a static site: its own page, over the JavaScript package. It needs Rust and Node.
# Usage: scripts/build-studio-site.sh FOLDER
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
pages=$root/crates/pages/src
site=${1:?give the folder for the site}

node "$root/bindings/js/build.mjs" --studio --out "$site/package"
mkdir -p "$site/play"
cp -R "$pages/studio" "$pages/shared" "$site"
cp "$pages"/play/{motion,rules}.mjs "$site/play"
sed 's|studio/native.mjs|studio/static.mjs|' "$pages/studio/index.html" >"$site/index.html"
rm "$site"/studio/{index.html,mod.rs,native.mjs}
