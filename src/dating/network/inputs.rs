//! What a network sees of one set of items, such as the cells of a period.

/// Each feature has a name, by which a network finds its weights. One that is left out counts as zero.
#[derive(Debug, Clone)]
pub struct Inputs {
    item_count: usize,
    curve_names: Vec<&'static str>,
    /// One curve after another, each with a value for every item.
    values: Vec<f32>,
    /// Features of the set as a whole.
    context: Vec<(&'static str, f32)>,
}

impl Inputs {
    pub fn new(item_count: usize) -> Self {
        let (curve_names, values) = (Vec::with_capacity(24), Vec::with_capacity(item_count * 20));
        Self { item_count, curve_names, values, context: vec![("bias", 1.0)] }
    }

    pub fn add_curve(&mut self, name: &'static str, values: impl IntoIterator<Item = f32>) {
        self.curve_names.push(name);
        self.values.extend(values);
        debug_assert_eq!(self.values.len(), self.curve_names.len() * self.item_count, "{name}");
    }

    pub fn add_context(&mut self, name: &'static str, value: f32) {
        self.context.push((name, value));
    }

    pub fn has_curves(&self) -> bool {
        !self.curve_names.is_empty()
    }

    pub(super) fn item_count(&self) -> usize {
        self.item_count
    }

    pub(super) fn curves(&self) -> impl Iterator<Item = (&'static str, &[f32])> {
        self.curve_names.iter().copied().zip(self.values.chunks_exact(self.item_count.max(1)))
    }

    pub(super) fn context(&self) -> impl Iterator<Item = (&'static str, f32)> {
        self.context.iter().copied()
    }
}
