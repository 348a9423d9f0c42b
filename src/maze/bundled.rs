//! The mazes built into the program. Each makes one point, told by the message `point-NAME`.

use std::path::Path;

use crate::base::error::{Error, error};
use crate::base::files::Files;

pub(crate) struct Bundled {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! bundle {
    ($($name:literal),+) => {
        &[$(Bundled { name: $name, text: include_str!(concat!("../../mazes/", $name, ".txt")) }),+]
    };
}

/// In the order of a course.
pub(crate) const ALL: &[Bundled] = bundle![
    "first",
    "dead-end",
    "corridor",
    "loop",
    "no-way-out",
    "walled-exit",
    "wide",
    "uphill",
    "detour",
    "order-matters",
    "two-paths",
    "classic"
];

pub(crate) fn find(name: &str) -> Option<&'static Bundled> {
    ALL.iter().find(|maze| maze.name.eq_ignore_ascii_case(name))
}

/// The error for a name that is neither a file nor bundled, with the likeliest of either.
pub(super) fn unknown(files: &dyn Files, path: &Path) -> Error {
    let wanted = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let folder = path.parent().unwrap_or(Path::new(""));
    let children = files.children(&Path::new(".").join(folder)).into_iter().flatten().flatten().take(10_000);
    let beside = children.map(|child| folder.join(child.name)).filter(|path| files.is_file(path));
    let likeness = |candidate: &Path| {
        let parts = [candidate.file_name(), candidate.file_stem()].into_iter().flatten();
        let score = |part: &std::ffi::OsStr| {
            strsim::normalized_damerau_levenshtein(&wanted, &part.to_string_lossy().to_lowercase())
        };
        parts.map(score).fold(0.0, f64::max)
    };
    let candidates =
        beside.chain(ALL.iter().map(|maze| maze.name.into())).map(|name| (likeness(&name), name));
    match candidates.filter(|(score, _)| *score >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))
    {
        Some((_, name)) => error!("maze-unknown-like", name = name.display()),
        None => error!("maze-unknown"),
    }
}
