//! The cells of one row.

/// Holds only the columns that the row has, so that it costs nothing for the keys of other rows.
#[derive(Debug, Clone, Default)]
pub struct Cells(Vec<(usize, String)>);

impl Cells {
    pub fn get(&self, column: usize) -> Option<&str> {
        self.place(column).ok().map(|place| self.0[place].1.as_str())
    }

    /// How many columns the row has.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &str)> {
        self.0.iter().map(|(column, cell)| (*column, cell.as_str()))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (usize, &mut String)> {
        self.0.iter_mut().map(|(column, cell)| (*column, cell))
    }

    /// Moves a cell to a column that the row lacks.
    pub fn shift(&mut self, from: usize, to: usize) {
        if let (Ok(place), Err(_)) = (self.place(from), self.place(to)) {
            self.0[place].0 = to;
            self.0.sort_by_key(|&(column, _)| column);
        }
    }

    fn place(&self, column: usize) -> Result<usize, usize> {
        self.0.binary_search_by_key(&column, |&(column, _)| column)
    }
}

impl FromIterator<(usize, String)> for Cells {
    fn from_iter<T: IntoIterator<Item = (usize, String)>>(cells: T) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_by_key(|&(column, _)| column);
        Self(cells)
    }
}
