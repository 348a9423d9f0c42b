//! The standard headers of a C++ program, which take four fifths of the time that it compiles, as a precompiled header.
//!
//! It has only what every unit includes before anything else, so the program sees the same names with it as without.

use std::collections::BTreeSet;

use super::dialect::OwnFile;
use super::native;
use crate::program::run::job::{Groundwork, Job};
use crate::program::syntax::node::Node;
use crate::program::syntax::source::Source;
use crate::program::syntax::tree::children;

const SOURCE: &str = "mazetrace/precompiled.h";
const WHOLE_LIBRARY: &str = "bits/stdc++.h";
const FROM_C: [&str; 7] = ["ctype.h", "limits.h", "math.h", "stdio.h", "stdlib.h", "string.h", "time.h"];

fn is_of_cpp(header: &str) -> bool {
    header == WHOLE_LIBRARY || header.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
}

/// Standard headers mean the same in any order.
fn leading_headers(source: &Source) -> BTreeSet<&str> {
    let header = |line: Node| {
        let path = line.child_by_field_name("path").filter(|_| line.kind() == "preproc_include")?;
        let name = source.of(path).strip_prefix('<')?.strip_suffix('>')?;
        (is_of_cpp(name) || FROM_C.contains(&name)).then_some(name)
    };
    children(source.root()).into_iter().map_while(header).collect()
}

/// `compiler` has the options that the units are compiled with, and `ours` are the headers that are put before them.
/// GCC and Clang take the result in place of the first of those. `None` if C's light headers are all that it would have.
pub(super) fn header(compiler: Job, ours: &[&str], units: &[&Source]) -> Option<Groundwork> {
    let shared = units.iter().map(|unit| leading_headers(unit)).reduce(|all, own| &all & &own)?;
    let shared = Some(shared).filter(|headers| headers.iter().any(|name| is_of_cpp(name)))?;
    let product = format!("{}.gch", ours.first()?);
    let own_lines = ours.iter().map(|name| format!("#include \"{name}\"\n"));
    let text: String = own_lines.chain(shared.iter().map(|name| format!("#include <{name}>\n"))).collect();
    let files = native::own_files().into_iter().map(OwnFile::into_entry);
    Some(Groundwork {
        sources: files.chain([(SOURCE.to_owned(), text.into_bytes())]).collect(),
        job: compiler.args(["-iquote", ".", "-x", "c++-header", SOURCE, "-o", &product]),
        product,
    })
}
