//! Judges one student's files: picks the work that counts, and accounts for the rest.

use super::copying::fingerprint;
use super::gather::{PassedOver, Reason};
use super::programs::Programs;
use crate::answer::document::{self, Purpose};
use crate::answer::judge;
use crate::answer::read::Answer;
use crate::base::message::message;
use crate::base::text::{printable, printable_lines};
use crate::course::assignment::{Accepted, Assignment, Work};
use crate::course::doubt::{Doubt, ProgramDoubt, Result};
use crate::course::file::File;
use crate::course::judgement::{Content, JudgedProgram, Judgement, Slip};
use crate::course::language::Language;
use crate::course::mistake::MistakeId;
use crate::course::work::Text;
use crate::maze::Maze;

pub(super) struct Assessment {
    pub judgement: Result<Judgement>,
    /// The files that it rests on. The one that feedback is about comes first.
    pub files: Vec<String>,
    /// Whether there was another answer to the same thing.
    pub is_duplicate: bool,
    /// The same, counting a program that does not compile too.
    pub has_rival: bool,
    /// Files from which no answer could be read.
    pub unread: Vec<String>,
    pub basis: Basis,
}

pub(super) struct Assessed {
    pub assessment: Assessment,
    /// What the teacher is shown of the files.
    pub texts: Vec<Text>,
    /// The files that it does not rest on.
    pub passed_over: Vec<PassedOver>,
}

const MAX_UNJUDGED_TEXTS: usize = 4;
/// In characters.
const MAX_TEXT: usize = 30_000;

pub(super) fn text_of(file: &File) -> Option<Text> {
    let text = document::text(file, Purpose::Answer).ok()?.replace("\r\n", "\n");
    Some(Text { name: printable(file.name()), text: printable_lines(text.trim_end(), MAX_TEXT) })
}

/// What was judged, for comparing it with the rest of the class.
pub(super) enum Basis {
    Nothing,
    Answer(Box<Answer>),
    Program { fingerprint: u64 },
}

impl Assessment {
    pub fn ungraded(reason: Doubt, files: Vec<String>) -> Self {
        Self {
            judgement: Err(reason),
            files,
            is_duplicate: false,
            has_rival: false,
            unread: Vec::new(),
            basis: Basis::Nothing,
        }
    }

    fn score(&self) -> Option<f64> {
        self.judgement.as_ref().ok().map(|judgement| judgement.score)
    }
}

/// A student's files by kind. A text that is wholly a program counts as one, where there is no source file.
struct Kinds<'a> {
    /// With everything that the program may open. Empty if there is no program.
    program: Vec<File>,
    texts: Vec<&'a File>,
}

fn is_source(file: &File) -> bool {
    Language::of(&file.extension()).is_some()
}

impl<'a> Kinds<'a> {
    fn of(files: &'a [File]) -> Self {
        if files.iter().any(is_source) {
            return Self {
                program: files.to_vec(),
                texts: files.iter().filter(|file| !is_source(file)).collect(),
            };
        }
        let mut kinds = Self { program: Vec::new(), texts: Vec::new() };
        for file in files {
            match file.as_pasted_program() {
                Some(source) => kinds.program.push(source),
                None => kinds.texts.push(file),
            }
        }
        kinds
    }
}

/// One file, judged on the maze that it fits best.
#[derive(Clone)]
struct JudgedFile {
    judgement: Judgement,
    answer: Answer,
    files: Vec<String>,
}

pub(crate) struct Assessor<'a> {
    pub assignment: &'a Assignment,
    pub programs: &'a dyn Programs,
}

impl Assessor<'_> {
    pub(super) fn assess(&self, files: &[File], mazes: &[Maze]) -> Assessed {
        let Kinds { program, texts } = Kinds::of(files);
        let accepted = self.assignment.accepted();
        let assessment = match accepted {
            _ if files.is_empty() => Assessment::ungraded(Doubt::NoFiles, Vec::new()),
            Accepted::Only(Work::Program) if program.is_empty() => no_program(&texts),
            Accepted::Only(Work::Written) if texts.is_empty() => {
                Assessment::ungraded(Doubt::WrittenWanted, Vec::new())
            }
            Accepted::Only(Work::Written) => self.written(&texts, mazes),
            Accepted::Only(Work::Program) => self.program(&program, mazes),
            _ if program.is_empty() => self.written(&texts, mazes),
            _ if texts.is_empty() => self.program(&program, mazes),
            Accepted::Both => better(self.program(&program, mazes), self.written(&texts, mazes)),
            Accepted::Unstated => {
                whichever_is_meant(self.program(&program, mazes), self.written(&texts, mazes))
            }
        };
        let reason = |file: &File| {
            let is_text = texts.iter().any(|text| text.shown == file.shown);
            match accepted {
                Accepted::Only(Work::Program) if is_text => Reason::NotAccepted,
                Accepted::Only(Work::Written) if !is_text => Reason::NotAccepted,
                _ if assessment.unread.contains(&file.shown) => Reason::NoAnswer,
                _ => Reason::OtherCounts,
            }
        };
        let unused = files.iter().filter(|file| !assessment.files.contains(&file.shown));
        let passed_over =
            unused.map(|file| PassedOver { file: file.shown.clone(), reason: reason(file) }).collect();
        // A pasted program is shown as it was run, so that its lines have the numbers that feedback names.
        let file = |shown: &String| program.iter().chain(files).find(|file| file.shown == *shown);
        let counted: Vec<&File> = assessment.files.iter().filter_map(file).collect();
        let texts =
            if counted.is_empty() { files.iter().take(MAX_UNJUDGED_TEXTS).collect() } else { counted };
        Assessed { texts: texts.into_iter().filter_map(text_of).collect(), assessment, passed_over }
    }

    /// The best of the programs among the files.
    fn program(&self, files: &[File], mazes: &[Maze]) -> Assessment {
        let judged = self.programs.judged(files, mazes);
        let is_duplicate = judged.iter().filter(|each| each.judgement.is_ok()).count() > 1;
        let may_be_answer = |each: &&JudgedProgram| {
            matches!(each.judgement, Ok(_) | Err(Doubt::Program(ProgramDoubt::CompileError { .. })))
        };
        let has_rival = judged.iter().filter(may_be_answer).count() > 1;
        let assessment = |JudgedProgram { files, sources, judgement }| {
            let basis = if sources.is_empty() {
                Basis::Nothing
            } else {
                Basis::Program { fingerprint: fingerprint(&sources) }
            };
            Assessment { judgement, files, is_duplicate, has_rival, unread: Vec::new(), basis }
        };
        let best = judged
            .into_iter()
            .map(assessment)
            .reduce(|best, next| if next.score() > best.score() { next } else { best });
        best.unwrap_or_else(|| Assessment::ungraded(Doubt::NoFiles, Vec::new()))
    }

    /// The index of the maze that a file fits best, and how it does there.
    fn attempt(&self, file: &File, mazes: &[Maze]) -> Result<(usize, JudgedFile)> {
        let on = |(index, maze): (usize, &Maze)| {
            let answer = Answer::read(file, (maze.grid.rows(), maze.grid.cols()))?;
            let judgement = judge::judge(&answer, maze, self.assignment)?;
            Ok((index, JudgedFile { judgement, answer, files: vec![file.shown.clone()] }))
        };
        let merit = |tried: &Result<(usize, JudgedFile)>| {
            tried.as_ref().map_or(-1.0, |(_, each)| each.judgement.score)
        };
        let best = mazes
            .iter()
            .enumerate()
            .map(on)
            .reduce(|best, next| if merit(&next) > merit(&best) { next } else { best });
        // Read as an answer, a program's maze and its first call would be marked wrong.
        #[cfg(not(feature = "programs"))]
        if best.as_ref().is_some_and(|best| merit(best) < 1.0 && !matches!(best, Err(Doubt::Unusable(_))))
            && file.may_be_program()
        {
            return Err(Doubt::NeedsCommand);
        }
        best.unwrap_or(Err(Doubt::NoMaze))
    }

    /// The parts of one answer, such as the calls and the grid, may be in files of their own.
    fn joined(&self, attempts: &[JudgedFile], maze: &Maze) -> Option<JudgedFile> {
        let (first, rest) = attempts.split_first().filter(|(_, rest)| !rest.is_empty())?;
        let answer = rest.iter().try_fold(first.answer.clone(), |all, next| all.joined(&next.answer))?;
        let judgement = judge::judge(&answer, maze, self.assignment).ok()?;
        Some(JudgedFile {
            judgement,
            answer,
            files: attempts.iter().flat_map(|each| each.files.clone()).collect(),
        })
    }

    /// Each maze is marked on the best answer to it.
    fn written(&self, files: &[&File], mazes: &[Maze]) -> Assessment {
        if mazes.is_empty() {
            let doubt = if self.assignment.students.is_empty() { Doubt::NoMaze } else { Doubt::Unmatched };
            return Assessment::ungraded(doubt, files.iter().map(|file| file.shown.clone()).collect());
        }
        let mut by_maze: Vec<Vec<JudgedFile>> = vec![Vec::new(); mazes.len()];
        let mut failures: Vec<(Doubt, &File)> = Vec::new();
        for file in files {
            match self.attempt(file, mazes) {
                Ok((index, attempt)) => by_maze[index].push(attempt),
                Err(cause) => failures.push((cause.without_file(), file)),
            }
        }
        let (mut counted, mut unanswered, mut is_duplicate) = (Vec::new(), Vec::new(), false);
        for (attempts, maze) in by_maze.into_iter().zip(mazes) {
            let whole = self.joined(&attempts, maze);
            is_duplicate |= whole.is_none() && attempts.len() > 1;
            let better = |best: JudgedFile, next: JudgedFile| {
                // A whole sheet counts before a part of one.
                let merit = |each: &JudgedFile| (!each.judgement.is_partial(), each.judgement.score);
                if merit(&next) > merit(&best) { next } else { best }
            };
            match whole.or_else(|| attempts.into_iter().reduce(better)) {
                Some(attempt) => counted.push(attempt),
                None => unanswered.push(maze),
            }
        }
        failures.sort_by_key(|(cause, _)| matches!(cause, Doubt::NoAnswer));
        let unread = failures.iter().map(|(_, file)| file.shown.clone()).collect();
        // A file that can't be read may be the very answer that is missing.
        if let Some((cause, file)) = failures.first().filter(|_| !unanswered.is_empty()) {
            return Assessment { unread, ..Assessment::ungraded(cause.clone(), vec![file.shown.clone()]) };
        }
        let score = counted.iter().map(|attempt| attempt.judgement.score).sum::<f64>() / mazes.len() as f64;
        // Feedback is about the weakest answer.
        counted.sort_by(|a, b| a.judgement.score.total_cmp(&b.judgement.score));
        let files = counted.iter().flat_map(|attempt| attempt.files.clone()).collect();
        let Some(JudgedFile { mut judgement, answer, .. }) = counted.into_iter().next() else {
            return Assessment::ungraded(Doubt::NoFiles, Vec::new());
        };
        judgement.score = score;
        judgement.slips.extend(unanswered.into_iter().map(no_answer));
        judgement.reading.extend(
            failures.iter().take(10).map(|(_, file)| message!("read-other-file", file = file.name())),
        );
        Assessment {
            judgement: Ok(judgement),
            files,
            is_duplicate,
            has_rival: is_duplicate,
            unread,
            basis: Basis::Answer(Box::new(answer)),
        }
    }
}

fn no_answer(maze: &Maze) -> Slip {
    let what = message!("slip-no-answer", name = maze.heading());
    Slip { id: MistakeId::Incomplete, call: None, line: None, cell: None, what }
}

/// The program may be in a file that can't be opened, such as a damaged zip.
fn no_program(texts: &[&File]) -> Assessment {
    let unopened = texts.iter().find_map(|file| Some((file.bytes.as_ref().err()?, file)));
    match unopened {
        Some((cause, file)) => {
            Assessment::ungraded(cause.clone().without_file().into(), vec![file.shown.clone()])
        }
        None => Assessment::ungraded(Doubt::ProgramWanted, Vec::new()),
    }
}

fn better(program: Assessment, written: Assessment) -> Assessment {
    // A program that can't be judged might be the better of the two.
    let is_open = program
        .judgement
        .as_ref()
        .is_err_and(|doubt| !matches!(doubt, Doubt::Program(ProgramDoubt::NoRecursion)));
    if is_open && !written.judgement.as_ref().is_ok_and(|judgement| judgement.slips.is_empty()) {
        return program;
    }
    let is_duplicate = program.score().is_some() && written.score().is_some();
    let best = if written.score() > program.score() { written } else { program };
    Assessment { is_duplicate: is_duplicate || best.is_duplicate, ..best }
}

/// The assignment does not say which kind of work counts. Where the choice would change the grade, the teacher
/// must make it. A remark beside a program, that happens to read as a wrong path, is no such choice.
fn whichever_is_meant(program: Assessment, written: Assessment) -> Assessment {
    let Ok(judgement) = &written.judgement else { return Assessment { unread: written.unread, ..program } };
    if program.judgement.as_ref().is_err_and(Doubt::is_mishap) {
        return program;
    }
    if matches!(program.judgement, Err(Doubt::Program(ProgramDoubt::NoRecursion))) {
        return written;
    }
    if written.score() == program.score()
        || (written.score() < program.score() && judgement.content != Content::Calls)
    {
        return program;
    }
    Assessment::ungraded(Doubt::WhichWork, [program.files, written.files].concat())
}
