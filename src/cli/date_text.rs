use std::path::PathBuf;

use clap::Args;

use super::terminal::print;
use crate::domain::{Result, tolerance_in_words};
use crate::project::Project;

#[derive(Args)]
pub struct DateText {
    /// The project file
    project: PathBuf,
    /// The article's text
    text: String,
}

impl DateText {
    pub fn run(self) -> Result<()> {
        let explanation = Project::open(&self.project)?.date_text(&self.text)?;
        let Some(estimate) = &explanation.estimate else {
            return print(explanation.why_no_estimate());
        };
        print(format!("Estimate: {} (likeliest day {})", estimate.supported_date().in_words(), estimate.day))?;
        if let Some((confidence, (earliest, latest))) = estimate.confidence.zip(estimate.range) {
            print(format!(
                "Confidence: {:.0}% to within {}",
                100.0 * confidence,
                tolerance_in_words(explanation.tolerance_days)
            ))?;
            print(format!("80% range: {earliest} to {latest}"))?;
        }
        let others: Vec<_> =
            estimate.alternatives.iter().map(|(day, share)| format!("{day} ({:.0}%)", 100.0 * share)).collect();
        if !others.is_empty() {
            print(format!("Or else: {}", others.join(", ")))?;
        }
        print(&estimate.reason)
    }
}
