//! A small tree for the XML formats. A document type is never read, so no entity is fetched or expanded.

use dom_query::Document;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::decode::Decoder;
use super::failure::{Failure, Outcome};
use super::limits;
use super::prose::{Gap, Prose};
use super::source::Source;
use super::zipped::Archive;

/// Most of an OCR file, and of no use here.
const GEOMETRY: [&str; 8] = ["hpos", "vpos", "width", "height", "points", "wc", "cc", "stylerefs"];

#[derive(Debug, Default)]
pub struct Element {
    /// In lower case and without its prefix, as the names of attributes are.
    pub name: String,
    pub prefix: Box<str>,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    /// The text directly inside.
    pub text: String,
    /// How much of its parent's text comes before it.
    offset: usize,
}

/// What an element is to the running text around it.
#[derive(Debug, Clone, Copy)]
pub enum Role {
    /// Its text has this gap before and after.
    Shown(Gap),
    Hidden,
    /// Stands for a gap, as a line break does.
    Break(Gap),
    /// Stands within a word.
    Joint,
}

impl Element {
    pub fn of(source: &Source) -> Outcome<Self> {
        Self::parse(&source.decoder.markup(&source.bytes(limits::MARKUP_BYTES)?))
    }

    /// A part of an office document.
    pub fn in_archive(archive: &Archive, name: &str, limit_bytes: u64) -> Outcome<Self> {
        Self::parse(&Decoder::default().markup(&archive.bytes(name, limit_bytes)?))
    }

    fn parse(text: &str) -> Outcome<Self> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        let (mut open, mut roots, mut count) = (Vec::<Self>::new(), Vec::<Self>::new(), 0);
        loop {
            let event = reader.read_event();
            // A file may be several of its kind, one after the other. Anything else after the first is ignored.
            if let Some(first) = roots.first().filter(|_| open.is_empty()) {
                match &event {
                    Ok(Event::Start(start)) if Self::new(start).name == first.name => {}
                    Ok(Event::Start(_) | Event::End(_) | Event::Eof) | Err(_) => break,
                    Ok(_) => {}
                }
            }
            match (event.map_err(Failure::damaged)?, open.last_mut()) {
                (Event::Start(start), parent) => {
                    let offset = parent.map_or(0, |parent| parent.text.len());
                    count += 1;
                    if open.len() >= limits::XML_DEPTH || count > limits::XML_ELEMENTS {
                        return Err(Failure::File(format!(
                            "The file has over {} elements, or nests them over {} deep; split it.",
                            limits::XML_ELEMENTS,
                            limits::XML_DEPTH
                        )));
                    }
                    open.push(Self { offset, ..Self::new(&start) });
                }
                (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                    (Some(element), Some(parent)) => parent.children.push(element),
                    (root, _) => roots.push(root.unwrap_or_default()),
                },
                (Event::Text(text), Some(element)) => element.text.push_str(&text.xml10_content()),
                (Event::CData(text), Some(element)) => element.text.push_str(&text.xml10_content()),
                (Event::GeneralRef(name), Some(element)) => element.text.push_str(&reference(&name)),
                (Event::Eof, _) => return Err(Failure::damaged("it ends before its last element does")),
                _ => {}
            }
        }
        Ok(if roots.len() == 1 { roots.remove(0) } else { Self { children: roots, ..Self::default() } })
    }

    fn new(start: &BytesStart) -> Self {
        let mut attributes = Vec::new();
        for attribute in start.attributes().with_checks(false).flatten().take(64) {
            let name = attribute.key.local_name().into_inner();
            if !GEOMETRY.iter().any(|geometry| geometry.eq_ignore_ascii_case(name)) {
                attributes.push((name.to_ascii_lowercase(), unescape(&attribute.value)));
            }
        }
        attributes.shrink_to_fit();
        let prefix = start.name().prefix().map_or("", |prefix| prefix.into_inner()).into();
        Self { name: start.local_name().into_inner().to_ascii_lowercase(), prefix, attributes, ..Self::default() }
    }

    /// Empty where the element lacks it.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|(other, _)| other == name).map_or("", |(_, value)| value)
    }

    pub fn children_named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// Everything below this element, in the order of the file.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut waiting: Vec<&Self> = self.children.iter().rev().collect();
        std::iter::from_fn(move || waiting.pop().inspect(|element| waiting.extend(element.children.iter().rev())))
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.descendants().filter(move |element| element.name == name)
    }

    /// The first element below this one of the first of these names that there is.
    pub fn first(&self, names: &[&str]) -> Option<&Self> {
        names.iter().find_map(|name| self.descendants().find(|element| element.name == *name))
    }

    /// The elements that pass the test, from this one down, and none inside another.
    pub fn outermost(&self, is_wanted: &dyn Fn(&Self) -> bool) -> Vec<&Self> {
        if is_wanted(self) { vec![self] } else { self.children.iter().flat_map(|it| it.outermost(is_wanted)).collect() }
    }

    /// Its text and its children in the order of the file: each child after the text before it, then the rest.
    pub fn content(&self) -> impl Iterator<Item = (&str, Option<&Self>)> {
        let mut at = 0;
        self.children.iter().map(Some).chain([None]).map(move |child| {
            let end = child.map_or(self.text.len(), |child| child.offset);
            (&self.text[std::mem::replace(&mut at, end)..end], child)
        })
    }

    /// The running text inside. `role` is given each element below, after its parent.
    pub fn prose(&self, role: &dyn Fn(&Self, &Self) -> Role) -> String {
        let mut prose = Prose::default();
        self.add_to(&mut prose, role);
        prose.finish()
    }

    /// All the words inside, on one line.
    pub fn words(&self) -> String {
        self.prose(&|_, _| Role::Shown(Gap::None))
    }

    fn add_to(&self, prose: &mut Prose, role: &dyn Fn(&Self, &Self) -> Role) {
        for (text, child) in self.content() {
            prose.add(text);
            match child.map(|child| (child, role(self, child))) {
                Some((child, Role::Shown(gap))) => {
                    prose.surround(gap);
                    child.add_to(prose, role);
                    prose.surround(gap);
                }
                Some((_, Role::Break(gap))) => prose.leave(gap),
                Some((_, Role::Joint)) => prose.join(),
                Some((_, Role::Hidden)) | None => {}
            }
        }
    }
}

/// The document types of NITF, TEI and RSS declare HTML's names for letters, such as `&eacute;`.
fn reference(name: &str) -> String {
    let written = format!("&{name};");
    let plain = unescape(&written);
    if plain != written || !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return plain;
    }
    let letter = Document::fragment(written).root().text();
    if letter.chars().count() == 1 { letter.to_string() } else { plain }
}

/// Resolves character references and XML's five entities; any other stays as it is written.
pub fn unescape(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let resolved = piece.split_once(';').and_then(|(name, rest)| {
            Some((quick_xml::escape::unescape(&format!("&{};", name.to_ascii_lowercase())).ok()?.into_owned(), rest))
        });
        match resolved {
            Some((character, rest)) => plain.extend([&character, rest]),
            None => plain.extend(["&", piece]),
        }
    }
    plain
}
