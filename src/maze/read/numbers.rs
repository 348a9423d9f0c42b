//! Lines of numbers beside a grid: its size, a case number, or bare coordinates.

use super::symbol_grid::SymbolGrid;
use crate::base::error::{Error, error};
use crate::base::lines::Line;
use crate::base::text::excerpt;

/// One to four whole numbers on a line of their own.
#[derive(Clone, Debug)]
pub(super) struct Numbers<'a> {
    pub line: Line<'a>,
    pub values: Vec<usize>,
}

impl<'a> Numbers<'a> {
    pub fn parse(line: Line<'a>) -> Option<Self> {
        let parts =
            line.text.split(|c: char| c.is_whitespace() || ",;()\"".contains(c)).filter(|p| !p.is_empty());
        let parts = parts.flat_map(|part| part.split(['x', '×'])).filter(|part| !part.is_empty());
        let number = |part: &str| {
            let plain = part.len() <= 8 && part.bytes().all(|b| b.is_ascii_digit());
            part.parse().ok().filter(|_| plain && (part == "0" || !part.starts_with('0')))
        };
        let values: Vec<usize> = parts.take(5).map(number).collect::<Option<_>>()?;
        (1..=4).contains(&values.len()).then_some(Self { line, values })
    }

    /// Whether the line could as well be cells of a digit grid.
    pub fn could_be_cells(&self) -> bool {
        let digits = self.line.text.chars().all(|c| !c.is_ascii_digit() || c <= '3');
        digits
            && !self.line.text.contains(['(', '×'])
            && (self.values.len() == 1 || self.values.iter().all(|&v| v < 4))
    }

    /// The rows and columns of a size header, in the order written.
    pub fn as_size(&self) -> Option<(usize, usize)> {
        match self.values[..] {
            [side] => Some((side, side)),
            [first, second] | [first, second, _] => Some((first, second)),
            _ => None,
        }
    }
}

/// What the numbers around a grid turn out to be.
pub(super) enum Meaning {
    /// A size, a case number, a count of cases or the zeros that close a file.
    Notes {
        size: Option<(usize, usize)>,
        unless_ends_given: Option<Error>,
    },
    /// Rows of the grid after all.
    Cells,
    Unclear(Error),
}

/// Where a grid stands among the file's grids.
#[derive(Clone, Copy)]
pub(super) struct Case {
    pub number: usize,
    pub count: usize,
}

/// Explains the numbers that belong to a grid. `alike` says whether a line is spaced as its rows are.
pub(super) fn explain(
    notes: &[Numbers],
    sheet: &SymbolGrid,
    case: Case,
    alike: impl Fn(&Numbers) -> bool,
) -> Meaning {
    let (rows, cols) = sheet.size();
    let mut sizes = vec![(rows, cols), sheet.full_size()];
    if sheet.wall_name.is_some() {
        sizes.push((rows / 2, cols / 2));
    }
    let is_side = |n: usize| sizes.iter().any(|&(rows, cols)| n == rows || n == cols);
    let is_size = |note: &Numbers| match (note.values.len(), note.as_size()) {
        // A lone 1 above one short grid is more likely what is left of a row.
        (1, Some((side, _))) => is_side(side) && side > 1,
        (_, Some((a, b))) => sizes.contains(&(a, b)) || sizes.contains(&(b, a)),
        _ => false,
    };
    // In `3` and then `3 4`, the 3 counts the cases, though it is also the number of rows.
    let pair_header = notes.iter().position(|note| note.values.len() > 1 && is_size(note));
    let header = pair_header.or(notes.iter().position(is_size));
    let size = header.and_then(|index| notes[index].as_size());
    let is_above = |note: &Numbers| note.line.place.line < sheet.first_line();
    // Judges end their input with a size of zero. Under a grid that has its stated size, that is no row.
    let closes_file = |index: usize, note: &Numbers| {
        header.is_some() && index + 1 == notes.len() && !is_above(note) && note.values.iter().all(|&n| n == 0)
    };
    let from_a_judge =
        case.count > 1 || header.is_some() || (sheet.code("2").is_some() && sheet.code("3").is_some());
    let left: Vec<&Numbers> = (notes.iter().enumerate())
        .filter(|&(index, note)| match note.values[..] {
            _ if Some(index) == header || closes_file(index, note) => false,
            [n] if n == case.number || (case.number == 1 && n == case.count) => !from_a_judge && alike(note),
            [_] => !is_size(note),
            _ => true,
        })
        .map(|(_, note)| note)
        .collect();
    let Some(first) = left.first() else { return Meaning::Notes { size, unless_ends_given: None } };
    let text = excerpt(first.line.text.trim(), 20);
    let leads_header = header.is_some_and(|index| first.line.place < notes[index].line.place);
    if leads_header && case.number == 1 && first.values.len() == 1 {
        return Meaning::Unclear(
            error!("maze-wrong-count", text = text, count = case.count).at(first.line.place),
        );
    }
    let pairs = left.iter().all(|note| note.values.len() % 2 == 0);
    let cell_like = left.iter().all(|note| note.could_be_cells() && alike(note));
    let numbers: Vec<usize> = left.iter().flat_map(|note| note.values.iter().copied()).collect();
    // Lines of only 0s and 1s are rows. So are lines as long as the rows.
    let has_rows = cell_like && (numbers.iter().all(|&n| n < 2) || first.values.len() == cols);
    let failed_size = header.is_none()
        && numbers.iter().take(2).any(|&n| n >= rows.max(cols) || numbers.len() == 2 && is_side(n));
    if pairs && numbers.len() <= 4 && !has_rows && !failed_size {
        let refusal = if header.is_none() && numbers.len() == 2 && is_above(first) {
            error!("maze-size-or-end", text = text, rows = rows, cols = cols)
        } else {
            error!("maze-bare-coordinates")
        };
        Meaning::Notes { size, unless_ends_given: Some(refusal.at(first.line.place)) }
    } else if cell_like && (has_rows || !pairs) {
        Meaning::Cells
    } else {
        Meaning::Unclear(
            error!("maze-wrong-size", text = text, rows = rows, cols = cols).at(first.line.place),
        )
    }
}
