//! The starter of a lab, with a start of its own that tries some samples and needs no mazetrace.

use super::answerer::Question;
use super::starter::stripped;
use super::terms::Standard;
use crate::base::error::Result;
use crate::base::text::printable_lines;
use crate::course::key::{Aspect, Case};
use crate::course::spread::Role;
use crate::program::assemble::answering::Asked;
use crate::program::assemble::{defined, with_receiver};
use crate::program::language::{Given, Trials, dialect};
use crate::program::project::Project;
use crate::program::syntax::caller::owner_of;
use crate::program::syntax::functions::parameters;
use crate::program::syntax::node::Node;
use crate::program::syntax::source::Edit;
use crate::program::syntax::written_call::WrittenCall;

const SAMPLES: usize = 3;
/// In characters, of an input and its answer together.
const SHORT: usize = 400;

/// The sentences in a starter.
pub(crate) struct Remarks {
    /// In each body that students write.
    pub task: String,
    /// Above the code that tries the samples.
    pub trial: String,
}

/// The text of a maze solver's or a whole program's starter, which keeps the solution's own start.
pub(crate) fn starter_of_program(solution: &Project, remarks: &Remarks) -> Result<String> {
    Ok(stripped(solution, &[], &[], &remarks.task)?.text)
}

impl Standard {
    /// A few public inputs with short answers that differ, from small to middling, for each function.
    pub fn samples(&self) -> Vec<&Case> {
        let size = |case: &Case| {
            case.input.len() + case.checks.iter().map(|&aspect| case.answer.part(aspect).len()).sum::<usize>()
        };
        let public =
            || self.key.cases.iter().zip(&self.questions).filter(|(case, _)| case.role == Role::Public);
        let names = |question: &Question| question.call.as_ref().map(|call| call.names.clone());
        let mut kinds: Vec<_> = public().map(|(_, question)| names(question)).collect();
        kinds.sort();
        kinds.dedup();
        let of_kind = |kind| {
            let all: Vec<&Case> =
                public().filter(|(_, question)| names(question) == kind).map(|(case, _)| case).collect();
            let mut short: Vec<&Case> = Vec::new();
            for (nth, &case) in all.iter().enumerate() {
                if nth == 0 || (size(case) <= SHORT && short.iter().all(|other| other.answer != case.answer))
                {
                    short.push(case);
                }
            }
            let step = short.len().div_ceil(SAMPLES);
            short.into_iter().step_by(step)
        };
        kinds.into_iter().flat_map(of_kind).collect()
    }

    /// The statements that print one sample, what should come of it, and what does.
    fn trial(&self, solution: &Project, case: &Case, number: usize) -> Result<Vec<String>> {
        let (dialect, tasks) = (dialect(solution.language), &self.key.functions);
        let (labs, asked) = (dialect.labs(), Asked::new(&case.input, solution.language, tasks)?);
        let Some(written) = WrittenCall::parse(&case.input, dialect.grammar(), dialect.is_typed()) else {
            return Ok(Vec::new());
        };
        let function = asked
            .names
            .iter()
            .find(|name| tasks.contains(name))
            .and_then(|name| defined(&solution.sources, name));
        let type_of = |slot: usize| {
            let (source, function) = function?;
            Some(solution.sources[source].of(parameters(function).get(slot)?.child_by_field_name("type")?))
        };
        let shows_arguments = case.changes_arguments && case.checks.contains(&Aspect::Arguments);
        let is_held = |&(_, argument): &(usize, Node)| {
            labs.is_changeable(&written.source, argument)
                && (shows_arguments || dialect.words().has_references)
        };
        let held: Vec<(usize, Node)> =
            written.arguments_of(tasks).into_iter().enumerate().filter(is_held).collect();
        let names: Vec<String> =
            held.iter().zip('a'..).map(|(_, letter)| format!("{letter}{number}")).collect();
        let given = held.iter().zip(&names).map(|(&(slot, node), name)| Given {
            name,
            type_name: type_of(slot).unwrap_or_default(),
            value: written.source.of(node),
        });
        let given: Vec<Given> = given.collect();
        let call = written.with(held.iter().map(|&(_, node)| node).zip(names.iter().cloned()));
        let call = with_receiver(solution, &call)?;
        let print = |text: String| {
            labs.print_text(&serde_json::Value::from(printable_lines(&text, 2 * SHORT)).to_string())
        };
        let shown = [Aspect::Output, Aspect::Value, Aspect::Arguments].into_iter();
        let shown = shown.filter(|aspect| {
            case.checks.contains(aspect) && (*aspect != Aspect::Arguments || shows_arguments)
        });
        let due = shown.map(|aspect| case.answer.part(aspect)).collect::<Vec<_>>().join("\n");
        let gap = if due.contains('\n') || case.checks.contains(&Aspect::Output) { "\n" } else { " " };
        let mut statements = vec![print(format!("\n{}\nexpected:{gap}{due}\nyours:   {gap}", case.input))];
        statements.extend(given.iter().map(|each| labs.declare(each)));
        statements.push(match case.checks.contains(&Aspect::Value) {
            true => labs.print_value(&call, &asked.result_type(solution).unwrap_or_default()),
            false => format!("{call}{}", if dialect.words().has_braces { ";" } else { "" }),
        });
        statements.extend(given.iter().filter(|_| shows_arguments).map(|each| labs.print_given(each)));
        Ok(statements)
    }

    pub fn starter(&self, solution: &Project, remarks: &Remarks) -> Result<String> {
        let tasks = &self.key.functions;
        let Some(first) = tasks.first() else { return starter_of_program(solution, remarks) };
        let words = self
            .key
            .cases
            .iter()
            .flat_map(|case| case.input.split(|c: char| !c.is_alphanumeric() && !"_$".contains(c)));
        let mut called: Vec<&str> =
            words.filter(|word| word.starts_with(|c: char| !c.is_numeric())).collect();
        called.sort_unstable();
        called.dedup();
        let starter = stripped(solution, &called, tasks, &remarks.task)?;
        let statements =
            self.samples().into_iter().zip(1..).map(|(case, number)| self.trial(solution, case, number));
        let statements = statements.collect::<Result<Vec<_>>>()?.concat();
        let dialect = dialect(solution.language);
        let trials =
            dialect.labs().trials(&Trials { statements: &statements, remark: &remarks.trial }, &starter);
        let own = std::slice::from_ref(&starter);
        let class = defined(own, first).and_then(|(_, function)| owner_of(&starter, function));
        let end = match class.filter(|_| dialect.labs().starts_in_a_class()) {
            Some(class) => starter.text[..class.end].trim_end_matches([' ', '\t']).len(),
            None => starter.text.len(),
        };
        Ok(starter.edited(0..starter.text.len(), vec![Edit::insert(end, format!("\n{trials}"))]))
    }
}
