//! `mazetrace grade`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::args::{MazeArgs, SolverArgs};
use super::output::{self, GradeOutputs, OutputArgs};
use super::record::ProgramArgs;
use crate::base::error::{Result, error};
use crate::base::files::Disk;
use crate::base::text;
use crate::course::assignment::{Assignment, Fixed, Work};
use crate::course::gradebook::copy_of;
use crate::course::verdict::Verdict;
use crate::grade::gather::{Sieve, Sorting};
use crate::grade::store::{Examining, Store};
use crate::grade::{Assessor, Input, Outcome, Run, TableOptions};
use crate::maze::{Axes, Maze, ReadOptions};
use crate::render::grades::{self, GradeFormat, Results, is_results};
use crate::render::picture::Medium;
use crate::render::words::Lang;
use crate::solver::Form;

#[derive(clap::Args)]
#[command(
    after_help = "Any order, check placement, marking and axes are correct unless an option or the assignment fixes them.
The exit status is 1 if a submission is wrong or ungraded.

Examples:
  mazetrace grade answer.txt --maze classic
  mazetrace grade Maze.java
  mazetrace grade canvas.zip --assignment week3 --feedback pages --gradebook export.csv -o class.html",
    // The usual options have no heading, which puts them first.
    mut_arg("assignment", |arg| arg.help_heading(None::<&str>).display_order(0)),
    mut_arg("output", |arg| arg.help_heading(None::<&str>).display_order(1)),
    mut_arg("unconfined", |arg| arg.help_heading(None::<&str>).display_order(6)),
    // These come with the solver's options, and are only refused here.
    mut_arg("mistake", |arg| arg.hide(true)),
    mut_arg("max_calls", |arg| arg.hide(true))
)]
pub struct Args {
    /// Written answers and programs: files, folders or zips
    #[arg(value_name = "SUBMISSION", required_unless_present = "merge")]
    submissions: Vec<PathBuf>,
    /// Write a page for each student into this folder, or into a .zip for Moodle or Canvas to take
    #[arg(long, value_name = "DIR", display_order = 2)]
    feedback: Option<PathBuf>,
    /// Fill the scores into a copy of this gradebook (CSV or xlsx), named FILE-graded
    #[arg(long, value_name = "FILE", display_order = 3)]
    gradebook: Option<PathBuf>,
    /// The marks file (CSV or xlsx): your own scores, adjustments, days late and comments. The class page saves it
    #[arg(long, value_name = "FILE", display_order = 4)]
    merge: Option<PathBuf>,
    /// Replace feedback pages and a filled gradebook that are already there
    #[arg(long, display_order = 5)]
    force: bool,
    #[command(flatten)]
    tables: TableOptions,
    /// All the files are this one student's
    #[arg(long, value_name = "ID", help_heading = "Class")]
    student: Option<String>,
    /// Each folder or zip that is given holds several students. With =NAME, the one of that name does
    #[arg(long, value_name = "NAME", num_args = 0..=1, require_equals = true, conflicts_with = "student", help_heading = "Class")]
    batches: Option<Vec<String>>,
    /// The kinds of work that count [default: the assignment's]
    #[arg(long, value_name = "KIND,…", value_delimiter = ',', ignore_case = true, help_heading = "Class")]
    accepts: Vec<Work>,
    #[command(flatten)]
    output: OutputArgs<GradeFormat>,
    #[command(flatten)]
    program: ProgramArgs,
    /// The maze that written answers are about, and that programs are also run on. May be repeated
    #[arg(long, help_heading = "Maze")]
    maze: Vec<PathBuf>,
    #[command(flatten)]
    read: MazeArgs,
    #[command(flatten)]
    solver: SolverArgs,
    /// Fix which coordinate of find(x, y) is the row
    #[arg(long, help_heading = "Solver")]
    axes: Option<Axes>,
}

impl Args {
    /// The assignment, with the options laid over it.
    fn assignment(&self) -> Result<Assignment> {
        let (solver, mut assignment) = (&self.solver, self.program.assignment()?.out_of(self.tables.points)?);
        if solver.solver == Some(Form::ExitFirst) || solver.mistake.is_some() || solver.max_calls.is_some() {
            return Err(error!("grade-needs-correct-solver"));
        }
        // Naming the lesson's solver fixes all of its style.
        let whole = solver.solver.map(|_| solver.solver()).transpose()?;
        let own = assignment.fixed;
        assignment.fixed = Fixed {
            order: solver
                .order
                .as_deref()
                .map(str::parse)
                .transpose()?
                .or(whole.map(|all| all.order))
                .or(own.order),
            checks: solver.checks.or(whole.map(|all| all.checks)).or(own.checks),
            marks: solver.marks.or(whole.map(|all| all.marks)).or(own.marks),
            goal: solver.goal.or(own.goal),
            axes: self.axes.or(own.axes),
        };
        if !self.accepts.is_empty() {
            assignment.accepts = Some(self.accepts.clone());
        }
        Ok(assignment)
    }

    fn sorting(&self) -> Sorting<'_> {
        match (&self.student, self.batches.as_deref()) {
            (Some(student), _) => Sorting::OneStudent(student),
            (None, Some([])) => Sorting::Batches,
            (None, Some(names)) => Sorting::BatchesCalled(names),
            (None, None) => Sorting::Usual,
        }
    }

    fn maze_paths(&self, assignment: &Assignment) -> Vec<PathBuf> {
        if self.maze.is_empty() {
            assignment.mazes.iter().map(|name| assignment.maze_path(&Disk, name)).collect()
        } else {
            self.maze.clone()
        }
    }

    /// The teacher's folders that may lie among the submissions: the assignment's, and that of the feedback.
    fn teachers_folders(&self, assignment: &Assignment) -> Vec<PathBuf> {
        let handout = assignment.folder.parent().filter(|_| assignment.folder.ends_with("teacher"));
        let sheets = handout.map(|handout| handout.join("students"));
        [Some(assignment.folder.clone()), sheets, self.feedback.clone()].into_iter().flatten().collect()
    }

    /// The file of `-o`, if it lies among the submissions and may be a student's.
    fn endangered(&self, sieve: &Sieve) -> Option<PathBuf> {
        let output = self.output.path()?.canonicalize().ok()?;
        let holds_it = |given: &PathBuf| given.canonicalize().is_ok_and(|given| output.starts_with(given));
        (self.submissions.iter().any(holds_it) && !sieve.is_earlier_result(&output)).then_some(output)
    }

    fn grade(&self, assignment: &Assignment, sieve: &Sieve, filled: Option<&Path>) -> Result<Outcome> {
        let open_all = |read: &ReadOptions| -> Result<Vec<Maze>> {
            self.maze_paths(assignment).iter().map(|path| Maze::open(path, read)).collect()
        };
        // `--wall` describes the file of a written answer's maze, but a program's own symbols.
        let read = self.read.options()?;
        let for_programs =
            if read.walls.is_empty() { None } else { open_all(&self.read.options_without_wall()?).ok() };
        let mazes = open_all(&read).or_else(|refusal| for_programs.clone().ok_or(refusal))?;
        let mut examiner = self.program.examiner(assignment, self.read.for_programs(!mazes.is_empty()))?;
        examiner.mazes = for_programs;
        let folder = self.program.assignment_file().map(|_| &assignment.folder);
        let store =
            folder.and_then(|folder| Store::beside(folder, &examiner, &format!("{:?}", self.program.run_as)));
        let on_disk = |path| Input { files: &Disk, path };
        let run = Run {
            assessor: Assessor { assignment, programs: &Examining::new(examiner, assignment, store)? },
            starter: folder.map(|folder| folder.join("starter")),
            files: &Disk,
            mazes,
            submissions: &self.submissions,
            sorting: self.sorting(),
            sieve,
            gradebook: self.gradebook.as_deref().map(on_disk),
            earlier_copy: filled.filter(|path| path.is_file()).map(on_disk),
            marks: self.merge.as_deref().map(on_disk),
            options: &self.tables,
        };
        // The search for one program's fix may take a while before anything is counted.
        let bar = super::progress::with_clock("{wide_bar} {pos}/{len}");
        let advance = |total: usize| {
            bar.set_length(total as u64);
            bar.inc(1);
        };
        run.grade(&advance).map_err(|refused| *refused.cause)
    }

    pub fn run(mut self, lang: Lang) -> Result<ExitCode> {
        super::wildcards::expand(&mut self.submissions)?;
        super::wildcards::expand(&mut self.maze)?;
        let assignment = self.assignment()?;
        let (format, templates) = (self.output.format()?, self.output.templates()?);
        let filled = self.gradebook.as_deref().map(copy_of);
        let mut inputs = [self.maze_paths(&assignment), assignment.files(), templates.files()].concat();
        inputs.extend(self.program.assignment_file().into_iter().chain(self.merge.clone()));
        let teachers =
            [inputs.clone(), self.teachers_folders(&assignment), Vec::from_iter(self.gradebook.clone())]
                .concat();
        inputs.extend(self.gradebook.clone().filter(|_| self.gradebook != filled));
        let written: Vec<PathBuf> =
            self.submissions.iter().flat_map(|path| output::written_files(path)).collect();
        let sieve = Sieve::new(&Disk, &teachers, &written, is_results);
        inputs.extend(self.submissions.iter().filter(|path| !sieve.is_earlier_result(path)).cloned());
        inputs.extend(self.endangered(&sieve));
        let outputs = GradeOutputs::new(
            &self.output,
            filled.as_deref(),
            self.feedback.as_deref(),
            &inputs,
            self.force,
        )?;
        let Outcome { class, gradebook: book } = self.grade(&assignment, &sieve, filled.as_deref())?;
        let pages = outputs.way_to_feedback().map(|way| grades::address(&way));
        let home = self.program.assignment_file().or(self.submissions.first().cloned()).unwrap_or_default();
        let identity = home.canonicalize().unwrap_or(home).display().to_string();
        let results = Results {
            identity: &identity,
            pages: pages.as_deref(),
            class: &class,
            assignment: &assignment,
            lang,
            templates: &templates,
        };
        // Everything is made before anything is written, so that a fault in one leaves none.
        let report = results.render(format)?;
        if format != GradeFormat::Text || self.output.path().is_some() {
            results.in_short().iter().for_each(|line| super::tell(line));
        }
        let medium = if format == GradeFormat::Markdown { Medium::Markdown } else { Medium::Html };
        outputs.write_feedback(&results, medium)?;
        if let Some((book, path)) = book.zip(filled) {
            outputs.write_gradebook(&book.bytes)?;
            book.remarks.iter().for_each(|remark| super::tell(&remark.text(lang)));
            let file = text::printable(&path.to_string_lossy());
            super::tell(&book.summary(&file).text(lang));
        }
        outputs.write_report(&report)?;
        Ok(ExitCode::from(u8::from(class.grades.iter().any(|grade| grade.verdict() != Verdict::Correct))))
    }
}
