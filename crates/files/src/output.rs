//! Writing results so that a failed run never damages a file.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::TempPath;
use tilefall_model::formats::Sink;
use tilefall_model::{Error, Result};

use crate::paths::{folder_of, is_replaceable, is_same_file, with_suffix};

/// Finished lines reach the file or pipe at the next write after this long.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

/// Standard output, or a file that gets its name only when [`Output::finish`] is called.
pub struct Output {
    name: String,
    writer: BufWriter<Box<dyn Write + Send>>,
    staged: Option<Staged>,
    flushed: Option<Instant>,
    /// Until the first write, an earlier run's `.partial` is left whole.
    has_begun: bool,
}

struct Staged {
    file: File,
    draft: Draft,
    target: PathBuf,
}

enum Draft {
    /// Deleted unless finished.
    Temporary(TempPath),
    /// Kept unless finished or empty.
    Partial(PathBuf),
}

impl Output {
    /// Replaces `path` atomically, or leaves it alone. `None` and `-` are standard output.
    pub fn file(path: Option<&Path>) -> Result<Self> {
        Self::open(path, |target| {
            // `make_in` leaves the permissions to the umask, as for any other new file.
            let draft = tempfile::Builder::new()
                .prefix(".tilefall")
                .make_in(folder_of(target), |path| File::create_new(path))
                .map_err(|error| io::Error::from(error.kind()))?;
            let (file, path) = draft.into_parts();
            Ok((file, Draft::Temporary(path)))
        })
    }

    /// Like [`Output::file`], but the lines grow in `SET.partial`, and stay there if unfinished.
    pub fn set(path: Option<&Path>) -> Result<Self> {
        Self::open(path, |target| {
            let partial = with_suffix(path.unwrap_or(target), ".partial");
            Ok((open_locked(&partial)?, Draft::Partial(partial)))
        })
    }

    /// Goes on after the first `keep` bytes of `SET.partial`.
    pub fn keep(&mut self, keep: u64) -> Result<()> {
        self.has_begun = true;
        let Some(Staged { file, .. }) = &mut self.staged else { return Ok(()) };
        let end = file.set_len(keep).and_then(|()| file.seek(SeekFrom::End(0)));
        end.map(drop).map_err(Error::io(&self.name))
    }

    /// Moves what an earlier run left in `SET.partial` to `SET.1.partial`, or the next number that
    /// is free, and returns that name. The first write does so too, without telling.
    pub fn set_aside(&mut self) -> Result<Option<PathBuf>> {
        self.make_room().map_err(Error::io(&self.name))
    }

    fn make_room(&mut self) -> io::Result<Option<PathBuf>> {
        let Some(Staged { file, draft: Draft::Partial(partial), .. }) = &mut self.staged else {
            return Ok(None);
        };
        if self.has_begun || is_empty(file) {
            return Ok(None);
        }
        let aside = move_aside(partial)?;
        let fresh = open_locked(partial)?;
        fresh.set_permissions(file.metadata()?.permissions())?;
        *self.writer.get_mut() = Box::new(fresh.try_clone()?);
        *file = fresh;
        Ok(Some(aside))
    }

    fn begin(&mut self) -> io::Result<()> {
        self.make_room()?;
        self.has_begun = true;
        Ok(())
    }

    /// Whether finishing would replace the file that `input` names.
    pub fn replaces(&self, input: &Path) -> bool {
        self.staged.as_ref().is_some_and(|staged| is_same_file(input, &staged.target))
    }

    /// Whether nothing has been written.
    pub fn is_blank(&self) -> bool {
        !self.has_begun
    }

    fn open(
        path: Option<&Path>,
        draft: impl FnOnce(&Path) -> io::Result<(File, Draft)>,
    ) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self::over("<stdout>".into(), Box::new(io::stdout()), None));
        };
        let name = path.display().to_string();
        let open = || {
            if !is_replaceable(path) {
                return Ok((OpenOptions::new().append(true).open(path)?, None));
            }
            check_writable(path)?;
            let existing = fs::metadata(path).ok();
            // Writing goes through a symbolic link instead of replacing it.
            let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
            let (file, draft) = draft(&target)?;
            if let Some(existing) = existing {
                file.set_permissions(existing.permissions())?;
            }
            Ok((file.try_clone()?, Some(Staged { file, draft, target })))
        };
        let (file, staged) = open().map_err(Error::io(&name))?;
        Ok(Self::over(name, Box::new(file), staged))
    }

    fn over(name: String, sink: Box<dyn Write + Send>, staged: Option<Staged>) -> Self {
        Self {
            name,
            writer: BufWriter::with_capacity(1 << 16, sink),
            staged,
            flushed: None,
            has_begun: false,
        }
    }

    /// The name that errors use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Writes `line` and a line feed.
    pub fn line(&mut self, line: impl Display) -> Result<()> {
        self.text(format_args!("{line}\n"))
    }

    /// Writes `text` as it is.
    pub fn text(&mut self, text: impl Display) -> Result<()> {
        // One write, so that the buffer never spills half a line.
        self.bytes(text.to_string().as_bytes())
    }

    /// Writes `bytes` as they are.
    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).map_err(Error::io(&self.name))?;
        self.flush_if_due()
    }

    pub fn flush_if_due(&mut self) -> Result<()> {
        if self.flushed.is_none_or(|flushed| flushed.elapsed() >= FLUSH_INTERVAL) {
            self.flushed = Some(Instant::now());
            self.writer.flush().map_err(Error::io(&self.name))?;
        }
        Ok(())
    }

    /// Puts what was written on the disk, so that [`Output::finish`] has only the renaming left.
    pub fn sync(&mut self) -> Result<()> {
        let sync = |()| self.staged.as_ref().map_or(Ok(()), |staged| staged.file.sync_all());
        self.writer.flush().and_then(sync).map_err(Error::io(&self.name))
    }

    /// Declares the output complete and gives the file its name.
    pub fn finish(mut self) -> Result<()> {
        self.begin().and_then(|()| self.writer.flush()).map_err(Error::io(&self.name))?;
        let Some(Staged { file, draft, target }) = self.staged.take() else { return Ok(()) };
        let renamed = file.sync_all().and_then(|()| match draft {
            Draft::Temporary(path) => path.persist(target).map_err(io::Error::from),
            Draft::Partial(path) => rename(&path, &target),
        });
        renamed.map_err(Error::io(&self.name))
    }

    /// Ends an unfinished set, and returns the file that holds its lines if there is one.
    pub fn keep_partial(mut self) -> Result<Option<PathBuf>> {
        match self.writer.flush() {
            // A reader that has left must not hide why the set is unfinished.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            flushed => flushed.map_err(Error::io(&self.name))?,
        }
        Ok(match &self.staged {
            Some(Staged { file, draft: Draft::Partial(path), .. })
                if self.has_begun && !is_empty(file) =>
            {
                Some(path.clone())
            }
            _ => None,
        })
    }
}

/// Finds before the work what the final renaming would stumble over, or wrongly override.
fn check_writable(path: &Path) -> io::Result<()> {
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let folder = if names_folder { path } else { folder_of(path) };
    if let Ok(false) = folder.try_exists() {
        let cause = format!("the folder {} does not exist", folder.display());
        return Err(io::Error::new(io::ErrorKind::NotFound, cause));
    }
    match fs::metadata(path) {
        Ok(file) if file.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        Ok(_) => OpenOptions::new().append(true).open(path).map(drop),
        Err(_) => Ok(()),
    }
}

fn open_locked(partial: &Path) -> io::Result<File> {
    let file = OpenOptions::new().write(true).create(true).truncate(false).open(partial)?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => {
            Err(io::Error::other("another run is writing this set"))
        }
        // A file system that has no locks is no reason to refuse.
        _ => Ok(file),
    }
}

/// Renames `SET.partial` and its `.run` file as if they had been made for a new set, `SET.N`.
fn move_aside(partial: &Path) -> io::Result<PathBuf> {
    let mut number = 0;
    let aside = loop {
        number += 1;
        let set = partial.with_extension(number.to_string());
        let aside = with_suffix(&set, ".partial");
        if !set.exists() && !aside.exists() {
            break aside;
        }
    };
    fs::rename(partial, &aside)?;
    match fs::rename(with_suffix(partial, ".run"), with_suffix(&aside, ".run")) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(aside),
    }
}

/// A link's target may be on another file system than the link and its `.partial`.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            let copy = tempfile::NamedTempFile::new_in(to.parent().unwrap_or(to))?;
            fs::copy(from, &copy)?;
            copy.persist(to)?;
            fs::remove_file(from)
        }
        other => other,
    }
}

impl Sink for Output {
    fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        Self::bytes(self, bytes)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.begin()?;
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // The error that led here is the one worth reporting.
        let _ = self.writer.flush();
        if let Some(Staged { file, draft: Draft::Partial(path), .. }) = &self.staged
            && is_empty(file)
        {
            let _ = fs::remove_file(path);
        }
    }
}

fn is_empty(file: &File) -> bool {
    file.metadata().is_ok_and(|file| file.len() == 0)
}
