//! Finds the articles most like each article, at a fixed cost for each.

use rayon::prelude::*;

use super::pages::{Excerpt, Holder};
use super::profiles::{Dictionary, Profile};
use crate::domain::{Progress, Result};
use crate::text::{Entry, Index, Lists, Posting, Scratch};

/// Two articles are copies of one text when they are this alike.
const COPY_SIMILARITY: f32 = 0.88;

/// Some of a collection's articles, ready to be searched.
pub struct Shelf {
    members: Vec<u32>,
    index: Index<Rough>,
    reach: Reach,
}

/// A posting in half the room: 24 bits of member, and 8 of the weight's square root.
#[derive(Clone, Copy, Default)]
struct Rough(u32);

pub const MOST_ARTICLES: usize = 1 << 24;

impl Posting for Rough {
    fn new(member: u32, weight: f32) -> Self {
        Self(member << 8 | u32::from((255.0 * weight.sqrt() + 0.5) as u8))
    }

    fn member(self) -> u32 {
        self.0 >> 8
    }

    fn weight(self) -> f32 {
        ((self.0 & 0xff) * (self.0 & 0xff)) as f32 * (1.0 / (255.0 * 255.0))
    }
}

/// How far a search goes.
struct Reach {
    postings: usize,
    /// Commoner columns are left out of the index, since no search could afford them.
    longest_list: usize,
    /// How many articles it finds.
    count: usize,
}

impl Reach {
    fn affords(&self, dictionary: &Dictionary, member_count: usize) -> impl Fn(u32) -> bool {
        let most = (self.longest_list * dictionary.extent.articles / member_count.max(1)) as f32;
        move |column| dictionary.frequency(column) <= most
    }
}

const AMONG_DATED: Reach = Reach { postings: 2500, longest_list: 600, count: 24 };
const AMONG_UNDATED: Reach = Reach { postings: 2000, longest_list: 200, count: 20 };

impl Shelf {
    pub fn of_dated(members: Vec<u32>, dictionary: &Dictionary, profiles: &[Profile], progress: &Progress) -> Self {
        Self::new(members, AMONG_DATED, dictionary, profiles, progress)
    }

    pub fn of_undated(members: Vec<u32>, dictionary: &Dictionary, profiles: &[Profile], progress: &Progress) -> Self {
        Self::new(members, AMONG_UNDATED, dictionary, profiles, progress)
    }

    /// The stored dated passages, for the text of this excerpt.
    pub fn of_excerpt(Excerpt { dictionary, holders, dated }: &Excerpt) -> Self {
        let affords = AMONG_DATED.affords(dictionary, dated.len());
        let posting = |column: u32, holder: &Holder| {
            let entry = dictionary.entry(&dated[holder.column() as usize], holder.with_column(column));
            (column, Rough::new(holder.column(), entry.weight))
        };
        let postings = Lists::new(holders.len(), || {
            let lists = (0..).zip(holders).filter(|(column, _)| affords(*column));
            lists.flat_map(|(column, holders)| holders.iter().map(move |holder| posting(column, holder)))
        });
        let members = (0..dated.len() as u32).collect();
        Self { members, index: Index::of_lists(postings, dated.len()), reach: AMONG_DATED }
    }

    /// After a cancel the shelf is left empty.
    fn new(
        members: Vec<u32>,
        reach: Reach,
        dictionary: &Dictionary,
        profiles: &[Profile],
        progress: &Progress,
    ) -> Self {
        let member_count = members.len();
        let index = Index::new(dictionary.column_count(), || {
            let members = members.iter().take_while(|_| progress.check().is_ok());
            members.map(|&member| {
                let affords = reach.affords(dictionary, member_count);
                dictionary.vector(&profiles[member as usize]).filter(move |entry: &Entry| affords(entry.column))
            })
        });
        Self { members, index, reach }
    }

    /// The members most like a profile, with rough similarities, best first. One more than needed
    /// is found, in case the article itself is among them.
    fn search(&self, dictionary: &Dictionary, profile: &Profile, scratch: &mut Scratch) -> Vec<(u32, f32)> {
        let mut found =
            self.index.search(dictionary.vector(profile), self.reach.count + 1, self.reach.postings, scratch);
        found.iter_mut().for_each(|(member, _)| *member = self.members[*member as usize]);
        found
    }
}

/// What the searches found for one article.
#[derive(Debug, Default)]
pub struct Found {
    /// The dated ones first.
    pub others: Vec<u32>,
    pub crowding: f32,
    /// Other copies of the same text.
    pub copies: Vec<u32>,
}

impl Found {
    /// `is_own` tells the passages of the same article, which say nothing of its date.
    pub fn new(
        is_own: impl Fn(u32) -> bool,
        shelves: &[&Shelf],
        dictionary: &Dictionary,
        profile: &Profile,
        scratch: &mut Scratch,
    ) -> Self {
        let mut lists: Vec<_> = shelves.iter().map(|shelf| shelf.search(dictionary, profile, scratch)).collect();
        lists.iter_mut().for_each(|list| list.retain(|(other, _)| !is_own(*other)));
        Self {
            others: lists.iter().flatten().map(|(other, _)| *other).collect(),
            crowding: lists[0].iter().skip(1).take(10).map(|(_, similarity)| similarity).sum::<f32>() / 10.0,
            copies: lists.iter().flat_map(|list| list.iter().take(4)).map(|(other, _)| *other).collect(),
        }
    }
}

pub fn search_all(
    shelves: &[&Shelf],
    dictionary: &Dictionary,
    profiles: &[Profile],
    article_of: impl Fn(usize) -> usize + Sync,
    progress: &Progress,
) -> Result<Vec<Found>> {
    progress.stage("Finding similar articles", profiles.len())?;
    let search = |scratch: &mut Scratch, (own, profile): (usize, &Profile)| {
        progress.advance(1)?;
        let is_own = |other: u32| article_of(other as usize) == article_of(own);
        let mut found = Found::new(is_own, shelves, dictionary, profile, scratch);
        found.copies.retain(|&other| is_copy(dictionary, profile, &profiles[other as usize]));
        Ok(found)
    };
    profiles.par_iter().enumerate().map_init(Scratch::default, search).collect()
}

fn is_copy(dictionary: &Dictionary, a: &Profile, b: &Profile) -> bool {
    let (shorter, longer) = (a.uses.len().min(b.uses.len()), a.uses.len().max(b.uses.len()));
    if (shorter as f32) < COPY_SIMILARITY * longer as f32 {
        return false;
    }
    // Copies open alike, which is quick to see.
    let opening = |profile: &'_ Profile| profile.uses.iter().take(40).map(|used| used.column()).collect::<Vec<_>>();
    let (a_opening, b_opening) = (opening(a), opening(b));
    if 2 * a_opening.iter().filter(|column| b_opening.contains(column)).count() < a_opening.len() {
        return false;
    }
    let weights: rustc_hash::FxHashMap<u32, f32> =
        dictionary.vector(a).map(|entry| (entry.column, entry.weight)).collect();
    dictionary.vector(b).filter_map(|entry| Some(weights.get(&entry.column)? * entry.weight)).sum::<f32>()
        >= COPY_SIMILARITY
}
