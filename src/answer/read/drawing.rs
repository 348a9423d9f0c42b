//! A final grid that is drawn as the sheet asks: ○ for the path and ✕ for a dead end, among any symbols for the maze.

use super::answer::WrittenGrid;
use crate::base::lines::Line;

const CIRCLES: &str = "○◯〇●oOㅇ⭕";
const CROSSES: &str = "✕✖✗✘×xX❌";
/// The start and the exit may keep their letters, which hide their marks.
const ENDS: &str = "SsEe";
const WALLS: &str = "#1■█▓⬛";
const FLOORS: &str = ".0·□_-⬜";

fn symbols(line: &Line) -> Option<Vec<char>> {
    let symbols: Vec<char> =
        line.text.chars().filter(|&c| !c.is_whitespace() && !",|\u{fe0f}".contains(c)).collect();
    let is_known = |c: &char| [CIRCLES, CROSSES, ENDS, WALLS, FLOORS].iter().any(|kind| kind.contains(*c));
    symbols.iter().all(is_known).then_some(symbols)
}

fn digit(symbol: char) -> u8 {
    match symbol {
        _ if CIRCLES.contains(symbol) => 3,
        _ if CROSSES.contains(symbol) => 2,
        _ if WALLS.contains(symbol) => 1,
        _ if ENDS.contains(symbol) => WrittenGrid::HIDDEN,
        _ => 0,
    }
}

/// Takes the last drawing that has a mark out of `lines`.
pub(super) fn take(lines: &mut Vec<Line>, (rows, cols): (usize, usize)) -> Option<WrittenGrid> {
    let row = |line: &Line| {
        Some(symbols(line).filter(|row| row.len() == cols)?.into_iter().map(digit).collect::<Vec<u8>>())
    };
    let drawn: Vec<Option<Vec<u8>>> = lines.iter().map(row).collect();
    let has_mark = |row: &Vec<u8>| row.iter().any(|digit| (2..=3).contains(digit));
    let is_grid =
        |block: &[Option<Vec<u8>>]| block.iter().all(Option::is_some) && block.iter().flatten().any(has_mark);
    let first = drawn.windows(rows.max(1)).rposition(is_grid)?;
    let first_line = lines.drain(first..first + rows).next().map(|line| line.place.line);
    Some(WrittenGrid { first_line, rows: drawn[first..first + rows].iter().flatten().cloned().collect() })
}
