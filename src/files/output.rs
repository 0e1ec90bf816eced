//! Writing a file so that a failure, or being killed, loses nothing that was there.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// A path that cannot be written is the user's to mend; a full disk is not.
pub(crate) fn io_error(path: &Path, error: io::Error) -> Error {
    use ErrorKind::{
        InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound, PermissionDenied, ReadOnlyFilesystem,
    };
    let message = format!("cannot write {}: {error}", path.display());
    match error.kind() {
        NotFound | PermissionDenied | IsADirectory | NotADirectory | ReadOnlyFilesystem | InvalidFilename
        | InvalidInput => Error::input(message),
        _ => Error::failure(message),
    }
}

/// Where a link leads, so that the file is replaced and not the link.
fn target(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// A device or a pipe, such as `/dev/null`, is written to and never replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|about| !about.is_file() && !about.is_dir())
}

fn draft_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any file is: tempfile's own would be for their owner's eyes only.
    tempfile::Builder::new().prefix(".hexarium-").make_in(folder, |draft| File::create_new(draft))
}

/// Tries, without changing anything, whether a file can be written here.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) || path.file_name().is_none() {
        return Err(Error::input(format!(
            "cannot write {}: it needs a file's name, and this is a folder's",
            path.display()
        )));
    } else if is_stream(path) {
        return Ok(());
    }
    match File::options().write(true).open(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => draft_beside(&target(path)).map(drop),
    }
    .map_err(|error| io_error(path, error))
}

/// The file at `path` is at every moment either what it was or all that `write` gives.
pub(crate) fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    let replace = || {
        if is_stream(path) {
            return fill(&File::create(path)?);
        }
        let target = target(path);
        let draft = draft_beside(&target)?;
        fill(draft.as_file())?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(target).map(drop).map_err(|refused| refused.error)
    };
    replace().map_err(|error| io_error(path, error))
}
