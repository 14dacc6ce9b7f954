//! Creating and opening a project file, and noticing when it has gone.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::migrations::{MIGRATIONS, latest_format};
use super::{Store, waiting, write_whole};
use crate::domain::{Error, Result};

/// "DTLN"
const APPLICATION_ID: i32 = 0x4454_4c4e;
/// Every table and index takes a page, so small pages keep a small project small.
const FIRST_PAGE_BYTES: i32 = 2048;
/// Pages that hold several articles waste less, and are quicker.
const LATER_PAGE_BYTES: i32 = 16_384;
/// The size at which a project changes from the one to the other.
const SMALL_PROJECT_BYTES: usize = 4 << 20;

/// Tells a file from another that takes its name.
pub(super) type Identity = Option<(u64, u64)>;

impl Store {
    /// Opens a project. With `create`, a missing or empty file becomes a new one. Any other file
    /// is refused before anything is written to it.
    pub fn open(path: &Path, create: bool) -> Result<Self> {
        if !create && !path.exists() {
            return Err(Error::invalid(format!(
                "There is no project at {}; check the path, or import articles to start one.",
                path.display()
            )));
        }
        if path.exists() && !path.is_file() {
            return Err(Error::NotAProject(path.into()));
        }
        // SQLite would play a deleted project's journal into a finished file, but drops it beside an empty one.
        if !path.exists() && !journal_of(path).exists() {
            // If this fails, another process was first, or the attempt in place meets the same cause and reports it.
            write_whole(path, false, |draft| Self::connect(draft.path(), false)?.create_schema()).ok();
        }
        let store = Self::connect(path, create)?;
        if create && store.header("page_count")? == 0 && path.metadata().map_err(Error::file(path))?.len() == 0 {
            store.create_schema()?;
        }
        if store.header("application_id")? != APPLICATION_ID {
            return Err(Error::NotAProject(path.into()));
        }
        let store = store.migrated()?;
        // WAL is unsafe on the network shares that archives use, and stays on once another program has
        // chosen it. It cannot be left while that program has the file open, or on a read-only disk.
        store.connection.pragma_update(None, "journal_mode", "DELETE").ok();
        // Deleting the journal is what commits, so EXTRA waits for that to reach the disk too; macOS needs fullfsync.
        store.connection.execute_batch(
            "PRAGMA foreign_keys = ON; PRAGMA cache_size = -32000; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON",
        )?;
        Ok(store)
    }

    /// Reads nothing yet. A file that cannot be written is opened for reading.
    pub(super) fn connect(path: &Path, create: bool) -> Result<Self> {
        let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        flags.set(OpenFlags::SQLITE_OPEN_CREATE, create);
        // An absolute path is never taken for `:memory:` or a URI.
        let absolute = std::path::absolute(path).map_err(Error::file(path))?;
        let mut connection =
            Connection::open_with_flags(&absolute, flags).map_err(|_| Error::file(path)("it cannot be opened"))?;
        waiting::heed_cancels(&mut connection)?;
        connection.set_prepared_statement_cache_capacity(64);
        Ok(Self { connection, identity: identity_of(&absolute), path: absolute })
    }

    pub(super) fn header(&self, name: &str) -> Result<i32> {
        match self.connection.pragma_query_value(None, name, |row| row.get(0)) {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
                Err(Error::NotAProject(self.path.clone()))
            }
            value => Ok(value?),
        }
    }

    fn create_schema(&self) -> Result<()> {
        self.connection.pragma_update(None, "page_size", FIRST_PAGE_BYTES)?;
        self.write(|| {
            // Another process may have been first.
            if self.value::<i64>("SELECT count(*) FROM sqlite_schema", [])? == Some(0) {
                self.connection.execute_batch(include_str!("../../schema.sql"))?;
                self.connection.pragma_update(None, "application_id", APPLICATION_ID)?;
                self.connection.pragma_update(None, "user_version", latest_format(MIGRATIONS))?;
            }
            Ok(())
        })
    }

    /// Call before adding so many bytes of text, outside a transaction.
    pub fn make_room(&self, bytes: usize) -> Result<()> {
        let (page_count, page_bytes) = (self.header("page_count")?, self.header("page_size")?);
        if page_bytes == FIRST_PAGE_BYTES && page_count as usize * page_bytes as usize + 2 * bytes > SMALL_PROJECT_BYTES
        {
            self.check_in_place()?;
            // In memory, so that no copy of the articles lands in the temporary folder.
            self.connection.execute_batch(&format!(
                "PRAGMA page_size = {LATER_PAGE_BYTES}; PRAGMA temp_store = MEMORY; VACUUM; PRAGMA temp_store = DEFAULT"
            ))?;
        }
        Ok(())
    }

    /// Unix lets an open file be moved, replaced or deleted. SQLite would go on saving to it, and
    /// would take the journal of its successor for its own.
    pub(super) fn check_in_place(&self) -> Result<()> {
        if identity_of(&self.path) == self.identity { Ok(()) } else { Err(Error::Vanished(self.path.clone())) }
    }
}

/// Where SQLite keeps what it needs to take back an unfinished write.
pub(super) fn journal_of(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push("-journal");
    name.into()
}

fn identity_of(path: &Path) -> Identity {
    #[cfg(unix)]
    let identity = |file: std::fs::Metadata| {
        use std::os::unix::fs::MetadataExt;
        (file.dev(), file.ino())
    };
    // Windows keeps an open file in its place, so only its whole disk can go.
    #[cfg(not(unix))]
    let identity = |_| (0, 0);
    path.metadata().ok().map(identity)
}
