//! What every saved recording begins with, so that a newer file is told from a damaged one.

use serde::Deserialize;

use crate::base::error::{Error, Result, error};
use crate::base::files::MIB;
use crate::base::message::Place;
use crate::base::text::excerpt;

pub(crate) const MAX_FILE_BYTES: u64 = 16 * 1024 * MIB;

#[derive(Deserialize)]
pub(crate) struct Label {
    pub format: Option<serde_json::Value>,
    pub version: Option<u64>,
}

pub(crate) trait Labelled {
    fn label(&self) -> Label;
}

pub(crate) fn damaged(field: &str) -> Error {
    error!("trace-contradiction", field = field)
}

fn unreadable(cause: serde_json::Error) -> Error {
    let text = cause.to_string();
    let reason = excerpt(text.rsplit_once(" at line ").map_or(&text, |(reason, _)| reason), 200);
    error!("trace-unreadable", cause = reason).at(Place { line: cause.line(), column: cause.column() })
}

/// `None` for a file of another format.
pub(crate) fn parse<'a, T: Labelled + Deserialize<'a>>(
    text: &'a str,
    format: &str,
    known: u64,
) -> Result<Option<T>> {
    if !text.trim_start().starts_with('{') {
        return Ok(None);
    }
    let parsed = serde_json::from_str::<T>(text);
    let label = match &parsed {
        Ok(document) => document.label(),
        Err(_) => serde_json::from_str(text).map_err(unreadable)?,
    };
    match label.version {
        _ if label.format.is_none_or(|own| own != format) => Ok(None),
        Some(version) if version > known => Err(error!("trace-newer", version = version, known = known)),
        Some(version) if version == known => parsed.map(Some).map_err(unreadable),
        _ => Err(damaged("version")),
    }
}

#[cfg(test)]
pub(crate) fn assert_published(schema: &schemars::Schema, name: &str) {
    let schema = serde_json::to_string_pretty(schema).unwrap() + "\n";
    let path = format!("{}/docs/{name}.schema.json", env!("CARGO_MANIFEST_DIR"));
    if std::env::var("INSTA_UPDATE").as_deref() == Ok("always") {
        std::fs::write(&path, &schema).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), schema, "update it with INSTA_UPDATE=always");
}
