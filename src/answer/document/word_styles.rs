//! What Word keeps outside a document's body: its styles, and how its lists are numbered.

use std::collections::HashMap;

use super::page::Marker;
use crate::base::error::Result;
use crate::base::spreadsheet::office::{self, Step, Tag};

/// Styles may be based on each other in a ring.
const MAX_BASES: usize = 16;

/// The formatting that changes what is read. What is `None` is left to a style.
#[derive(Clone, Copy, Default)]
pub(super) struct Format {
    strike: Option<bool>,
    double_strike: Option<bool>,
    hidden: Option<bool>,
    list: Option<u32>,
    level: Option<u32>,
}

impl Format {
    /// Takes in a property, by its path below a paragraph, a run or a style.
    pub fn set(&mut self, path: &[&str], tag: Tag) {
        match path {
            ["rPr", "strike"] => self.strike = Some(tag.is_on()),
            ["rPr", "dstrike"] => self.double_strike = Some(tag.is_on()),
            ["rPr", "vanish"] => self.hidden = Some(tag.is_on()),
            ["pPr", "numPr", "numId"] => self.list = tag.number("val"),
            ["pPr", "numPr", "ilvl"] => self.level = tag.number("val"),
            _ => {}
        }
    }

    pub fn or(self, base: Self) -> Self {
        Self {
            strike: self.strike.or(base.strike),
            double_strike: self.double_strike.or(base.double_strike),
            hidden: self.hidden.or(base.hidden),
            list: self.list.or(base.list),
            level: self.level.or(base.level),
        }
    }

    pub fn is_erased(self) -> bool {
        [self.strike, self.double_strike, self.hidden].contains(&Some(true))
    }
}

#[derive(Default)]
struct Style {
    format: Format,
    base: Option<String>,
}

pub(super) struct Styles(HashMap<String, Style>);

impl Styles {
    pub fn read(xml: &str) -> Result<Self> {
        let mut styles = HashMap::new();
        let (mut id, mut style) = (None, Style::default());
        office::walk(xml, |path, step| match (path, step) {
            ([_, "style"], Step::Open(tag)) => (id, style) = (tag.get("styleId"), Style::default()),
            ([_, "style", "basedOn"], Step::Open(tag)) => style.base = tag.get("val"),
            ([_, "style", property @ ..], Step::Open(tag)) => style.format.set(property, tag),
            ([_, "style"], Step::Close) => {
                styles.extend(id.take().map(|id| (id, std::mem::take(&mut style))))
            }
            _ => {}
        })?;
        Ok(Self(styles))
    }

    /// The format of the style that a tag names.
    pub fn named_by(&self, tag: Tag) -> Format {
        let first = tag.get("val").and_then(|id| self.0.get(&id));
        let bases = std::iter::successors(first, |style| self.0.get(style.base.as_ref()?));
        bases.take(MAX_BASES).fold(Format::default(), |format, style| format.or(style.format))
    }
}

#[derive(Default)]
struct List {
    definition: u32,
    restart: Option<u32>,
}

/// The outermost level of each list. Lists that share a definition count on from each other.
#[derive(Default)]
pub(super) struct Numbering {
    lists: HashMap<u32, List>,
    /// By definition.
    next_markers: HashMap<u32, Marker>,
}

impl Numbering {
    pub fn read(xml: &str) -> Result<Self> {
        let mut numbering = Self::default();
        let (mut id, mut is_outermost, mut start) = (0, false, 1);
        office::walk(xml, |path, step| {
            let Step::Open(tag) = step else { return };
            match path {
                [_, "abstractNum"] => (id, start) = (tag.number("abstractNumId").unwrap_or(0), 1),
                [_, "num"] => id = tag.number("numId").unwrap_or(0),
                [_, _, "lvl" | "lvlOverride"] => is_outermost = tag.number("ilvl") == Some(0),
                [_, "abstractNum", "lvl", "start"] => start = tag.number("val").unwrap_or(1),
                [_, "abstractNum", "lvl", .., "numFmt"] if is_outermost => {
                    let marker = match tag.get("val").as_deref() {
                        Some("none") => return,
                        Some("bullet") => Marker::Bullet,
                        _ => Marker::Number(start),
                    };
                    numbering.next_markers.insert(id, marker);
                }
                [_, "num", "abstractNumId"] => {
                    numbering.lists.entry(id).or_default().definition = tag.number("val").unwrap_or(0);
                }
                [_, "num", "lvlOverride", "startOverride"] if is_outermost => {
                    numbering.lists.entry(id).or_default().restart = tag.number("val");
                }
                _ => {}
            }
        })?;
        Ok(numbering)
    }

    /// The marker of the next paragraph, which has this format.
    pub fn next(&mut self, format: Format) -> Option<Marker> {
        if format.level.unwrap_or(0) > 0 {
            return None;
        }
        let list = self.lists.get_mut(&format.list?)?;
        let Marker::Number(next) = self.next_markers.get_mut(&list.definition)? else {
            return Some(Marker::Bullet);
        };
        let number = list.restart.take().unwrap_or(*next);
        *next = number.saturating_add(1);
        Some(Marker::Number(number))
    }
}
