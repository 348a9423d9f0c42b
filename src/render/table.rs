//! Tables: for a terminal, where Hangul is two columns wide, for templates, and as CSV.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::words::{Lang, say};
use crate::base::error::Result;
use crate::base::spreadsheet::inert;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Table {
    head: Vec<String>,
    rows: Vec<Vec<String>>,
    /// Which columns hold only numbers, and are set to the right.
    right: Vec<bool>,
    /// Where the first cell of each row leads, if anywhere.
    links: Vec<Option<String>>,
}

/// A column of numbers that is added to a table. Rows past its last cell stay empty.
pub(crate) struct Column {
    pub heading: String,
    pub cells: Vec<String>,
}

impl Table {
    pub fn with_columns(mut self, columns: Vec<Column>) -> Self {
        for Column { heading, cells } in columns {
            self.head.push(heading);
            self.right.push(true);
            let cells = cells.into_iter().chain(std::iter::repeat(String::new()));
            self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        }
        self
    }

    /// `head` holds message ids.
    pub fn new(lang: Lang, head: &[&str], rows: Vec<Vec<String>>) -> Self {
        let is_number = |cell: &String| cell.chars().all(|c| c.is_ascii_digit() || ".%–+".contains(c));
        let right = (0..head.len()).map(|column| rows.iter().all(|row| is_number(&row[column]))).collect();
        Self {
            head: head.iter().map(|id| say!(lang, id)).collect(),
            links: vec![None; rows.len()],
            rows,
            right,
        }
    }

    /// `links` has an entry for each row.
    pub fn with_links(self, links: Vec<Option<String>>) -> Self {
        Self { links, ..self }
    }

    pub fn text(&self) -> String {
        let lines = || [&self.head].into_iter().chain(&self.rows);
        let widths: Vec<usize> = (0..self.head.len())
            .map(|column| lines().map(|row| row[column].width()).max().unwrap_or(0))
            .collect();
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(widths.iter().zip(&self.right)).map(|(cell, (width, &right))| {
                let padding = " ".repeat(width - cell.width());
                if right { padding + cell } else { cell.clone() + &padding }
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
        };
        lines().map(line).collect()
    }

    /// No cell can become a formula in a spreadsheet.
    pub fn csv(&self) -> Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in [&self.head].into_iter().chain(&self.rows) {
            writer.write_record(row.iter().map(|cell| inert(cell))).map_err(std::io::Error::from)?;
        }
        let text =
            String::from_utf8_lossy(&writer.into_inner().map_err(|cause| cause.into_error())?).into_owned();
        // Without a byte-order mark, Excel reads anything beyond ASCII in the system's old encoding.
        Ok(if text.is_ascii() { text } else { format!("\u{feff}{text}") })
    }
}

/// One bar of a chart.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Bar {
    label: String,
    /// Of the longest bar, from 0 to 1.
    share: String,
    text: String,
    marked: bool,
}

impl Bar {
    /// Each item is a label, a value, the text beside the bar, and whether it stands out.
    pub fn chart(items: impl Iterator<Item = (String, f64, String, bool)>) -> Vec<Self> {
        let items: Vec<_> = items.collect();
        let longest = items.iter().map(|item| item.1).fold(1.0, f64::max);
        items
            .into_iter()
            .map(|(label, value, text, marked)| Self {
                label,
                share: format!("{:.3}", value / longest),
                text,
                marked,
            })
            .collect()
    }
}
