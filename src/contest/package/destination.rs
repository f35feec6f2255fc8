//! Putting files in a folder or a zip, without harm to what is there.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;

use crate::formats::Output;
use crate::{Error, Result};

/// Contents by relative path, with `/` between folders.
#[derive(Default)]
pub(in crate::contest) struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    pub(in crate::contest) fn add(&mut self, name: &str, content: impl Into<Vec<u8>>) {
        self.0.insert(name.into(), content.into());
    }
}

/// A folder, or a zip if the path ends in `.zip`.
#[derive(Clone, Debug)]
pub struct Destination(PathBuf);

impl Destination {
    /// Fails for a folder that is not empty, unless `force`. Even then only files that are written
    /// anew, and tests that continue their numbering, are touched.
    pub fn new(path: impl Into<PathBuf>, force: bool) -> Result<Self> {
        let path = path.into();
        if !force && fs::read_dir(&path).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(Error::Invalid(format!(
                "{} is not empty; add --force to write into it",
                path.display()
            )));
        }
        Ok(Self(path))
    }

    /// The folder or file.
    pub fn path(&self) -> &Path {
        &self.0
    }

    pub(in crate::contest) fn write(&self, files: &Files) -> Result<()> {
        if self.0.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
            return self.write_zip(files);
        }
        if self.0 == Path::new("-") || self.0.is_file() {
            return Err(Error::Invalid(format!(
                "this needs -o with a folder or a .zip, and {} is neither",
                self.0.display()
            )));
        }
        self.write_folder(files).map_err(Error::io(self.0.display()))
    }

    /// Stored, in name order and with a fixed date, so that the bytes never vary.
    pub(super) fn write_zip(&self, files: &Files) -> Result<()> {
        let build = || -> io::Result<Vec<u8>> {
            let options = SimpleFileOptions::DEFAULT
                .compression_method(zip::CompressionMethod::Stored)
                .unix_permissions(0o644)
                .system(zip::System::Unix);
            let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
            for (name, content) in &files.0 {
                archive.start_file(name, options)?;
                archive.write_all(content)?;
            }
            Ok(archive.finish()?.into_inner())
        };
        replace(&self.0, &build().map_err(Error::io(self.0.display()))?)
    }

    pub(super) fn write_beside(&self, extension: &str, content: &[u8]) -> Result<()> {
        if self.0.is_file() { replace(&self.0.with_extension(extension), content) } else { Ok(()) }
    }

    /// Everything is written aside first, so that a full disk leaves the old files whole.
    fn write_folder(&self, files: &Files) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        let staging = tempfile::Builder::new().prefix(".tilefall").tempdir_in(&self.0)?;
        let draft = |index: usize| staging.path().join(index.to_string());
        files
            .0
            .values()
            .enumerate()
            .try_for_each(|(index, content)| fs::write(draft(index), content))?;
        let targets: Vec<PathBuf> = files.0.keys().map(|name| self.0.join(name)).collect();
        for (index, target) in targets.iter().enumerate() {
            target.parent().map(fs::create_dir_all).transpose()?;
            fs::rename(draft(index), target)?;
        }
        // Left in place, the rest of an earlier and longer suite would pass for part of this one.
        let is_stale = |path: &PathBuf| path.is_file() && !targets.contains(path);
        for extension in ["in", "ans", "out"] {
            let last = targets
                .iter()
                .rfind(|path| path.extension().is_some_and(|found| found == extension));
            let later = std::iter::successors(last.and_then(|path| next_test(path)), |path| {
                next_test(path)
            });
            later.take_while(is_stale).try_for_each(fs::remove_file)?;
        }
        let manifest = self.0.join("manifest.csv");
        let is_ours =
            || fs::read(&manifest).is_ok_and(|text| text.starts_with(b"case,catches,covers\n"));
        if files.0.contains_key("01.in") && is_stale(&manifest) && is_ours() {
            fs::remove_file(&manifest)?;
        }
        Ok(())
    }
}

/// `08.in` for `07.in`.
fn next_test(path: &Path) -> Option<PathBuf> {
    let stem = path.file_stem()?.to_str()?;
    let (next, digits) = (stem.parse::<usize>().ok()? + 1, stem.len());
    Some(path.with_file_name(format!("{next:0digits$}")).with_extension(path.extension()?))
}

fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let mut output = Output::file(Some(path))?;
    output.bytes(content)?;
    output.finish()
}
