//! Text from a user's bytes, and text that is safe to show.

use std::borrow::Cow;
use std::hash::Hasher;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::error::{Result, error};
use super::message::Place;

const DETECTOR_SAMPLE: usize = 16 << 10;

/// The text of a file in any encoding. A byte-order mark goes before the detector's choice, and bytes that
/// don't fit become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The detector is slow past the ASCII at the start, and a maze of blocks may be 100 MB.
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTOR_SAMPLE)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    // Without the hint of a country, a few words of Korean are taken for another script.
    detector.guess(Some(b"kr"), Utf8Detection::Allow).decode(bytes).0
}

/// The text of a file whose every character matters, such as a list of names.
pub fn exact_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = decode(bytes);
    match text.find(['\0', '\u{fffd}']) {
        Some(index) => Err(error!("not-utf8").at(Place::of(&text, index))),
        None => Ok(text),
    }
}

/// One line of a user's text, with nothing in it that a terminal would obey or XML would refuse.
pub fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    text.chars()
        .map(|c| match c {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
            c if c.is_control() => '\u{fffd}',
            c => c,
        })
        .collect()
}

/// At most `length` characters of a user's text, for quoting in a message.
pub fn excerpt(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text),
    }
}

/// At most `length` characters of a program's output, with its line ends and tabs.
pub fn printable_lines(text: &str, length: usize) -> String {
    let end = text.char_indices().nth(length).map_or(text.len(), |(end, _)| end);
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    text[..end].split('\n').map(line).collect::<Vec<_>>().join("\n")
        + if end < text.len() { "…" } else { "" }
}

/// The start of a tool's output, which says most, and its end, where Python puts the cause.
pub fn abridged_output(text: &str) -> Option<String> {
    let mut lines: Vec<String> = text.lines().map(|line| excerpt(&line.replace('\t', "    "), 200)).collect();
    if lines.len() > 24 {
        lines.splice(16..lines.len() - 7, ["…".to_owned()]);
    }
    Some(lines.join("\n")).filter(|text| !text.trim().is_empty())
}

/// The form in which names are compared. A Mac stores Hangul in file names as separate letters.
pub fn fold(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkc(text).flat_map(char::to_lowercase).collect()
}

/// Names that are safe as file names on any system, and differ even where case is ignored.
pub fn file_names<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = std::collections::HashSet::new();
    let name = |text: &str| {
        let composed = unicode_normalization::UnicodeNormalization::nfc(text);
        let safe: String =
            composed.take(48).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect();
        let safe = safe.trim_matches(['_', '-']);
        let (folded, is_numbered) =
            (safe.to_lowercase(), safe.len() == 4 && safe.ends_with(|c: char| c.is_ascii_digit()));
        let is_device = ["con", "prn", "aux", "nul"].contains(&folded.as_str())
            || is_numbered && (folded.starts_with("com") || folded.starts_with("lpt"));
        let base = if safe.is_empty() || is_device { format!("student{safe}") } else { safe.to_owned() };
        let mut candidates =
            std::iter::once(base.clone()).chain((2..).map(|number| format!("{base}-{number}")));
        candidates.find(|candidate| taken.insert(fold(candidate))).unwrap_or_default()
    };
    texts.map(name).collect()
}

/// The same on every system and in every release, so that a seed keeps giving the same sheets.
pub fn stable_hash(text: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}
