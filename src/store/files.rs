//! The files of a data folder: their names, their permissions and the lock.

use std::fs::{self, File, TryLockError};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use super::OpenError;

pub(super) const DATABASE: &str = "games.db";

/// Makes the folder, and keeps other servers out. The system releases the lock however the
/// process ends.
pub(super) fn lock(folder: &Path) -> Result<File, OpenError> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    let file = builder.recursive(true).create(folder).and_then(|()| create(&folder.join("lock")));
    let file = file.map_err(|error| unusable(folder, &error))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse(folder.into())),
        Err(TryLockError::Error(error)) => Err(unusable(folder, &error)),
    }
}

/// Makes the database's files private, since they hold hands and codes. SQLite gives the files
/// that it adds later the same permissions.
pub(super) fn make_private(database: &Path) -> Result<(), OpenError> {
    create(database).map_err(|error| unusable(database, &error))?;
    #[cfg(unix)]
    for file in ["", "-wal", "-shm"].map(|suffix| companion(database, suffix)) {
        if let Err(error) = fs::set_permissions(&file, fs::Permissions::from_mode(0o600))
            && error.kind() != io::ErrorKind::NotFound
        {
            tracing::warn!(file = %file.display(), %error, "cannot make a file private");
        }
    }
    Ok(())
}

/// One of the files that SQLite keeps beside a database, such as `-wal`.
pub(super) fn companion(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Opens a file for writing. One that is missing is made for its owner alone.
fn create(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(0o600);
    options.write(true).create(true).truncate(false).open(path)
}

fn unusable(path: &Path, error: &io::Error) -> OpenError {
    match error.kind() {
        io::ErrorKind::PermissionDenied => OpenError::Forbidden(path.into()),
        _ => OpenError::Unusable(path.into(), error.to_string()),
    }
}
