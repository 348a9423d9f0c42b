//! The packages of a Java program, and the class that starts it.

use super::driven::driven_class;
use crate::course::file;
use crate::program::project::Project;
use crate::program::syntax::node::Node;
use crate::program::syntax::source::Source;
use crate::program::syntax::tree::{ancestors, children};

pub(super) fn own_package(source: &Source) -> Option<&str> {
    let declaration = source.all(&["package_declaration"]).next()?;
    Some(source.of(children(declaration).pop()?))
}

/// A support file joins the package of the student's class, whose methods need not be public.
pub(super) fn package<'a>(project: &'a Project, source: &'a Source) -> Option<&'a str> {
    match own_package(source) {
        None if source.is_support => own_package(driven_class(project)?.0),
        own => own,
    }
}

/// The JVM's name for the class that has `main`, without its package.
pub(super) fn main_class(source: &Source) -> Option<String> {
    let name = |node: Node| node.child_by_field_name("name").map(|name| source.of(name));
    let main = source.all(&["method_declaration"]).find(|&method| name(method) == Some("main"))?;
    let mut classes: Vec<&str> =
        ancestors(main).filter(|&node| node.kind().ends_with("_declaration")).filter_map(name).collect();
    classes.reverse();
    // From Java 25 on a file needs no class, and gets one of its own name.
    let file_name = source.copy.rsplit('/').next()?;
    Some(if classes.is_empty() { file::stem(file_name).to_owned() } else { classes.join("$") })
}

pub(super) fn entry_class(project: &Project) -> Option<String> {
    let entry = &project.sources[project.entry];
    let prefix = package(project, entry).map(|name| format!("{name}.")).unwrap_or_default();
    Some(prefix + &main_class(entry)?)
}
