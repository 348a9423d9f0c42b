//! Grades a class from its files to its gradebook. The command and the page both come through here.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::class::{Class, Grader};
use super::gather::{Download, Sieve, Sorting};
use super::merge::Merging;
use super::owners::PossibleBatch;
use super::student::Assessor;
use crate::base::error::{Error, error};
use crate::base::files::Files;
use crate::course::gradebook::{Filled, Gradebook, Terms};
use crate::course::marks::{self, MarksRow};
use crate::course::quiz::Quiz;
use crate::course::roll::Roll;
use crate::maze::{Maze, ReadOptions};
#[cfg(any(feature = "programs", feature = "web"))]
use crate::{base::files::MIB, base::text, course::work::Text, grade::gather::files_of};

/// What the teacher says about a gradebook and a marks file. Most of it answers a refusal's question.
#[derive(Clone, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Class"))]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct TableOptions {
    /// Full marks [default: the assignment's]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub points: Option<f64>,
    /// The gradebook's column to fill, by its heading or its letter [default: the one with the assignment's title]
    #[cfg_attr(feature = "cli", arg(long, value_name = "HEADING", requires = "gradebook"))]
    pub column: Option<String>,
    /// The gradebook's list to fill, by its sheet or its first cell. May be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "PLACE", requires = "gradebook"))]
    pub list: Vec<String>,
    /// Let our score replace a different number or a word in the gradebook
    #[cfg_attr(feature = "cli", arg(long, requires = "gradebook"))]
    pub overwrite: bool,
    /// A column of the marks file that is no mark. May be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "HEADING", requires = "merge"))]
    pub ignore_column: Vec<String>,
}

/// One of the teacher's files, and where it lies.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub files: &'a dyn Files,
    pub path: &'a Path,
}

pub(crate) struct Run<'a> {
    pub assessor: Assessor<'a>,
    /// Where the assignment's mazes lie.
    pub files: &'a dyn Files,
    /// The mazes of everyone who has none of their own.
    pub mazes: Vec<Maze>,
    /// The folder of the code that students began from.
    pub starter: Option<PathBuf>,
    pub submissions: &'a [PathBuf],
    pub sorting: Sorting<'a>,
    pub sieve: &'a Sieve<'a>,
    pub gradebook: Option<Input<'a>>,
    /// A filled copy of the gradebook that this run is to replace.
    pub earlier_copy: Option<Input<'a>>,
    pub marks: Option<Input<'a>>,
    pub options: &'a TableOptions,
}

pub(crate) struct Outcome {
    pub class: Class,
    pub gradebook: Option<Filled>,
}

/// Which of the inputs a refusal is about.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    Assignment,
    Submissions,
    Gradebook,
    Marks,
}

pub(crate) struct Refused {
    #[cfg_attr(feature = "cli", expect(dead_code, reason = "only the page has a place for each input"))]
    pub source: Source,
    pub cause: Box<Error>,
}

impl Source {
    fn refuses(self) -> impl Fn(Error) -> Refused {
        move |cause| Refused { source: self, cause: cause.into() }
    }
}

/// Is called for each submission that is done, with the number of them all.
pub(crate) type Progress<'a> = &'a (dyn Fn(usize) + Sync);

impl Run<'_> {
    fn terms(&self) -> Terms<'_> {
        let assignment = self.assessor.assignment;
        Terms {
            column: self.options.column.as_deref(),
            lists: &self.options.list,
            asked_points: self.options.points,
            title: assignment.title.as_deref(),
            usual_points: assignment.full_marks(),
        }
    }

    fn read_marks(&self, full_marks: Option<f64>) -> Result<Vec<MarksRow>, Error> {
        let terms = marks::Terms {
            exercises: &self.assessor.assignment.exercises,
            full_marks,
            ignored: &self.options.ignore_column,
        };
        self.marks.map_or(Ok(Vec::new()), |Input { files, path }| marks::open(files, path, &terms))
    }

    fn own_mazes(&self) -> Result<Vec<Option<Maze>>, Error> {
        let assignment = self.assessor.assignment;
        let open = |name: &String| assignment.maze(self.files, name, &ReadOptions::default());
        assignment.students.par_iter().map(|student| student.maze.as_ref().map(open).transpose()).collect()
    }

    fn quiz(&self) -> Result<Option<Quiz>, Error> {
        let assignment = self.assessor.assignment;
        assignment.quiz.as_ref().map(|name| Quiz::open(self.files, &assignment.beside(name))).transpose()
    }

    fn judge(&self, grader: &Grader, merging: &Merging, progress: Progress) -> Result<Class, Error> {
        let rolls: Vec<&Roll> =
            [grader.roll].into_iter().chain(merging.gradebook.map(|book| &book.roll)).collect();
        let download = Download::sort(self.submissions, &self.sorting, self.sieve, &rolls)?;
        let total = download.submissions.len();
        if total == 0
            && merging.rows.is_empty()
            && (grader.assignment.students.is_empty() || !self.submissions.is_empty())
        {
            let first = self.submissions.first().map(PathBuf::as_path).or(self.marks.map(|marks| marks.path));
            return Err(first.into_iter().fold(error!("grade-nothing"), Error::in_file));
        }
        let class = grader.grade(download, &|| progress(total));
        if matches!(self.sorting, Sorting::Usual) {
            PossibleBatch::ask_about(&class.possible_batches, &rolls)?;
        }
        class.check_setting().map(|()| class)
    }

    /// The programs that students were given to begin from.
    #[cfg(any(feature = "programs", feature = "web"))]
    fn given_programs(&self) -> Vec<Text> {
        let starter = self
            .starter
            .iter()
            .flat_map(|folder| files_of(self.files, std::slice::from_ref(folder)))
            .flatten();
        let starter = starter.filter_map(|file| Some((file.name().to_owned(), file.bytes.ok()?)));
        let assignment = self.assessor.assignment;
        let read = |name: &String| Some((name.clone(), self.files.read(&assignment.beside(name), MIB).ok()?));
        let all = starter.chain(assignment.program.support.iter().filter_map(read));
        all.map(|(name, bytes)| Text { name, text: text::decode(&bytes).into_owned() }).collect()
    }

    fn class(&self, book: Option<&Gradebook>, progress: Progress) -> Result<Class, Refused> {
        let assignment = self.assessor.assignment;
        let full_marks = assignment.full_marks().or(book.and_then(Gradebook::full_marks));
        let rows = self.read_marks(full_marks).map_err(Source::Marks.refuses())?;
        let merging = Merging {
            rows: &rows,
            gradebook: book,
            is_of_one_student: matches!(self.sorting, Sorting::OneStudent(_)),
        };
        let grader = Grader {
            assignment,
            roll: &Roll::of_class(&assignment.students, book.map(|book| &book.roll)),
            sieve: self.sieve,
            mazes: &self.mazes,
            own_mazes: self.own_mazes().map_err(Source::Assignment.refuses())?,
            quiz: self.quiz().map_err(Source::Assignment.refuses())?,
            assessor: &self.assessor,
        };
        let mut class = Class {
            full_marks,
            ..self.judge(&grader, &merging, progress).map_err(Source::Submissions.refuses())?
        };
        grader.merge(&merging, &mut class).map_err(Source::Marks.refuses())?;
        book.inspect(|book| class.complete_from(book, !assignment.students.is_empty()));
        class.grades.iter_mut().for_each(|grade| grade.late_per_day = assignment.late_per_day);
        #[cfg(any(feature = "programs", feature = "web"))]
        {
            class.similar = super::likeness::pairs(&class.grades, &self.given_programs());
        }
        Ok(class)
    }

    /// A copy that can't be read is no gradebook of this class, and so has no score to lose.
    fn check_earlier_copy(&self, book: &Gradebook, class: &Class) -> Result<(), Error> {
        let Some(Input { files, path }) = self.earlier_copy else { return Ok(()) };
        match Gradebook::open(files, path, &self.terms())
            .map_or(0, |copy| book.scores_only_in(&copy, &class.grades))
        {
            0 => Ok(()),
            count => Err(error!("gradebook-copy-has-more", count = count).in_file(path)),
        }
    }

    pub fn grade(&self, progress: Progress) -> Result<Outcome, Refused> {
        let open = |Input { files, path }| Gradebook::open(files, path, &self.terms());
        let book = self.gradebook.map(open).transpose().map_err(Source::Gradebook.refuses())?;
        let class = self.class(book.as_ref(), progress)?;
        let fill = |book: Gradebook| {
            self.check_earlier_copy(&book, &class)?;
            book.fill(&class.grades, self.options.overwrite)
        };
        let gradebook = book.map(fill).transpose().map_err(Source::Gradebook.refuses())?;
        Ok(Outcome { class, gradebook })
    }
}
