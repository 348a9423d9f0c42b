//! For a build that lacks some parsers, and so can't always tell a pasted program from an answer that quotes code.

use crate::answer::document::{self, Purpose};
use crate::course::file::File;
use crate::course::language::Language;

impl File {
    #[cfg(not(feature = "web"))]
    pub fn as_pasted_program(&self) -> Option<File> {
        None
    }

    pub fn may_be_program(&self) -> bool {
        let text = document::text(self, Purpose::Program);
        text.is_ok_and(|text| Language::of_text(&text.replace('\u{a0}', " ")).is_some())
    }
}
