//! The expressions of a sketch, from the syntax tree of any of the languages.

use super::library::{self, Call};
use crate::program::syntax::cells::indexed;
use crate::program::syntax::functions::{self, callee};
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Binary, Shape, shape};
use crate::program::syntax::source::Source;
use crate::program::syntax::tree::{ancestors, children, nodes};
use crate::sketch::Expression::{self, Apply, Unknown};
use crate::sketch::{Family, Item, Operation, Value, items};

const LISTS: [&str; 7] = [
    "expression_list",
    "pattern_list",
    "tuple_pattern",
    "list_pattern",
    "array_pattern",
    "argument_list",
    "set",
];
const INSERTS: [&str; 2] = ["interpolation", "template_substitution"];
const SPREADS: [&str; 2] = ["spread_element", "list_splat"];

pub(super) struct Reader<'a> {
    source: &'a Source,
    pub family: Family,
    max_nesting: usize,
    own_functions: Vec<&'a str>,
}

fn not(test: Expression) -> Expression {
    Apply(Operation::Not, vec![test])
}

fn operate(sign: &str, left: Expression, right: Expression) -> Expression {
    use Operation::*;
    let (operation, is_negated) = match sign {
        "&&" | "and" => return Expression::And([left, right].into()),
        "||" | "or" => return Expression::Or([left, right].into()),
        "in" => return Apply(Contains, vec![right, left]),
        "not in" => return not(Apply(Contains, vec![right, left])),
        "+" => (Add, false),
        "-" => (Subtract, false),
        "*" => (Multiply, false),
        "/" => (Divide, false),
        "//" => (FloorDivide, false),
        "%" => (Remainder, false),
        "**" => (Power, false),
        "&" => (BitAnd, false),
        "|" => (BitOr, false),
        "^" => (BitXor, false),
        "<<" => (ShiftLeft, false),
        ">>" | ">>>" => (ShiftRight, false),
        "==" | "===" | "is" => (Equal, false),
        "!=" | "!==" | "is not" => (Equal, true),
        "<" => (Less, false),
        ">=" => (Less, true),
        ">" => (Greater, false),
        "<=" => (Greater, true),
        _ => return Unknown,
    };
    let done = Apply(operation, vec![left, right]);
    if is_negated { not(done) } else { done }
}

/// The text that a stretch of a literal stands for.
fn unescaped(stretch: &str) -> Expression {
    match items(&format!("`{}`", stretch.replace('`', "\\`"))).pop() {
        Some(Item::Quoted(text)) => Expression::Text(text),
        _ => Unknown,
    }
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source, family: Family, max_nesting: usize) -> Self {
        let own =
            source.all(source.grammar.functions).filter_map(|function| functions::name(source, function));
        Self { source, family, max_nesting, own_functions: own.collect() }
    }

    fn field(&self, node: Node, name: &str) -> Expression {
        node.child_by_field_name(name).map_or(Unknown, |part| self.read(part))
    }

    fn last_part(&self, node: Node) -> Expression {
        children(node).pop().map_or(Unknown, |part| self.read(part))
    }

    /// A new array of this length.
    pub fn zeros(&self, length: Node) -> Expression {
        Apply(Operation::Multiply, vec![Expression::List(vec![Expression::whole(0)]), self.read(length)])
    }

    /// An array of which C is given only the first elements.
    pub fn padded(&self, written: Node, length: Node) -> Expression {
        let longer = Apply(Operation::Add, vec![self.list(written), self.zeros(length)]);
        Apply(Operation::Slice, vec![longer, Expression::whole(0), self.read(length)])
    }

    /// What a variable of this type holds at first.
    pub fn empty(&self, kind: Node) -> Expression {
        match self.source.of(kind).to_lowercase() {
            name if ["list", "vector", "stack"].iter().any(|word| name.contains(word)) => {
                Expression::List(Vec::new())
            }
            name if name.contains("string") => Expression::Text(String::new()),
            name if name.contains('<') => Unknown,
            _ => Expression::whole(0),
        }
    }

    fn text(&self, node: Node) -> Expression {
        let whole = self.source.of(node);
        let Some(opening) = whole.find(['"', '\'', '`']) else { return Unknown };
        let quotes =
            if ["\"\"\"", "'''"].iter().any(|three| whole[opening..].starts_with(three)) { 3 } else { 1 };
        let (mut done, end) = (node.start_byte() + opening + quotes, node.end_byte().saturating_sub(quotes));
        let stretch = |from: usize, to: usize| self.source.text.get(from..to).map_or(Unknown, unescaped);
        let mut parts = Vec::new();
        for insert in children(node).into_iter().filter(|part| INSERTS.contains(&part.kind())) {
            let value = children(insert).into_iter().find(|part| part.kind() != "interpolation_brace");
            parts.extend([
                stretch(done, insert.start_byte()),
                value.map_or(Unknown, |value| self.read(value)),
            ]);
            done = insert.end_byte();
        }
        if parts.is_empty() {
            stretch(done, end)
        } else {
            Apply(Operation::ToText, [parts, vec![stretch(done, end)]].concat())
        }
    }

    fn list(&self, node: Node) -> Expression {
        let parts: Vec<Node> = children(node).into_iter().map(shapes::bare).collect();
        if !parts.iter().any(|part| SPREADS.contains(&part.kind())) {
            return Expression::List(parts.into_iter().map(|part| self.read(part)).collect());
        }
        parts.into_iter().fold(Expression::List(Vec::new()), |before, part| {
            let is_spread = SPREADS.contains(&part.kind());
            let more = if is_spread { self.last_part(part) } else { Expression::List(vec![self.read(part)]) };
            Apply(Operation::Add, vec![before, more])
        })
    }

    fn is_stream(&self, node: Node) -> bool {
        let lefts = std::iter::successors(Some(node), |node| node.child_by_field_name("left"));
        lefts.last().is_some_and(|first| self.source.of(first).trim_start_matches("std::") == "cout")
    }

    fn binary(&self, node: Node) -> Expression {
        let one = |Binary { left, sign, right, .. }: Binary| match self.source.of(sign) {
            "<<" if self.is_stream(left) => {
                let before = if left.kind() == node.kind() { self.read(left) } else { Expression::nothing() };
                Expression::List(vec![before, Expression::Print(self.read(right).into())])
            }
            sign => operate(sign, self.read(left), self.read(right)),
        };
        let links = shapes::binaries(node).into_iter().map(one);
        links.reduce(|before, next| Expression::And([before, next].into())).unwrap_or(Unknown)
    }

    /// In Python, a name that a function assigns to is its own unless it says otherwise.
    fn is_local(&self, target: Node) -> bool {
        let function = ancestors(target).find(|outer| self.source.grammar.functions.contains(&outer.kind()));
        let shared = function.into_iter().flat_map(nodes);
        let shared = shared.filter(|node| ["global_statement", "nonlocal_statement"].contains(&node.kind()));
        self.family == Family::Python
            && target.kind() != "attribute"
            && !shared.flat_map(children).any(|name| self.source.of(name) == self.source.of(target))
    }

    fn assignment(&self, node: Node) -> Expression {
        let Some((target, value)) = node.child_by_field_name("left").zip(node.child_by_field_name("right"))
        else {
            return Expression::nothing();
        };
        let sign = value.prev_sibling().map_or("", |sign| self.source.of(sign));
        let value = match sign.strip_suffix('=') {
            Some("") => self.read(value),
            Some(sign) => operate(sign, self.read(target), self.read(value)),
            None => Unknown,
        };
        Expression::set(self.read(target), value, self.is_local(target))
    }

    fn count(&self, node: Node) -> Expression {
        let text = self.source.of(node);
        let step = if text.starts_with("++") || text.ends_with("++") { 1 } else { -1 };
        let after = Apply(Operation::Add, vec![self.last_part(node), Expression::whole(step)]);
        let counted = Expression::set(self.last_part(node), after, false);
        if text.starts_with(['+', '-']) {
            counted
        } else {
            Apply(Operation::Subtract, vec![counted, Expression::whole(step)])
        }
    }

    fn slice(&self, of: Expression, bounds: Node) -> Expression {
        let mut all = vec![of, Expression::nothing()];
        for part in bounds.children() {
            match all.last_mut() {
                Some(last) if part.is_named() => *last = self.read(part),
                _ => all.push(Expression::nothing()),
            }
        }
        if all.len() > 3 { Unknown } else { Apply(Operation::Slice, all) }
    }

    fn item(&self, node: Node) -> Expression {
        let Some(item) = indexed(self.source, node) else { return Unknown };
        item.indices.into_iter().map(shapes::bare).fold(self.read(item.base), |of, index| {
            match index.kind() {
                "slice" => self.slice(of, index),
                _ => Apply(Operation::Element, vec![of, self.read(index)]),
            }
        })
    }

    fn member(&self, node: Node) -> Expression {
        let [owner, .., name] = children(node)[..] else { return Unknown };
        match (self.source.of(owner), self.source.of(name)) {
            (_, "length" | "Length" | "Count") => Apply(Operation::Length, vec![self.read(owner)]),
            ("self" | "this", name) => Expression::Name(name.to_owned()),
            _ => Unknown,
        }
    }

    fn call(&self, node: Node) -> Expression {
        let Some(name) = callee(self.source, node) else { return Unknown };
        let (named, plain): (Vec<Node>, Vec<Node>) =
            shapes::arguments(node).into_iter().partition(|argument| argument.kind() == "keyword_argument");
        let arguments = plain.into_iter().map(|argument| self.read(argument)).collect();
        // A class or a module, such as `Math` or `System.out`, is no value.
        let is_value = |owner: &Node| {
            let text = self.source.of(*owner).trim_start_matches("new ");
            !text.starts_with(char::is_uppercase) && !library::OWNERS.contains(&text)
        };
        let receiver = shapes::receiver(node).filter(is_value).map(|owner| self.read(owner));
        let option = |wanted: &str| {
            let is_it = |each: &&Node| each.named_child(0).is_some_and(|name| self.source.of(name) == wanted);
            named.iter().find(is_it).map(|each| self.field(*each, "value"))
        };
        match receiver {
            None if self.own_functions.contains(&name) && named.is_empty() => {
                Expression::Call(name.to_owned(), arguments)
            }
            receiver => {
                library::call(Call { name, receiver, arguments, between: option("sep"), end: option("end") })
            }
        }
    }

    /// `new int[] {1, 2}`, `new int[n]`, `new ArrayList<>(other)` and their like.
    fn creation(&self, node: Node) -> Expression {
        let is_size = |part: &Node| ["dimensions_expr", "array_rank_specifier"].contains(&part.kind());
        let in_type = nodes(node).filter(|part| part.kind() == "abstract_array_declarator");
        let in_type = in_type.filter_map(|part| part.child_by_field_name("size"));
        let written = children(node).into_iter().find(|&part| shape(self.source, part) == Shape::List);
        let sizes: Vec<Node> = nodes(node).filter(is_size).flat_map(children).chain(in_type).collect();
        match (written, &sizes[..], &shapes::arguments(node)[..]) {
            (Some(written), [size], _) => self.padded(written, *size),
            (Some(written), ..) => self.list(written),
            (None, [size], _) => self.zeros(*size),
            (None, [], [other]) => Apply(Operation::Copy, vec![self.read(*other)]),
            (None, [], []) => node.child_by_field_name("type").map_or(Unknown, |kind| self.empty(kind)),
            _ => Unknown,
        }
    }

    fn cast(&self, node: Node) -> Expression {
        let operation = match node.child_by_field_name("type").map_or("", |kind| self.source.of(kind)) {
            "int" | "long" | "long long" => Operation::ToWhole,
            "double" | "float" => Operation::ToReal,
            "char" => Operation::ToLetter,
            _ => return Unknown,
        };
        Apply(operation, vec![self.field(node, "value")])
    }

    fn other(&self, node: Node) -> Expression {
        let text = self.source.of(node);
        let bare_number = text.trim_end_matches(['L', 'l', 'f', 'u', 'n']);
        match node.kind() {
            kind if LISTS.contains(&kind) => self.list(node),
            "interpolated_string_expression" => self.text(node),
            "cast_expression" => self.cast(node),
            "array_creation_expression" | "object_creation_expression" | "compound_literal_expression" => {
                self.creation(node)
            }
            "new_expression" | "implicit_array_creation_expression" => self.creation(node),
            "pointer_expression" if text.starts_with("*new") => self.last_part(node),
            "pointer_expression" if text.starts_with('*') => {
                Apply(Operation::Element, vec![self.last_part(node), Expression::whole(0)])
            }
            _ if text.trim_start_matches("std::") == "endl" => Expression::Text("\n".to_owned()),
            _ if Value::of_word(text).is_some() => Expression::Literal(text.to_owned()),
            _ if Value::of_word(bare_number).is_some() => Expression::Literal(bare_number.to_owned()),
            _ => Unknown,
        }
    }

    pub fn read(&self, node: Node) -> Expression {
        let text = self.source.of(node);
        match shape(self.source, node) {
            _ if ancestors(node).count() > self.max_nesting => Unknown,
            Shape::Name if text != "endl" => Expression::Name(text.to_owned()),
            Shape::Name | Shape::Other => self.other(node),
            Shape::Number(number) => Expression::whole(number),
            Shape::Truth(truth) => Expression::Literal(truth.to_string()),
            Shape::Text if node.kind().starts_with("char") => Expression::Literal(text.to_owned()),
            Shape::Text => self.text(node),
            Shape::Joined | Shape::Comparison | Shape::Arithmetic => self.binary(node),
            Shape::Not => not(self.last_part(node)),
            Shape::Signed if text.starts_with('-') => {
                operate("-", Expression::whole(0), self.last_part(node))
            }
            Shape::Signed => Unknown,
            Shape::Count => self.count(node),
            Shape::Assignment => self.assignment(node),
            Shape::Member => self.member(node),
            Shape::Item => self.item(node),
            Shape::Call => self.call(node),
            Shape::List => self.list(node),
            Shape::Brackets => self.last_part(node),
            Shape::Choice => match children(node)[..] {
                [then, test, otherwise] if self.family == Family::Python => {
                    self.choice([test, then, otherwise])
                }
                [test, then, otherwise] => self.choice([test, then, otherwise]),
                _ => Unknown,
            },
        }
    }

    fn choice(&self, parts: [Node; 3]) -> Expression {
        Expression::Choice(parts.map(|part| self.read(part)).into())
    }
}
