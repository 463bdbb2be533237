//! A part of a document or a workbook as a tree. Names have lost their prefixes.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::archive::damaged;
use crate::syntax::Diagnostic;

/// These keep the walks over a tree within the stack, and the tree within memory.
const DEEPEST: usize = 100;
const MOST_ELEMENTS: usize = 500_000;

#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    /// The root. Empty text gives an empty one.
    pub fn parse(xml: &str) -> Result<Element, Diagnostic> {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let (mut parents, mut current, mut count) = (Vec::new(), Element::default(), 0);
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Start(_) if parents.len() == DEEPEST || count == MOST_ELEMENTS => {
                    let limit = format!("{MOST_ELEMENTS} elements, nested {DEEPEST} deep");
                    return Err(Diagnostic::new(format!("This file is past the limit of {limit}.")));
                }
                Event::Start(start) => {
                    parents.push(std::mem::replace(&mut current, Element::begun(&start)));
                    count += 1;
                }
                Event::End(_) => {
                    let ended = std::mem::replace(&mut current, parents.pop().unwrap_or_default());
                    current.children.push(ended);
                }
                Event::Text(text) => current.text += &text.xml10_content(),
                Event::CData(text) => current.text += &text.xml10_content(),
                Event::GeneralRef(name) => {
                    current.text += &escape::unescape(&format!("&{};", name.xml10_content())).map_err(damaged)?;
                }
                Event::Eof if parents.is_empty() => return Ok(current.children.pop().unwrap_or_default()),
                Event::Eof => return Err(damaged("it ends early")),
                _ => {}
            }
        }
    }

    fn begun(start: &BytesStart) -> Element {
        let mut attributes = start.attributes();
        let attributes = attributes.with_checks(false).flatten().filter_map(|attribute| {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
            Some((attribute.key.local_name().into_inner().to_string(), value.into_owned()))
        });
        Element { name: start.local_name().into_inner().into(), attributes: attributes.collect(), ..Element::default() }
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|attribute| attribute.0 == name).map(|attribute| attribute.1.as_str())
    }

    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// A child that holds settings. These come first, so looking no further keeps a walk over the tree linear.
    pub fn child(&self, name: &str) -> Option<&Element> {
        self.leading().find(|child| child.name == name)
    }

    pub fn leading(&self) -> impl Iterator<Item = &Element> {
        self.children.iter().take(64)
    }

    /// The setting that a child holds, as in `<start val="2"/>`.
    pub fn value(&self, name: &'static str) -> Option<&str> {
        self.child(name)?.attribute("val")
    }

    pub fn number(&self, name: &'static str) -> Option<usize> {
        self.value(name)?.parse().ok()
    }

    /// Whether a child such as `<strike/>` turns its setting on or off.
    pub fn flag(&self, name: &'static str) -> Option<bool> {
        Some(!matches!(self.child(name)?.attribute("val"), Some("0" | "false" | "off")))
    }

    pub fn holds(&self, name: &str) -> bool {
        self.children.iter().any(|child| child.name == name || child.holds(name))
    }
}
