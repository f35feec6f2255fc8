use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => path
            .extension()
            .filter(|&extension| extension == "rs")
            .map(|_| path.into())
            .into_iter()
            .collect(),
    }
}

/// The files under `folder` whose code, comments aside, uses one of `words`.
fn users(folder: &str, words: &[&str]) -> Vec<PathBuf> {
    let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    assert!(!files.is_empty());
    let uses_one = |file: &PathBuf| {
        let text = fs::read_to_string(file).unwrap();
        let code = text.lines().filter_map(|line| line.split("//").next());
        code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .any(|word| words.contains(&word))
    };
    files.into_iter().filter(uses_one).collect()
}

#[test]
fn the_trusted_side_uses_nothing_of_the_fast_side() {
    for folder in ["src/model", "src/reference", "src/verify", "src/formats"] {
        let users = users(
            folder,
            &["engine", "Backend", "backend", "Solver", "generate", "fuzzing", "microbench"],
        );
        assert_eq!(users, [] as [PathBuf; 0]);
    }
    // The reference has a function of this name, but may not import the module.
    assert_eq!(users("src/verify", &["solve"]), [] as [PathBuf; 0]);
    assert!(
        sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/reference"))
            .iter()
            .all(|file| !fs::read_to_string(file).unwrap().contains("solve::"))
    );
}

#[test]
fn unsafe_code_is_only_in_the_engine() {
    assert_eq!(
        users("src", &["unsafe", "unsafe_code"]),
        users("src/engine", &["unsafe", "unsafe_code"])
    );
}
