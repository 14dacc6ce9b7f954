//! Brings the order of each container, and the ties that a person has made, to bear on a run.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::fitted::Fitted;
use crate::dating::answer::{Basis, Case, Tied};
use crate::dating::evidence::order::{Clipping, Message, after, before, read_container, same_issue};
use crate::dating::timeline::{ALL_TIME, Posterior, Span, intersection, span_of};
use crate::domain::{LEAST_CLIPPINGS, Progress, Reason, Result, Standing};
use crate::text::Document;

/// A longer container is read in sections of about this many clippings, so that its cost grows in step with its length.
const SECTION: usize = 2000;
/// Each section also sees so many clippings of the sections beside it.
const MARGIN: usize = 150;

/// The documents of each container, in order.
pub fn containers(documents: &[Document]) -> Vec<Vec<usize>> {
    let mut placed: Vec<_> = documents.iter().zip(0..).filter_map(|(it, index)| Some((it.place?, index))).collect();
    placed.sort_unstable();
    let all = placed.chunk_by(|a, b| a.0.container == b.0.container).filter(|run| run.len() >= LEAST_CLIPPINGS);
    all.map(|run| run.iter().map(|(_, index)| *index).collect()).collect()
}

/// For each document of a container that is in order. `estimate` gives what a document's own evidence says, if it has an
/// estimate to make; the others go by their dates.
pub fn read_containers(
    documents: &[Document],
    containers: &[Vec<usize>],
    estimate: impl Fn(usize) -> Option<Posterior> + Sync,
    background: Option<&Posterior>,
    progress: &Progress,
) -> Result<Vec<(usize, Message, Standing)>> {
    progress.stage("Reading the order of each container", containers.iter().map(Vec::len).sum())?;
    let sections = containers.iter().flat_map(|members| {
        let count = members.len().div_ceil(SECTION);
        (0..count).map(move |section| (members, members.len() * section / count..members.len() * (section + 1) / count))
    });
    let read = |(members, own): (&Vec<usize>, std::ops::Range<usize>)| {
        let seen = own.start.saturating_sub(MARGIN)..members.len().min(own.end + MARGIN);
        let estimates: Vec<_> =
            members[seen.clone()].par_iter().map(|&it| progress.check().ok().and_then(|()| estimate(it))).collect();
        progress.advance(own.len())?;
        let clippings = members[seen.clone()].iter().zip(&estimates).map(|(&member, estimated)| {
            let known = documents[member].date.and_then(|date| date.closed()).filter(|_| estimated.is_none());
            Clipping { known: known.map(span_of), estimated: estimated.as_ref() }
        });
        let readings = read_container(&Vec::from_iter(clippings), background).unwrap_or_default();
        let readings = seen.zip(readings).filter(|(place, _)| own.contains(place));
        Ok(readings.map(|(place, (message, standing))| (members[place], message, standing)).collect::<Vec<_>>())
    };
    Ok(Vec::from_iter(sections).into_par_iter().with_max_len(1).map(read).collect::<Result<Vec<_>>>()?.concat())
}

/// The estimates of a run, in the making.
pub struct Arrangement<'a> {
    pub model: &'a Fitted<'a>,
    pub documents: &'a [Document],
    /// The documents that `bases` belong to, in order.
    pub wanted: &'a [usize],
    pub bases: &'a mut [Basis],
}

impl Arrangement<'_> {
    fn limits(&self, document: usize) -> Span {
        span_of(self.documents[document].limits())
    }

    fn read<T>(&self, document: usize, read: impl FnOnce(&Case) -> T) -> Option<T> {
        let basis = &self.bases[self.wanted.binary_search(&document).ok()?];
        Some(read(&self.model.case(document, basis, self.limits(document))))
    }

    fn posterior(&self, document: usize) -> Option<Posterior> {
        self.read(document, |case| case.posterior().0)
    }

    fn basis(&mut self, document: usize) -> Option<&mut Basis> {
        self.wanted.binary_search(&document).ok().map(|place| &mut self.bases[place])
    }

    /// Returns how each clipping stands in its container, for those that are in order.
    pub fn by_order(&mut self, progress: &Progress) -> Result<Vec<(usize, Standing)>> {
        let mut containers = containers(self.documents);
        containers.retain(|members| members.iter().any(|&member| self.documents[member].needs_estimate()));
        let readings = read_containers(
            self.documents,
            &containers,
            |it| self.read(it, |case| case.posterior_in_container()),
            None,
            progress,
        )?;
        let keep = |(document, message, standing)| {
            self.basis(document)
                .into_iter()
                .zip([message])
                .for_each(|(basis, message)| basis.order = Some(Box::new(message)));
            (document, standing)
        };
        Ok(readings.into_iter().map(keep).collect())
    }

    /// By its estimate, or else by its date.
    fn belief(&self, document: usize) -> Option<Posterior> {
        let dated = || Some(Posterior::new(vec![(span_of(self.documents[document].date?.closed()?), 1.0)]));
        self.posterior(document).or_else(dated).filter(|posterior| !posterior.cells().is_empty())
    }

    /// An article's own limits hold against a tie.
    fn tie(&mut self, document: usize, posterior: &Posterior, reason: Reason) {
        let posterior = posterior.confined(self.limits(document));
        if let Some(basis) = self.basis(document).filter(|_| !posterior.cells().is_empty()) {
            basis.tied = Some(Box::new(Tied { cells: posterior.cells().into(), reason }));
        }
    }

    pub fn by_ties(&mut self) {
        let documents = self.documents;
        let (mut issues, mut numbers) = (BTreeMap::<i64, Vec<usize>>::new(), BTreeMap::new());
        for (index, ties) in documents.iter().enumerate().filter_map(|(index, it)| Some((index, it.ties.as_ref()?))) {
            issues.entry(ties.issue).or_default().push(index);
            numbers.insert(ties.number, index);
        }
        let pairs: Vec<(usize, usize)> = numbers
            .values()
            .flat_map(|&earlier| {
                let later = documents[earlier]
                    .ties
                    .iter()
                    .flat_map(|ties| &ties.precedes)
                    .filter_map(|number| numbers.get(number));
                later.map(move |&later| (earlier, later))
            })
            .collect();
        self.join(&issues);
        self.sequence(&pairs);
        // The rest of an issue follows one of its clippings that has been put before or after another.
        for &moved in pairs.iter().flat_map(|pair| [&pair.0, &pair.1]) {
            let (issue, posterior) =
                (documents[moved].ties.as_ref().map(|ties| &issues[&ties.issue]), self.posterior(moved));
            for (&other, posterior) in
                issue.into_iter().flatten().filter(|&&it| it != moved).filter_map(|it| Some((it, posterior.as_ref()?)))
            {
                self.tie(other, posterior, Reason::SameIssue { article: moved });
            }
        }
    }

    /// A pass forwards and one backwards carry each article's evidence along whole chains of "comes before", and never
    /// back to itself.
    fn sequence(&mut self, pairs: &[(usize, usize)]) {
        let ends = pairs.iter().flat_map(|pair| [pair.0, pair.1]);
        let own: BTreeMap<usize, Posterior> = ends.filter_map(|it| Some((it, self.belief(it)?))).collect();
        let mut pairs: Vec<_> = pairs.iter().filter(|it| own.contains_key(&it.0) && own.contains_key(&it.1)).collect();
        let mut depths: BTreeMap<usize, usize> = own.keys().map(|&it| (it, 0)).collect();
        for _ in 0..own.len() {
            let previous = depths.clone();
            for (earlier, later) in &pairs {
                depths.insert(*later, depths[later].max(depths[earlier] + 1));
            }
            if depths == previous {
                break;
            }
        }
        pairs.sort_by_key(|(earlier, _)| depths[earlier]);
        let (mut whole, mut from_later) = (own.clone(), own);
        for &&(earlier, later) in &pairs {
            whole.insert(later, after(&whole[&later], &whole[&earlier]));
            self.tie(later, &whole[&later], Reason::After { article: earlier });
        }
        for &&(earlier, later) in pairs.iter().rev() {
            whole.insert(earlier, before(&whole[&earlier], &from_later[&later]));
            from_later.insert(earlier, before(&from_later[&earlier], &from_later[&later]));
            self.tie(earlier, &whole[&earlier], Reason::Before { article: later });
        }
    }

    fn join(&mut self, issues: &BTreeMap<i64, Vec<usize>>) {
        for members in issues.values().filter(|members| members.len() > 1) {
            let beliefs: Vec<Posterior> = members.iter().filter_map(|&member| self.belief(member)).collect();
            let dated = members.iter().copied().find(|&member| self.documents[member].exact_day().is_some());
            let limits = members.iter().map(|&member| self.limits(member)).fold(ALL_TIME, intersection);
            let common = match dated {
                Some(dated) => self.belief(dated).unwrap_or_default(),
                None if beliefs.is_empty() => continue,
                None => same_issue(&Vec::from_iter(&beliefs)).confined(limits),
            };
            for &member in members {
                let other = dated.unwrap_or(members[usize::from(members[0] == member)]);
                self.tie(member, &common, Reason::SameIssue { article: other });
            }
        }
    }
}
