//! All the kinds of evidence together. A new kind is listed here, and nowhere else in the estimator.

use serde::{Deserialize, Serialize};

use super::bursts::Bursts;
use super::calendar::Calendar;
use super::interface::{Evidence, Training};
use super::publishing_days::PublishingDays;
use super::reprints::Reprints;
use super::similar::Similar;
use super::undated::Undated;
use super::wording::Wording;
use crate::domain::{EvidenceKind, Result};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Panel {
    reprints: Reprints,
    pub calendar: Calendar,
    similar: Similar,
    publishing_days: PublishingDays,
    undated: Undated,
    wording: Wording,
    bursts: Bursts,
}

impl Panel {
    /// Those that are not ignored, the cheapest to ask first.
    pub fn kinds<'a>(&'a self, ignored: &'a [EvidenceKind]) -> impl Iterator<Item = &'a dyn Evidence> {
        let Self { reprints, calendar, similar, publishing_days, undated, wording, bursts } = self;
        let all: [&dyn Evidence; _] = [reprints, calendar, similar, publishing_days, undated, wording, bursts];
        all.into_iter().filter(|evidence| !ignored.contains(&evidence.kind()))
    }

    /// One for each fold.
    pub fn fit(&self, training: &Training) -> Result<Vec<Self>> {
        let (wording, (calendar, bursts)) = rayon::join(
            || self.wording.fit(training),
            || rayon::join(|| self.calendar.fit(training), || self.bursts.fit(training)),
        );
        let mut panels = vec![Self::default(); training.folds.len()];
        fn deal<Kind>(panels: &mut [Panel], fitted: Vec<Kind>, place: fn(&mut Panel) -> &mut Kind) {
            panels.iter_mut().zip(fitted).for_each(|(panel, kind)| *place(panel) = kind);
        }
        deal(&mut panels, self.reprints.fit(training)?, |panel| &mut panel.reprints);
        deal(&mut panels, calendar?, |panel| &mut panel.calendar);
        deal(&mut panels, self.similar.fit(training)?, |panel| &mut panel.similar);
        deal(&mut panels, self.publishing_days.fit(training)?, |panel| &mut panel.publishing_days);
        deal(&mut panels, self.undated.fit(training)?, |panel| &mut panel.undated);
        deal(&mut panels, wording?, |panel| &mut panel.wording);
        deal(&mut panels, bursts?, |panel| &mut panel.bursts);
        Ok(panels)
    }
}
