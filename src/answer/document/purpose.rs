//! What a text is to be read as.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A table's cells come apart by tabs, and its rows by line ends.
    Answer,
    /// Indentation counts, and lists and tables are only there to number the lines.
    Program,
}
