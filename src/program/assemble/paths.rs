//! Where a student's file lies. Paths may come from any system, or from an archive.

/// The folders that lead to a file.
pub(super) fn folders(path: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    parts.pop();
    parts
}

/// How many folders two paths begin with alike.
pub(super) fn shared_depth(path: &str, other: &str) -> usize {
    folders(path).into_iter().zip(folders(other)).take_while(|(one, other)| one == other).count()
}

/// The steps up and down from one file's folder to another's. Of two ways, the lesser leads to the nearer.
pub(super) fn way(from: &str, to: &str) -> [usize; 2] {
    [from, to].map(|path| folders(path).len() - shared_depth(from, to))
}
