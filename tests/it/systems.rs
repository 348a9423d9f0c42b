//! What differs from one system to another: names, wildcards, limits, tools and the language of the help.

use std::process::Command;

use crate::class::{RIGHT, WRONG};
use crate::functions::FIB;
use crate::support::{Dir, assert_has, brief, finish, ok, tool, toolchain};

#[test]
fn wildcards_that_the_shell_leaves_are_expanded_among_korean_names() {
    let dir = Dir::new();
    dir.write("[1반] 제출/김민수.txt", RIGHT)
        .write("[1반] 제출/이서연.TXT", WRONG)
        .write("[1반] 제출/memo.log", "");
    let run = finish(dir.command("grade --maze dead-end -o 결과.csv").arg("[1반] 제출/*.txt"));
    assert_eq!(run.status, 1, "{}", run.err);
    assert_has(&dir.read("결과.csv"), &["김민수,,correct", "이서연,,wrong"]);
    assert_has(&dir.refusal("grade *.java"), &["*.java"]);
    assert_has(&dir.write("m.txt", "..*\n.**\n...").ok("trace m.txt --wall *"), &["* is wall"]);
}

#[test]
fn a_program_may_have_a_korean_name_folder_and_output() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    dir.write("과제/피보나치.py", FIB.replace("print(", "print('답:', ")).write("임시/keep", "");
    let mut command = dir.command("record 과제/피보나치.py --stdin 3");
    let run = finish(command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, dir.path("임시")))));
    assert_has(&(run.out + &run.err), &["in 피보나치.py", "prints “답: 2”"]);
    assert_eq!(dir.list("임시"), ["keep"]);
}

#[test]
fn a_c_program_is_built_in_a_korean_temporary_folder_and_waits_for_no_key() {
    let Some(_) = toolchain(&["gcc"]) else { return };
    let dir = Dir::new();
    let program = "#include <conio.h>\nint f(int n) { return n ? f(n - 1) + 1 : 0; }\nint main() { f(_getch() - '0'); }";
    dir.write("a.c", program).write("임시/keep", "");
    let mut command = dir.command("record a.c --stdin 3");
    let run = finish(command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, dir.path("임시")))));
    assert_has(&(run.out + &run.err), &["f(3)", "f(0)"]);
}

#[test]
fn c_of_2023_is_graded_where_the_compiler_knows_it() {
    let Some(gcc) = toolchain(&["gcc"]) else { return };
    let dir = Dir::new();
    let own_bool = include_str!("../programs/compilers/own_bool.c");
    let (_, search) = own_bool.split_once("#define false 0").unwrap();
    dir.write(
        "a.c",
        format!("{}\nint main(void) {{ return !find(0, 0); }}", search.split("void main").next().unwrap()),
    );
    let checked =
        finish(Command::new(gcc).args(["-std=gnu2x", "-fsyntax-only", "a.c"]).current_dir(dir.path("")));
    assert_eq!(
        brief(&dir.grades("a.c")[0]),
        if checked.status == 0 { "correct" } else { "wrong compile-slip" }
    );
}

#[test]
fn node_opens_its_streams_by_their_names() {
    let Some(_) = toolchain(&["node"]) else { return };
    let search = "const f = (n) => (n ? f(n - 1) + 1 : 0);";
    let by_lines =
        "readline.createInterface({ input: fs.createReadStream('/dev/stdin') }).on('line', (n) => f(+n));";
    for (name, text) in [
        ("a.js", format!("const fs = require('fs'), readline = require('readline');\n{search}\n{by_lines}")),
        (
            "b.js",
            format!(
                "import {{ readFileSync }} from 'fs';\n{search}\nf(+readFileSync('/dev/stdin', 'utf8'));"
            ),
        ),
    ] {
        assert_has(&Dir::new().write(name, text).ok(&format!("record {name} --stdin 3")), &["f(3)", "f(0)"]);
    }
}

/// The Python of the Microsoft Store may write new files to where only it can see them.
#[test]
#[cfg(unix)]
fn a_python_whose_files_are_lost_still_runs_programs() {
    let Some(python) = tool(&["python3"]) else { return };
    let real = finish(Command::new(python).args(["-c", "import sys; print(end=sys.executable)"])).out;
    let script = format!(
        "#!/bin/sh\ncase \"$*\" in\n*sys.executable*) echo \"$0\" ;;\n*marshal*) ;;\n*) exec {real:?} \"$@\" ;;\nesac"
    );
    let dir = Dir::new();
    dir.write("script", script).write("a.py", FIB);
    // Another process writes it, since a file that this one has open can't be run.
    finish(Command::new("install").args(["script", "python3"]).current_dir(dir.path("")));
    let run = finish(dir.command("record a.py --stdin 3 --unconfined").env("PATH", dir.path("")));
    assert_has(&(run.out + &run.err), &["fib(3)", "fib(0)"]);
}

#[test]
fn a_program_is_stopped_at_its_limits() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let (dir, solver) = (Dir::new(), include_str!("../../templates/doctor/maze.py"));
    dir.write("t.toml", "[program]\nseconds = 3");
    let grade = |before: &str| {
        brief(&dir.write("a.py", format!("{before}\n{solver}")).grades("a.py --assignment t.toml")[0])
    };
    let hoarding = "kept = [bytes([1]) * (100 << 20) for _ in range(7)]\nwhile True: pass";
    assert_eq!(grade(hoarding), "ungraded program-limit-memory");
    // Wine does not tell a process's CPU time, so there the wall clock stops it.
    assert!(
        ["ungraded program-limit", "ungraded program-limit-clock"].contains(&&*grade("while True: pass"))
    );
}

#[test]
fn nothing_that_an_unconfined_program_starts_outlives_it() {
    let Some(_) = tool(&["python3"]) else { return };
    let dir = Dir::new();
    let child = "import sys, time\nwhile True: print(end='.', file=open(sys.argv[1], 'a'), flush=True); time.sleep(0.02)";
    let beats = dir.write("beats", "").path("beats").display().to_string();
    let starting = format!(
        "import os, subprocess, sys\nsubprocess.Popen([sys.executable, '-c', {child:?}, {beats:?}])\nwhile not os.path.getsize({beats:?}): pass\n"
    );
    dir.write("a.py", starting + FIB).ok("record a.py --stdin 2 --unconfined");
    let later = || (std::thread::sleep(std::time::Duration::from_millis(300)), dir.read("beats")).1;
    assert_eq!(later(), later());
}

#[test]
fn the_doctor_tries_each_tool_and_says_how_to_get_a_missing_one() {
    let Some(_) = toolchain(&["python3"]) else { return };
    assert_has(&ok("doctor --language python"), &["✓ python: a right solver", " confinement: "]);
    let bare = finish(Dir::new().command("doctor --language java,c --lang ko").env("PATH", ""));
    assert_eq!(bare.status, 1);
    assert_has(&bare.out, &["✕ java: ", "✕ c: ", "설치 명령: "]);
    if cfg!(target_os = "linux") && std::env::var("CI").as_deref() == Ok("true") {
        let all = ok("doctor");
        assert_eq!(all.matches('✓').count(), 8, "{all}");
    }
}

#[test]
fn the_help_of_grade_begins_with_the_usual_options() {
    let option = regex::Regex::new(r"(?m)^  (?:-\w, |    )(--[a-z-]+)").unwrap();
    for lang in ["en", "ko"] {
        let help = ok(&format!("grade --lang {lang} --help"));
        let options: Vec<_> = option.captures_iter(&help).map(|found| found[1].to_owned()).collect();
        let usual = "--assignment --output --feedback --gradebook --merge --force --unconfined";
        assert_eq!(options[..7].join(" "), usual, "{lang}");
        assert!(!help.contains("--mistake") && !help.contains("--max-calls"), "{help}");
    }
}

#[test]
fn help_is_in_korean_for_those_who_ask() {
    let dir = Dir::new();
    let by_environment = finish(dir.command("grade --help").env("MAZETRACE_LANG", "ko")).out;
    assert_eq!(by_environment, dir.ok("grade --lang ko --help"));
    assert_has(&by_environment, &["사용법: mazetrace", "--gradebook", "채점"]);
    assert!(!by_environment.contains("default") && !by_environment.contains("Options:"));
    assert_has(&dir.ok("--lang=ko help"), &["명령:", "doctor"]);
    assert_has(&dir.ok("trace --lang en --help"), &["Usage:"]);
}
