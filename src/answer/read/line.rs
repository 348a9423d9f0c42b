//! Reads an answer line by line: calls, returns, values, paths and the result.

use std::collections::HashSet;

use super::exercises::Exercises;
use super::patterns::PATTERNS;
use super::{Answer, Call, Route, vocabulary};
use crate::base::lines::Line;
use crate::maze::{Dir, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Call,
    /// Plainly the return of an earlier call: `↩ find(0, 1) → false`.
    Return,
    /// "Dead end at (0, 1)": a remark on an earlier call, or a call on a blocked cell.
    Message,
    /// `return false`, with no cell.
    Value,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub role: Role,
    pub call: Call,
    is_named: bool,
}

impl Item {
    pub fn is_bare(&self) -> bool {
        self.role == Role::Value
            || (!self.is_named
                && self.call.value.is_none()
                && self.call.claim.is_none_or(|claim| !claim.is_rejection()))
    }
}

/// Each cell in a text, with the span that it takes.
pub(super) fn cells(text: &str) -> Vec<(Pos, std::ops::Range<usize>)> {
    let read = |found: regex::Captures| {
        let number = |group: usize| found[group].replace(' ', "").parse().ok();
        let pos = Pos::new(number(2)?, number(3)?);
        let y_first = found.get(1).is_some_and(|label| label.as_str().eq_ignore_ascii_case("y"));
        let whole = found.get(0)?.range();
        let start = if whole == (0..text.len()) && !text.starts_with(['(', '[']) {
            found.get(2)?.start()
        } else {
            whole.start
        };
        let end = if whole == (0..text.len()) { text.len().min(found.get(3)?.end() + 1) } else { whole.end };
        Some((if y_first { pos.transposed() } else { pos }, start..text.floor_char_boundary(end)))
    };
    let found =
        PATTERNS.cells.iter().map(|form| form.captures_iter(text).filter_map(read).collect::<Vec<_>>());
    found.into_iter().find(|cells| !cells.is_empty()).unwrap_or_default()
}

/// A line that is nothing but moves: `RRDD`, `E, E, S`, `right down` or arrows.
fn moves(text: &str) -> Option<Vec<Dir>> {
    let letter = |found: &regex::Captures| match found[0].chars().next().unwrap_or(' ') {
        '오' => "R".to_owned(),
        '왼' => "L".to_owned(),
        '위' => "U".to_owned(),
        '아' => "D".to_owned(),
        first => first.to_string(),
    };
    let short = PATTERNS.move_word.replace_all(text, letter).replace("->", " ");
    // An arrow between letters joins them. Among other arrows, it is a move.
    let has_letters = short.contains(char::is_alphabetic);
    let is_filler = |c: char| c.is_whitespace() || ",;.-'\"[]>*•`".contains(c) || (has_letters && c == '→');
    let letters: Vec<char> = short.chars().filter(|&c| !is_filler(c)).collect();
    let mixed =
        ["UDLR", "NESW"].iter().all(|set| letters.iter().any(|c| set.contains(c.to_ascii_uppercase())));
    letters
        .into_iter()
        .map(Dir::from_letter)
        .collect::<Option<Vec<Dir>>>()
        .filter(|moves| !moves.is_empty() && !mixed)
}

/// A cell on a line, with the words that belong to it.
struct Mention<'a> {
    line: usize,
    pos: Option<Pos>,
    before: &'a str,
    after: &'a str,
}

impl Mention<'_> {
    fn word_before(&self) -> Option<&str> {
        let word = PATTERNS.word_before.captures(self.before)?.get(1)?.as_str();
        word.contains(char::is_alphabetic).then_some(word)
    }
}

/// `3,0,1` is call 3 on (0, 1) if the first numbers of such lines count up.
fn counts_up(lines: &[Line]) -> bool {
    let numbers = |line: &Line| {
        line.text
            .split([' ', '\t', ',', ';'])
            .filter(|part| !part.is_empty())
            .map_while(|part| part.parse::<i64>().ok())
            .take(4)
            .collect::<Vec<_>>()
    };
    let firsts: Vec<i64> = lines
        .iter()
        .take(200)
        .map(numbers)
        .filter(|numbers| numbers.len() == 3)
        .map(|numbers| numbers[0])
        .collect();
    firsts.len() > 2
        && firsts.windows(2).filter(|pair| pair[1] == pair[0] + 1).count() * 4 >= firsts.len() * 2
}

/// The first line of an answer that tells of a cell's directions in sentences, in place of listing their calls.
pub(super) fn first_of_prose(lines: &[Line], items: &[Item]) -> Option<usize> {
    let with_calls: HashSet<usize> = items.iter().map(|item| item.call.line).collect();
    let is_prose = |line: &&Line| {
        let directions = PATTERNS.move_word.find_iter(line.text).count();
        directions > 1 && directions >= cells(line.text).len() && with_calls.contains(&line.place.line)
    };
    let prose: Vec<&Line> = lines.iter().filter(is_prose).collect();
    prose.first().filter(|_| prose.len() * 3 > with_calls.len()).map(|line| line.place.line)
}

fn is_code(text: &str, has_cells: bool) -> bool {
    if has_cells {
        return PATTERNS.code_with_cells.is_match(text);
    }
    PATTERNS.code.is_match(text) && !PATTERNS.mistyped_call.is_match(text)
}

/// Puts paths and the result into `answer`, and gives the rest.
pub(super) fn read(lines: &[Line], answer: &mut Answer) -> Vec<Item> {
    let patterns = &*PATTERNS;
    let (mut mentions, mut steps): (Vec<Mention>, Vec<(usize, Vec<Dir>)>) = (Vec::new(), Vec::new());
    let (numbered, mut in_path, mut ended) = (counts_up(lines), false, false);
    let mut route: Vec<(usize, Pos)> = Vec::new();
    let mut exercises = Exercises::default();
    for line in lines {
        let (number, mut text) = (line.place.line, line.text.trim());
        let in_other_exercise = exercises.is_past_the_trace(line, mentions.len());
        // "1. Path: …" is a path, but another exercise may well ask about another solver's.
        let unnumbered = &text[patterns.numbering.find(text).map_or(0, |found| found.end())..];
        let labelled = if in_other_exercise { text } else { unnumbered };
        if let Some(result) = patterns.result.captures(labelled) {
            // Our own output goes on to explain the result, in sentences that name cells.
            (answer.result, ended) = (vocabulary::value(&result[1]), !mentions.is_empty());
            continue;
        }
        let label = patterns.path_label.find(labelled);
        text = label.map_or(unnumbered, |label| &labelled[label.end()..]);
        if numbered {
            text = text.strip_prefix(|c: char| c.is_ascii_digit()).map_or(text, |rest| {
                rest.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches(',')
            });
        }
        let found = cells(text);
        let is_plain = |cells: &[(Pos, std::ops::Range<usize>)]| {
            !cells.is_empty() && !text.contains(|c: char| c.is_alphabetic() && !"xy".contains(c))
        };
        let after_calls = found.len() > 2
            && is_plain(&found)
            && mentions.last().is_some_and(|last| last.word_before().is_some());
        in_path = label.is_some() || after_calls || (in_path && (is_plain(&found) || moves(text).is_some()));
        if patterns.no_path.is_match(line.text) && found.is_empty() {
            answer.result = answer.result.or(Some(false));
        } else if in_path && !found.is_empty() {
            route.extend(found.iter().map(|(pos, _)| (number, *pos)));
        } else if let Some(moves) = moves(text).filter(|_| found.is_empty()) {
            steps.extend((in_path || mentions.is_empty()).then_some((number, moves)));
        } else if ended || patterns.heading.is_match(text) && !text.contains("find") {
            continue;
        } else if in_other_exercise || is_code(text, !found.is_empty()) {
            answer.passed_over.extend((!found.is_empty()).then_some(number));
        } else if patterns.triple.is_match(text) {
            mentions.push(Mention { line: number, pos: None, before: "(", after: "" });
        } else {
            mention(number, text, &found, &mut mentions, answer);
        }
    }
    // A name such as "Wes" is all moves too. The longest line, with lines of one move, is the path.
    let longest = steps.iter().map(|(_, moves)| moves.len()).max().unwrap_or(0);
    steps.retain(|(_, moves)| moves.len() == longest);
    answer.path = match (route.first(), steps.first()) {
        (Some(&(line, _)), _) => Some((line, Route::Cells(route.into_iter().map(|(_, pos)| pos).collect()))),
        (None, Some(&(line, _)))
            if in_path || longest > 4 || mentions.iter().all(|each| each.pos.is_none()) =>
        {
            Some((
                line,
                Route::Moves(
                    steps
                        .into_iter()
                        .take(if longest == 1 { usize::MAX } else { 1 })
                        .flat_map(|(_, moves)| moves)
                        .collect(),
                ),
            ))
        }
        _ => None,
    };
    items(without_callers(mentions))
}

fn words(text: &str) -> usize {
    text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count()
}

/// Whether a line with no readable cell was meant as a call.
pub(super) fn looks_like_call(text: &str) -> bool {
    PATTERNS.call_like.is_match(text) && words(text) < 8
}

fn mention<'a>(
    line: usize,
    text: &'a str,
    found: &[(Pos, std::ops::Range<usize>)],
    mentions: &mut Vec<Mention<'a>>,
    answer: &mut Answer,
) {
    let patterns = &*PATTERNS;
    let Some((_, first)) = found.first() else {
        if looks_like_call(text) {
            mentions.push(Mention { line, pos: None, before: "(", after: "" });
        } else if words(text) < 4 && vocabulary::value(text).is_some() {
            mentions.push(Mention { line, pos: None, before: "", after: text });
        }
        return;
    };
    if words(&text[..first.start]) > 5 {
        return answer.passed_over.push(line);
    }
    let is_return = patterns.returning.is_match(&text[..first.start]);
    let mut from = 0;
    for (index, (pos, span)) in found.iter().enumerate() {
        // What lies between two cells belongs to the first, but for the second one's name.
        let to = found.get(index + 1).map_or(text.len(), |(_, next)| {
            let between = &text[span.end..next.start];
            span.end + between.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()
        });
        let (before, after) = (&text[from..span.start], &text[span.end..to]);
        let whole = &text[if index == 0 { 0 } else { found[index - 1].1.end }..span.start];
        // "Visited in order:" heads a list, and "find(0, 1):" the calls that an earlier one makes.
        let heads_list = index == 0 && found.len() > 1;
        let before =
            if heads_list && before.trim_end().ends_with(':') && words(before) > 1 { "" } else { before };
        if heads_list
            && after.starts_with(':')
            && mentions.iter().rev().take(2000).any(|each| each.pos == Some(*pos))
        {
            from = to;
            continue;
        }
        if !patterns.no_call.is_match(whole)
            && !(patterns.no_call.is_match(after)
                && (after.contains("call") || !after.is_ascii())
                && vocabulary::value(after).is_none())
        {
            mentions.push(Mention { line, pos: Some(*pos), before, after });
        } else if let Some(last) = mentions.last_mut().filter(|last| last.line == line && index == 1) {
            // "… so back to (0, 0)" is said of the cell before it.
            last.after = &text[found[0].1.end..];
        }
        if is_return {
            break;
        }
        from = to;
    }
}

/// Where nearly every line names a caller and its call, keeps the call.
fn without_callers(mentions: Vec<Mention>) -> Vec<Mention> {
    let lines: Vec<&[Mention]> = mentions.chunk_by(|a, b| a.line == b.line).collect();
    let is_caller = |side: usize| {
        let mut seen = HashSet::from([lines.first().and_then(|line| line.get(side).or(line.first())?.pos)]);
        let known = lines.iter().filter(|line| {
            let is_known = line.len() == 2 && seen.contains(&line[side].pos);
            seen.extend(line.iter().map(|each| each.pos));
            is_known
        });
        lines.len() > 2 && known.count() * 4 >= lines.len() * 3
    };
    let Some(side) = [0, 1].into_iter().find(|&side| is_caller(side)) else { return mentions };
    let is_dropped = |(index, line): (usize, &&[Mention])| {
        let length = line.len();
        (0..length).map(move |each| length == 2 && each == side && index + side > 0)
    };
    let dropped: Vec<bool> = lines.iter().enumerate().flat_map(is_dropped).collect();
    mentions.into_iter().zip(dropped).filter(|(_, dropped)| !dropped).map(|(mention, _)| mention).collect()
}

fn items(mut mentions: Vec<Mention>) -> Vec<Item> {
    let patterns = &*PATTERNS;
    // "Start: (0, 0)" and "Exit: (7, 7)" above the calls describe the maze.
    let describes = |each: &Mention| {
        each.before.trim_end().ends_with([':', '='])
            && each.word_before().is_some_and(|word| {
                ["start", "exit", "goal", "end", "시작", "출구"].contains(&word.to_lowercase().as_str())
            })
    };
    let described = mentions.iter().take_while(|each| describes(each)).count();
    let is_first_call =
        described > 0 && mentions.get(described).is_some_and(|next| next.pos != mentions[0].pos);
    mentions.drain(usize::from(is_first_call)..described);
    let leading = |wanted: &str| {
        mentions
            .iter()
            .filter(|each| {
                each.before
                    .to_lowercase()
                    .split(|c: char| !c.is_alphabetic())
                    .any(|word| word.starts_with(wanted))
            })
            .count()
    };
    let exit_is_leaving = leading("enter") > 0 && leading("exit") > 1;
    // A word that stands before nearly every cell is the function's name, whatever else it means.
    let middle = mentions.get(mentions.len() / 2).and_then(Mention::word_before);
    let usual = middle.filter(|&word| {
        mentions.iter().filter(|each| each.word_before() == Some(word)).count() * 10 >= mentions.len() * 7
    });
    let item = |each: &Mention| {
        let word = each.word_before();
        let is_attached = word.is_some_and(|word| each.before.ends_with(word));
        let is_name = |word: &&str| {
            Some(*word) == usual
                || word.starts_with("방문") && word.chars().count() < 4
                || is_attached && (word.contains(['_', '.']) || vocabulary::claim(word).is_none())
        };
        let before =
            word.filter(is_name).map_or(each.before.to_owned(), |name| each.before.replacen(name, "", 1));
        let words = format!("{before} {}", each.after);
        let role = match each.pos {
            None if each.before.is_empty() => Role::Value,
            _ if patterns.returning.is_match(each.before)
                || (exit_is_leaving && each.before.to_lowercase().contains("exit")) =>
            {
                Role::Return
            }
            _ if patterns.remark.is_match(&words)
                && vocabulary::claim(&words).is_none_or(|claim| !claim.is_rejection()) =>
            {
                Role::Message
            }
            _ => Role::Call,
        };
        let value = vocabulary::value(each.after).or_else(|| vocabulary::value(&before));
        let call = Call {
            line: each.line,
            pos: each.pos,
            claim: vocabulary::claim(&words),
            value,
            ..Call::default()
        };
        Item { role, call, is_named: is_attached || word.is_some() && word == usual }
    };
    mentions.iter().map(item).collect()
}
