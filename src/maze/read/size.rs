//! Refuses a text that is plainly past the limit on cells, before seconds are spent on reading it.

use super::symbol_grid::within_limit;
use crate::base::error::Result;
use crate::base::lines::Lines;
use crate::maze::MAX_CELLS;

/// Room for the lines and words that are no cells, such as titles and a size header.
const SLACK: usize = 1000;

pub(super) fn check(text: &str) -> Result<()> {
    if text.len() <= MAX_CELLS {
        return Ok(());
    }
    let line_ends = b"\n\r".iter().map(|&end| memchr::memchr_iter(end, text.as_bytes()).count());
    // Every second line may be empty.
    within_limit(line_ends.max().unwrap_or(0).saturating_sub(SLACK) / 2)?;
    // A sheet checks its size after each row, which is late if one row is the whole file.
    for line in Lines::new(text).filter(|line| line.text.len() > MAX_CELLS) {
        within_limit(least_cells(line.text.as_bytes())).map_err(|e| e.at(line.place))?;
    }
    Ok(())
}

/// The fewest cells that a line can hold, whether they are packed or separated.
fn least_cells(line: &[u8]) -> usize {
    let is_gap = |byte: u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b'[' | b']' | b'{' | b'}');
    let pairs = line.iter().zip(line.iter().skip(1));
    let words = pairs.filter(|&(&before, &byte)| is_gap(before) & !is_gap(byte)).count();
    if words > SLACK {
        return words - SLACK;
    }
    let continues_character = |byte: u8| byte & 0xc0 == 0x80;
    let characters = line.iter().filter(|&&byte| !is_gap(byte) & !continues_character(byte)).count();
    // An emoji may take two characters.
    characters.saturating_sub(SLACK) / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_never_taken_for_more_cells_than_it_has() {
        for cell in ["0", "■", "⬛\u{fe0f}", "0 ", "1.0, ", "[ 0 ], ", "'#',"] {
            let least = least_cells(cell.repeat(10_000).as_bytes());
            assert!((4000..=10_000).contains(&least), "{cell}: {least}");
        }
    }
}
