//! The autograder zip, run in Gradescope's folder layout.
#![cfg(target_os = "linux")]

use std::process::Command;

use serde_json::Value;

use crate::support::{Dir, assert_has, finish, is_root, toolchain};

#[test]
fn as_root_the_gradescope_zip_runs_in_its_layout_with_students_not_root() {
    use std::os::unix::fs::PermissionsExt;
    let dir = Dir::new();
    if !is_root() || toolchain(&["gcc"]).is_none() {
        return;
    }
    dir.ok("init lab --language c --gradescope");
    zip::ZipArchive::new(std::fs::File::open(dir.path("lab/autograder.zip")).unwrap())
        .unwrap()
        .extract(dir.path("autograder/source"))
        .unwrap();
    std::fs::set_permissions(dir.path(""), std::fs::Permissions::from_mode(0o755)).unwrap();
    dir.write(
        "autograder/submission_metadata.json",
        r#"{"users": [{"name": "A B", "email": "a@example.edu"}]}"#,
    );
    let script = |name: &str| {
        finish(
            Command::new(dir.path(&format!("autograder/source/{name}")))
                .env("AUTOGRADER_ROOT", dir.path("autograder")),
        )
    };
    assert_has(&script("setup.sh").out, &["mazetrace 0."]);
    let results = |guard: &str| {
        let steps = "find(rows, cols, maze, x + 1, y) || find(rows, cols, maze, x, y + 1) || find(rows, cols, maze, x - 1, y) || find(rows, cols, maze, x, y - 1)";
        let body = format!(
            "if ({guard} || x < 0 || y < 0 || x >= rows || y >= cols || maze[x][y]) return false; maze[x][y] = 3; return x + y == rows + cols - 2 || {steps};"
        );
        dir.write(
            "autograder/submission/solver.c",
            format!(
                "#include <unistd.h>\n{}",
                dir.read("lab/starter/solver.c").replace("return false;", &body)
            ),
        );
        assert_eq!(script("run_autograder").status, 0);
        serde_json::from_str::<Value>(&dir.read("autograder/results/results.json")).unwrap()
    };
    assert_eq!(results("getuid() == 0")["score"], 10.0);
    assert_eq!(results("getuid() != 0")["tests"][0]["status"], "failed");
    let ungraded = results("no such thing");
    assert!(
        ungraded["score"].is_null()
            && ungraded["tests"][0]["output"].as_str().unwrap().contains("does not compile")
    );
}
