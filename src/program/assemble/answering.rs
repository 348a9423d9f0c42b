//! A program that answers a lab's inputs. One copy has all the calls, and a run makes the one whose bit is set.

use std::collections::HashSet;

use super::first_calls::{spelt, started, target, with_receiver};
use crate::base::error::{Result, error};
use crate::course::language::Language;
use crate::program::language::dialect;
use crate::program::project::Project;
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::functions::{self, Function, callee, parameters, result_type};
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, arguments};
use crate::program::syntax::source::{Around, Edit, Source};
use crate::program::syntax::tree::{ancestors, is_loop, nodes};
use crate::program::syntax::written_call::WrittenCall;
use crate::program::syntax::{reach, sites};

/// A script prints this line before the call. What it has printed by then is no part of the answer.
pub(crate) const BEGINNING: &str = "\u{1e}\n";
/// With this switch on, the recursive calls whose results are not used are left out.
pub(crate) const WITHOUT_IDLE_CALLS: usize = 1;
const PLACEHOLDER: &str = "mazetrace_calls";

/// One of a lab's calls.
pub(crate) struct Asked {
    plain: String,
    /// With each argument that it may change handed to the runtime.
    kept: String,
    /// The function whose result it has, and its count of arguments. `None` if it is no call, as `cout << f(1)` is none.
    outermost: Option<(String, usize)>,
    /// The functions that it names, the outermost first.
    pub names: Vec<String>,
}

impl Asked {
    /// `tasks` are the functions that students write.
    pub fn new(call: &str, language: Language, tasks: &[String]) -> Result<Self> {
        let dialect = dialect(language);
        let written = WrittenCall::parse(call, dialect.grammar(), dialect.is_typed())
            .ok_or_else(|| error!("lab-call-unreadable", call = call))?;
        let (source, labs, runtime) = (&written.source, dialect.labs(), dialect.grids().runtime());
        let changeable =
            written.arguments_of(tasks).into_iter().filter(|&each| labs.is_changeable(source, each));
        let outermost = written.calls().next().filter(|&(_, call)| call == written.whole());
        Ok(Self {
            plain: written.with([]),
            kept: written.with(changeable.map(|each| (each, labs.kept(runtime, source.of(each))))),
            outermost: outermost.map(|(name, call)| (name.to_owned(), arguments(call).len())),
            names: written.calls().map(|(name, _)| name.to_owned()).collect(),
        })
    }

    /// The type of its value in a program, if that defines its outermost function.
    pub fn result_type(&self, project: &Project) -> Option<String> {
        let (name, count) = self.outermost.as_ref()?;
        let named = project.sources.iter().flat_map(|source| {
            let all = source.all(source.grammar.functions);
            all.filter(move |&node| functions::name(source, node) == Some(name))
                .map(move |node| (source, node))
        });
        let (source, node) = named.min_by_key(|&(_, node)| parameters(node).len() != *count)?;
        Some(result_type(source, node))
    }

    fn has_value(&self, project: &Project) -> bool {
        let dialect = dialect(project.language);
        match (self.result_type(project), &self.outermost) {
            (Some(type_name), _) => type_name != "void",
            (None, Some((name, _))) => !dialect.words().printers.contains(&name.as_str()),
            (None, None) => !self.plain.contains("<<"),
        }
    }
}

/// How closely the runs of a copy are followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Watch {
    /// Each call, statement and test.
    Closely,
    /// Just enough to end a run that goes on for too long.
    Limits,
    Nothing,
}

/// What a lab asks of every program.
#[derive(Clone, Copy)]
pub(crate) struct Questions<'a> {
    /// Empty for a whole program, which reads its input.
    pub calls: &'a [&'a Asked],
    /// The functions that students write.
    pub tasks: &'a [String],
}

impl Questions<'_> {
    /// Those of the functions that a run may get to. One that only a lab's call names came with the starter.
    pub fn reachable(&self, project: &Project, mut functions: Vec<Function>) -> Vec<Function> {
        let tasks: Vec<&str> = self.tasks.iter().map(String::as_str).collect();
        let reached = reach::reached(&project.sources, &tasks);
        functions.retain(|function| {
            !project.sources[function.source].is_support
                && (tasks.is_empty() || reached.contains(function.name.as_str()))
        });
        functions
    }

    pub fn recursive(&self, project: &Project) -> Vec<Function> {
        self.reachable(project, functions::any_recursive(&project.sources))
    }

    /// The recursive ones. Where the text shows none, any may yet reach itself through a value that holds it.
    pub fn watched(&self, project: &Project) -> Vec<Function> {
        let mut watched = self.recursive(project);
        if watched.is_empty() {
            watched = self.reachable(project, functions::all(&project.sources));
            watched.retain(|function| !function.name.eq_ignore_ascii_case("main"));
        }
        watched
    }

    /// Those whose statements a run tells of. It would not tell of what a whole program does after its last call.
    pub fn followed(&self, project: &Project) -> Vec<Function> {
        match self.calls {
            [] => self.watched(project),
            _ => self.reachable(project, functions::all(&project.sources)),
        }
    }
}

/// The statements that make the call whose bit is set.
fn choice_of_calls(project: &Project, calls: &[&Asked]) -> Result<String> {
    let dialect = dialect(project.language);
    let (runtime, has_braces) = (dialect.grids().runtime(), dialect.words().has_braces);
    let beginning =
        if dialect.is_typed() { String::new() } else { dialect.labs().print_text("\"\\x1e\\n\"") };
    let mut text = beginning;
    for (bit, asked) in calls.iter().enumerate() {
        let call = with_receiver(project, &asked.kept)?;
        let call = if asked.has_value(project) { format!("{runtime}answer({call})") } else { call };
        text += &match has_braces {
            true => format!(" if ({runtime}bit({bit})) {{ {call}; {runtime}done(); }}"),
            false => format!("\nif {runtime}bit({bit}): {call}; {runtime}done()"),
        };
    }
    Ok(text)
}

/// The program with one plain call of each function, and the edit that puts all the calls in their place.
fn with_calls(project: &Project, calls: &[&Asked]) -> Result<(Project, Edit)> {
    let mut kinds = HashSet::new();
    let firsts: Vec<String> =
        calls.iter().filter(|call| kinds.insert(&call.names)).map(|call| call.plain.clone()).collect();
    let (_, entry, _) = target(&project.sources, &firsts[0])?;
    let mut marked = started(project, &firsts, vec![PLACEHOLDER.to_owned()])?;
    let plain = firsts.iter().map(|call| spelt(project, call)).collect::<Result<Vec<_>>>()?.join("; ");
    let source = &mut marked.sources[entry];
    let at = source.text.rfind(PLACEHOLDER).unwrap_or_default();
    *source = source.with(vec![Edit::replace(at..at + PLACEHOLDER.len(), &plain)])?;
    Ok((marked, Edit::replace(at..at + plain.len(), choice_of_calls(project, calls)?)))
}

/// The statement that makes a call, if it does nothing with the result but perhaps to give it a name.
fn idle_statement<'a>(source: &'a Source, call: Node<'a>, function: Node<'a>) -> Option<Node<'a>> {
    let statement =
        ancestors(call).find(|&outer| shapes::is_statement(outer) && sites::is_alone(outer).is_some())?;
    let is_unread = |name: Node| {
        nodes(function).filter(|&word| word.is_leaf() && source.of(word) == source.of(name)).count() == 1
    };
    let is_only_named =
        call.parent().and_then(|outer| assigned(source, outer)).is_some_and(|(name, _)| is_unread(name));
    (shapes::effect(statement) == Some(call) || (is_only_named && shapes::body(statement).is_none()))
        .then_some(statement)
}

fn idle_calls_behind_switch(project: &Project, questions: Questions, index: usize) -> Vec<Edit> {
    let (dialect, source) = (dialect(project.language), &project.sources[index]);
    let switch = format!("{}on({WITHOUT_IDLE_CALLS})", dialect.grids().runtime());
    let mut edits = Vec::new();
    let recursive = questions.recursive(project);
    for function in questions.followed(project).iter().filter(|function| function.source == index) {
        let Some(node) = function.node_in(source) else { continue };
        let calls = functions::own_nodes(source, node, source.grammar.calls);
        for call in calls {
            let Some(statement) = idle_statement(source, call, node) else { continue };
            let calls = |other: &Function| callee(source, call) == Some(&other.name);
            // Elsewhere, the name that it is given may be that of a field which has to be set.
            let starts_recursion = shapes::effect(statement) == Some(call) && recursive.iter().any(calls);
            if !calls(function) && !starts_recursion {
                continue;
            }
            let (range, before, after) = match dialect.words().has_braces {
                true => (statement.byte_range(), format!("{{ if (!{switch}) {{ "), " } }"),
                false => (call.byte_range(), format!("({switch} or "), ")"),
            };
            edits.extend(Edit::around(&range, Around { before, after: after.to_owned() }));
        }
    }
    edits
}

/// For each loop, the first place in it that is watched.
fn one_in_each_loop(project: &Project, all: Vec<sites::Site>) -> Vec<sites::Site> {
    let mut firsts = HashSet::new();
    for (index, source) in project.sources.iter().enumerate() {
        for each in nodes(source.root()).filter(|&node| is_loop(node)) {
            let inside = all.iter().enumerate().filter(|(_, site)| {
                site.source == index
                    && site.range.start > each.start_byte()
                    && site.range.end <= each.end_byte()
            });
            firsts.extend(inside.min_by_key(|(_, site)| site.range.start).map(|(nth, _)| nth));
        }
    }
    all.into_iter().enumerate().filter(|(nth, _)| firsts.contains(nth)).map(|(_, site)| site).collect()
}

pub(crate) fn project(own: &Project, questions: Questions, watch: Watch) -> Result<Project> {
    let mut edits = vec![Vec::new(); own.sources.len()];
    let mut project = own.clone();
    if !questions.calls.is_empty() {
        let choice;
        (project, choice) = with_calls(own, questions.calls)?;
        edits[project.entry].push(choice);
    }
    (project.grid_sites, project.literals) = (Vec::new(), Vec::new());
    (project.functions, project.sites) = (Vec::new(), Vec::new());
    if watch != Watch::Nothing {
        project.functions = questions.watched(&project);
        project.sites = sites::with_all_loops(&project.sources, &questions.followed(&project));
    }
    match watch {
        Watch::Closely => (0..edits.len())
            .for_each(|index| edits[index].extend(idle_calls_behind_switch(&project, questions, index))),
        Watch::Limits => project.sites = one_in_each_loop(&project, project.sites.clone()),
        Watch::Nothing => {}
    }
    Ok(Project { lab_edits: Some(edits), ..project })
}
