//! The studio's page, file by file. A browser loads them as they stand in this crate.

macro_rules! files {
    ($($folder:literal: $($name:literal)*;)*) => {
        &[$($((concat!($folder, "/", $name), include_str!(concat!("../", $folder, "/", $name))),)*)*]
    };
}

const FILES: &[(&str, &str)] = files! {
    "play": "motion.mjs" "rules.mjs";
    "shared": "board.css" "board.mjs" "dom.mjs" "theme.css" "tiles.svg";
    "studio": "commands.mjs" "frame.html" "icons.mjs" "index.html" "main.mjs" "native.mjs"
        "offers.mjs" "ports.mjs" "thumbnail.mjs" "warnings.mjs" "widgets.mjs";
    "studio/data": "drafts.mjs" "entry.mjs" "fields.mjs" "keeper.mjs" "pack.mjs" "prover.mjs"
        "setfile.mjs" "sketch.mjs";
    "studio/edit": "canvas.mjs" "editor.mjs" "helper.mjs" "pile.mjs" "replay.mjs" "verdict.mjs";
    "studio/pack": "arranging.mjs" "curve.mjs" "exports.mjs" "imports.mjs" "order.mjs" "shelf.mjs"
        "standings.mjs" "zip.mjs";
    "studio/style": "editor.css" "frame.css" "pack.css";
};

/// The media type and the text at a path below the page's address.
pub fn studio_file(path: &str) -> Option<(&'static str, &'static str)> {
    let path = if path.is_empty() { "studio/index.html" } else { path };
    let (_, text) = FILES.iter().find(|file| file.0 == path)?;
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript",
    };
    Some((kind, text))
}
