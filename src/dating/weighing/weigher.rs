//! The one path from an article's evidence to a network's inputs, at every scale.

use super::belief::Belief;
use super::weights::Networks;
use crate::dating::evidence::{Evidence, FirstBelief, Panel, Scale, Subject, View};
use crate::dating::math::{dot, exp, ln, mapped, soft_log, softmax, zipped};
use crate::dating::network::{Inputs, Network};
use crate::dating::timeline::{Cells, Density, History, Packed, Period, Span};
use crate::domain::EvidenceKind;

/// What has been learned from one set of dated articles.
#[derive(Clone, Copy)]
pub struct Weigher<'a> {
    pub history: &'a History,
    pub period: &'a Period,
    pub density: &'a Density,
    pub panel: &'a Panel,
    pub networks: &'a Networks,
    pub ignored: &'a [EvidenceKind],
}

/// What the evidence says of a view's cells.
pub struct Curves {
    pub inputs: Inputs,
    /// The log ratios of each kind by itself.
    pub own: Vec<(EvidenceKind, Vec<f32>)>,
    /// The probabilities that a network's scores adjust.
    pub start: Vec<f32>,
}

impl Curves {
    pub fn shares(&self, network: &Network) -> Vec<f32> {
        softmax(&network.scores(&self.inputs, 1), &self.start)
    }

    fn own(&self, kind: EvidenceKind) -> Option<&[f32]> {
        self.own.iter().find(|(other, _)| *other == kind).map(|(_, curve)| &curve[..])
    }
}

impl<'a> Weigher<'a> {
    pub fn kinds(&self) -> impl Iterator<Item = &'a dyn Evidence> + use<'a> {
        self.panel.kinds(self.ignored)
    }

    pub fn heeds(&self, kind: EvidenceKind) -> bool {
        !self.ignored.contains(&kind)
    }

    pub fn view<'b>(&'b self, scale: Scale, cells: &'b Cells, prior: &'b [f32]) -> View<'b> {
        View { scale, cells, prior, period: self.period, density: self.density }
    }

    pub fn period_view(&self) -> View<'_> {
        self.view(Scale::Period, &self.period.cells, &self.density.prior)
    }

    pub fn history_view(&self) -> View<'_> {
        self.view(Scale::History, &self.history.cells, &self.history.prior)
    }

    pub fn ask(&self, subject: &Subject, view: &View) -> Curves {
        let mut inputs = Inputs::new(view.cells.len());
        let own = self.kinds().filter_map(|it| Some((it.kind(), it.curves(subject, view, &mut inputs)?))).collect();
        Curves { inputs, own, start: view.prior.into() }
    }

    /// The first round: the article by itself against the dated ones.
    pub fn first_round(&self, subject: &Subject, limits: Span) -> Curves {
        let (period, density) = (self.period, self.density);
        let mut curves = self.ask(subject, &self.period_view());
        let (inputs, usual) = (&mut curves.inputs, 1.0 / period.cells.len() as f32);
        let expected = mapped(&density.prior, |prior| prior * density.article_count as f32);
        inputs.add_curve(
            "dated_count",
            zipped(&density.counts, &expected, |it, expected| ln((it + 1.0) / (expected + 1.0))),
        );
        inputs.add_curve("prior", density.prior.iter().map(|prior| ln(prior / usual + 0.01)));
        inputs.add_context("cell_days", 0.4 * ln(period.cell_days) - 1.0);
        inputs.add_context("dated_articles", 0.5 * ln(density.article_count as f32 + 1.0) - 3.5);
        inputs.add_context("length", ln(subject.term_count() + 5.0) - 5.0);
        let confined = period.cells.confine(&density.prior, limits);
        if confined.iter().any(|&mass| mass > 0.0) {
            curves.start = confined;
        }
        curves
    }

    pub fn first_belief(&self, subject: &Subject, limits: Span) -> FirstBelief {
        let (curves, density) = (self.first_round(subject, limits), self.density);
        let by_calendar = match curves.own(EvidenceKind::Calendar) {
            Some(curve) => density.ratios(&softmax(curve, &density.prior)),
            None => vec![1.0; density.prior.len()],
        };
        let ratios = density.ratios(&curves.shares(&self.networks.first_round));
        FirstBelief { ratios: Packed::new(&ratios), by_calendar: Packed::new(&by_calendar) }
    }

    /// The second round: the article's first belief beside those of the undated articles like it.
    pub fn second_round(&self, subject: &Subject, own: &FirstBelief) -> Curves {
        let (prior, count) = (&self.density.prior, self.period.cells.len());
        let mut curves = self.ask(subject, &View { scale: Scale::Propagation, ..self.period_view() });
        let (ratios, inputs) = (&own.ratios.values()[..count], &mut curves.inputs);
        inputs.add_curve("belief", ratios.iter().copied().map(soft_log));
        inputs.add_curve("belief.smooth", self.period.medium.smooth(ratios).into_iter().map(soft_log));
        inputs.add_curve("belief.calendar", own.by_calendar.values()[..count].iter().copied().map(soft_log));
        inputs.add_context("sharpness", 0.5 * ln(dot(&zipped(ratios, ratios, |a, b| a * b), prior) + 0.1) - 1.0);
        // The others may revive a cell that the first round all but ruled out, though not one beyond the limits.
        curves.start = zipped(ratios, prior, |ratio, prior| if ratio > 0.0 { (ratio + 0.003) * prior } else { 0.0 });
        curves
    }

    /// After a second round, if the subject has beliefs to hear.
    pub fn belief(&self, subject: &Subject, first: &FirstBelief) -> Belief {
        if subject.first_beliefs.is_none() {
            return Belief::new(&first.ratios.values()[..self.period.cells.len()], &[]);
        }
        let curves = self.second_round(subject, first);
        let propagated = mapped(curves.own(EvidenceKind::Undated).unwrap_or_default(), exp);
        Belief::new(&self.density.ratios(&curves.shares(&self.networks.second_round)), &propagated)
    }
}
