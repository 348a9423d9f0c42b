//! A final grid of 0, 1, 2 and 3 among an answer's lines.

use crate::base::error::{Result, error};
use crate::base::lines::Line;
use crate::base::message::Place;
use crate::base::spreadsheet;

fn digits(line: &Line) -> Option<Vec<u8>> {
    let is_filler = |c: char| c.is_whitespace() || ",;|[]{}\"'•".contains(c);
    let words: Vec<&str> = line.text.split(is_filler).filter(|word| !word.is_empty()).collect();
    // NumPy and spreadsheets write 3 as "3." or "3.0".
    if words.len() > 2 && words.iter().all(|word| word.contains('.')) {
        return words
            .iter()
            .map(|word| {
                spreadsheet::whole(word).filter(|digit| (0..4).contains(digit)).map(|digit| digit as u8)
            })
            .collect();
    }
    let digits: Vec<u8> = line
        .text
        .chars()
        .filter(|&c| !is_filler(c))
        .map(|c| c.to_digit(4).map(|digit| digit as u8))
        .collect::<Option<_>>()?;
    // In "12 0 3", the 12 is a call's number.
    if words.len() > 1 && words.iter().any(|word| word.len() != words[0].len()) {
        return None;
    }
    // "0, 1" is a cell's position, unless it is packed.
    (digits.len() > 2 || (!digits.is_empty() && !line.text.trim().contains(is_filler))).then_some(digits)
}

/// Takes every grid out of `lines`, and gives the last: programs print the maze before and after.
pub(super) fn take(
    lines: &mut Vec<Line>,
    (rows, cols): (usize, usize),
    has_table: bool,
) -> Result<Option<(usize, Vec<Vec<u8>>)>> {
    let mut read: Vec<Option<Vec<u8>>> = lines.iter().map(digits).collect();
    if cols == 2 && lines.len() == rows {
        let pair = |line: &Line| {
            line.text
                .chars()
                .filter(|c| !", \t;".contains(*c))
                .map(|c| c.to_digit(4).map(|digit| digit as u8))
                .collect()
        };
        let pairs: Vec<Option<Vec<u8>>> = lines.iter().map(pair).collect();
        // No path begins in row 2 or 3 of a maze so narrow that its rows look like positions.
        if pairs[0].as_ref().is_some_and(|first| first.contains(&3) || first.contains(&2)) {
            read = pairs;
        }
    }
    let (mut last, mut odd, mut index) = (None, None, 0);
    let mut taken = vec![false; lines.len()];
    for run in read.chunk_by(|a, b| a.is_some() == b.is_some()) {
        let block: Vec<Vec<u8>> = run.iter().flatten().cloned().collect();
        let flat: Vec<u8> = block.concat();
        let is_numbered =
            cols == 3 && block.len() > 2 && (1..).zip(&block).all(|(number, row)| row[0] == number);
        let fits = !is_numbered
            && flat.len().is_multiple_of(rows * cols)
            && block.iter().all(|row| row.len() == cols || row.len() == rows * cols);
        if !block.is_empty() && fits {
            let line = lines[index + block.len().saturating_sub(rows)].place.line;
            last = Some((
                line,
                flat[flat.len() - rows * cols..].chunks(cols).map(<[u8]>::to_vec).collect::<Vec<_>>(),
            ));
        } else if block.len() > 1 && block.iter().all(|row| row.len() > 3) && !has_table {
            let width = block.iter().map(Vec::len).find(|&width| width != cols).unwrap_or(cols);
            odd = Some(
                error!(
                    "answer-grid-size",
                    found = format!("{}×{width}", block.len()),
                    rows = rows,
                    cols = cols
                )
                .at(Place::line(lines[index].place.line)),
            );
        }
        taken[index..index + run.len()].fill(!block.is_empty() && fits);
        index += run.len();
    }
    let mut taken = taken.into_iter();
    lines.retain(|_| taken.next() != Some(true));
    // A grid with no marks above a list of calls is the maze, copied out.
    let is_copy = |grid: &Vec<Vec<u8>>| {
        grid.iter().flatten().all(|&digit| digit < 2)
            && (has_table || lines.iter().any(|line| !super::line::cells(line.text).is_empty()))
    };
    odd.filter(|_| last.is_none()).map_or(Ok(last.filter(|(_, grid)| !is_copy(grid))), Err)
}
