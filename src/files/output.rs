//! Writing a file so that a failure, or being killed, loses nothing that was there.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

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

/// The path, and then each one that its symbolic links lead to, whether or not the last exists.
fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS)
}

/// The file that is written in place of `path`, so that a link stays a link.
pub(crate) fn link_target(path: &Path) -> PathBuf {
    let target = link_chain(path).last().unwrap_or_default();
    match (folder_of(&target).canonicalize(), target.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => target,
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether two paths lead to one ordinary file, by any kind of link, or would once it is made.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    match (one.is_file(), other.is_file()) {
        (true, true) => same_file::is_same_file(one, other).unwrap_or_else(|_| link_target(one) == link_target(other)),
        _ => !one.exists() && link_target(one) == link_target(other),
    }
}

/// What an output's path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    /// An ordinary file, or nothing yet.
    File,
    StandardOutput,
    StandardError,
    /// A device, a pipe, or a file that the shell has opened, such as `/dev/fd/3`. It is only ever added to.
    Stream,
}

impl Destination {
    pub fn of(path: &Path) -> Self {
        let descriptors = Path::new("/dev/fd").canonicalize().ok();
        let is_descriptor =
            |step: &PathBuf| descriptors.is_some() && folder_of(step).canonicalize().ok() == descriptors;
        match link_chain(path).find(is_descriptor) {
            Some(descriptor) if descriptor.ends_with("1") => Self::StandardOutput,
            Some(descriptor) if descriptor.ends_with("2") => Self::StandardError,
            _ if !path.exists() || path.is_dir() => Self::File,
            None if path.is_file() => Self::File,
            _ => Self::Stream,
        }
    }
}

/// Claims an output file until it is closed. Other programs can still read it.
#[cfg(not(windows))]
pub(crate) fn try_claim(file: &File, shared: bool) -> Result<(), TryLockError> {
    if shared { file.try_lock_shared() } else { file.try_lock() }
}

/// On Windows nobody else may read locked bytes, so it locks one that lies far beyond the end of any file.
#[cfg(windows)]
#[allow(unsafe_code)]
pub(crate) fn try_claim(file: &File, shared: bool) -> Result<(), TryLockError> {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Foundation::ERROR_LOCK_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::{LOCKFILE_EXCLUSIVE_LOCK, LOCKFILE_FAIL_IMMEDIATELY, LockFileEx};

    let mut place = windows_sys::Win32::System::IO::OVERLAPPED::default();
    place.Anonymous.Anonymous.OffsetHigh = 1 << 30;
    let flags = LOCKFILE_FAIL_IMMEDIATELY | if shared { 0 } else { LOCKFILE_EXCLUSIVE_LOCK };
    // SAFETY: the handle is open, and the call returns at once, so `place` outlives its use.
    if unsafe { LockFileEx(file.as_raw_handle(), flags, 0, 1, 0, &raw mut place) } != 0 {
        return Ok(());
    }
    match io::Error::last_os_error() {
        error if error.raw_os_error() == Some(ERROR_LOCK_VIOLATION as i32) => Err(TryLockError::WouldBlock),
        error => Err(TryLockError::Error(error)),
    }
}

/// Locks a file until it is closed, and says whether its file system has locks at all. `name` is for the message.
pub(crate) fn lock(attempt: Result<(), TryLockError>, name: &Path) -> Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::Error(_)) => Ok(false),
        Err(TryLockError::WouldBlock) => Err(Error::input(format!(
            "{} is being written by another process; wait for that, or choose another name",
            name.display()
        ))),
    }
}

fn draft_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    // Made as any file is: tempfile's own would be for their owner's eyes only.
    tempfile::Builder::new().prefix(".hexarium-").make_in(folder_of(path), |draft| File::create_new(draft))
}

/// Tries, without changing anything, whether a file can be written here.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) || path.file_name().is_none() {
        return Err(Error::input(format!(
            "cannot write {}: it needs a file's name, and this is a folder's",
            path.display()
        )));
    } else if Destination::of(path) != Destination::File {
        return Ok(());
    }
    match File::options().read(true).write(true).open(path) {
        Ok(file) => drop(lock(try_claim(&file, true), path)?),
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(Error::input(io_error(path, error).to_string())),
    }
    draft_beside(&link_target(path)).map(drop).map_err(|error| io_error(path, error))
}

/// The file at `path` is at every moment either what it was or all that `write` gives.
pub(crate) fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    let replace = || {
        if Destination::of(path) != Destination::File {
            return fill(&File::options().append(true).open(path)?);
        }
        let target = link_target(path);
        let draft = draft_beside(&target)?;
        if let Ok(old) = fs::metadata(&target) {
            // Some file systems, such as FAT, have no permissions to set.
            draft.as_file().set_permissions(old.permissions()).ok();
        }
        fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        draft.persist(target).map(drop).map_err(|refused| refused.error)
    };
    replace().map_err(|error| io_error(path, error))
}
