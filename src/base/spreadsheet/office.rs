//! What Excel's and Word's files share: a zip of XML parts, read within limits.
//!
//! Sizes are counted as the bytes come, because a zip need not state them, or state them truly.

use std::fmt::Display;
use std::io::{Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};

use crate::base::error::{Error, Result, error};
use crate::base::files::MIB;
use crate::base::text;

const MAX_PART: u64 = 64 * MIB;
const MAX_DEPTH: usize = 256;

pub(super) fn damaged(cause: impl Display) -> Error {
    error!("document-damaged", cause = text::excerpt(&cause.to_string(), 100))
}

pub(crate) struct Package<'a>(zip::ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let zip = zip::ZipArchive::new(Cursor::new(bytes));
        zip.map(Self).map_err(|cause| error!("archive-damaged", cause = cause))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    /// Refuses a package that unpacks to more than `limit` bytes.
    pub fn check_size(&mut self, limit: u64) -> Result<()> {
        let mut left = limit + 1;
        for index in 0..self.0.len() {
            let Ok(entry) = self.0.by_index(index) else { continue };
            let mut entry = entry.take(left);
            // Damage is reported by whoever needs the part. What came before it counts all the same.
            std::io::copy(&mut entry, &mut std::io::sink()).ok();
            left = entry.limit();
            if left == 0 {
                return Err(error!("archive-too-large", limit = limit / MIB));
            }
        }
        Ok(())
    }

    /// The parts whose names, in lower case, are wanted.
    pub fn names(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let names = self.0.file_names().flatten().map(String::from);
        names.filter(|name| is_wanted(&name.to_lowercase())).collect()
    }

    /// The text of a part, which is empty if there is no such part.
    pub fn part(&mut self, name: &str) -> Result<String> {
        let mut bytes = Vec::new();
        if self.has(name) {
            let entry = self.0.by_name(name).map_err(damaged)?;
            entry.take(MAX_PART + 1).read_to_end(&mut bytes).map_err(damaged)?;
        }
        if bytes.len() as u64 > MAX_PART {
            return Err(error!("archive-too-large", limit = MAX_PART / MIB));
        }
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    /// The name of the part that is the `kind` of `source`, such as its `styles`. The package itself is "".
    pub fn related(&mut self, source: &str, kind: &str) -> Result<Option<String>> {
        let (folder, file) = source.split_at(source.rfind('/').map_or(0, |slash| slash + 1));
        let mut target = None;
        walk(&self.part(&format!("{folder}_rels/{file}.rels"))?, |_, step| {
            if let Step::Open(tag) = step
                && tag.get("Type").is_some_and(|url| url.rsplit('/').next() == Some(kind))
            {
                target = tag.get("Target");
            }
        })?;
        Ok(target.map(|path| path.strip_prefix('/').map_or_else(|| format!("{folder}{path}"), String::from)))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tag<'a>(pub(super) &'a BytesStart<'a>);

impl Tag<'_> {
    /// An attribute as it is written, by its name without the prefix.
    pub fn get(self, name: &str) -> Option<String> {
        let mut all = self.0.attributes();
        let found =
            all.with_checks(false).map_while(Result::ok).find(|each| each.key.local_name().as_ref() == name);
        found.map(|found| found.value.into_owned())
    }

    pub fn number(self, name: &str) -> Option<u32> {
        self.get(name)?.parse().ok()
    }

    /// Whether a switch such as `<strike/>` is on.
    pub fn is_on(self) -> bool {
        !matches!(self.get("val").as_deref(), Some("0" | "false" | "off"))
    }

    pub fn size(self) -> usize {
        self.0.len()
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Step<'a> {
    Open(Tag<'a>),
    Text(&'a str),
    Close,
}

/// Visits XML in order. The path names the open elements without their prefixes, the step's own last.
pub(crate) fn walk(xml: &str, mut visit: impl FnMut(&[&str], Step)) -> Result<()> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut path: Vec<&str> = Vec::new();
    // The reader leaves a byte-order mark out of its positions.
    let xml = xml.strip_prefix('\u{feff}').unwrap_or(xml);
    loop {
        let offset = reader.buffer_position() as usize;
        match reader.read_event().map_err(damaged)? {
            Event::Start(_) if path.len() == MAX_DEPTH => {
                return Err(error!("document-too-deep", limit = MAX_DEPTH));
            }
            Event::Start(tag) => {
                // Borrowed from the text, which outlives the tag.
                let end = offset + "<".len() + tag.name().as_ref().len();
                path.push(xml.get(end - tag.local_name().as_ref().len()..end).unwrap_or_default());
                visit(&path, Step::Open(Tag(&tag)));
            }
            Event::End(_) => {
                visit(&path, Step::Close);
                path.pop();
            }
            Event::Text(text) => visit(&path, Step::Text(&text.xml10_content())),
            Event::CData(text) => visit(&path, Step::Text(&text.xml10_content())),
            Event::GeneralRef(name) => {
                visit(&path, Step::Text(&escape::unescape(&format!("&{};", &*name)).map_err(damaged)?));
            }
            Event::Eof => return path.last().map_or(Ok(()), |open| Err(damaged(format!("<{open}>")))),
            _ => {}
        }
    }
}
