//! A precompiled header saves a class in C++ time, and changes no grade.
#![cfg(target_os = "linux")]

use std::process::Command;

use serde_json::Value;

use crate::support::{Dir, brief, finish, toolchain};

const SOLVER: &str = "int m[3][4] = {{0, 0, 1, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}};
bool go(int r, int c) {
    if (r < 0 || c < 0 || r > 2 || c > 3 || m[r][c] != 0) return false;
    if (r == 2 && c == 3) return true;
    m[r][c] = 2;
    return go(r + 1, c) || go(r, c - 1) || go(r, c + 1) || go(r - 1, c);
}
int main() { std::cout << go(0, 0); }
";
const USUAL: &str = "// Mine\n#include <iostream>\n#include <vector>\n";

/// What each student has before the solver, and their grade. They are graded in this order.
const CLASS: [(&str, &str); 8] = [
    (USUAL, "correct"),
    (USUAL, "correct"),
    (USUAL, "correct"),
    (USUAL, "correct"),
    ("#include <vector>\n#include <iostream>\n", "correct"),
    ("#include <iostream>\n#include <vector>\nNoSuchType a;\n", "ungraded program-compile-error"),
    // Neither may get the header of the others.
    ("#include <iostream>\nusing namespace std;\nint valarray, deque;\n", "correct"),
    ("#define NDEBUG\n#include <iostream>\n#include <vector>\n", "correct"),
];

/// The class's grades, and whose builds found a precompiled header. `g++` runs a shell command before those.
fn graded(before_build: &str) -> Option<(Vec<String>, Vec<usize>)> {
    let (dir, compiler) = (Dir::new(), toolchain(&["g++"])?);
    for (nth, (head, _)) in CLASS.iter().enumerate() {
        dir.write(&format!("class/s{nth}.cpp"), format!("{head}{SOLVER}"));
    }
    let (log, has_header) = (dir.path("builds"), "[ -f mazetrace/probe.h.gch ]");
    let script = format!(
        "#!/bin/sh\nif {has_header}; then echo \"$@\" >> {log:?}; {before_build}; fi\nexec {compiler:?} \"$@\"\n"
    );
    dir.write("builds", "").write("script", script);
    // A file that this process has had open for writing may be busy in another test's child.
    let copied = Command::new("install").args(["-D", "script", "bin/g++"]).current_dir(dir.path("")).status();
    assert!(copied.unwrap().success());
    let path = format!("{}:{}", dir.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = dir.command("grade class --unconfined --format json");
    let run = finish(command.env("PATH", path).env("RAYON_NUM_THREADS", "1"));
    let grades: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err));
    let sharing = (0..CLASS.len()).filter(|nth| dir.read("builds").contains(&format!("s{nth}.cpp")));
    Some((grades["submissions"].as_array()?.iter().map(brief).collect(), sharing.collect()))
}

#[test]
fn only_programs_that_begin_with_the_same_headers_share_one() {
    let Some((grades, sharing)) = graded(":") else { return };
    assert_eq!(grades, CLASS.map(|(_, grade)| grade));
    assert_eq!(sharing, [3, 4, 5]);
}

#[test]
fn a_compiler_that_cannot_use_one_changes_no_grade() {
    let Some((grades, sharing)) = graded("echo 'a.cpp:1: error: bad header' >&2; exit 1") else { return };
    assert_eq!(grades, CLASS.map(|(_, grade)| grade));
    assert_eq!(sharing, [3, 4, 5]);
}
