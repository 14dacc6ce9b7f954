//! The less usual layouts and languages of exports.

use super::*;

/// A text of these paragraphs, which have a bar between each two.
fn export(paragraphs: &str) -> Import {
    import("a.txt", paragraphs.replace("RULE", &"_".repeat(60)).replace('|', "\n\n"))
}

#[test]
fn no_number_beside_a_cited_date_passes_for_its_day() {
    let citations = [
        ("Monthly; New York Vol. 3, Iss. 1923, (May 1923): 12.", "1923-05"),
        ("Monthly Vol. 3, May 1923: 12.", "1923-05"),
        ("Weekly [Eastmere] 05 Nov-11 Nov 2009: 4.", "2009-11-05/2009-11-11"),
        ("Post (1857-1922); Eastmere [Eastmere]05 Jan 1900: 1.", "1900-01-05"),
        ("Quarterly Vol. 2, (Fall 2009): 7.", "2009-09/2009-11"),
        ("Yearbook (2009): 7.", "2009"),
        ("Mar 9, 2022.", "2022-03-09"),
    ];
    for (citation, date) in citations {
        let import = export(&format!("A|Publication info: {citation}|Full text: Late.|ProQuest document ID: 1"));
        assert_eq!(import.dates(), [date], "{citation}");
    }
    for (header, date) in
        [("mars 2012 12 mots, p. 3", "2012-03"), ("14 juillet 1789, lundi 2 juillet 2012", "2012-07-02")]
    {
        let page =
            format!("<article><span class=DocPublicationName>Port</span><span class=DocHeader>{header}</span>Tard.");
        assert_eq!(import("a.html", page).dates(), [date]);
    }
}

#[test]
fn proquest_is_read_in_the_languages_that_are_known_and_refused_in_others() {
    let layouts = [
        "Texte intégral: Late.|Terme d'indexation pour les affaires: Bacs|Publication: Post|Date de publication: Jan 31, 2019|\
         ID de document ProQuest: 7",
        "Volltext: Late.|Thema: Fähren|Publikationstitel: Post|Publikationsdatum: Jan 31, 2019|ProQuest-Dokument-ID: 7",
        "Texto completo: Late.|Título de publicación: Post|Fecha de publicación: Jan 31, 2019|ID del documento de ProQuest: 7",
        "Texto completo: Late.|Assunto: Balsas|Título da publicação: Post|Data de publicação: Jan 31, 2019|ID do documento ProQuest: 7",
    ];
    for layout in layouts {
        let import = export(&format!("RULE|Ferry|{layout}|RULE|Bridge|{layout}|RULE"));
        assert_eq!(import.articles(), ["Ferry|Late.|2019-01-31", "Bridge|Late.|2019-01-31"], "{layout}");
        assert_eq!((import.records[0].id.as_deref(), import.records[0].source.as_deref()), (Some("7"), Some("Post")));
    }
    let unknown = export(&"RULE|Ferry|全文: Late.|ProQuest 文書 ID: 7|".repeat(2));
    assert!(unknown.records.is_empty() && unknown.says("set ProQuest to English"));
}

#[test]
fn nexis_is_split_without_labels_and_with_dutch_ones() {
    let bare =
        "1 of 1,204 DOCUMENTS|Post|May 2, 2011|Ferry|Late.|2 of 1,204 DOCUMENTS|Post|May 3, 2011|Bridge|Planned.";
    assert_eq!(export(bare).articles(), ["Ferry|Late.|2011-05-02", "Bridge|Planned.|2011-05-03"]);
    let spaced = bare.replace("2 of 1,204 ", "\u{c}2\u{a0}of\u{a0}1,204\u{a0}");
    assert_eq!(export(&spaced).articles(), export(bare).articles());
    let dutch = "1 of 1 DOCUMENTS|     Post|     2. Mai 2011|     May 2, 2011|LENGTE: 1 words|KOP: Veer|AUTEUR: A|TEKST:|Laat.|TAAL: Dutch";
    assert_eq!(export(dutch).articles(), ["Veer|Laat.|2011-05-02"]);
}

#[test]
fn nexis_loses_nothing_after_a_paragraph_that_looks_like_a_field() {
    let import = export(
        "1 of 1 DOCUMENTS|Post|May 2, 2011|Ferry|LENGTH: 5 words|Late.|UPDATE: It sailed.|    Copyright was kept.|All are well.|GRAPHIC: The pier.|\
         The boat.|CORRECTION: It was Monday.|LOAD-DATE: May 3, 2011",
    );
    assert_eq!(
        import.articles(),
        ["Ferry|Late.\n\nUPDATE: It sailed.\n\n    Copyright was kept.\n\nAll are well.|2011-05-02"]
    );
    let metadata = &import.records[0].metadata;
    assert_eq!([&metadata["graphic"], &metadata["correction"]], ["The pier. The boat.", "It was Monday."]);
    let below = "UPDATE: 3. Mai 2011|SPRACHE: German|HIGHLIGHT:|Kurz.";
    let import = export(&format!("1 of 1 DOCUMENTS|Post|May 2, 2011|Ferry|LENGTH: 1 words|Late.|{below}"));
    assert_eq!(import.articles(), ["Ferry|Late.|2011-05-02"]);
}

#[test]
fn an_exports_article_is_dated_or_noted() {
    let nexis = export("1 of 1 DOCUMENTS|     Post|     Thaw Number|Ferry|LENGTH: 1 words|Late.");
    assert!(nexis.dates() == [""] && nexis.says("none was found"));
    let factiva =
        export("Ferry|300 語|2011 年 5 月 6 日|Post|HARPO|日本語|(c) Post|Late.|文書 HARPO00020110506e7560003b");
    assert_eq!(factiva.articles(), ["Ferry|Late.|2011-05-06"]);
}

#[test]
fn newsml_1_gives_every_part_of_every_story() {
    let item = |parts: &str| {
        let xml = format!(
            "<NewsML><NewsEnvelope><DateAndTime>20200101T000000Z</DateAndTime></NewsEnvelope><NewsItem>
             <NewsManagement><FirstCreated>20111229T233000-0800</FirstCreated></NewsManagement><NewsComponent>
             <AdministrativeMetadata><Provider><Party FormalName='Wire'/></Provider></AdministrativeMetadata>
             {parts}</NewsComponent></NewsItem></NewsML>"
        );
        import("a.xml", xml)
    };
    let head = |words: &str| format!("<NewsLines><HeadLine>{words}</HeadLine></NewsLines>");
    let part = |above: &str, text: &str| {
        format!("<NewsComponent>{above}<ContentItem><DataContent>{text}</DataContent></ContentItem></NewsComponent>")
    };
    let picture = head("A pier") + "<ContentItem><MediaType FormalName='Photo'/></ContentItem>";
    let one = item(&[head("Ferry"), part("", "<p>Late.</p>"), part("", "Ice."), part(&picture, "The pier.")].concat());
    assert_eq!(one.articles(), ["Ferry|Late.\n\nIce.\n\nThe pier.|2011-12-29"]);
    assert_eq!(one.records[0].source.as_deref(), Some("Wire"));
    let two =
        item(&(part(&head("Ferry"), "<nitf><body><p>Late.</p></body></nitf>") + &part(&head("Bridge"), "Planned.")));
    assert_eq!(two.articles(), ["Ferry|Late.|2011-12-29", "Bridge|Planned.|2011-12-29"]);
}

#[test]
fn a_single_article_in_xml_keeps_its_words_and_its_date() {
    let files = [
        "<article id='1'><heading>Ferry</heading><date>1923-05</date><articleText>Café.&lt;p>Late.</articleText></article>",
        "<article><accessionNo>1</accessionNo><headline>Ferry</headline><publicationDate>1923-05</publicationDate>
         <leadParagraph>Café.</leadParagraph><tailParagraphs>Late.</tailParagraphs></article>",
        "<nitf><head><title>Ferry</title><story.date>May 1923</story.date></head><body><p>Caf&eacute;.</p>Late.</body></nitf>",
        "<newsItem><contentCreated>1923-05</contentCreated><headline>Ferry</headline>
         <inlineXML><section>Café.</section><section>Late.</section></inlineXML></newsItem>",
        "<issue><da>May 1923</da><pf>19230501</pf><article><ti>Ferry</ti><text.cr><p>Café.</p><p>Late.</p></text.cr></article></issue>",
    ];
    for file in files {
        assert_eq!(import("a.xml", file).articles(), ["Ferry|Café.\n\nLate.|1923-05"], "{file}");
    }
}

#[test]
fn tei_gives_the_articles_in_a_column_and_outside_its_body() {
    let article = |title: &str| format!("<div type='item'><head>{title}</head><p>Late.</p></div>");
    let [a, b, c] = ["A", "B", "C"].map(article);
    let text = format!(
        "<front>{a}</front><body><div type='news'><head>Abroad</head>{b}{c}</div></body><back><p>Buy soap</p></back>"
    );
    let import = import("a.xml", format!("<TEI><text>{text}</text></TEI>"));
    assert_eq!(import.articles(), ["A|Late.|", "B|Late.|", "C|Late.|"]);
    assert!(import.says("2 words"));
}

#[test]
fn tei_is_dated_by_the_original_and_by_the_issue_that_holds_it() {
    let header = |source: &str| format!("<teiHeader><sourceDesc>{source}</sourceDesc></teiHeader>");
    let text = |source: &str| format!("<TEI>{}<text><p>Late.</p></text></TEI>", header(source));
    let issue = header("<title level='j'>Post</title><date when='1910-03-01'/>");
    let edition = text("<biblFull><date when='2008-01-02'/><sourceDesc><date when='1910'/></sourceDesc></biblFull>");
    assert_eq!(
        import("a.xml", format!("<teiCorpus>{issue}{}{edition}</teiCorpus>", text(""))).dates(),
        ["1910-03-01", "1910"]
    );
}

#[test]
fn proquests_headline_is_neither_its_contents_nor_the_links_above_it() {
    let record = |title: &str| {
        format!(
            "{title}|Post [Eastmere]. 09 Mar 2022: 1.|ProQuest document link|FULL TEXT|Late.|DETAILS|Publication date:|\
             Mar 9, 2022|ProQuest document ID:|7|Database:|News|LINKS|Find it|"
        )
    };
    let import = export(&format!("TABLE OF CONTENTS|1. Ferry|2. Bridge|{}{}", record("Ferry"), record("Bridge")));
    assert_eq!(import.articles(), ["Ferry|Late.|2022-03-09", "Bridge|Late.|2022-03-09"]);
}

#[test]
fn xml_files_that_were_joined_end_to_end_all_count() {
    let story = |text: &str| format!("<?xml version='1.0'?>\n<nitf><body>{text}</body></nitf>\n");
    assert_eq!(import("a.xml", story("Late.") + &story("Planned.") + "<br></p>").articles(), ["|Late.|", "|Planned.|"]);
}
