//! Grading a Python lab, beside check50 with the same inputs.

use std::time::Instant;

use rayon::prelude::*;

use crate::measure::{Bench, Cost, side_by_side};
use crate::programs::STUDENTS;

pub const SOLUTION: &str =
    "def power(b, e):\n    if e == 0:\n        return 1\n    return b * power(b, e - 1)\n";
/// Every fourth student has one of these.
const SLIPS: [[&str; 2]; 3] = [["return 1", "return 0"], ["e - 1", "e"], ["return b", "b"]];
const EXPONENTS: u32 = 60;

pub fn program(student: usize) -> String {
    let [right, wrong] = SLIPS[student / 4 % SLIPS.len()];
    let text = if student % 4 == 3 { SOLUTION.replace(right, wrong) } else { SOLUTION.to_owned() };
    format!("# {student}\n{text}")
}

/// check50 starts a process for each check. So one check for all the inputs is its quickest way, and it stops at the
/// first that fails.
fn write_checks(bench: &Bench, folder: &str, inputs_in_a_check: u32) {
    let mut text = "import check50\nimport check50.py\n".to_owned();
    for first in (0..EXPONENTS).step_by(inputs_in_a_check as usize) {
        text += &format!(
            "\n@check50.check()\ndef from_{first}():\n    \"\"\"power\"\"\"\n    power = check50.py.import_('power.py').power\n    for e in range({first}, {}):\n        if power(2, e) != 2 ** e:\n            raise check50.Failure(str(e))\n",
            first + inputs_in_a_check
        );
    }
    bench.write(&format!("{folder}/__init__.py"), &text);
    bench.write(&format!("{folder}/.cs50.yml"), "check50: true\n");
}

pub fn against_check50(bench: &Bench) {
    if which::which("check50").is_err() {
        return println!("\ncheck50 is not installed: pip install check50");
    }
    bench.write("power.py", SOLUTION);
    for student in 0..STUDENTS {
        bench.write(&format!("class/s{student}/power.py"), &program(student));
    }
    write_checks(bench, "each", 1);
    write_checks(bench, "all", EXPONENTS);
    let graded = || {
        // A new assignment has no stored results.
        _ = std::fs::remove_dir_all(bench.path("lab"));
        bench.once(&format!(
            "mazetrace init lab --from power.py --first-call power(2,{{0..{}}})",
            EXPONENTS - 1
        ));
        bench.once("mazetrace grade class --assignment lab")
    };
    let checked = |checks: &str| {
        let (begun, line) = (Instant::now(), format!("check50 ../../{checks} --dev -o json"));
        (0..STUDENTS)
            .into_par_iter()
            .with_max_len(1)
            .for_each(|student| _ = bench.once_in(&format!("class/s{student}"), &line));
        Cost { seconds: begun.elapsed().as_secs_f64(), mebibytes: 0 }
    };
    let [own, each, all] =
        side_by_side(3, [&graded, &|| checked("each"), &|| checked("all")]).map(|cost| cost.seconds);
    println!(
        "\n| {STUDENTS} programs on {EXPONENTS} inputs | check50 | `grade` | Ratio |\n|---|--:|--:|--:|"
    );
    for (name, theirs) in [("A check for each input", each), ("One check for all", all)] {
        println!("| {name} | {theirs:.2} s | {own:.2} s | {:.2}× |", own / theirs);
    }
}
