//! A path, written as cells or as moves, on one line or on several.

use regex::Captures;

use super::answer::{Route, WrittenPath};
use super::patterns::PATTERNS;
use crate::maze::{Dir, Pos};

/// A word of so many letters may be moves by chance, as the name "Wes" is.
const MAX_MOVES_BY_CHANCE: usize = 4;

/// A line that is nothing but moves: `RRDD`, `E, E, S`, `right down` or arrows.
pub(super) fn moves(text: &str) -> Option<Vec<Dir>> {
    let short = PATTERNS.move_word.replace_all(text, initial).replace("->", " ");
    // An arrow between letters joins them. Among other arrows, it is a move.
    let has_letters = short.contains(char::is_alphabetic);
    let is_filler = |c: char| c.is_whitespace() || ",;.-'\"[]>*•`".contains(c) || (has_letters && c == '→');
    let letters: Vec<char> = short.chars().filter(|&c| !is_filler(c)).collect();
    let uses = |alphabet: &str| letters.iter().any(|c| alphabet.contains(c.to_ascii_uppercase()));
    // Letters of both kinds make a word, such as "end".
    if letters.is_empty() || (uses("UDLR") && uses("NESW")) {
        return None;
    }
    letters.into_iter().map(Dir::from_letter).collect()
}

/// The letter that stands for a direction's word.
fn initial(word: &Captures) -> String {
    let letter = match word[0].chars().next().unwrap_or(' ') {
        '오' => 'R',
        '왼' => 'L',
        '위' => 'U',
        '아' => 'D',
        first => first,
    };
    letter.to_string()
}

/// The lines that may make up an answer's path.
#[derive(Default)]
pub(super) struct PathLines {
    first_line_of_cells: Option<usize>,
    cells: Vec<Pos>,
    lines_of_moves: Vec<LineOfMoves>,
}

struct LineOfMoves {
    line: usize,
    moves: Vec<Dir>,
}

impl PathLines {
    pub fn add_cells(&mut self, line: usize, cells: impl Iterator<Item = Pos>) {
        self.first_line_of_cells.get_or_insert(line);
        self.cells.extend(cells);
    }

    pub fn add_moves(&mut self, line: usize, moves: Vec<Dir>) {
        self.lines_of_moves.push(LineOfMoves { line, moves });
    }

    /// Cells count before moves. A few moves count only where a path `is_expected`.
    pub fn into_path(self, is_expected: bool) -> Option<WrittenPath> {
        if let Some(line) = self.first_line_of_cells {
            return Some(WrittenPath { line, route: Route::Cells(self.cells) });
        }
        let lines = self.lines_of_moves;
        let most = lines.iter().map(|line| line.moves.len()).max()?;
        if most <= MAX_MOVES_BY_CHANCE && !is_expected {
            return None;
        }
        // The path is the longest line, unless it is written with a line for each move.
        let longest = lines.iter().find(|line| line.moves.len() == most)?;
        let moves =
            if most == 1 { lines.iter().map(|line| line.moves[0]).collect() } else { longest.moves.clone() };
        Some(WrittenPath { line: longest.line, route: Route::Moves(moves) })
    }
}
