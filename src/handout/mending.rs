//! Mends a lesson's fences and comments where it is plain what was meant. Markdown would print them, keys and all.
//!
//! Every line keeps its number.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// Four spaces before a fence make it text.
const CODE_INDENT: usize = 4;

/// A line that is meant as a fence. A Mac types ₩ for a backtick while it writes Korean.
struct Fence<'a> {
    indent: &'a str,
    signs: &'a str,
    /// What follows the signs.
    info: &'a str,
}

impl<'a> Fence<'a> {
    fn read(line: &'a str) -> Option<Self> {
        static FENCE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"^([ \t]*)([`~₩￦｀´'‘’]{3,})([^`]*)$").expect("a valid pattern"));
        let (_, [indent, signs, info]) = FENCE.captures(line)?.extract();
        Some(Self { indent, signs, info: info.trim() })
    }

    fn length(&self) -> usize {
        self.signs.chars().count()
    }

    fn is_true(&self) -> bool {
        self.signs.starts_with(['`', '~'])
    }

    fn is_ours(&self) -> bool {
        self.info.split([' ', '\t', ':']).next().is_some_and(|name| name.eq_ignore_ascii_case("mazetrace"))
    }

    /// Whether it could close the block that `opening` opens, but for its info.
    fn is_like(&self, opening: &Fence) -> bool {
        let kind = |fence: &Fence| (fence.is_true(), fence.signs.starts_with('~'));
        self.length() >= opening.length() && (kind(self) == kind(opening) || !opening.is_true())
    }
}

/// The place of the line that closes a block, among those after its opening.
fn closing(opening: &Fence, lines: &[String], may_hold_code: bool) -> Option<usize> {
    let mut is_in_code = false;
    for (index, line) in lines.iter().enumerate() {
        let Some(fence) = Fence::read(line).filter(|fence| fence.is_like(opening)) else { continue };
        match (fence.info.is_empty(), is_in_code) {
            (true, false) => return Some(index),
            (true, true) => is_in_code = false,
            (false, _) if may_hold_code && fence.is_ours() => return None,
            (false, _) => is_in_code = may_hold_code,
        }
    }
    None
}

/// Whether a block is a key, by the words after `mazetrace` and its lines.
pub(super) fn is_key<'a>(argument: &'a str, lines: impl Iterator<Item = &'a str>) -> bool {
    let first = [argument]
        .into_iter()
        .chain(lines)
        .map(|line| line.trim().trim_matches(':').trim())
        .find(|line| !line.is_empty());
    first.is_some_and(|word| word.eq_ignore_ascii_case("key"))
}

/// Mends the block that begins on the first line, if it is ours. Gives the number of its lines.
fn mend_block(lines: &mut [String]) -> Option<usize> {
    let (first, rest) = lines.split_first_mut()?;
    let opening = Fence::read(first)?;
    let argument = if opening.is_ours() { &opening.info["mazetrace".len()..] } else { opening.info };
    let is_key = is_key(argument, rest.iter().map(String::as_str));
    if !(opening.is_ours() || (opening.info.is_empty() && is_key)) {
        return opening.is_true().then(|| closing(&opening, rest, false).unwrap_or(rest.len()) + 2);
    }
    let end = closing(&opening, rest, is_key).or_else(|| closing(&opening, rest, false));
    let end = end.unwrap_or(rest.len());
    let longest_inside =
        rest[..end].iter().filter_map(|line| Fence::read(line)).map(|fence| fence.length()).max();
    let signs = "`".repeat(longest_inside.map_or(3, |length| length + 1));
    let is_too_deep = opening.indent.contains('\t') || opening.indent.len() >= CODE_INDENT;
    let (kept, dropped) = if is_too_deep { ("", opening.indent) } else { (opening.indent, "") };
    for line in &mut rest[..end] {
        *line = line.strip_prefix(dropped).unwrap_or(line).to_owned();
    }
    if let Some(last) = rest.get_mut(end) {
        *last = format!("{kept}{signs}");
    }
    *first = format!("{kept}{signs}mazetrace{argument}");
    Some(end + 2)
}

/// Note-taking programs and site builders keep their own settings at the top of the file, and don't show them.
fn without_front_matter(source: &str) -> String {
    static FRONT_MATTER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\A---[ \t]*\n[A-Za-z_-]+:.*\n(?:.*\n)*?---[ \t]*\n").expect("a valid pattern")
    });
    FRONT_MATTER.replace(source, |found: &Captures| "\n".repeat(found[0].lines().count())).into_owned()
}

pub(super) fn mended(source: &str) -> String {
    // A word processor makes a dash of two hyphens, and an arrow of the comment's end. A whole comment may hold either.
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?s)<!--(.*?)-->|<!(?:--|[–—])(.*?)(?:-->|[–—]>)|<![–—]([^\n]*?)→")
            .expect("a valid pattern")
    });
    let source = without_front_matter(source);
    let mut lines: Vec<String> =
        COMMENT.replace_all(&source, "<!--$1$2$3-->").split('\n').map(str::to_owned).collect();
    let mut index = 0;
    while index < lines.len() {
        index += mend_block(&mut lines[index..]).unwrap_or(1);
    }
    lines.join("\n")
}
