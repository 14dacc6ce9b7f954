//! The stored model, in numbered pieces: how many pieces its head has, the head, and then its pages, which stay in the
//! file until a text needs them.

use serde::{Deserialize, Serialize};

use super::fitted::{Fitted, FittedPeriod};
use crate::dating::matching::{Extent, Outline, Pages, Profile, ReadPieces, paginate};
use crate::dating::timeline::{Cells, Density, History, Period, Span};
use crate::dating::weighing::{FalseAlarms, PrintTrust, Weigher, Weights};
use crate::domain::{EvidenceKind, Progress, Result};
use crate::text::Features;

/// SQLite holds no value of a gigabyte, which the head of a huge collection could be.
const HEAD_PIECE_BYTES: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
pub struct StoredPeriod {
    /// These four are by dated passage. An article goes by the number that it was stored under.
    pub articles: Vec<usize>,
    pub dates: Vec<Span>,
    pub outlines: Vec<Outline>,
    pub profiles: Vec<Profile>,
    pub weights: Weights,
    pub span: Span,
    pub extent: Extent,
    cells: Cells,
    /// Of each page.
    first_keys: Vec<u32>,
    /// Among the pages of all the periods.
    first_page: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Head {
    pub periods: Vec<StoredPeriod>,
    pub ignored: Vec<EvidenceKind>,
    pub print_trust: PrintTrust,
    pub false_alarms: FalseAlarms,
    pub tolerance_days: i32,
}

impl Fitted<'_> {
    /// `number` gives the number by which a document is known from now on.
    pub fn into_pieces(self, number: impl Fn(usize) -> usize, progress: &Progress) -> Result<Vec<Vec<u8>>> {
        progress.stage("Packing the model", 0)?;
        let Self { periods, ignored, print_trust, false_alarms, tolerance_days } = self;
        let mut pages = Vec::new();
        let store = |FittedPeriod { mut graph, weights, span, members, .. }: FittedPeriod| {
            let dated = graph.dated_passages();
            let profiles: Vec<Profile> = dated.iter().map(|&it| std::mem::take(&mut graph.profiles[it])).collect();
            // The links and the undated articles' profiles make room for the pages.
            (graph.links, graph.profiles) = Default::default();
            let (first_keys, own_pages): (_, Vec<_>) =
                paginate(&graph.dictionary, &profiles, progress)?.into_iter().unzip();
            let first_page = pages.len();
            pages.extend(own_pages);
            Ok(StoredPeriod {
                articles: dated.iter().map(|&passage| number(members[graph.document_of(passage)])).collect(),
                dates: graph.dates.iter().flatten().copied().collect(),
                outlines: dated.iter().map(|&passage| graph.outlines[passage].clone()).collect(),
                extent: graph.dictionary.extent,
                cells: graph.period.cells,
                profiles,
                weights,
                span,
                first_keys,
                first_page,
            })
        };
        let periods = periods.into_iter().map(store).collect::<Result<_>>()?;
        let head = postcard::to_stdvec(&Head { periods, ignored, print_trust, false_alarms, tolerance_days })?;
        let count = postcard::to_stdvec(&head.len().div_ceil(HEAD_PIECE_BYTES))?;
        Ok([count].into_iter().chain(head.chunks(HEAD_PIECE_BYTES).map(Vec::from)).chain(pages).collect())
    }
}

/// A stored model, which dates a new text or explains an estimate without refitting.
pub struct Model {
    pub(super) head: Head,
    /// By period.
    timelines: Vec<(History, Period, Density)>,
    first_page: usize,
}

impl Model {
    pub fn load(read: ReadPieces) -> Result<Self> {
        let first_page = 1 + postcard::from_bytes::<usize>(&read(&[0])?[0])?;
        let head: Head = postcard::from_bytes(&read(&Vec::from_iter(1..first_page))?.concat())?;
        let timeline = |stored: &StoredPeriod| {
            let period = Period::of(stored.cells.clone());
            let density = Density::new(&period, stored.dates.iter().copied());
            (History::around(&period.cells), period, density)
        };
        Ok(Self { timelines: head.periods.iter().map(timeline).collect(), head, first_page })
    }

    /// Those of each period.
    pub(super) fn pages(&self, features: &Features, read: ReadPieces) -> Result<Vec<Pages>> {
        let pages =
            |it: &StoredPeriod| Pages::read(features, it.extent, &it.first_keys, self.first_page + it.first_page, read);
        self.head.periods.iter().map(pages).collect()
    }

    pub(super) fn weigher(&self, number: usize) -> Weigher<'_> {
        let ((history, period, density), weights) = (&self.timelines[number], &self.head.periods[number].weights);
        Weigher {
            history,
            period,
            density,
            panel: &weights.evidence,
            networks: &weights.networks,
            ignored: &self.head.ignored,
        }
    }
}
