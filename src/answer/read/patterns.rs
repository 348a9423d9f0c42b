//! What the lines of an answer look like.

use std::sync::LazyLock;

use regex::{Regex, RegexSet};

/// Builds a pattern that ignores case, in which `\b` is ASCII's, so that `true를` has the word `true`.
pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(&expand(text)).expect("a valid pattern")
}

pub(super) fn pattern_set<'a>(texts: impl Iterator<Item = &'a str>) -> RegexSet {
    RegexSet::new(texts.map(expand)).expect("valid patterns")
}

fn expand(text: &str) -> String {
    format!("(?i){}", text.replace(r"\b", r"(?-u:\b)"))
}

pub(super) struct Patterns {
    /// Ways to write a cell. The first that a line has is the one that counts.
    /// Each has three groups: the label of the first number, and the two numbers.
    pub cells: [Regex; 5],
    /// `0-1` or `0/1`.
    pub dashed_cell: Regex,
    /// `3. `, `#3`, `step 3:` or `3번째`, at the start of a line.
    pub numbering: Regex,
    /// Pieces of a call: `find(0`, `(0,` or `x = 0`.
    pub call_like: Regex,
    /// A line that opens with a call such as `find(O,2)`, which is no code whatever follows.
    pub mistyped_call: Regex,
    /// Three numbers in a row are no cell, but may be a row of a spoilt grid.
    pub triple: Regex,
    /// `Result: true`. The group is the value.
    pub result: Regex,
    /// "There is no path."
    pub no_path: Regex,
    /// `Path:`, or the word alone on its line.
    pub path_label: Regex,
    /// `Name: Kim`, or a description of the maze such as `8×8`.
    pub heading: Regex,
    /// The heading of an exercise after the first.
    pub section: Regex,
    /// A line of a program, copied out beside the calls.
    pub code: Regex,
    /// The same, where its numbers look like cells.
    pub code_with_cells: Regex,
    /// Words that refer to a cell without calling it: "not called", "back to".
    pub no_call: Regex,
    /// What stands before the cell of a return: `↩`, "leaving", "return from".
    pub returning: Regex,
    /// "Dead end", "backtrack".
    pub remark: Regex,
    /// The last word of a text, in the group.
    pub word_before: Regex,
    /// A direction, spelt out.
    pub move_word: Regex,
}

pub(super) static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let (n, spaced, other) = (r"-?[0-9]{1,9}", r"[-+]? ?[0-9]{1,9}", r"[A-Za-z_&][\w.]*");
    let (label, first, second) = (r"(?:(\w+) ?[=:] *)?", "x|row|r|i|행", "y|col|column|c|j|열");
    Patterns {
        cells: [
            format!(r"[(\[{{<] *(?:{other}, *)*{label}({spaced})(?: *[,;] *| +)(?:\w+ ?[=:] *)?({spaced})(?:, *{other})* *[)\]}}>]"),
            format!(r"()\[({n})\] ?\[({n})\]"),
            format!(r"\b({first}|{second})\s*[=:]?\s*({n})[\s,;]*(?:{first}|{second})\s*[=:]?\s*({n})"),
            format!(r"()({n})(?: ?행[ ,]*| *, *)({n})"),
            format!(r"^[^0-9]*?()({n})[ \t;]+({n})[^0-9]*$"),
        ]
        .map(|text| pattern(&text)),
        dashed_cell: pattern(&format!(r"^\(?({n}) ?[-/] ?({n})\)?$")),
        numbering: pattern(r"^\s*(?:#[0-9]+[.:)]?|[0-9]+[.):]\s|\[[0-9]+\] |(?:call|step|호출)\s*#?[0-9]+[.:]|[0-9]+(?:번째|번|단계)[.:]?)"),
        call_like: pattern(r"\w\([^)]*[0-9]|\w\( *[,)?] *[,?]|\([^)]{0,4}[0-9][^)]{0,2},|,[^(]{0,2}[0-9] ?\)|\([0-9]+\.[0-9]+\)|\b[xy] ?= ?-?[0-9]"),
        triple: pattern(r"^[^\pL(]*[0-9](?:,-?[0-9]+,|, -?[0-9]+, )-?[0-9][^\pL]*$"),
        result: pattern(r"^\W*(?:(?:final )?(?:result|answer)|결과|답)\s*(?:is|는|은|[:=])\s*(true|false|crash|cut|참|거짓|오류|답을)"),
        no_path: pattern(r"\bno (?:path|solution|way|route)|unsolvable|not solvable|(?:경로|길|해)[가이는]? ?없"),
        path_label: pattern(r"^\W*(?:the |final |found |최종 )?(?:path|route|solution|moves|경로)[a-z가-힣 ]{0,12}?\s*(?:[:=]|$)"),
        heading: pattern(r"[0-9]×[0-9]|\bstart\b.*\b(?:exit|goal|end)\b|시작.*출구|^\W*(?:(?:order|name|id|student|date|size|maze|sheet)\b|순서|이름|학번|날짜|크기)[\w ]{0,8}[:=]"),
        section: pattern(r"^[#*\s]*(?:(?:exercise|question|problem|part|q|문제) ?[2-9]\b|[2-9](?:[.)](?:\s|$)|번(?:[.:)]|\s*$| 문제)))"),
        mistyped_call: pattern(r"^\W*(?:function |call )?\w*\( ?(?:-?[0-9]{1,2} ?, ?[^,()]{0,2}|[^,()]{0,2} ?, ?-?[0-9]{1,2}) ?\)"),
        code: pattern(r"\bif\b.*[<>=]|\(\w*[a-z] ?[-+] ?1,|, ?\w*[a-z] ?[-+] ?1\)|\b(?:def|static|void|bool\w*|int|function) \w"),
        code_with_cells: pattern(r"= *(?:new \w+[\[\], ]*)?[\[{]\s*[\[{](?:\s*[0-9]\s*,){2}|\b(?:print\w*|log|WriteLine)\("),
        no_call: pattern(r"not called|no call|호출 안|호출하지|\b(?:(?:back(?:track\w*)?|return\w*|resum\w*) (?:to|at|in)|return\w* (?:true|false) to)\b|(?:으?로) ?(?:돌아|복귀|되돌)"),
        returning: pattern(r"↩|↵|<-|←|⇐|^[^a-z]*(?:leav\w+|ret|return(?:s|ing|ed)?(?: true| false)?(?: from)?|pop)\b"),
        remark: pattern(r"dead.?end|backtrack|\bback to\b|stuck|unmark|undo|막다른|백트래킹|되돌|돌아[가감간갑]|후퇴"),
        word_before: pattern(r"([\w.]+)(?: at| cell)?[ :]*$"),
        move_word: pattern(r"\b(?:up|down|left|right|north|south|east|west)\b|[동서남북]쪽|오른쪽|왼쪽|위쪽?|아래쪽?"),
    }
});
