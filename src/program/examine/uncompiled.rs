//! A program that does not compile is judged with one small edit at its compiler's error, if one will do.

use crate::base::message::message;
use crate::base::text::excerpt;
use crate::course::doubt::{Doubt, ProgramDoubt, Result, SourceLine};
use crate::course::mistake::MistakeId::CompileSlip;
use crate::course::program_settings::Settings;
use crate::program::assemble;
use crate::program::project::{Location, Project};
use crate::program::repair::code::Code;
use crate::program::repair::search::Mended;
use crate::program::repair::{compiling, patch};
use crate::program::task::Judged;

/// How many edits are given to the compiler, and how many of those that it takes are judged.
const TRIED: usize = 8;
const JUDGED: usize = 3;

fn does_not_compile(judged: &Result<Judged>) -> bool {
    matches!(judged, Err(Doubt::Program(ProgramDoubt::CompileError { .. })))
}

/// `judge` judges a text like any student's. Of the edits that compile, the one that leaves the least wrong counts.
pub(super) fn judged(
    project: &Project,
    settings: &Settings,
    judge: &dyn Fn(&Project) -> Result<Judged>,
) -> Result<Judged> {
    let own = judge(project);
    let Err(Doubt::Program(ProgramDoubt::CompileError { at: Some(SourceLine { file, line }), output })) =
        &own
    else {
        return own;
    };
    let Some(code) = Code::all(project).into_iter().find(|code| code.source.name == *file) else {
        return own;
    };
    let texts = compiling::mended_texts(&code, *line, output).into_iter().take(TRIED);
    let edited = texts.filter_map(|text| assemble::with_text(project, code.index, &text, settings).ok());
    let compiled =
        edited.map(|edited| (judge(&edited), edited)).filter(|(judged, _)| !does_not_compile(judged));
    let mut best: Option<(Judged, Project)> = None;
    for (judged, edited) in compiled.take(JUDGED) {
        let Ok(judged) = judged else { continue };
        let is_right = judged.faults.is_empty();
        best = best.filter(|(best, _)| best.faults.len() <= judged.faults.len()).or(Some((judged, edited)));
        if is_right {
            break;
        }
    }
    let Some((mut judged, edited)) = best else { return own };
    let (before, after) = (&code.source.text, &edited.sources[code.index].text);
    for at in
        judged.faults.iter_mut().filter_map(|fault| fault.at.as_mut()).filter(|at| at.source == code.index)
    {
        at.line = patch::line_before(before, after, at.line);
    }
    let slip = Mended {
        id: CompileSlip,
        at: Location { source: code.index, line: patch::first_change(before, after) },
        is_omission: false,
    };
    let error = output.lines().find(|line| line.to_lowercase().contains("error")).unwrap_or(output);
    judged.prepend(slip, message!("fault-compile-slip", error = excerpt(error.trim(), 160)), edited);
    Ok(judged)
}
