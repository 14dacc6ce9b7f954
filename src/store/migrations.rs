//! Bringing a project of an earlier format up to date.

use rusqlite::backup::Backup;
use rusqlite::{Connection, ErrorCode};

use super::Store;
use crate::domain::{Error, Progress, Result};

type Migration = fn(&Store) -> Result<()>;

/// The first turns format 1 into format 2, and so on. `schema.sql` is always the latest format.
pub(super) const MIGRATIONS: &[Migration] = &[to_format_2];

fn to_format_2(store: &Store) -> Result<()> {
    store.connection.execute_batch(include_str!("migrations/format_2.sql"))?;
    store.place_all_articles()?;
    store.imports()?.iter().try_for_each(|import| store.settle_date_reading(import.id).map(drop))
}

pub(super) fn latest_format(migrations: &[Migration]) -> i32 {
    1 + migrations.len() as i32
}

impl Store {
    /// The project, brought up to date. One that cannot be written is read through an upgraded copy, which no other
    /// program can see and which goes when it is closed.
    pub(super) fn migrated(self) -> Result<Self> {
        let (format, latest) = (self.header("user_version")?, latest_format(MIGRATIONS));
        if !(1..latest).contains(&format) || !self.is_read_only(format) {
            return self.migrate(MIGRATIONS).map(|()| self);
        }
        let mut connection = Connection::open("")?;
        Backup::new(&self.connection, &mut connection)?.step(-1)?;
        let copy = Self { connection, ..self };
        copy.write(|| MIGRATIONS[format as usize - 1..].iter().try_for_each(|migration| migration(&copy)))?;
        copy.connection.execute_batch(&format!("PRAGMA user_version = {latest}; PRAGMA query_only = ON"))?;
        Ok(copy)
    }

    /// Only a write finds out, since the folder counts as well as the file. It is taken back.
    fn is_read_only(&self, format: i32) -> bool {
        let outcome = self.connection.execute_batch(&format!("BEGIN IMMEDIATE; PRAGMA user_version = {format}"));
        self.connection.execute_batch("ROLLBACK").ok();
        outcome
            .is_err_and(|error| matches!(error.sqlite_error_code(), Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen)))
    }

    /// Backs the project up and then runs, in one transaction, the migrations that it has not had.
    fn migrate(&self, migrations: &[Migration]) -> Result<()> {
        let latest = latest_format(migrations);
        let format = || match self.header("user_version")? {
            ..1 => Err(Error::NotAProject(self.path.clone())),
            format if format > latest => Err(Error::NewerProject(self.path.clone())),
            format => Ok(format),
        };
        if format()? == latest {
            return Ok(());
        }
        // Rebuilding a table would fire its cascades.
        self.connection.pragma_update(None, "foreign_keys", false)?;
        self.write(|| {
            // Another process may have been first.
            let format = format()?;
            if format == latest {
                return Ok(());
            }
            let backup = self.free_backup_path(&format!("format-{format}"));
            // SQLite copies from no connection that is writing, but this one's lock keeps the copy current.
            Self::connect(&self.path, false)?.back_up(&backup, false, &Progress::default())?;
            migrations[format as usize - 1..].iter().try_for_each(|migration| migration(self))?;
            if self.value::<String>("PRAGMA foreign_key_check", [])?.is_some() {
                return Err(Error::Storage(
                    "The project could not be brought up to date and is unchanged; keep using the earlier Dateline for it."
                        .into(),
                ));
            }
            Ok(self.connection.pragma_update(None, "user_version", latest)?)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ADD_TABLE: Migration = |store| store.execute("CREATE TABLE shelf (name TEXT)", []);
    const FILL_TABLE: Migration = |store| store.execute("INSERT INTO shelf SELECT name FROM setting", []);
    const FAIL: Migration = |_| Err(Error::invalid("on purpose"));
    const ORPHAN: Migration = |store| store.execute("INSERT INTO model VALUES (99, 0, x'00')", []);

    /// In format 1, whatever the latest is.
    fn old_project() -> (tempfile::TempDir, Store) {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("p.dateline"), true).unwrap();
        store.connection.pragma_update(None, "user_version", 1).unwrap();
        store.set_setting("kept", &7).unwrap();
        (folder, store)
    }

    fn format_and_shelf(store: &Store) -> (i32, Option<Vec<String>>) {
        (store.header("user_version").unwrap(), store.rows("SELECT name FROM shelf", [], |row| row.get(0)).ok())
    }

    #[test]
    fn each_migration_runs_once_and_in_order_after_a_backup() {
        let (folder, store) = old_project();
        store.migrate(&[ADD_TABLE]).unwrap();
        (0..2).for_each(|_| store.migrate(&[ADD_TABLE, FILL_TABLE]).unwrap());
        assert_eq!(format_and_shelf(&store), (3, Some(vec!["kept".into()])));
        let backup = |name| Store::connect(&folder.path().join(name), false).unwrap();
        assert_eq!(format_and_shelf(&backup("p.format-1.dateline")), (1, None));
        assert_eq!(format_and_shelf(&backup("p.format-2.dateline")), (2, Some(vec![])));
        assert_eq!(backup("p.format-1.dateline").setting("kept").unwrap(), Some(7));
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }

    #[test]
    fn a_failed_migration_changes_nothing_and_no_backup_is_replaced() {
        let (folder, store) = old_project();
        for last in [FAIL, ORPHAN] {
            assert!(store.migrate(&[ADD_TABLE, last]).is_err());
            assert_eq!(format_and_shelf(&store), (1, None));
        }
        assert!(["p.format-1.dateline", "p.format-1.2.dateline"].iter().all(|it| folder.path().join(it).exists()));
    }

    #[test]
    fn without_a_backup_there_is_no_migration() {
        let (folder, store) = old_project();
        std::fs::write(folder.path().join("p.format-1.dateline-journal"), "in the way").unwrap();
        assert!(store.migrate(&[ADD_TABLE]).is_err());
        assert_eq!(format_and_shelf(&store), (1, None));
    }
}
