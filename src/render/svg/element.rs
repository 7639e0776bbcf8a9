//! A tree of XML elements.

use std::fmt::{self, Display};

use crate::render::xml::escaped;

pub struct Element {
    name: &'static str,
    attributes: Vec<(&'static str, String)>,
    text: String,
    children: Vec<Element>,
}

impl Element {
    pub fn new(name: &'static str) -> Self {
        Self { name, attributes: Vec::new(), text: String::new(), children: Vec::new() }
    }

    pub fn group(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new("g").children(children)
    }

    /// A copy of the element that has this `id`.
    pub fn copy_of(id: &str) -> Self {
        Self::new("use").with("xlink:href", format_args!("#{id}"))
    }

    pub fn with(mut self, attribute: &'static str, value: impl Display) -> Self {
        self.attributes.push((attribute, escaped(&value.to_string())));
        self
    }

    pub fn text(self, text: &str) -> Self {
        Self { text: escaped(&text.replace(['\r', '\n'], " ")), ..self }
    }

    pub fn has_text(&self) -> bool {
        !self.text.is_empty() || self.children.iter().any(Self::has_text)
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }
}

/// Each tag begins a line.
impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, attributes, text, children } = self;
        write!(f, "\n<{name}")?;
        attributes.iter().try_for_each(|(key, value)| write!(f, " {key}=\"{value}\""))?;
        if children.is_empty() {
            return if text.is_empty() { f.write_str("/>") } else { write!(f, ">{text}</{name}>") };
        }
        f.write_str(">")?;
        children.iter().try_for_each(|child| child.fmt(f))?;
        write!(f, "\n</{name}>")
    }
}
