use egui::{Key, Modifiers};

use crate::driver::Window;

/// A dated scrapbook of twelve notices, in the Containers view.
fn at_the_book() -> Window {
    let mut window = Window::with_new_project();
    let row = |page: u8| {
        let date = if page % 3 == 1 { format!("1923-{:02}-10", page / 3 + 1) } else { String::new() };
        format!("Notice {page},Red book,{page},{date},The council met.\n")
    };
    window
        .import("book.csv", &format!("title,container,position,date,text\n{}", (1..=28).map(row).collect::<String>()));
    window.wait_for("Imported 28 articles");
    window.press(Modifiers::COMMAND, Key::R);
    window.wait_for("18 of 18 estimated");
    window.click("Containers");
    window.wait_for("It runs forwards in time.");
    window
}

#[test]
fn a_container_is_reviewed_in_order_with_its_neighbours_in_sight() {
    let mut window = at_the_book();
    window.wait_for("Date these next");
    window.click("Review in order");
    window.wait_for("Before: recorded 10 January 1923");
    window.wait_for("It lies between pages dated 10 January and 10 February 1923");
}

#[test]
fn a_clipping_is_moved_placed_and_given_limits() {
    let mut window = at_the_book();
    window.click("Move down");
    window.wait_for("Moved it down.");
    window.type_keys("l");
    window.fill("Not before", "1922");
    window.press(Modifiers::NONE, Key::Enter);
    window.wait_for("1 article: Limited to 1922 or later.");
    window.click("Place…");
    window.fill("Container name", "Blue book");
    window.click("Place");
    window.wait_for("Placed 1 article in Blue book.");
    let containers = dateline::project::Project::open(&window.project_path()).unwrap().containers().unwrap();
    assert_eq!(
        containers.iter().map(|(it, count)| (it.name.as_str(), *count)).collect::<Vec<_>>(),
        [("Blue book", 1), ("Red book", 27)]
    );
}
