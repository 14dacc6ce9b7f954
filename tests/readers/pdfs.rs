//! Small PDFs made to order.

/// A page that draws each text at its place, in this order, and then the form.
pub fn pdf(texts: &[(u32, u32, &str)], form: &str) -> Vec<u8> {
    of_pages(&[texts], form)
}

/// A page for each text.
pub fn scrapbook(texts: &[&str]) -> Vec<u8> {
    let pages: Vec<_> = texts.iter().map(|&text| [(50, 700, text)]).collect();
    of_pages(&pages.iter().map(|page| &page[..]).collect::<Vec<_>>(), "")
}

fn of_pages(pages: &[&[(u32, u32, &str)]], form: &str) -> Vec<u8> {
    let stream =
        |keys: &str, content: &str| format!("<< {keys} /Length {} >>\nstream\n{content}\nendstream", content.len());
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 5 + 2 * page)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".into(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} >>", pages.len()),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>".into(),
        stream("/Type /XObject /Subtype /Form /BBox [0 0 9 9]", form),
    ];
    for texts in pages {
        let content: String =
            texts.iter().map(|(x, y, text)| format!("BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n")).collect();
        let (next, resources) = (objects.len() + 2, "/Resources << /Font << /F 3 0 R >> /XObject << /X 4 0 R >> >>");
        objects
            .push(format!("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents {next} 0 R {resources} >>"));
        objects.push(stream("", &format!("{content}/X Do")));
    }
    let size = objects.len() + 1;
    let (mut file, mut table) = (String::from("%PDF-1.4\n"), format!("xref\n0 {size}\n0000000000 65535 f \n"));
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", file.len()).into()
}
