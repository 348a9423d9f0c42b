//! Drawings with thin walls, such as `+---+`, as a block grid of 2n+1 cells a side.

use std::collections::BTreeSet;

use super::symbol_grid::{Margins, SymbolGrid};
use crate::base::error::{Result, error};
use crate::base::lines::Line;
use crate::base::text::excerpt;

const POSTS: [char; 2] = ['+', 'o'];

pub(super) fn is_drawing<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> bool {
    lines.next().is_some_and(|top| top.text.trim_start().starts_with(POSTS))
        && lines.any(|line| line.text.contains('|'))
}

pub(super) fn sheet<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<SymbolGrid> {
    let post_columns = |line: Line<'a>| line.text.chars().enumerate().filter(|(_, c)| POSTS.contains(c));
    let posts: BTreeSet<usize> =
        lines.clone().step_by(2).flat_map(post_columns).map(|(index, _)| index).collect();
    let posts: Vec<usize> = posts.into_iter().collect();
    let mut sheet = SymbolGrid::new(Margins::None);
    sheet.wall_name = Some("+-|");
    let mut last = None;
    for (number, line) in lines.enumerate() {
        let chars: Vec<char> = line.text.chars().collect();
        let piece = |from: usize, to: usize| -> String { chars.iter().take(to).skip(from).collect() };
        let odd = |index: usize, text: &str| {
            error!("maze-bad-drawing", text = excerpt(text, 20)).at(line.at(index))
        };
        for (from, to) in [(0, posts[0]), (posts[posts.len() - 1] + 1, chars.len())] {
            if let Some(index) = piece(from, to).chars().position(|c| !c.is_whitespace()) {
                return Err(odd(from + index, piece(from, to).trim()));
            }
        }
        let between_rows = number % 2 == 0;
        for (slot, &post) in posts.iter().enumerate() {
            let upright = piece(post, post + 1);
            let symbol = match upright.trim() {
                "+" | "o" | "-" | "|" | "" if between_rows => "#",
                "|" => "#",
                "" => ".",
                text if between_rows || text == "+" || text == "-" => return Err(odd(post, text)),
                marker => marker,
            };
            sheet.push(symbol, line.at(post))?;
            let Some(&next) = posts.get(slot + 1) else { break };
            let span = piece(post + 1, next);
            let symbol = match span.trim() {
                _ if next == post + 1 => return Err(odd(post, &piece(post, next + 1))),
                "" => ".",
                text if between_rows && text.chars().all(|c| c == '-') => "#",
                text if text.chars().count() > 1 || text == "|" => return Err(odd(post + 1, text)),
                marker => marker,
            };
            sheet.push(symbol, line.at(post + 1 + span.chars().take_while(|&c| c == ' ').count()))?;
        }
        sheet.end_row(line.at(chars.len()))?;
        last = Some((between_rows, line));
    }
    match last {
        Some((false, line)) => {
            Err(error!("maze-bad-drawing", text = excerpt(line.text.trim(), 20)).at(line.place))
        }
        _ => Ok(sheet),
    }
}
