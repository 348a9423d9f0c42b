//! Small edits at a compiler's error: a sign that is missing or too many, a mistyped name, an import, a last `return`.

use std::ops::Range;

use super::candidate::{CERTAIN, COMMON, Candidate, Change, Kind, PLAUSIBLE, RARE};
use super::code::{Code, without_repeats};
use super::spelling::{self, is_near};
use super::{layout, ranking};
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, is_import};
use crate::program::syntax::tree::{children, nodes};

const SIGNS: [&str; 8] = [";", ")", ":", "}", "]", "(", ",", "{"];

/// The error, and the tokens that may have caused it: those of its line, and of the code on the line before.
struct Scene<'a> {
    code: &'a Code<'a>,
    line: u32,
    /// What the compiler printed.
    output: &'a str,
    tokens: Vec<Node<'a>>,
    near: Vec<Node<'a>>,
}

impl<'a> Scene<'a> {
    fn new(code: &'a Code<'a>, at: u32, output: &'a str) -> Self {
        let is_token = |node: &Node| {
            node.is_leaf() && !node.byte_range().is_empty() && !node.kind().ends_with("comment")
        };
        let tokens: Vec<Node> = nodes(code.source.root()).filter(is_token).collect();
        let before = tokens.iter().map(|&token| token.line()).filter(|&own| own < at).max().unwrap_or(at);
        let near = tokens.iter().copied().filter(|&token| (before..=at).contains(&token.line())).collect();
        Self { code, line: at, output, tokens, near }
    }

    fn text(&self) -> &'a str {
        &self.code.source.text
    }

    fn signs(&self) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for &token in &self.near {
            let (own, end) = (self.code.of(token), token.end_byte());
            let is_last =
                self.tokens.iter().all(|&other| other.start_byte() < end || other.line() > token.line());
            let precedes_end = self.text()[end..].trim_start_matches(' ').starts_with([';', '{', ':']);
            let cost = if is_last || precedes_end { CERTAIN } else { PLAUSIBLE };
            candidates.extend(SIGNS.map(|sign| Candidate::new(cost, [Change::of_stretch(end..end, sign)])));
            // A function that gives no value returns one.
            if own == "return" && self.text()[end..].starts_with(' ') {
                candidates
                    .push(Candidate::new(COMMON, [Change::of_stretch(token.start_byte()..end + 1, "")]));
            }
            let others: &[&str] = match own {
                "=" => &["=="],
                "," => &[";", "."],
                ";" => &["", ",", ":"],
                ":" => &[";", ""],
                ")" => &["", "]"],
                "]" => &["", ")"],
                "(" | "[" | "{" | "}" => &[""],
                "&&" | "&" | "and" => &[self.code.words.and],
                "||" | "|" | "or" => &[self.code.words.or],
                _ => &[],
            };
            candidates.extend(others.iter().map(|other| Candidate::replacing(COMMON, token, *other)));
        }
        candidates
    }

    /// A call lacks both its brackets, as `print` does in Python 2.
    fn brackets(&self) -> Option<Candidate> {
        let own: Vec<Node> = self.near.iter().copied().filter(|&token| token.line() == self.line).collect();
        let ([name, first, ..], Some(last)) = (&own[..], own.last()) else { return None };
        let changes = [
            Change::of_stretch(name.end_byte()..first.start_byte(), "("),
            Change::of_stretch(last.end_byte()..last.end_byte(), ")"),
        ];
        (self.code.words.printers.contains(&self.code.of(*name)) && self.code.of(*first) != "(")
            .then(|| Candidate::new(CERTAIN - 2, changes))
    }

    /// A compiler misses a brace only at the end of the file. The indentation shows where it belongs.
    fn braces(&self) -> Vec<Candidate> {
        let (text, mut open, mut candidates) = (self.text(), Vec::<&str>::new(), Vec::new());
        let mut close = |margin: &str, after: usize| {
            candidates.push(Candidate::new(
                CERTAIN + 1,
                [Change::of_stretch(after..after, format!("\n{margin}}}"))],
            ));
        };
        for (nth, &token) in self.tokens.iter().enumerate().filter(|_| self.code.words.has_braces) {
            let own = self.code.of(token);
            let leaves = |margin: &mut &str| {
                layout::indent(text, token.start_byte())
                    .is_some_and(|indent| indent.len() + usize::from(own == "}") <= margin.len())
            };
            if let Some(margin) = open.pop_if(leaves) {
                close(margin, layout::with_comment(text, self.tokens[nth - 1].byte_range()).end);
            }
            match own {
                "{" => open.push(layout::margin(text, token.start_byte())),
                "}" => drop(open.pop()),
                _ => {}
            }
        }
        open.last().inspect(|margin| close(margin, text.trim_end().len()));
        candidates
    }

    /// In Python, the line takes the indentation of one above it, or one step more.
    fn indentation(&self) -> Vec<Candidate> {
        let first = self
            .near
            .iter()
            .find(|&&token| token.line() == self.line)
            .filter(|_| !self.code.words.has_braces);
        let Some((first, own)) =
            first.and_then(|first| Some((first, layout::indent(self.text(), first.start_byte())?)))
        else {
            return Vec::new();
        };
        let above = self.tokens.iter().rev().filter(|&&token| token.line() < self.line);
        let mut margins =
            without_repeats(above.map(|token| layout::margin(self.text(), token.start_byte()).to_owned()));
        margins.extend(
            margins
                .first()
                .map(|nearest| format!("{nearest}{}", if nearest.contains('\t') { "\t" } else { "    " })),
        );
        margins.sort_by_key(|margin| margin.len().abs_diff(own.len()));
        let blanks: Range<usize> = first.start_byte() - own.len()..first.start_byte();
        margins
            .into_iter()
            .take(4)
            .map(|margin| Candidate::new(COMMON, [Change::of_stretch(blanks.clone(), margin)]))
            .collect()
    }

    /// A word that the compiler names becomes a like one of the file's or the language's, wherever it stands.
    fn names(&self) -> Vec<Candidate> {
        let code = self.code;
        let is_word = |token: &&Node| code.of(**token).starts_with(char::is_alphabetic);
        let own = self.tokens.iter().filter(is_word).map(|&token| code.of(token));
        let known = without_repeats(
            own.chain(code.words.truths).chain(code.words.usual.iter().copied()).map(str::to_owned),
        );
        let mut candidates = Vec::new();
        for &token in self.near.iter().filter(is_word).filter(|&&token| token.line() == self.line) {
            let word = code.of(token);
            let is_named =
                spelling::tokens(self.output).any(|own| own.trim_matches(['\'', '‘', '’']) == word);
            let all: Vec<Node> = self.tokens.iter().copied().filter(|&each| code.of(each) == word).collect();
            // A field is called, or a method is not.
            let end = token.end_byte();
            let (stretch, brackets) =
                if self.text()[end..].starts_with("()") { (end..end + 2, "") } else { (end..end, "()") };
            let is_member = self.text()[..token.start_byte()].ends_with('.');
            let called = Candidate::new(COMMON, [Change::of_stretch(stretch, brackets)]).with_motif(word);
            candidates.extend(Some(called).filter(|_| is_named && is_member));
            for other in known.iter().filter(|other| is_named && is_near(word, other)) {
                let cost =
                    if code.scopes.is_declared(word) { RARE } else { COMMON + all.len().min(3) as i32 - 2 };
                candidates.push(Candidate::new(cost, all.iter().map(|&each| Change::to(each, other))));
            }
        }
        candidates
    }

    /// An import that is refused goes, or one for a name on the error's line comes.
    fn imports(&self) -> Vec<Candidate> {
        let imports: Vec<Node> =
            children(self.code.source.root()).into_iter().filter(|&node| is_import(node)).collect();
        let refused = imports.iter().filter(|&&import| import.line() == self.line).map(|import| {
            let range = import.start_byte()..import.start_byte() + self.code.of(*import).trim_end().len();
            Candidate::new(CERTAIN, [Change { kind: Kind::Removal, range, text: String::new() }])
        });
        let is_wanted = |names: &[&str]| self.near.iter().any(|&token| names.contains(&self.code.of(token)));
        let first_code = children(self.code.source.root())
            .into_iter()
            .find(|&node| !is_import(node) && node.kind() != "package_declaration");
        let at = first_code.map_or(0, |node| node.start_byte());
        let usual = self.code.dialect.usual_imports().iter().filter(|(_, names)| is_wanted(names));
        refused
            .chain(usual.map(|(import, _)| {
                Candidate::new(CERTAIN + 1, [Change::of_stretch(at..at, format!("{import}\n"))])
            }))
            .collect()
    }

    /// Java and C# insist on it.
    fn last_return(&self) -> Option<Candidate> {
        let (code, source) = (self.code, self.code.source);
        let has_error = |function: &Node| (function.line()..=function.last_line()).contains(&self.line);
        let function = source
            .all(source.grammar.functions)
            .filter(has_error)
            .last()
            .filter(|_| code.words.dead_end.is_some())?;
        let last =
            children(function.child_by_field_name("body")?).pop().filter(|&last| !shapes::is_return(last))?;
        let change = Change::new(Kind::After, last, code.returning(function, false));
        (!code.returned(function).is_empty()).then(|| Candidate::new(COMMON, [change]))
    }
}

/// The texts that may compile, the likeliest first. Our parser has taken each of them.
pub(crate) fn mended_texts(code: &Code, line: usize, output: &str) -> Vec<String> {
    let (source, scene) = (code.source, Scene::new(code, line as u32, output));
    let errors = source.lines_of_errors().len();
    let mut all = [
        scene.imports(),
        scene.names(),
        scene.indentation(),
        scene.last_return().into_iter().chain(scene.brackets()).collect(),
    ]
    .concat();
    // Where our parser sees no error, a sign is seldom the cause.
    let later =
        |edit: Candidate| Candidate { cost: edit.cost + if errors == 0 { COMMON + 1 } else { -1 }, ..edit };
    all.extend(scene.signs().into_iter().chain(scene.braces()).map(later));
    all.extend(ranking::repeated(code, &all));
    all.sort_by_key(|edit| edit.cost);
    let is_better = |text: &String| {
        *text != source.text
            && source.rewritten(text).is_ok_and(|own| own.lines_of_errors().len() < errors.max(1))
    };
    without_repeats(all.iter().map(|edit| edit.applied(source)).filter(is_better))
}
