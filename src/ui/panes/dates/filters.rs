//! Which articles the queue lists, and in what order.

use egui::{Button, ComboBox, Key, Response, TextEdit, Ui};
use lucide_icons::Icon;

use super::desk::pressed_key;
use crate::domain::{DateSpan, ReviewStatus};
use crate::project::{ArticleFilter, ArticleOrder};
use crate::ui::context::PaneContext;
use crate::ui::theme::{GRID, Palette, SMALL_TEXT};
use crate::ui::widgets::article_table::ArticleTable;
use crate::ui::widgets::{FIELD_MARGIN, icon};

const CONFIDENCES: [(Option<(u8, u8)>, &str); 6] = [
    (None, "Any confidence"),
    (Some((90, 100)), "90% or more"),
    (Some((80, 100)), "80% or more"),
    (Some((50, 100)), "50% or more"),
    (Some((50, 80)), "50% to 80%"),
    (Some((0, 50)), "Under 50%"),
];
const ORDERS: [((ArticleOrder, bool), &str); 10] = [
    ((ArticleOrder::Confidence, true), "Surest first"),
    ((ArticleOrder::Confidence, false), "Least sure first"),
    ((ArticleOrder::Date, false), "Earliest first"),
    ((ArticleOrder::Date, true), "Latest first"),
    ((ArticleOrder::Place, false), "As pasted in"),
    ((ArticleOrder::Status, false), "By status"),
    ((ArticleOrder::Corpus, false), "By corpus"),
    ((ArticleOrder::Topic, false), "By topic"),
    ((ArticleOrder::Title, false), "By title"),
    ((ArticleOrder::Imported, false), "As imported"),
];

pub struct Filters {
    pub filter: ArticleFilter,
    period: String,
}

impl Filters {
    pub fn with_status(status: Option<ReviewStatus>) -> Self {
        Self { filter: ArticleFilter { work_list: true, status, ..ArticleFilter::default() }, period: String::new() }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PaneContext, table: &mut ArticleTable) {
        let statuses = ReviewStatus::ALL.map(|status| (Some(status), status.title()));
        let first = choice(ui, "Status", &mut self.filter.status, [(None, "Any status")].into_iter().chain(statuses));
        if pressed_key(ui) == Some(Key::F) {
            first.request_focus();
        }
        choice(ui, "Confidence", &mut self.filter.confidence_percent, CONFIDENCES);
        if let Some(groups) = context.query((), |project| Ok((project.corpora()?, project.topics()?))).ready() {
            let (corpora, topics) = &*groups;
            // Taking an import back may remove the chosen corpus, or the menu.
            self.filter.corpus.take_if(|id| corpora.len() < 2 || corpora.iter().all(|corpus| corpus.id != *id));
            if corpora.len() > 1 {
                let corpora = corpora.iter().map(|corpus| (Some(corpus.id), corpus.name.as_str()));
                choice(ui, "Corpus", &mut self.filter.corpus, [(None, "Any corpus")].into_iter().chain(corpora));
            }
            // A new model may lack the chosen topic.
            self.filter.topic.take_if(|number| topics.iter().all(|topic| topic.number != *number));
            if !topics.is_empty() {
                let topics = topics.iter().map(|topic| (Some(topic.number), topic.name.as_str()));
                choice(ui, "Topic", &mut self.filter.topic, [(None, "Any topic")].into_iter().chain(topics));
            }
        }
        if let Some(name) = self.filter.container.as_ref().map(|container| container.name.clone()) {
            let button = Button::new(name).right_text(icon(Icon::X).size(SMALL_TEXT));
            let response = ui
                .add(button)
                .accessible_name("List all containers")
                .on_hover_text("Only this container is listed; click to list all");
            self.filter.container.take_if(|_| response.clicked());
        }
        self.period(ui);
        choice(ui, "Order", &mut table.order, ORDERS);
    }

    /// The last period that could be read holds, and the text is red until there is another.
    fn period(&mut self, ui: &mut Ui) {
        let read = DateSpan::typed(&self.period);
        let colour = read.is_err().then_some(Palette::of(ui).error);
        let edit = TextEdit::singleline(&mut self.period).hint_text("Any period").text_color_opt(colour);
        let field = ui.add(edit.desired_width(13.0 * GRID).margin(FIELD_MARGIN)).accessible_name("Period");
        if field.changed() {
            ui.ctx().request_repaint();
        }
        // Enter only leaves the field.
        crate::ui::widgets::is_entered(ui, &field);
        match read {
            Ok(period) => {
                self.filter.period = period;
                field.on_hover_text("Such as 1923, May 1923, 1920s or 1915-1918")
            }
            Err(error) => field.on_hover_text(error.to_string()),
        };
    }
}

fn choice<'a, T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, &'a str)>,
) -> Response {
    let choices: Vec<_> = choices.into_iter().collect();
    let chosen = choices.iter().find(|choice| choice.0 == *value).map_or(name, |choice| choice.1);
    let menu = ComboBox::from_id_salt(name).selected_text(chosen).width(12.0 * GRID).truncate();
    let items = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (choice, text) in &choices {
            if ui.selectable_value(value, *choice, *text).clicked() {
                ui.close();
            }
        }
    };
    ui.allocate_ui([18.0 * GRID, ui.spacing().interact_size.y].into(), |ui| menu.show_ui(ui, items).response)
        .inner
        .accessible_name(name)
}
