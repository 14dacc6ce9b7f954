use std::path::PathBuf;

use clap::Args;

use super::parameters::one_of;
use super::terminal::print;
use crate::domain::{DateChoice, DateSpan, Error, Result};
use crate::project::Project;

#[derive(Args)]
pub struct Corpus {
    /// The project file
    project: PathBuf,
    /// The corpus to change
    name: Option<String>,
    /// Whether it is a reference: its dated articles teach, and none is estimated
    #[arg(long, value_name = "YES|NO", requires = "name", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    reference: Option<bool>,
    /// The period that all its articles lie in, such as 1920s, 1915/1918 or "before 1867"; `none` lifts it
    #[arg(long, value_name = "DATE", requires = "name")]
    bounds: Option<String>,
    /// What its recorded dates teach: `auto` looks for dates padded to the 1st and for placeholders, `as-written` takes
    /// each as it stands, `months` takes the 1st for its month, and `years` takes 1 January for its year
    #[arg(long, value_name = "HOW", requires = "name", ignore_case = true, value_parser = one_of(&DateChoice::ALL, DateChoice::name))]
    dates: Option<DateChoice>,
}

impl Corpus {
    pub fn run(self) -> Result<()> {
        let project = Project::open(&self.project)?;
        if let Some(name) = &self.name {
            let found = project.corpora()?.into_iter().find(|corpus| corpus.name.eq_ignore_ascii_case(name));
            let mut corpus = found.ok_or_else(|| {
                Error::invalid(format!("There is no corpus called “{name}”; leave the name out to list them."))
            })?;
            corpus.is_reference = self.reference.unwrap_or(corpus.is_reference);
            corpus.bounds = self.bounds.as_deref().map_or(Ok(corpus.bounds), DateSpan::typed)?;
            corpus.date_choice = self.dates.unwrap_or(corpus.date_choice);
            project.update_corpus(&corpus)?;
        }
        project.corpora()?.iter().try_for_each(|corpus| {
            let counts = project.counts(Some(corpus.id))?;
            let reference = if corpus.is_reference { "; reference" } else { "" };
            let bounds = corpus.bounds.map_or(String::new(), |bounds| format!("; {}", bounds.in_words()));
            let dates = if corpus.date_choice == DateChoice::Auto {
                String::new()
            } else {
                format!("; dates {}", corpus.date_choice.name())
            };
            print(format!(
                "{}: {} dated, {} undated{reference}{bounds}{dates}",
                corpus.name,
                counts.dated(),
                counts.undated()
            ))
        })
    }
}
