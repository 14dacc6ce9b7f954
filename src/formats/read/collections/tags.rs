//! SGML's tags, whose values need no quotes.

/// The value of an attribute in a tag, quoted or not.
pub fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let mut pairs = tag
        .split(|character: char| character.is_whitespace() || character == '>')
        .filter_map(|pair| pair.split_once('='));
    pairs
        .find(|(key, _)| key.eq_ignore_ascii_case(name))
        .map(|(_, value)| value.trim_end_matches('/').trim_matches(['"', '\'']))
}
