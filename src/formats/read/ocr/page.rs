//! PAGE XML: the regions in their reading order. Its `Created` is the day of the OCR, and is never read.

use std::collections::HashMap;

use super::spacing::end_with;
use crate::formats::read::input::xml::Element;

pub fn text(root: &Element) -> String {
    let mut order = Vec::new();
    root.all("readingorder").for_each(|group| add_references(group, &mut order));
    let place: HashMap<&str, usize> = order.into_iter().zip(0..).collect();
    let mut regions = Vec::new();
    add_regions(root, usize::MAX, &place, &mut regions);
    regions.sort_by_key(|&(place, _)| place);
    let mut text = String::new();
    for (_, region) in regions {
        let lines: Vec<String> = region.children_named("textline").map(line).filter(|line| !line.is_empty()).collect();
        let has_parts = region.children_named("textregion").next().is_some();
        text.push_str(&if lines.is_empty() && !has_parts { own_text(region).into() } else { lines.join("\n") });
        end_with(&mut text, "\n\n");
    }
    text.trim_end().into()
}

fn add_references<'a>(group: &'a Element, order: &mut Vec<&'a str>) {
    let mut members: Vec<&Element> = group.children.iter().collect();
    members.sort_by_key(|member| index(member));
    for member in members {
        order.extend(Some(member.attribute("regionref")).filter(|id| !id.is_empty()));
        add_references(member, order);
    }
}

/// A region that the reading order leaves out, such as a table's cell, has the place of the one around it.
fn add_regions<'a>(
    element: &'a Element,
    outer: usize,
    place: &HashMap<&str, usize>,
    regions: &mut Vec<(usize, &'a Element)>,
) {
    let own = place.get(element.attribute("id")).copied().unwrap_or(outer);
    if matches!(element.name.as_str(), "textregion" | "tablecell") {
        regions.push((own, element));
    }
    element.children.iter().for_each(|child| add_regions(child, own, place, regions));
}

fn line(line: &Element) -> String {
    match own_text(line) {
        "" => line.children_named("word").map(own_text).collect::<Vec<_>>().join(" "),
        text => text.into(),
    }
}

/// Of several readings, the one with the lowest index is the best.
fn own_text(element: &Element) -> &str {
    let best = element.children_named("textequiv").min_by_key(|reading| index(reading));
    best.and_then(|reading| reading.children_named("unicode").next()).map_or("", |unicode| unicode.text.trim())
}

fn index(element: &Element) -> i64 {
    element.attribute("index").parse().unwrap_or(0)
}
