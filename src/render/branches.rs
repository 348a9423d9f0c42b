//! The left part of an indented tree's line: the call's number, and the bars that lead to it.

use anstyle::{AnsiColor, Style};

use super::picture::Medium;

/// Deeper rows show their depth as a number, so that the output grows in step with the calls.
const MAX_INDENT: usize = 20;
const BAR: &str = "│  ";
/// Stands for the bars of a deeper row, up to its depth.
const BEYOND: &str = "┊                                                     [";

#[derive(Clone, Copy)]
pub(crate) enum Ink {
    Faint,
    True,
    False,
    Alarm,
}

/// What stands before and after text of each ink.
pub(crate) struct Palette([(String, String); 4]);

impl Palette {
    pub fn plain() -> Self {
        Self(Default::default())
    }

    pub fn terminal() -> Self {
        let styles = [
            Style::new().dimmed(),
            AnsiColor::Green.on_default().bold(),
            AnsiColor::Red.on_default(),
            AnsiColor::Magenta.on_default().bold(),
        ];
        Self(styles.map(|style| (style.render().to_string(), style.render_reset().to_string())))
    }

    pub fn of(medium: Medium) -> Self {
        if medium == Medium::Markdown {
            return Self::plain();
        }
        Self(
            ["faint", "true", "false", "alarm"]
                .map(|class| (format!("<span class=\"{class}\">"), "</span>".to_owned())),
        )
    }

    #[inline(always)]
    pub fn paint(&self, line: &mut String, ink: Ink, write: impl FnOnce(&mut String)) {
        let (before, after) = &self.0[ink as usize];
        if before.is_empty() {
            return write(line);
        }
        line.push_str(before);
        write(line);
        line.push_str(after);
    }
}

pub(super) struct Branches<'a> {
    pub palette: &'a Palette,
    /// The blank that the widest call number would fill.
    margin: String,
    bars: String,
}

impl<'a> Branches<'a> {
    pub fn new(palette: &'a Palette, calls: usize) -> Self {
        Self { palette, margin: " ".repeat(calls.to_string().len()), bars: BAR.repeat(MAX_INDENT) }
    }

    #[inline(always)]
    pub fn write(&self, line: &mut String, number: Option<u32>, level: u32, depth: u32, twig: &str) {
        self.palette.paint(
            line,
            Ink::Faint,
            #[inline(always)]
            |line| {
                match number {
                    Some(number) => {
                        (number.ilog10() as usize + 1..self.margin.len()).for_each(|_| line.push(' '));
                        itoap::write_to_string(line, number);
                    }
                    None => line.push_str(&self.margin),
                }
                line.push_str("  ");
                match level as usize {
                    0 => return,
                    level @ 1..=MAX_INDENT => line.push_str(&self.bars[..BAR.len() * (level - 1)]),
                    _ => {
                        line.push_str(BEYOND);
                        itoap::write_to_string(line, depth);
                        line.push_str("] ");
                    }
                }
                line.push_str(twig);
            },
        );
    }
}
