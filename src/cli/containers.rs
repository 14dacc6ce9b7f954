//! `containers`, `place`, `tie` and `next`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use serde_json::json;

use super::terminal::{print, print_json, tell};
use crate::domain::{ArticleId, Error, Result, Standing};
use crate::project::{Advice, ContainerId, PlacedArticle, Project, order_in_words};

/// All of them, or those with this name.
fn called(project: &Project, name: Option<&str>) -> Result<Vec<ContainerId>> {
    let all = project.containers()?.into_iter().map(|(container, _)| container);
    let found: Vec<_> = all.filter(|it| name.is_none_or(|name| it.name.eq_ignore_ascii_case(name.trim()))).collect();
    match name {
        _ if !found.is_empty() => Ok(found),
        Some(name) => Err(Error::invalid(format!("No container is called “{name}”; `containers` lists them."))),
        None => Err(Error::invalid(
            "The project has no containers; import a `container` column or a folder, or use `place`.",
        )),
    }
}

fn find_all(project: &Project, identifiers: &[String]) -> Result<Vec<ArticleId>> {
    identifiers.iter().map(|identifier| project.find_article(identifier)).collect()
}

#[derive(Args)]
pub struct Containers {
    /// The project file
    project: PathBuf,
    /// List this container's clippings, in order
    name: Option<String>,
}

impl Containers {
    pub fn run(self) -> Result<()> {
        let project = Project::open(&self.project)?;
        for container in called(&project, self.name.as_deref())? {
            let articles = project.placed_articles(&container)?;
            let noun = if articles.len() == 1 { "clipping" } else { "clippings" };
            print(format!("{}: {} {noun}. {}", container.name, articles.len(), order_in_words(&articles)))?;
            for article in articles.iter().filter(|_| self.name.is_some()) {
                let (row, stray) = (
                    project.article(article.id)?.row,
                    if article.standing == Some(Standing::Stray) { ", a stray" } else { "" },
                );
                print(format!("{:>8}  {}  {}{stray}", article.position, row.identifier, date_in_words(article)))?;
            }
        }
        Ok(())
    }
}

fn date_in_words(article: &PlacedArticle) -> String {
    match (article.known_date(), article.open_estimate()) {
        (Some((origin, date)), _) => format!("{} {}", origin.name(), date.edtf()),
        (None, Some(it)) => {
            format!("estimated {}", it.day)
                + &it.confidence.map_or(String::new(), |share| format!(" ({:.0}%)", 100.0 * share))
        }
        (None, None) => "undated".into(),
    }
}

#[derive(Args)]
pub struct Place {
    /// The project file
    project: PathBuf,
    /// The articles' identifiers, in their order
    #[arg(required = true, value_name = "ID")]
    ids: Vec<String>,
    /// The scrapbook or folder; an empty name takes them out of theirs
    #[arg(long, value_name = "NAME")]
    container: String,
    /// That of the first; a whole number is counted up from [default: after the last]
    #[arg(long)]
    position: Option<String>,
}

impl Place {
    pub fn run(self) -> Result<()> {
        let project = Project::open(&self.project)?;
        let ids = find_all(&project, &self.ids)?;
        project.place_articles(&ids, &self.container, &self.position.unwrap_or_default())?;
        project.article_rows(&ids)?.iter().try_for_each(|row| {
            print(format!(
                "{}: {}.",
                row.identifier,
                row.place.as_ref().map_or("in no container".into(), |place| place.in_words())
            ))
        })
    }
}

#[derive(Args)]
#[command(group = ArgGroup::new("what").required(true))]
pub struct Tie {
    /// The project file
    project: PathBuf,
    /// The articles' identifiers
    #[arg(required = true, value_name = "ID")]
    ids: Vec<String>,
    /// They are from one issue, such as the two sides of a cutting
    #[arg(long, group = "what")]
    same_issue: bool,
    /// The one article is no later than this other
    #[arg(long, value_name = "ID", group = "what")]
    before: Option<String>,
    /// Withdraw their ties
    #[arg(long, group = "what")]
    clear: bool,
}

impl Tie {
    pub fn run(self) -> Result<()> {
        let project = Project::open(&self.project)?;
        let ids = find_all(&project, &self.ids)?;
        match (&self.before, &ids[..]) {
            (Some(later), &[earlier]) => project.put_before(earlier, project.find_article(later)?),
            (Some(_), _) => Err(Error::invalid("Only one article can be put before another at a time; name one.")),
            (None, _) if self.same_issue => project.tie_to_one_issue(&ids),
            (None, _) => project.untie(&ids),
        }?;
        print("Saved; the next `estimate` heeds it, and `undo` takes it back.")
    }
}

#[derive(Args)]
pub struct Next {
    /// The project file
    project: PathBuf,
    /// Only in this container
    #[arg(long, value_name = "NAME")]
    container: Option<String>,
    /// How many to list
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// Write the list as JSON
    #[arg(long)]
    json: bool,
}

impl Next {
    pub fn run(self) -> Result<()> {
        let project = Project::open(&self.project)?;
        let advice = project.date_these_next(&called(&project, self.container.as_deref())?, self.count.into())?;
        if self.json {
            let entry = |Advice { row, settles }: &Advice| {
                let (container, position) = row.place.clone().map(|place| (place.container, place.position)).unzip();
                json!({"id": row.identifier, "title": row.title, "container": container, "position": position, "settles": settles.round()})
            };
            return print_json(&json!({"next": advice.iter().map(entry).collect::<Vec<_>>()}));
        }
        tell(if advice.is_empty() {
            "No clipping is left whose date would settle others."
        } else {
            "Look these up, and give each its date with `decide`:"
        });
        advice.iter().try_for_each(|advice @ Advice { row, .. }| {
            let place = row.place.as_ref().map(|place| place.in_words()).unwrap_or_default();
            print(format!("{}  {place}  {}  {}", row.identifier, advice.worth_in_words(), row.heading()))
        })
    }
}
