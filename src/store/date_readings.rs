//! How each import's dates are meant, where they are padded or stand for none.

use rustc_hash::FxHashMap;

use super::columns::{Json, named};
use super::{ImportId, Store};
use crate::domain::{DateReading, Result};

impl Store {
    fn find_date_reading(&self, import: ImportId) -> Result<DateReading> {
        let sql = "SELECT first_day, count(*) FROM article WHERE import_id = ? AND first_day = last_day GROUP BY 1 ORDER BY 1";
        Ok(DateReading::of(&self.rows(sql, [import], |row| row.try_into())?))
    }

    /// Works it out from the import's articles, and keeps it.
    pub fn settle_date_reading(&self, import: ImportId) -> Result<DateReading> {
        let reading = self.find_date_reading(import)?;
        self.execute("UPDATE import SET date_reading = ? WHERE id = ?", (Json(&reading), import))?;
        Ok(reading)
    }

    /// As each corpus's choice leaves them. That of an unfinished import is worked out on the spot.
    pub(super) fn date_readings(&self) -> Result<FxHashMap<ImportId, DateReading>> {
        let sql = "SELECT import.id, date_reading, date_choice FROM import JOIN corpus ON corpus.id = corpus_id";
        let rows = self.rows(sql, [], |row| Ok((row.get(0)?, row.get::<_, Option<Json<_>>>(1)?, named(row, 2)?)))?;
        let reading = |(import, kept, choice): (ImportId, Option<Json<DateReading>>, Option<_>)| {
            let found = kept.map_or_else(|| self.find_date_reading(import), |Json(reading)| Ok(reading))?;
            Ok((import, found.overruled(choice.unwrap_or_default())))
        };
        rows.into_iter().map(reading).collect()
    }
}
