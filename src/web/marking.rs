//! Teach: marks from the answers to a class set.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::maze::Drawn;
use super::pages;
use super::programs::Ledger;
use super::reply::{Field, Given, Reply, Result, only_file, progress_counter};
use super::set::Set;
use crate::base::archive::zipped;
use crate::base::error::{self, error};
use crate::base::memory::Memory;
use crate::course::gradebook;
use crate::grade::gather::{Sieve, Sorting};
use crate::grade::{Assessor, Input, Outcome, Refused, Run, Source, TableOptions};
use crate::render::Templates;
use crate::render::grades::{GradeFormat, Results, is_results};
use crate::render::picture::Medium;
use crate::render::words::Lang;

const FEEDBACK_FOLDER: &str = "feedback/";

#[derive(Deserialize)]
pub(super) struct Marking {
    /// What the answers are about, if there is no class set.
    maze: Option<Drawn>,
    /// Tells this assignment from the others that the page keeps.
    identity: String,
    /// The folders that hold several students, once the teacher has been asked.
    batches: Option<Vec<String>>,
    /// Those of the programs that have been judged, by the digests of the work. One is `None` if that failed.
    #[serde(default)]
    results: HashMap<String, Option<String>>,
    #[serde(flatten)]
    options: TableOptions,
}

#[derive(Serialize)]
struct Marked {
    html: String,
    /// What became of the gradebook.
    remarks: Vec<String>,
    /// The name of the filled copy.
    gradebook: Option<String>,
    /// Whether it keeps numbers or comments that differ from the new ones.
    has_kept: bool,
}

impl Marking {
    fn set(&self, given: &Given) -> error::Result<Set> {
        let set = match (&self.maze, given.get(&Field::Set)) {
            (Some(drawn), _) => Set { mazes: vec![drawn.maze()?], ..Set::default() },
            (None, Some(files)) => Set::open(files)?,
            (None, None) => return Err(error!("app-not-a-set", count = 0)),
        };
        Ok(Set { assignment: set.assignment.out_of(self.options.points)?, ..set })
    }

    fn grade(&self, given: &Given, set: &Set, programs: &Ledger) -> Result<Outcome> {
        let nothing = Memory::default();
        let answers = given.get(&Field::Answers).unwrap_or(&nothing);
        let [gradebook, marks] = [Field::Gradebook, Field::Merge].map(|field| only_file(given, field));
        let run = Run {
            assessor: Assessor { assignment: &set.assignment, programs },
            starter: set.starter(),
            files: &set.files,
            mazes: set.mazes.clone(),
            submissions: &answers.top(),
            sorting: self.batches.as_deref().map_or(Sorting::Usual, Sorting::BatchesCalled),
            sieve: &Sieve::new(answers, &[], &[], is_results),
            gradebook: gradebook.as_ref().map(|(files, path)| Input { files: *files, path }),
            earlier_copy: None,
            marks: marks.as_ref().map(|(files, path)| Input { files: *files, path }),
            options: &self.options,
        };
        run.grade(&progress_counter()).map_err(|Refused { source, cause }| match source {
            Source::Assignment => Field::Set.refuses(*cause),
            Source::Submissions => Field::Answers.refuses(*cause),
            Source::Gradebook => Field::Gradebook.refuses(*cause),
            Source::Marks => Field::Merge.refuses(*cause),
        })
    }

    pub fn mark(&self, given: &Given, lang: Lang) -> Result<Reply> {
        let set = self.set(given).map_err(|cause| Field::Set.refuses(cause))?;
        let ledger = Ledger::new(&set, &self.results)?;
        let outcome = self.grade(given, &set, &ledger);
        if let Some(pending) = ledger.pending() {
            return Ok(pending);
        }
        let (assignment, Outcome { class, gradebook }) = (&set.assignment, outcome?);
        let (whole, embedded) = (Templates::default(), pages::embedded());
        let results = Results {
            class: &class,
            assignment,
            lang,
            templates: &whole,
            pages: Some(FEEDBACK_FOLDER),
            identity: &self.identity,
        };
        let mut files = vec![
            ("class.html".to_owned(), results.render(GradeFormat::Html)?.into_bytes()),
            ("scores.csv".to_owned(), results.render(GradeFormat::Csv)?.into_bytes()),
        ];
        let feedback = results.feedback_pages(Medium::Html)?;
        let upload = results.upload(&feedback, Medium::Html)?;
        files.extend(feedback.into_iter().map(|(name, page)| (format!("{FEEDBACK_FOLDER}{name}"), page)));
        let mut marked = Marked {
            html: Results { templates: &embedded, ..results }.render(GradeFormat::Html)?,
            remarks: Vec::from_iter(upload.remark),
            has_kept: false,
            gradebook: None,
        };
        if let Some((filled, (_, path))) = gradebook.zip(only_file(given, Field::Gradebook)) {
            let name = gradebook::copy_of(&path).to_string_lossy().into_owned();
            marked.remarks.push(filled.summary(&name).text(lang));
            marked.remarks.extend(filled.remarks.iter().map(|remark| remark.text(lang)));
            marked.has_kept = filled.kept > 0;
            marked.gradebook = Some(name.clone());
            files.push((name, filled.bytes));
        }
        let zip = zipped(&files)?;
        files.extend((upload.named > 0).then(|| ("feedback.zip".to_owned(), upload.zip)));
        Ok(Reply { files, ..Reply::of(marked) }.with_file("results.zip", zip))
    }
}
