//! How a language spells what a lab needs: arguments that are looked at again, and a starter that tries its samples.

use crate::program::syntax::node::Node;
use crate::program::syntax::source::Source;

/// An argument that a starter puts into a variable, so that a call may change it.
pub(crate) struct Given<'a> {
    pub name: &'a str,
    /// That of its parameter, in a language that has types.
    pub type_name: &'a str,
    pub value: &'a str,
}

/// The code that a starter runs by itself.
pub(crate) struct Trials<'a> {
    pub statements: &'a [String],
    /// One line, which heads it.
    pub remark: &'a str,
}

impl Trials<'_> {
    pub fn indented(&self, margin: &str) -> String {
        self.statements.iter().map(|statement| format!("{margin}{statement}\n")).collect()
    }

    pub fn uses(&self, code: &str) -> bool {
        self.statements.iter().any(|statement| statement.contains(code))
    }
}

pub(crate) trait LabSyntax {
    /// Whether a call could change this argument.
    fn is_changeable(&self, source: &Source, argument: Node) -> bool;

    /// What hands such an argument to the runtime, and has it as its value.
    fn kept(&self, runtime: &str, argument: &str) -> String {
        format!("{runtime}kept({argument})")
    }

    /// What lets a function take it by reference.
    fn lasting(&self, argument: &str) -> String {
        argument.to_owned()
    }

    /// Whether a value that is spelt in braces has no order, as a set has none.
    fn has_sets_in_braces(&self) -> bool {
        true
    }

    /// The statement that stands in for a body until the student has written it. It may be empty.
    fn stand_in(&self, result_type: &str) -> String;

    /// What stands in for a call of a generator or a lambda, so that it is never made. It gives nothing, or fails.
    fn in_place_of(&self, _call: &str) -> Option<String> {
        None
    }

    fn declare(&self, given: &Given) -> String;

    /// The statement that prints a text, which is given as a literal, and no line end.
    fn print_text(&self, literal: &str) -> String;

    /// The one that prints a value and a line end. `type_name` is that of a function's result.
    fn print_value(&self, expression: &str, type_name: &str) -> String;

    fn print_given(&self, given: &Given) -> String {
        self.print_value(given.name, given.type_name)
    }

    /// Whether the code that a program starts with stands in a class.
    fn starts_in_a_class(&self) -> bool {
        false
    }

    /// That code, for the end of the file or the class. `starter` is the rest of the file.
    fn trials(&self, trials: &Trials, starter: &Source) -> String;
}
