use std::fs;
use std::path::PathBuf;

use tilefall_solver::Resources;
use tilefall_studio::{Files, Refusal, Store};

use crate::{LINE, named};

struct Desk {
    folder: tempfile::TempDir,
    store: Store,
}

impl Desk {
    fn with(set: Option<&[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pack.jsonl");
        set.into_iter().for_each(|set| fs::write(&path, set).unwrap());
        Self { store: Store::open(&path).unwrap(), folder }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Every file of the folder, so that a stray one shows.
    fn files(&self) -> Vec<(String, String)> {
        let names = fs::read_dir(&self.folder).unwrap().map(|it| it.unwrap().file_name());
        let mut names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
        names.sort();
        let text = |name: &str| fs::read_to_string(self.path(name)).unwrap();
        names.into_iter().map(|name| (name.clone(), text(&name))).collect()
    }

    fn save(&mut self, set: &str, drafts: &str) -> Result<u64, Refusal> {
        let version = self.store.version().unwrap();
        save(&mut self.store, version, set, drafts)
    }
}

fn save(store: &mut Store, version: u64, set: &str, drafts: &str) -> Result<u64, Refusal> {
    store.save(version, Files { set: set.into(), drafts: drafts.into() }, &Resources::default())
}

fn only_set(text: &str) -> [(String, String); 1] {
    [("pack.jsonl".into(), text.into())]
}

#[test]
fn a_file_exists_only_while_it_holds_something() {
    let mut desk = Desk::with(None);
    assert_eq!(desk.files(), []);
    desk.save("", "draft\n").unwrap();
    assert_eq!(desk.files(), [("pack.jsonl.drafts".into(), "draft\n".into())]);
    desk.save(&named("a"), "").unwrap();
    assert_eq!(desk.files(), only_set(&named("a")));
    desk.save("", "").unwrap();
    assert_eq!(desk.files(), []);
}

#[test]
fn an_edit_from_outside_is_never_overwritten() {
    for name in ["pack.jsonl", "pack.jsonl.drafts"] {
        let mut desk = Desk::with(Some(named("a").as_bytes()));
        let (seen, _) = desk.store.load().unwrap();
        // Of the same length, and within the same tick of the file system's clock.
        fs::write(desk.path(name), named("b")).unwrap();
        let before = desk.files();
        for _ in 0..2 {
            let refused = save(&mut desk.store, seen, &named("c"), "mine\n");
            assert!(matches!(refused, Err(Refusal::Conflict)));
        }
        assert_eq!(desk.files(), before);
    }
}

#[test]
fn of_several_studios_that_save_at_once_one_wins() {
    let desk = Desk::with(Some(named("a").as_bytes()));
    let open = |name| {
        let mut store = Store::open(&desk.path("pack.jsonl")).unwrap();
        (name, store.version().unwrap(), store)
    };
    let rivals = ["b", "c", "d", "e"].map(open).map(|(name, version, mut store)| {
        std::thread::spawn(move || save(&mut store, version, &named(name), "").ok().map(|_| name))
    });
    let winners: Vec<_> = rivals.into_iter().filter_map(|rival| rival.join().unwrap()).collect();
    assert_eq!(winners.len(), 1);
    assert_eq!(desk.files(), only_set(&named(winners[0])));
}

#[test]
fn the_set_gains_no_false_or_unreadable_line() {
    let mut desk = Desk::with(Some(named("a").as_bytes()));
    for (line, cause) in [
        (
            &*LINE.replace(r#""solutions":1"#, r#""solutions":2"#),
            "pack.jsonl:2: false: `solutions`",
        ),
        (r#"{"board":[[1],[1],[],[1],[]]}"#, "pack.jsonl:2: missing field `format`"),
        ("# a new comment", "pack.jsonl:2: "),
    ] {
        let refused = desk.save(&(named("a") + line), "draft\n");
        assert!(
            matches!(&refused, Err(Refusal::Unsound(why)) if why.to_string().contains(cause)),
            "{refused:?}"
        );
        assert_eq!(desk.files(), only_set(&named("a")));
    }
}

#[test]
fn bad_lines_that_were_there_may_stay_move_and_come_back() {
    let false_line = |name| named(name).replace(r#""solutions":1"#, r#""solutions":2"#);
    let old = format!("\u{feff}# mine\r\n{}{{\"cut\r\n", false_line("a"));
    let mut desk = Desk::with(Some(old.as_bytes()));
    for set in [format!("{}{{\"cut\n{}", named("b"), false_line("renamed")), named("b"), old] {
        desk.save(&set, "").unwrap();
        assert_eq!(desk.files(), only_set(&set));
    }
}

#[test]
fn if_one_file_cannot_be_written_neither_is() {
    let mut desk = Desk::with(None);
    desk.save(&named("a"), "draft\n").unwrap();
    let (before, drafts) = (desk.files(), desk.path("pack.jsonl.drafts"));
    let mut permissions = fs::metadata(&drafts).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&drafts, permissions).unwrap();
    for drafts in ["other\n", ""] {
        assert!(matches!(desk.save(&named("b"), drafts), Err(Refusal::Unwritten(_))));
        assert_eq!(desk.files(), before);
    }
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let desk = Desk::with(Some(named("a").as_bytes()));
    std::os::unix::fs::symlink("pack.jsonl", desk.path("link.jsonl")).unwrap();
    let mut store = Store::open(&desk.path("link.jsonl")).unwrap();
    let version = store.version().unwrap();
    save(&mut store, version, &named("b"), "").unwrap();
    assert_eq!(fs::read_to_string(desk.path("pack.jsonl")).unwrap(), named("b"));
}

#[test]
fn what_is_no_set_is_refused_at_the_start() {
    let desk = Desk::with(Some(b"# to be filled\n"));
    let refusal = |name: &str| Store::open(&desk.path(name)).err().unwrap().to_string();
    fs::write(desk.path("grid.txt"), "..1..\n11.1.\n").unwrap();
    fs::write(desk.path("picture.png"), b"\x89PNG\0\0").unwrap();
    fs::write(desk.path("pretty.json"), "{\n  \"format\": 1\n}\n").unwrap();
    fs::File::create(desk.path("huge.jsonl")).unwrap().set_len(1 << 26).unwrap();
    for (name, cause) in [
        ("grid.txt", "grid.txt:1: expected a certificate"),
        ("picture.png", "this is not text"),
        ("pretty.json", "pretty.json:1: "),
        ("huge.jsonl", "limit is 32 MiB"),
        ("", "is not a file"),
        ("nowhere/pack.jsonl", "does not exist"),
    ] {
        assert!(refusal(name).contains(cause), "{}", refusal(name));
    }
}
