//! Whether two answers are the same. Blanks and the last digits of a fraction don't count, nor does the order of a set.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::course::key::{Answer, Aspect, Case};
use crate::trace::calls::CUT;

/// By how much a fraction may differ: as a share of it, and in any case. C prints six places, and C++ six digits.
const SHARE: f64 = 1e-5;
const LEAST: f64 = 1e-6;
/// Above this, a fraction can't stand for a whole number.
const EXACT: f64 = 9e15;
/// The runtimes cut a value at twice this length.
const LONGEST: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Token {
    /// Without its sign, and without a point and zeros at its end.
    Number {
        digits: String,
        is_fraction: bool,
    },
    Text(String),
}

type Tokens = Vec<Token>;

impl Token {
    fn number(text: &str) -> Self {
        let whole = text.split_once('.').filter(|(_, rest)| rest.bytes().all(|digit| digit == b'0'));
        let digits = whole.map_or(text, |(whole, _)| whole).to_owned();
        Self::Number { digits, is_fraction: text.contains(['.', 'e', 'E']) }
    }

    fn is(&self, text: &str) -> bool {
        matches!(self, Self::Text(own) if own == text)
    }

    fn fits(&self, right: &Self) -> bool {
        let (
            Self::Number { digits: own, is_fraction },
            Self::Number { digits: due, is_fraction: is_rounded },
        ) = (self, right)
        else {
            return self == right;
        };
        let is_near = |(own, due): (f64, f64)| match is_rounded {
            true => (own - due).abs() <= SHARE * due + LEAST,
            false => *is_fraction && due < EXACT && (own - due).abs() <= 1e-9,
        };
        own == due || own.parse().ok().zip(due.parse().ok()).is_some_and(is_near)
    }
}

/// `-0.0` is 0.
fn push_number(tokens: &mut Tokens, text: &str) {
    let is_nothing = text.contains(['.', 'e']) && text.parse::<f64>().is_ok_and(|number| number < LEAST);
    tokens.pop_if(|sign| is_nothing && sign.is("-"));
    tokens.push(Token::number(text));
}

/// Blanks keep two numbers apart, and two signs of a picture.
fn printed(text: &str) -> Tokens {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"([0-9]+(?:\.[0-9]+)?(?:[eE][-+][0-9]+)?)|([^\W0-9]+)|[*#@+=]+|\S")
            .expect("a valid pattern")
    });
    let (mut tokens, mut is_in_words) = (Tokens::new(), false);
    for piece in PIECE.captures_iter(text) {
        let (whole, is_word) = (&piece[0], piece.get(2).is_some());
        match tokens.last_mut() {
            Some(Token::Text(words)) if is_word && is_in_words => *words += whole,
            _ if piece.get(1).is_some() => push_number(&mut tokens, whole),
            _ => tokens.push(Token::Text(whole.to_owned())),
        }
        is_in_words = is_word;
    }
    tokens
}

fn pieces_of_value(text: &str) -> impl Iterator<Item = regex::Captures<'_>> {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        let quoted = r#"("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`)"#;
        Regex::new(&format!(r"([0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)n?|{quoted}|\w+|\S"))
            .expect("a valid pattern")
    });
    PIECE.captures_iter(text)
}

/// Whether a runtime has spelt all of a value, and not only its address or its beginning.
pub(super) fn is_whole(value: &str) -> bool {
    value.len() < LONGEST && !pieces_of_value(value).any(|piece| piece[0].starts_with([CUT, '@']))
}

/// The items of a list, a set or an object that is still open.
struct Group {
    is_unordered: bool,
    items: Vec<Tokens>,
}

/// The widths of the blanks in a line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Spacing {
    indent: usize,
    gaps: Vec<usize>,
}

impl Spacing {
    /// Without the empty ones.
    fn of_lines(text: &str) -> Vec<Self> {
        let of_line = |line: &str| {
            let mut blanks = line.split(|c: char| !c.is_whitespace()).map(str::len);
            Self { indent: blanks.next().unwrap_or(0), gaps: blanks.filter(|&width| width > 0).collect() }
        };
        text.lines().map(str::trim_end).filter(|line| !line.is_empty()).map(of_line).collect()
    }

    /// Blanks that all have one width only keep things apart.
    fn varies(lines: &[Self]) -> bool {
        let indents = HashSet::<_>::from_iter(lines.iter().map(|line| line.indent));
        indents.len() > 1 || HashSet::<_>::from_iter(lines.iter().flat_map(|line| &line.gaps)).len() > 1
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// The lines that are printed, or the items of the list that is returned, may come in any order.
    pub any_order: bool,
    pub has_sets_in_braces: bool,
}

impl Rules {
    fn value(self, text: &str) -> Tokens {
        let mut open = vec![Group { is_unordered: false, items: vec![Tokens::new()] }];
        for piece in pieces_of_value(text) {
            let (whole, depth) = (&piece[0], open.len());
            let closed = open.pop_if(|_| depth > 1 && ["]", "}", ")"].contains(&whole));
            let Some(Group { items, .. }) = open.last_mut() else { break };
            let Some(item) = items.last_mut() else { break };
            if let Some(Group { is_unordered, items: mut inner }) = closed {
                inner.retain(|each| !each.is_empty());
                if is_unordered {
                    inner.sort();
                }
                item.extend(inner.join(&Token::Text(",".to_owned())));
            }
            match whole {
                "," => items.push(Tokens::new()),
                // Python and C count a truth as a number.
                "true" | "True" => item.push(Token::number("1")),
                "false" | "False" => item.push(Token::number("0")),
                _ if let Some(number) = piece.get(1) => {
                    item.pop_if(|sign| number.as_str() == "0" && sign.is("-"));
                    push_number(item, number.as_str())
                }
                _ => item.push(Token::Text(whole.to_owned())),
            }
            // Nesting past what a runtime spells is left flat.
            if ["[", "{", "("].contains(&whole) && depth < 400 {
                let is_unordered =
                    (whole == "{" && self.has_sets_in_braces) || (depth == 1 && self.any_order);
                open.push(Group { is_unordered, items: vec![Tokens::new()] });
            }
        }
        open.into_iter().flat_map(|group| group.items).flatten().collect()
    }

    fn output(self, text: &str) -> Tokens {
        self.output_of(text, |_| true)
    }

    fn output_of(self, text: &str, counts: impl Fn(&Token) -> bool) -> Tokens {
        let counted = |text: &str| Tokens::from_iter(printed(text).into_iter().filter(&counts));
        if !self.any_order {
            return counted(text);
        }
        let mut lines: Vec<Tokens> = text.lines().map(counted).filter(|line| !line.is_empty()).collect();
        lines.sort();
        lines.join(&Token::Text("\n".to_owned()))
    }

    fn tokens(self, answer: &Answer, aspect: Aspect) -> Tokens {
        match aspect {
            Aspect::Value => self.value(answer.value.as_deref().unwrap_or_default()),
            Aspect::Output => self.output(&answer.output),
            Aspect::Arguments => {
                Self { any_order: false, ..self }.value(&format!("[{}]", answer.arguments.join(",")))
            }
        }
    }

    pub fn agree(self, own: &Answer, right: &Answer, aspect: Aspect) -> bool {
        own == right || are_alike(&self.tokens(own, aspect), &self.tokens(right, aspect))
    }

    /// Whether the solution's output is a picture or an outline, and this one has its blanks in other places.
    pub fn is_laid_out_otherwise(self, own: &str, right: &str) -> bool {
        let [mut own, mut right] = [own, right].map(Spacing::of_lines);
        if self.any_order {
            own.sort();
            right.sort();
        }
        own != right && Spacing::varies(&right)
    }

    /// The first part of an answer that counts and is not the solution's.
    pub fn difference(self, own: &Answer, case: &Case) -> Option<Aspect> {
        case.checks.iter().copied().find(|&aspect| !self.agree(own, &case.answer, aspect))
    }

    /// Whether outputs are right but for capitals, and for words that stand before or after every one of them.
    pub fn differ_in_wording(self, own: &[&str], right: &[&str]) -> bool {
        let [own, right] = [own, right].map(|texts| {
            without_what_is_shared(texts.iter().map(|text| self.output(&text.to_lowercase())).collect())
        });
        // With one answer for all inputs, nothing would be left to compare.
        right.iter().any(|each| !each.is_empty())
            && own.iter().zip(&right).all(|(own, right)| are_alike(own, right))
    }

    /// Whether outputs are right but for words and signs that the solution never prints, such as a label or brackets.
    pub fn differ_in_additions(self, own: &[&str], right: &[&str]) -> bool {
        let known: BTreeSet<Token> = right.iter().flat_map(|text| text.lines()).flat_map(printed).collect();
        let counts =
            |token: &Token| matches!(token, Token::Number { .. }) || token.is("-") || known.contains(token);
        own.iter().zip(right).all(|(own, right)| are_alike(&self.output_of(own, counts), &self.output(right)))
    }

    /// Whether a value is a number where its digits are due as a text, or the other way round.
    pub fn differs_in_quotes(self, own: &Answer, case: &Case) -> bool {
        let bare =
            |answer: &Answer| answer.value.as_deref().map(|value| value.trim_matches(['"', '\'']).to_owned());
        bare(own).is_some_and(|own| own.parse::<f64>().is_ok() && Some(own) == bare(&case.answer))
    }

    /// Whether a program prints just what it should return, or returns what it should print.
    pub fn is_handed_over_otherwise(self, own: &Answer, case: &Case) -> bool {
        let bare = |answer: &Answer, aspect| self.output(answer.part(aspect).trim_matches(['"', '\'']));
        let (given, due) = match case.checks[0] {
            Aspect::Value if own.value.is_none() => (Aspect::Output, Aspect::Value),
            Aspect::Output if own.output.trim().is_empty() => (Aspect::Value, Aspect::Output),
            _ => return false,
        };
        are_alike(&bare(own, given), &bare(&case.answer, due))
    }
}

fn are_alike(own: &[Token], right: &[Token]) -> bool {
    own.len() == right.len() && own.iter().zip(right).all(|(own, right)| own.fits(right))
}

/// Without the tokens that they all begin or end with.
fn without_what_is_shared(mut all: Vec<Tokens>) -> Vec<Tokens> {
    for _ in ["end", "beginning"] {
        let is_shared = |&nth: &usize| {
            all.iter().all(|own| {
                own.iter().nth_back(nth).is_some_and(|token| Some(token) == all[0].iter().nth_back(nth))
            })
        };
        let count = (0..all.first().map_or(0, Vec::len)).take_while(is_shared).count();
        for own in &mut all {
            own.truncate(own.len() - count);
            own.reverse();
        }
    }
    all
}

/// Two texts on one line each, from a little before the place where they part.
pub(super) fn excerpts(own: &str, right: &str) -> [String; 2] {
    const SHOWN: usize = 120;
    const BEFORE: usize = 30;
    let [own, right] = [own, right].map(|text| text.lines().map(str::trim_end).collect::<Vec<_>>().join("⏎"));
    let alike = own.chars().zip(right.chars()).take_while(|(one, other)| one == other).count();
    let skipped = if alike + BEFORE > SHOWN { alike - BEFORE } else { 0 };
    [own, right].map(|text| {
        let rest = crate::base::text::excerpt(&text.chars().skip(skipped).collect::<String>(), SHOWN);
        if skipped > 0 { format!("{CUT}{rest}") } else { rest }
    })
}

#[cfg(test)]
mod tests {
    use super::{Answer, Aspect, Rules, excerpts, is_whole};

    const USUAL: Rules = Rules { any_order: false, has_sets_in_braces: true };
    const ANY_ORDER: Rules = Rules { any_order: true, ..USUAL };

    fn same(rules: Rules, aspect: Aspect, own: &str, right: &str) -> bool {
        let [own, right] = [own, right].map(|text| Answer {
            value: Some(text.to_owned()),
            output: text.to_owned(),
            arguments: Vec::new(),
        });
        rules.agree(&own, &right, aspect)
    }

    #[test]
    fn values_agree_in_all_but_blanks_last_digits_and_the_order_of_sets() {
        for (own, right, is_same) in [
            ("[ 1,2 ]", "[1, 2]", true),
            ("[2, 1]", "[1, 2]", false),
            ("[[1], [2]]", "[[1, 2]]", false),
            ("[12]", "[1, 2]", false),
            ("(1, 2)", "[1, 2]", false),
            ("{'b': [2], 'a': 1}", "{'a': 1, 'b': [2]}", true),
            ("{'a': 2, 'b': 1}", "{'a': 1, 'b': 2}", false),
            ("'a b'", "'ab'", false),
            ("'1.0'", "'1'", false),
            ("8.0", "8", true),
            ("8n", "8", true),
            ("-0", "0", true),
            ("-1", "1", false),
            ("True", "1", true),
            ("0.30000000000000004", "0.3", true),
            ("0.31", "0.3", false),
            ("2432902008176640001", "2432902008176640000", false),
            ("5.109094217170944e+19", "51090942171709440001", false),
            ("1000001", "1000000", false),
            ("", "0", false),
        ] {
            assert_eq!(same(USUAL, Aspect::Value, own, right), is_same, "{own} for {right}");
        }
        assert!(!same(Rules { has_sets_in_braces: false, ..USUAL }, Aspect::Value, "{2, 1}", "{1, 2}"));
    }

    #[test]
    fn output_agrees_in_all_but_blanks_and_last_digits() {
        for (own, right, is_same) in [
            ("6 ", "6\n", true),
            ("(1,2)(3,4)", "(1, 2) (3, 4)\n", true),
            ("경로없음", "경로 없음", true),
            ("12", "1 2", false),
            ("0011", "11", false),
            ("*\n**", "**\n*", false),
            ("0.333333", "0.3333333333333333", true),
            ("1234.57", "1234.5678", true),
            ("0.33", "0.333333", false),
            ("-0.00", "0.00", true),
            ("yes", "YES", false),
        ] {
            assert_eq!(same(USUAL, Aspect::Output, own, right), is_same, "{own} for {right}");
        }
    }

    #[test]
    fn blanks_matter_only_where_the_solution_draws_with_them() {
        for (own, right, is_other) in [
            ("*\n***", " *\n***", true),
            ("* *\n* *", "* *\n*   *", true),
            (" *  \n\n***\n", " *\n***", false),
            ("1 2 \n3 4 ", " 1 2\n 3 4", false),
            ("1  2\n 3", "1 2\n3", false),
        ] {
            assert_eq!(USUAL.is_laid_out_otherwise(own, right), is_other, "{own} for {right}");
        }
    }

    #[test]
    fn any_order_frees_only_the_outermost_items_and_counts_each() {
        assert!(same(ANY_ORDER, Aspect::Value, "[[2], [], [1, 3]]", "[[], [1, 3], [2]]"));
        assert!(!same(ANY_ORDER, Aspect::Value, "[[3, 1]]", "[[1, 3]]"));
        assert!(!same(ANY_ORDER, Aspect::Value, "[1, 1, 2]", "[1, 2]"));
        assert!(same(ANY_ORDER, Aspect::Output, "b a\na b\n", "a b\nb a\n"));
        assert!(!same(ANY_ORDER, Aspect::Output, "a\nb\n", "ab\n"));
    }

    #[test]
    fn a_prompt_is_only_wording_and_a_constant_answer_is_not() {
        assert!(USUAL.differ_in_wording(&["Enter n: 6!", "Enter n: 24!"], &["6", "24"]));
        assert!(!USUAL.differ_in_wording(&["Enter n: 6", "Enter n: 25"], &["6", "24"]));
        assert!(!USUAL.differ_in_wording(&["7", "7"], &["6", "6"]));
    }

    #[test]
    fn a_label_and_brackets_are_additions_and_a_sign_or_a_number_is_not() {
        let right = ["1 2\n3\n2", "0"];
        assert!(
            ANY_ORDER.differ_in_additions(&["Numbers: [3]\n[1, 2]\nTotal: 2", "Numbers: Total: 0"], &right)
        );
        assert!(!ANY_ORDER.differ_in_additions(&["1 2\n-3\n2", "0"], &right));
        assert!(!ANY_ORDER.differ_in_additions(&["1 2\n3\n2 of 3", "0"], &right));
    }

    #[test]
    fn long_texts_are_shown_where_they_part() {
        let [own, right] = excerpts(&format!("{}x", "a".repeat(500)), &format!("{}y", "a".repeat(500)));
        assert!(own.starts_with('…') && own.ends_with("ax") && right.ends_with("ay"));
        assert!(is_whole("['…', '@']") && !is_whole("[1, …]") && !is_whole("@1"));
    }
}
