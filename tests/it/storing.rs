//! Results that are kept beside the assignment, so that only changed programs are run again.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::decisions::{FOUR_WAYS, solver};
use crate::support::{Dir, files, toolchain, zipped};

/// Each stored result, and when it was written.
fn results(dir: &Dir) -> Vec<(PathBuf, SystemTime)> {
    let all =
        files(&dir.path("lab/.mazetrace-results")).into_iter().filter(|path| !path.ends_with(".gitignore"));
    all.map(|path| (path.clone(), path.metadata().unwrap().modified().unwrap())).collect()
}

#[test]
fn only_changed_work_is_run_again_and_a_store_changes_no_result() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    let right = solver(["maze", "find", "x", "y"], FOUR_WAYS);
    let wrong = right.replace("x < 0 or ", "");
    let download = |ben: &str| {
        zipped(&[
            ("ann/a.py", right.as_bytes()),
            ("ben/b.py", ben.as_bytes()),
            ("cho/c.py", b"def f(x):\n  f(x"),
        ])
    };
    dir.write("lab/assignment.toml", "points = 10").write("first.zip", download(&wrong));
    let outputs = |zip: &str| {
        let run = dir.run(&format!("grade {zip} --assignment lab --format json --feedback pages --force"));
        (
            run.out.replace(zip, ""),
            ["ann", "ben", "cho"].map(|student| dir.read(&format!("pages/{student}.html"))),
        )
    };
    let (first, stored) = (outputs("first.zip"), results(&dir));
    assert_eq!(stored.len(), 3);
    dir.write("again.zip", download(&wrong));
    assert!(outputs("again.zip") == first && results(&dir) == stored);

    dir.write("mended.zip", download(&right));
    assert_eq!(dir.grades("mended.zip --assignment lab")[1]["verdict"], "correct");
    assert!(stored.iter().all(|each| results(&dir).contains(each)) && results(&dir).len() == 4);

    for (path, _) in &stored {
        std::fs::write(path, std::fs::read_to_string(path).unwrap().replace("\"score\":", "\"score\":-"))
            .unwrap();
    }
    assert!(outputs("first.zip") == first);
    std::fs::remove_dir_all(dir.path("lab/.mazetrace-results")).unwrap();
    dir.write("lab/.mazetrace-results", "no folder can be made here");
    assert!(outputs("first.zip") == first);
}

#[test]
fn a_change_of_the_assignment_is_never_answered_from_the_store() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    dir.write("a.py", solver(["maze", "find", "x", "y"], FOUR_WAYS));
    let verdict = |text: &str| {
        dir.write("lab/assignment.toml", text).grades("a.py --assignment lab")[0]["verdict"].clone()
    };
    assert_eq!(
        [verdict(""), verdict("[fixed]\norder = 'SENW'"), verdict("")],
        ["correct", "wrong", "correct"]
    );
}

#[test]
fn a_labs_solution_runs_again_only_if_it_or_its_inputs_have_changed() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    let sum = "def total(n):\n    if n == 0:\n        return 0\n    return n + total(n - 1)\n";
    let solution = format!("{sum}open({:?}, 'a').write('.')\n", dir.path("runs"));
    let lab = |inputs: &str| format!("[program]\nsolution = 'total.py'\nfirst_calls = ['total({inputs})']");
    // The verdict, and whether the solution has run.
    let grade = |student: &str| {
        dir.write("runs", "").write("a.py", student);
        let grade = &dir.grades("a.py --assignment lab --unconfined")[0];
        (grade["verdict"].as_str().unwrap().to_owned(), !dir.read("runs").is_empty())
    };
    dir.write("lab/total.py", &solution).write("lab/assignment.toml", lab("{0..9}"));
    assert_eq!(grade(sum), ("correct".into(), true));
    assert_eq!(grade(&sum.replace("n + total(n - 1)", "total(n - 1) + n")), ("correct".into(), false));
    dir.write("lab/assignment.toml", lab("{0..20}"));
    assert_eq!(grade(sum), ("correct".into(), true));
    dir.write("lab/total.py", solution.replace("return 0", "return 1"));
    assert_eq!(grade(sum), ("wrong".into(), true));
}
