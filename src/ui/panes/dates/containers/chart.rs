//! A container at a glance: position across, and time up.

use egui::{Color32, FontId, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Line, MarkerShape, Points};
use lucide_icons::Icon;

use crate::domain::{ArticleId, DateOrigin, Day, Standing};
use crate::project::PlacedArticle;
use crate::ui::theme::{GRID, Palette, SMALL_TEXT};
use crate::ui::widgets::{self, date_axis};

/// Of more clippings than this, only every so many are drawn, and all the strays.
const MOST_DRAWN: usize = 1500;
/// How near a point a click has to be.
const REACH: f32 = 2.0 * GRID;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Dated(DateOrigin),
    Stray,
}

impl Kind {
    const ALL: [Self; 4] = [
        Self::Dated(DateOrigin::Estimated),
        Self::Dated(DateOrigin::Recorded),
        Self::Dated(DateOrigin::Decided),
        Self::Stray,
    ];

    fn look(self, ui: &Ui) -> (&'static str, Color32, MarkerShape, Icon, f32) {
        match self {
            Self::Dated(it @ DateOrigin::Estimated) => {
                ("Estimated, with its 80% range", it.colour(ui), MarkerShape::Circle, Icon::Circle, 2.5)
            }
            Self::Dated(DateOrigin::Recorded) => {
                ("Recorded", Palette::of(ui).text, MarkerShape::Diamond, Icon::Diamond, 4.5)
            }
            Self::Dated(it @ DateOrigin::Decided) => ("Decided", it.colour(ui), MarkerShape::Square, Icon::Square, 4.5),
            Self::Stray => ("Out of order", Palette::of(ui).warning, MarkerShape::Up, Icon::Triangle, 6.0),
        }
    }
}

struct Mark {
    place: usize,
    day: Day,
    range: Option<(Day, Day)>,
    origin: DateOrigin,
    is_stray: bool,
}

/// What is drawn of a container. It is worked out with the query, off the frame's thread.
pub struct Chart {
    pub articles: Vec<PlacedArticle>,
    marks: Vec<Mark>,
    /// The days in view. A mark beyond them is drawn at the edge.
    period: (Day, Day),
}

impl Chart {
    pub fn new(articles: Vec<PlacedArticle>) -> Self {
        let mark = |(place, article): (usize, &PlacedArticle)| {
            let known = article.known_date().and_then(|(origin, date)| Some((origin, date.closed()?)));
            let known = known.map(|(origin, (first, last))| {
                (origin, first + (last - first) / 2, (first < last).then_some((first, last)))
            });
            let estimated = article.open_estimate().map(|it| (DateOrigin::Estimated, it.day, it.range));
            let (origin, day, range) = known.or(estimated)?;
            Some(Mark { place, day, range, origin, is_stray: article.standing == Some(Standing::Stray) })
        };
        let mut marks: Vec<Mark> = articles.iter().enumerate().filter_map(mark).collect();
        let step = marks.len().div_ceil(MOST_DRAWN).max(1);
        marks.retain(|mark| mark.place % step == 0 || mark.is_stray && mark.place % step.div_ceil(8) == 0);
        let extent = |keep: &dyn Fn(&&Mark) -> bool| {
            marks.iter().filter(keep).map(|it| (it.day, it.day)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        };
        let (all, line) = (extent(&|_| true).unwrap_or_default(), extent(&|mark| !mark.is_stray));
        let (first, last) = line
            .map_or(all, |(first, last)| (all.0.max(first - (last - first) / 2), all.1.min(last + (last - first) / 2)));
        let margin = (last - first) / 16 + 3;
        Self { articles, marks, period: (first - margin, last + margin) }
    }

    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    fn point(&self, mark: &Mark, day: Day) -> [f64; 2] {
        let inset = (self.period.1 - self.period.0) / 40;
        [mark.place as f64, date_axis::value(day.clamp(self.period.0 + inset, self.period.1 - inset)) + 0.5]
    }

    /// Returns the article that was clicked.
    pub fn show(&self, ui: &mut Ui, height: f32, current: Option<ArticleId>) -> Option<&PlacedArticle> {
        let (palette, count, font) = (Palette::of(ui), self.articles.len(), FontId::proportional(SMALL_TEXT));
        let position = |mark: GridMark, _: &_| {
            self.articles.get(mark.value as usize).map_or(String::new(), |it| it.position.chars().take(12).collect())
        };
        let positions = |view: GridInput| {
            let step = (view.base_step_size * 12.0).ceil().max(1.0) as usize;
            (0..count)
                .step_by(step)
                .map(|place| GridMark { value: place as f64, step_size: count as f64 })
                .filter(|it| (view.bounds.0..view.bounds.1).contains(&it.value))
                .collect()
        };
        let days = |view: GridInput| date_axis::marks(view.bounds.0..=view.bounds.1, view.base_step_size / 20.0);
        let plot = date_axis::plain_plot(ui, ("container", self.articles.first().map(|it| it.id), count, self.period))
            .height(height)
            .custom_x_axes(vec![AxisHints::new_x().formatter(position).tick_label_font(font)])
            .custom_y_axes(vec![date_axis::dated(AxisHints::new_y()).min_thickness(9.0 * GRID)])
            .x_grid_spacer(positions)
            .y_grid_spacer(days)
            .show_grid([false, true])
            .show_x(false)
            .show_y(false)
            .allow_zoom(true)
            .allow_drag(true)
            .default_x_bounds(-1.0 - 0.01 * count as f64, 1.01 * count as f64)
            .default_y_bounds(date_axis::value(self.period.0), date_axis::value(self.period.1));
        let looks = Kind::ALL.map(|kind| (kind, kind.look(ui)));
        let shown = plot.show(ui, |plot| {
            for (mark, (first, last)) in self.marks.iter().filter_map(|mark| Some((mark, mark.range?))) {
                let ends = vec![self.point(mark, first), self.point(mark, last)];
                plot.line(Line::new("", ends).color(palette.accent.gamma_multiply(0.6)).width(2.0).allow_hover(false));
            }
            for (kind, (_, colour, shape, _, radius)) in looks {
                let marks = self
                    .marks
                    .iter()
                    .filter(|it| kind == if it.is_stray { Kind::Stray } else { Kind::Dated(it.origin) });
                let points: Vec<_> = marks.map(|mark| self.point(mark, mark.day)).collect();
                plot.points(Points::new("", points).shape(shape).radius(radius).color(colour).allow_hover(false));
            }
            let ring = self.marks.iter().filter(|mark| Some(self.articles[mark.place].id) == current);
            let ring: Vec<_> = ring.map(|mark| self.point(mark, mark.day)).collect();
            plot.points(Points::new("", ring).radius(9.0).filled(false).color(palette.strong_text).allow_hover(false));
        });
        legend(ui);
        let response = shown.response.accessible_name("The container's dates by position");
        let pointer = response.hover_pos()?;
        let distance =
            |mark: &Mark| shown.transform.position_from_point(&self.point(mark, mark.day).into()).distance(pointer);
        let mark = self
            .marks
            .iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .filter(|mark| distance(mark) < REACH)?;
        let (article, stray) = (&self.articles[mark.place], if mark.is_stray { ", out of order" } else { "" });
        let words = format!(
            "Position {}: {} {}{stray}. Click to open it.",
            article.position,
            mark.origin.name(),
            mark.day.in_words()
        );
        response
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .on_hover_text_at_pointer(words)
            .clicked()
            .then_some(article)
    }
}

fn legend(ui: &mut Ui) {
    ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.x) = (2.0 * GRID, GRID / 2.0);
        ui.horizontal_wrapped(|ui| {
            for (name, colour, _, icon, _) in Kind::ALL.map(|kind| kind.look(ui)) {
                ui.label(widgets::icon(icon).size(10.0).color(colour));
                widgets::caption(ui, name);
                ui.add_space(GRID);
            }
        });
    });
}
