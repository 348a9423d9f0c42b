//! Reads what each mention says: a call, a return or a remark, with its outcome and its value.

use super::answer::WrittenCall;
use super::mention::{self, Mention, Subject};
use super::patterns::PATTERNS;
use super::vocabulary::{self, Claim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Call,
    /// Plainly the return of an earlier call: `↩ find(0, 1) → false`.
    Return,
    /// "Dead end at (0, 1)": a remark on an earlier call, or a call on a blocked cell.
    Remark,
    /// `return false`, with no cell.
    Value,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Statement {
    pub role: Role,
    /// What it says of the call that it is about.
    pub call: WrittenCall,
    /// Whether a function's name stands before the cell.
    is_named: bool,
}

impl Statement {
    /// Whether it could as well be a step of a path.
    pub fn is_bare(&self) -> bool {
        self.role == Role::Value || (!self.is_named && self.call.value.is_none() && !self.call.is_rejected())
    }
}

pub(super) fn read(mentions: Vec<Mention>) -> Vec<Statement> {
    let mentions = mention::without_maze_description(mention::without_callers(mentions));
    let wording = Wording::of(&mentions);
    mentions.iter().map(|mention| wording.statement(mention)).collect()
}

/// What words mean in this one answer.
struct Wording<'a> {
    /// The word before most cells. It is the function's name even if, like `explore`, it has a meaning.
    usual_name: Option<&'a str>,
    /// In a trace of "enter (0, 1)" and "exit (0, 1)", `exit` is a return and not the way out.
    exit_means_return: bool,
}

impl<'a> Wording<'a> {
    fn of(mentions: &[Mention<'a>]) -> Self {
        let times_before_a_cell =
            |stem: &str| mentions.iter().filter(|mention| has_word_from(stem, mention.before)).count();
        Self {
            usual_name: usual_name(mentions),
            exit_means_return: times_before_a_cell("enter") > 0 && times_before_a_cell("exit") > 1,
        }
    }

    fn statement(&self, mention: &Mention) -> Statement {
        let word = mention.word_before();
        let is_attached = word.is_some_and(|word| mention.before.ends_with(word));
        let is_usual = word.is_some() && word == self.usual_name;
        // A function's name must not be read as an outcome.
        let before = match word {
            Some(word) if is_usual || is_function_name(word, is_attached) => {
                mention.before.replacen(word, "", 1)
            }
            _ => mention.before.to_owned(),
        };
        let words = format!("{before} {}", mention.after);
        let call = WrittenCall {
            line: mention.line,
            pos: mention.pos(),
            claim: vocabulary::claim(&words),
            value: vocabulary::value(mention.after).or_else(|| vocabulary::value(&before)),
            ..WrittenCall::default()
        };
        Statement { role: self.role(mention, &words, call.claim), call, is_named: is_attached || is_usual }
    }

    fn role(&self, mention: &Mention, words: &str, claim: Option<Claim>) -> Role {
        if mention.subject == Subject::LoneValue {
            return Role::Value;
        }
        let says_exit = self.exit_means_return && mention.before.to_lowercase().contains("exit");
        if says_exit || PATTERNS.returning.is_match(mention.before) {
            return Role::Return;
        }
        // "(0, 2) wall, backtrack" is a call all the same.
        if PATTERNS.remark.is_match(words) && !claim.is_some_and(Claim::is_rejection) {
            return Role::Remark;
        }
        Role::Call
    }
}

/// The word that stands before seven cells in ten.
fn usual_name<'a>(mentions: &[Mention<'a>]) -> Option<&'a str> {
    let word = mentions.get(mentions.len() / 2)?.word_before()?;
    let times = mentions.iter().filter(|mention| mention.word_before() == Some(word)).count();
    (times * 10 >= mentions.len() * 7).then_some(word)
}

/// `go` in "go(0, 1)" and `find_path` in "find_path(0, 1)", but not `wall` in "wall(0, 1)".
fn is_function_name(word: &str, is_attached: bool) -> bool {
    // Before a cell, a short form of 방문 ("visit") announces the call. It does not say "visited already".
    if word.starts_with("방문") && word.chars().count() < 4 {
        return true;
    }
    is_attached && (word.contains(['_', '.']) || vocabulary::claim(word).is_none())
}

fn has_word_from(stem: &str, text: &str) -> bool {
    text.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| word.starts_with(stem))
}
