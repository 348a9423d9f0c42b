//! One output: a file, or standard output.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::base::cleanup::Temporary;
use crate::base::error::{Error, Result, error};

/// A file, or standard output.
pub struct Destination(Option<PathBuf>);

impl Destination {
    /// Refuses a file that can't or mustn't be written, so that a slip costs no work.
    pub fn new(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let destination = Self::in_future_folder(path, inputs)?;
        destination.check_folder()?;
        Ok(destination)
    }

    /// The same, but the file's folder need not exist yet.
    pub(super) fn in_future_folder(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self(None));
        };
        if is_input(path, inputs) {
            return Err(error!("output-is-input").in_file(path));
        }
        check_replaceable(path)?;
        Ok(Self(Some(path.to_owned())))
    }

    pub(super) fn check_folder(&self) -> Result<()> {
        let Some(path) = self.file() else { return Ok(()) };
        let probe = || {
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            scratch_file(target.parent().unwrap_or(Path::new("."))).map(drop)
        };
        probe().map_err(|cause| Error::from(cause).in_file(path))
    }

    /// `None` for standard output, a device or a pipe.
    pub(super) fn file(&self) -> Option<&Path> {
        self.0.as_deref().filter(|path| path.is_file() || !path.exists())
    }

    pub fn write(&self, write: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> Result<()>) -> Result<()> {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            write(&mut out)?;
            Ok(out.flush()?)
        };
        let Some(path) = &self.0 else {
            // On Windows this also turns the console's colours on.
            return buffered(&mut anstream::AutoStream::always(io::stdout().lock()));
        };
        let name_file =
            |cause: Error| if cause.write_failure.is_some() { cause.in_file(path) } else { cause };
        replace(path, buffered).map_err(name_file)
    }

    pub fn write_text(&self, text: &str) -> Result<()> {
        self.write(|out| Ok(out.write_all(text.as_bytes())?))
    }
}

/// Writes beside `path`, and gives the file that name only once it is whole.
fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A device or a pipe, such as /dev/null, must be written to, not replaced.
        return write(&mut OpenOptions::new().write(true).open(path)?);
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut file = scratch_file(target.parent().unwrap_or(Path::new(".")))?;
    let _if_interrupted = Temporary::new(file.path().to_owned());
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    write(file.as_file_mut())?;
    file.persist(target).map_err(|failure| failure.error)?;
    Ok(())
}

/// Unlike `tempfile`'s own files, it has the permissions of any new file.
pub(super) fn scratch_file(folder: &Path) -> io::Result<NamedTempFile<File>> {
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    tempfile::Builder::new().prefix(".mazetrace-").make_in(folder, create)
}

pub(super) fn is_input(path: &Path, inputs: &[PathBuf]) -> bool {
    // Opening a pipe would wait for its other end.
    if !path.is_file() {
        return false;
    }
    let Ok(target) = Handle::from_path(path) else { return false };
    inputs.iter().any(|input| match input.to_str() {
        Some("-") => Handle::stdin().is_ok_and(|handle| handle == target),
        _ => input.is_file() && Handle::from_path(input).is_ok_and(|handle| handle == target),
    })
}

/// Refuses a folder, a read-only file and a name that no file can have.
pub(super) fn check_replaceable(path: &Path) -> Result<()> {
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let refusal = match fs::metadata(path) {
        _ if names_folder => error!("file-is-folder"),
        Ok(metadata) if metadata.is_dir() => error!("file-is-folder"),
        // Renaming over a file ignores its permissions, so the system would not refuse.
        Ok(metadata) if metadata.permissions().readonly() => error!("output-read-only"),
        Err(cause) if is_bad_name(&cause) => cause.into(),
        _ => return Ok(()),
    };
    Err(refusal.in_file(path))
}

fn is_bad_name(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::InvalidFilename | io::ErrorKind::NotADirectory)
}
