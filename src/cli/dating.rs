//! `demo`, `train`, `cluster` and `estimate`.

use std::path::PathBuf;

use clap::Args;

use super::parameters::{EventOptions, TopicOptions, one_of};
use super::terminal::{print, tell, with_progress};
use crate::domain::{Error, EvidenceKind, Method, Parameter, Result, Settings, tolerance_in_words};
use crate::project::{ArticleFilter, Project, Run};

const LISTED_EVENTS: usize = 20;

#[derive(Args)]
pub struct Demo {
    /// Where to keep the sample's project; by default it is thrown away
    project: Option<PathBuf>,
}

impl Demo {
    pub fn run(self) -> Result<()> {
        let scratch = tempfile::tempdir().map_err(Error::file(&std::env::temp_dir()))?;
        let project = Project::open_or_create(&self.project.unwrap_or_else(|| scratch.path().join("sample.dateline")))?;
        let run = with_progress(|progress| {
            project.import_sample(progress)?;
            project.run_every_step(&Settings::default(), progress)
        })?;
        tell("The sample is a fictional, model-written newspaper.");
        print(format!("{:8}{:12}{:12}Title", "Id", "Estimate", "Confidence"))?;
        for row in project
            .article_rows(&project.article_ids(&ArticleFilter { work_list: true, ..ArticleFilter::default() })?)?
        {
            let day = row.estimate.as_ref().map_or("none".into(), |estimate| estimate.day.to_string());
            let confidence = row
                .estimate
                .as_ref()
                .and_then(|estimate| estimate.confidence)
                .map_or(String::new(), |share| format!("{:3.0}%", 100.0 * share));
            print(format!("{:8}{day:12}{confidence:12}{}", row.identifier, row.heading()))?;
        }
        print(outcome(&run))
    }
}

#[derive(Args)]
pub struct Train {
    /// The project file
    project: PathBuf,
    #[command(flatten)]
    options: TopicOptions,
}

impl Train {
    pub fn run(self) -> Result<()> {
        let project = Project::open(&self.project)?;
        let run = with_progress(|progress| project.train(&self.options.apply(project.settings()?), progress))?;
        tell(format!("Found {} topics in {} articles.", run.summary.found, run.summary.articles));
        project.topics()?.iter().try_for_each(|topic| {
            let label = if topic.is_labelled { format!("{}: ", topic.name) } else { String::new() };
            print(format!("{:>8}  {label}{}", topic.size, topic.words.join(", ")))
        })
    }
}

#[derive(Args)]
pub struct Cluster {
    /// The project file
    project: PathBuf,
    #[command(flatten)]
    options: EventOptions,
}

impl Cluster {
    pub fn run(self) -> Result<()> {
        let project = Project::open(&self.project)?;
        let run = with_progress(|progress| project.cluster(&self.options.apply(project.settings()?), progress))?;
        tell(format!("Found {} events among {} dated articles.", run.summary.found, run.summary.articles));
        let mut events = project.events()?;
        events.sort_by_key(|event| std::cmp::Reverse(event.size));
        events.iter().take(LISTED_EVENTS).try_for_each(|event| {
            print(format!("{:>8}  {} to {}  {}", event.size, event.first_day, event.last_day, event.words.join(", ")))
        })
    }
}

#[derive(Args)]
pub struct Estimate {
    /// The project file
    project: PathBuf,
    /// `combined` weighs all the evidence and says how sure it is; `paper` is the published method;
    /// `nearest` copies the date of the most similar article
    #[arg(long, default_value = "combined", ignore_case = true, value_parser = one_of(&Method::ALL, Method::name))]
    method: Method,
    #[arg(long, value_name = "DAYS", help = format!("{} It is remembered until --defaults.", Parameter::TOLERANCE_DAYS.help))]
    tolerance: Option<u32>,
    /// Kinds of evidence for the combined method to leave out, separated by commas; without KINDS, none [default: as in
    /// the last run]
    #[arg(long, value_name = "KINDS", num_args = 0..=1, value_delimiter = ',', value_parser = one_of(&EvidenceKind::ALL, EvidenceKind::name))]
    without: Option<Vec<EvidenceKind>>,
    /// Fit the model again, even if only a few undated articles were added to a large project
    #[arg(long)]
    afresh: bool,
    #[command(flatten)]
    options: EventOptions,
}

impl Estimate {
    pub fn run(self) -> Result<()> {
        let project = Project::open(&self.project)?;
        let remembered = self.options.apply(project.settings()?);
        let settings = Settings {
            method: self.method,
            tolerance_days: self.tolerance.or(remembered.tolerance_days),
            ignored_evidence: self.without.unwrap_or_else(|| remembered.ignored_evidence.clone()),
            ..remembered
        };
        let estimate = if self.afresh { Project::estimate_afresh } else { Project::estimate };
        let run = with_progress(|progress| estimate(&project, &settings, progress))?;
        project.coverage_gaps()?.into_iter().for_each(tell);
        let left_out: Vec<_> = settings.ignored_evidence.iter().map(|kind| kind.name()).collect();
        if !left_out.is_empty() && settings.method == Method::Combined {
            tell(format!("Evidence left out: {}. A bare --without brings it back.", left_out.join(", ")));
        }
        print(outcome(&run))
    }
}

fn outcome(run: &Run) -> String {
    let (found, wanted) = (run.summary.found, run.summary.articles);
    let sentence =
        format!("Estimated {found} of {wanted} undated articles by the {} method.", run.settings.method.name());
    match run.summary.expected_hits.filter(|_| found > 0) {
        Some(hits) => format!(
            "{sentence} About {hits:.0} should be right to within {}.",
            tolerance_in_words(run.summary.tolerance_days)
        ),
        None => sentence,
    }
}
