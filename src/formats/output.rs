//! Writing results so that a failed run never damages a file.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::TempPath;

use crate::{Error, Result};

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
            let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
            // `make_in` leaves the permissions to the umask, as for any other new file.
            let draft = tempfile::Builder::new()
                .prefix(".tilefall")
                .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))
                .map_err(|error| io::Error::from(error.kind()))?;
            let (file, path) = draft.into_parts();
            Ok((file, Draft::Temporary(path)))
        })
    }

    /// Like [`Output::file`], but the lines grow in `SET.partial`, and stay there if unfinished.
    pub fn set(path: Option<&Path>) -> Result<Self> {
        Self::open(path, |target| open_partial(path.unwrap_or(target)))
    }

    /// Like [`Output::set`] for a set made from `inputs`, none of which may be `SET.partial`.
    pub fn set_from(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let partial = path.and_then(|path| fs::canonicalize(with_suffix(path, ".partial")).ok());
        match inputs
            .iter()
            .find(|input| partial.is_some() && fs::canonicalize(input).ok() == partial)
        {
            Some(input) => Err(Error::Invalid(format!(
                "the output would grow in {}, which is an input; rename it",
                input.display()
            ))),
            None => Self::set(path),
        }
    }

    /// Fails if two of `paths` are one file, since one of their contents would be lost.
    pub fn check_apart<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        let mut seen = Vec::new();
        for path in paths.into_iter().filter(|path| is_replaceable(path)) {
            let file = fs::canonicalize(path)
                .or_else(|_| std::path::absolute(path))
                .map_err(Error::io(path.display()))?;
            if seen.contains(&file) {
                return Err(Error::Invalid(format!(
                    "{} is named twice, and would be overwritten",
                    path.display()
                )));
            }
            seen.push(file);
        }
        Ok(())
    }

    /// Goes on after the first `keep` bytes of `SET.partial`.
    pub(crate) fn set_keeping(path: Option<&Path>, keep: u64) -> Result<Self> {
        let mut output = Self::set(path)?;
        output.begin(keep).map_err(Error::io(&output.name))?;
        Ok(output)
    }

    fn begin(&mut self, keep: u64) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_begun, true)
            && let Some(Staged { file, .. }) = &mut self.staged
        {
            file.set_len(keep)?;
            io::Seek::seek(file, io::SeekFrom::End(0))?;
        }
        Ok(())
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

    pub(crate) fn flush_if_due(&mut self) -> Result<()> {
        if self.flushed.is_none_or(|flushed| flushed.elapsed() >= FLUSH_INTERVAL) {
            self.flushed = Some(Instant::now());
            self.writer.flush().map_err(Error::io(&self.name))?;
        }
        Ok(())
    }

    /// Declares the output complete and gives the file its name.
    pub fn finish(mut self) -> Result<()> {
        self.begin(0).and_then(|()| self.writer.flush()).map_err(Error::io(&self.name))?;
        let Some(Staged { file, draft, target }) = self.staged.take() else { return Ok(()) };
        let renamed = file.sync_all().and_then(|()| match draft {
            Draft::Temporary(path) => path.persist(target).map_err(io::Error::from),
            Draft::Partial(path) => rename(&path, &target),
        });
        renamed.map_err(Error::io(&self.name))
    }

    /// Ends an unfinished set, and returns the file that holds its lines if there is one.
    pub fn keep_partial(mut self) -> Result<Option<PathBuf>> {
        self.writer.flush().map_err(Error::io(&self.name))?;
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

/// False for a device, a pipe, a folder, and a name for an open file such as `/dev/stdout`.
pub(crate) fn is_replaceable(path: &Path) -> bool {
    let streams = ["-", "/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    !streams.iter().any(|stream| path.starts_with(stream)) && (path.is_file() || !path.exists())
}

fn open_partial(set: &Path) -> io::Result<(File, Draft)> {
    let partial = with_suffix(set, ".partial");
    let file = OpenOptions::new().write(true).create(true).truncate(false).open(&partial)?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => {
            Err(io::Error::other("another run is writing this set"))
        }
        // A file system that has no locks is no reason to refuse.
        _ => Ok((file, Draft::Partial(partial))),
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

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.begin(0)?;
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

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
