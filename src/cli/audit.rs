use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::terminal::{print, print_json, tell, with_progress};
use crate::domain::{Parameter, Result, Settings};
use crate::project::{Project, Suspect};

#[derive(Args)]
pub struct Audit {
    /// The project file
    project: PathBuf,
    #[arg(long, value_name = "DAYS", help = Parameter::TOLERANCE_DAYS.help)]
    tolerance: Option<u32>,
    /// Write the list as JSON
    #[arg(long)]
    json: bool,
}

impl Audit {
    pub fn run(self) -> Result<()> {
        let project = Project::open(&self.project)?;
        let remembered = project.settings()?;
        let tolerance_days = self.tolerance.or(remembered.tolerance_days);
        let settings = Settings { tolerance_days, ignored_evidence: Vec::new(), ..remembered };
        let run = with_progress(|progress| project.audit(&settings, progress))?;
        tell(format!("The text speaks against {} of {} recorded dates.", run.summary.found, run.summary.articles));
        let suspects = project.suspects()?;
        let recorded = |suspect: &Suspect| suspect.row.known_date().map(|(_, date)| date.edtf()).unwrap_or_default();
        if self.json {
            let entry = |suspect: &Suspect| {
                let Suspect { row, estimate, doubt } = suspect;
                json!({"id": row.identifier, "title": row.title, "date": recorded(suspect), "estimate": estimate.day.to_string(), "doubt": doubt, "reason": estimate.reason})
            };
            return print_json(&json!({"suspects": suspects.iter().map(entry).collect::<Vec<_>>()}));
        }
        suspects.iter().try_for_each(|suspect| {
            let Suspect { row, estimate, doubt } = suspect;
            print(format!(
                "{:3.0}% doubt  {}: recorded {}, estimated {}. {}",
                100.0 * doubt,
                row.identifier,
                recorded(suspect),
                estimate.day,
                estimate.reason
            ))
        })
    }
}
