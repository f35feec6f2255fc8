//! A set and the drafts beside it. They are replaced only by one who has seen them as they are.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tilefall_files::{Output, is_replaceable, with_suffix};
use tilefall_levels::glance::refuse_if_false;
use tilefall_model::formats::{Input, Located, SetLines};
use tilefall_model::{Certificate, Error, Result, UserFields};
use tilefall_solver::Resources;
use tilefall_solver::mayan::Solver;

/// The page holds the whole set, and sends it whole.
pub(crate) const MOST_FILE_BYTES: usize = 32 << 20;
const LOCK_TRIES: usize = 100;
const LOCK_PAUSE: Duration = Duration::from_millis(20);

/// The bytes of both files. No bytes stand for no file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files {
    pub set: Vec<u8>,
    pub drafts: Vec<u8>,
}

/// Why a save did not happen.
#[derive(Debug)]
pub enum Refusal {
    /// The files are no longer of that version.
    Conflict,
    /// The set would gain a line that is no true certificate.
    Unsound(Error),
    /// The files cannot be read or written.
    Unwritten(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Unwritten(error)
    }
}

pub struct Store {
    set: PathBuf,
    drafts: PathBuf,
    /// As they were last read or written.
    files: Files,
    /// Counts the changes of `files`.
    version: u64,
    /// Every line that the set has held. A bad one is the user's to keep, and undo may bring it back.
    known_lines: HashSet<String>,
}

impl Store {
    /// Writes nothing. Fails if `set` is something other than a set, or has no folder to be made in.
    pub fn open(set: &Path) -> Result<Self> {
        if !is_replaceable(set) {
            return Err(Error::Invalid(format!("{} is not a file", set.display())));
        }
        if !set.exists() {
            drop(Output::file(Some(set))?);
        }
        let drafts = with_suffix(set, ".drafts");
        let (files, known_lines) = Default::default();
        let mut store = Self { set: set.into(), drafts, files, version: 0, known_lines };
        store.version()?;
        let is_aside = |line: &str| line.starts_with('#') || line.starts_with("//");
        let lines = lines_of(set, &store.files.set).collect::<Result<Vec<_>>>()?;
        if lines.iter().any(|line| !is_aside(&line.value))
            && !lines.iter().any(|line| line.value.starts_with('{') && line.value.len() > 1)
        {
            SetLines::new(input(set, &store.files.set)).next().transpose()?;
        }
        Ok(store)
    }

    /// The set's name, without its folder.
    pub fn name(&self) -> String {
        self.set.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// The version of the files as they are now.
    pub fn version(&mut self) -> Result<u64> {
        let files = Files { set: read(&self.set)?, drafts: read(&self.drafts)? };
        if files != self.files {
            let lines = lines_of(&self.set, &files.set).map_while(Result::ok);
            self.known_lines.extend(lines.map(|line| line.value));
            (self.files, self.version) = (files, self.version + 1);
        }
        Ok(self.version)
    }

    pub fn load(&mut self) -> Result<(u64, Files)> {
        let _turn = self.take_turn();
        Ok((self.version()?, self.files.clone()))
    }

    /// Replaces the files of `version`, and returns the new one.
    pub fn save(
        &mut self,
        version: u64,
        files: Files,
        resources: &Resources,
    ) -> Result<u64, Refusal> {
        let _turn = self.take_turn();
        if self.version()? != version {
            return Err(Refusal::Conflict);
        }
        let new_lines = self.new_lines(&files.set, resources).map_err(Refusal::Unsound)?;
        // Both are on the disk before either gets its name, so a full disk changes nothing.
        let set = Change::prepare(&self.set, &self.files.set, &files.set)?;
        let drafts = Change::prepare(&self.drafts, &self.files.drafts, &files.drafts)?;
        if self.version()? != version {
            return Err(Refusal::Conflict);
        }
        // A draft leaves its file only once its line is in the set.
        set.carry_out()?;
        self.files.set = files.set;
        self.known_lines.extend(new_lines);
        drafts.carry_out()?;
        (self.files.drafts, self.version) = (files.drafts, version + 1);
        Ok(self.version)
    }

    /// Keeps another studio out between a look at the files and their change. The lock is the folder's,
    /// since the set is a new file each time. Without locks, only that moment is unguarded.
    fn take_turn(&self) -> Option<File> {
        let set = fs::canonicalize(&self.set).or_else(|_| std::path::absolute(&self.set)).ok()?;
        let folder = File::open(set.parent()?).ok()?;
        for _ in 0..LOCK_TRIES {
            match folder.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                _ => break,
            }
        }
        Some(folder)
    }

    /// The page has had each of them verified. Like every command that writes a claim, the store
    /// still glances at it.
    fn new_lines(&self, set: &[u8], resources: &Resources) -> Result<Vec<String>> {
        let (mut solver, mut lines) = (Solver::new(&resources.per_thread()), Vec::new());
        for line in lines_of(&self.set, if set == self.files.set { &[] } else { set }) {
            let line = line?;
            if self.known_lines.contains(&line.value) {
                continue;
            }
            let puzzle = line.certificate()?;
            match refuse_if_false(&puzzle, &mut solver) {
                Err(Error::Input { .. }) if self.has_held(puzzle.value) => {}
                glanced => glanced?,
            }
            lines.push(line.value);
        }
        Ok(lines)
    }

    /// Whether these claims have been in the set, perhaps under another name.
    fn has_held(&self, puzzle: Certificate) -> bool {
        let claims = |mut puzzle: Certificate| {
            *puzzle.user_fields_mut() = UserFields::default();
            puzzle
        };
        let wanted = claims(puzzle);
        self.known_lines.iter().filter_map(|line| line.parse().ok()).any(|it| claims(it) == wanted)
    }
}

fn input(path: &Path, bytes: &[u8]) -> Input {
    Input::new(path.display().to_string(), io::Cursor::new(bytes.to_vec()))
}

/// Those that are not blank.
fn lines_of(path: &Path, bytes: &[u8]) -> impl Iterator<Item = Result<Located<String>>> + use<> {
    let mut input = input(path, bytes);
    let next = move || {
        let line = input.advance().map(|has| has.then(|| input.line().to_owned()));
        Some(line.transpose()?.map(|line| input.locate(input.number(), line)))
    };
    std::iter::from_fn(next).filter(|line| !line.as_ref().is_ok_and(|line| line.value.is_empty()))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Opening a pipe would wait for a writer.
    let file =
        if is_replaceable(path) { File::open(path) } else { Err(io::Error::other("not a file")) };
    match file.and_then(|file| file.take(MOST_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(Error::io(path.display())(error))
        }
        _ => check_size(path, &bytes).map(|()| bytes),
    }
}

fn check_size(path: &Path, bytes: &[u8]) -> Result<()> {
    if bytes.len() <= MOST_FILE_BYTES {
        return Ok(());
    }
    let (path, most) = (path.display(), MOST_FILE_BYTES >> 20);
    Err(Error::Invalid(format!("{path}: the studio's limit is {most} MiB; `select` takes a part")))
}

/// What is left to do for one file, once all that may fail for lack of room is done.
enum Change {
    None,
    Replace(Output),
    /// `verify` refuses an empty set, and a missing one is a new pack.
    Remove(PathBuf),
}

impl Change {
    fn prepare(path: &Path, old: &[u8], new: &[u8]) -> Result<Self> {
        if old == new {
            return Ok(Self::None);
        }
        check_size(path, new)?;
        // This also refuses to remove a file that is read-only.
        let mut output = Output::file(Some(path))?;
        if new.is_empty() && !path.is_symlink() {
            return Ok(Self::Remove(path.into()));
        }
        output.write_all(new).map_err(Error::io(path.display()))?;
        output.sync()?;
        Ok(Self::Replace(output))
    }

    fn carry_out(self) -> Result<()> {
        match self {
            Self::None => Ok(()),
            Self::Replace(output) => output.finish(),
            Self::Remove(path) => fs::remove_file(&path).map_err(Error::io(path.display())),
        }
    }
}
