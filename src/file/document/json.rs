//! A board file in JSON.
//!
//! `serde_json` keeps no places, but its raw values are slices of the text. They are gathered into
//! the table that TOML would give, and read as one.

use std::fmt;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::file::error::{Fault, quoted};
use crate::file::keys::Keys;
use crate::file::symbol::of_literal;
use crate::file::syntax::board_keys;
use crate::file::value::span_in;

/// The limit of the toml crate.
const DEEPEST: usize = 80;

/// Whether a text begins as a JSON object does. An array in C has no colon after its first string.
pub(in crate::file) fn is_json(text: &str) -> bool {
    let key = text.trim_start().strip_prefix('{').and_then(|r| r.trim_start().strip_prefix('"'));
    key.and_then(|key| key.split_once('"')).is_some_and(|(_, r)| r.trim_start().starts_with(':'))
}

/// The outer error is one of syntax.
pub(in crate::file) fn parse_json(
    text: &str,
    is_graph: bool,
) -> Result<Result<Keys, Fault>, Fault> {
    Ok(table(text, root(text)?, 0).and_then(|mut table| {
        // Other programs have names of their own for the board: `{"grid": [[1, 1, 0]]}`.
        let mut strangers = table.iter().filter(|(key, value)| {
            let is_common = Keys::COMMON_WORDS.contains(&&**key.get_ref());
            if is_common { value.get_ref().is_array() } else { !Keys::is_key(key.get_ref()) }
        });
        if let (Some((key, value)), None) = (strangers.next(), strangers.next())
            && value.get_ref().is_array()
            && ["start", "edges", "lines"].iter().all(|&key| !table.contains_key(key))
            && let Some((key, value)) = table.remove_entry(&key.clone())
        {
            let name = if is_graph { "edges" } else { "start" };
            table.insert(Spanned::new(key.span(), name.into()), value);
        }
        board_keys(table).map(Keys::with_flat_start_as_row)
    }))
}

pub(in crate::file) fn json_table(text: &str) -> Result<DeTable<'_>, Fault> {
    table(text, root(text)?, 0)
}

fn root(text: &str) -> Result<&str, Fault> {
    serde_json::from_str(text).map(RawValue::get).map_err(|error| invalid(text, text, &error))
}

fn table<'a>(text: &'a str, object: &'a str, depth: usize) -> Result<DeTable<'a>, Fault> {
    let entries = serde_json::Deserializer::from_str(object).deserialize_map(Entries);
    let mut table = DeTable::new();
    for (key, value) in entries.map_err(|error| invalid(text, object, &error))? {
        let (span, name) = (span_in(text, key.get()), string(text, key.get())?);
        if value.get() == "null" {
            continue;
        }
        let value = node(text, value.get(), depth + 1)?;
        if table.insert(Spanned::new(span.clone(), name.clone().into()), value).is_some() {
            let message = format!("the key {} is given twice", quoted(&name));
            return Err(Fault::at(span, message).help("delete one of them"));
        }
    }
    Ok(table)
}

fn node<'a>(text: &'a str, json: &'a str, depth: usize) -> Result<Spanned<DeValue<'a>>, Fault> {
    let span = span_in(text, json);
    if depth > DEEPEST {
        let message = "arrays or objects are nested more than 80 deep, which is the limit";
        return Err(Fault::at(span, message));
    }
    let value = match json.as_bytes() {
        [b'{', ..] => DeValue::Table(table(text, json, depth)?),
        [b'[', ..] => {
            let items: Vec<&RawValue> =
                serde_json::from_str(json).map_err(|error| invalid(text, json, &error))?;
            let items = items.iter().map(|item| match of_literal(item.get()) {
                Some(cell) => {
                    Ok(Spanned::new(span_in(text, item.get()), DeValue::String(cell.into())))
                }
                None => node(text, item.get(), depth + 1),
            });
            DeValue::Array(items.collect::<Result<_, _>>()?)
        }
        [b'"', ..] => DeValue::String(string(text, json)?.into()),
        // TOML writes numbers, `true` and `false` as JSON does.
        _ => DeValue::parse(json).map_err(|e| Fault::at(span.clone(), e.message()))?.into_inner(),
    };
    Ok(Spanned::new(span, value))
}

fn string(text: &str, json: &str) -> Result<String, Fault> {
    serde_json::from_str(json).map_err(|error| invalid(text, json, &error))
}

/// A fault in a piece of the text.
fn invalid(text: &str, piece: &str, error: &serde_json::Error) -> Fault {
    let lines = piece.split_inclusive('\n').take(error.line().saturating_sub(1));
    let column = error.column().saturating_sub(1);
    let at = span_in(text, piece).start + lines.map(str::len).sum::<usize>() + column;
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    Fault::at(at..at + 1, format!("this is not valid JSON: {cause}"))
        .help("write one object, with double quotes, no comments and no comma before a bracket")
}

/// Collects the entries of an object. A map would lose a key that is given twice.
struct Entries;

impl<'de> Visitor<'de> for Entries {
    type Value = Vec<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| object.next_entry().transpose()).collect()
    }
}
