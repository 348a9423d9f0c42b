//! Labs that are set from the teacher's solution, and the students' check.

use serde_json::{Value, json};

use crate::support::{Dir, assert_has, brief, files, finish, repository, toolchain};

const POWER: &str = "def power(base, exp):
    if exp == 0:
        return 1
    half = power(base, exp // 2)
    if exp % 2 == 1:
        return half * half * base
    return half * half
";
const CALL: &str = "--first-call power({2..9},{0..12})";
const PLAIN: &str = "def power(b, e):\n    if e == 0:\n        return 1\n    return b * power(b, e - 1)\n";

/// A folder with the lab `hw`. `None` without Python.
fn lab(name: &str, solution: &str, options: &str) -> Option<Dir> {
    toolchain(&["python3"])?;
    let dir = Dir::new();
    dir.write(name, solution).ok(&format!("init hw --from {name} --seed 1 {options}"));
    Some(dir)
}

/// The grades of Python programs, in their order.
fn graded(dir: &Dir, programs: &[&str]) -> Vec<Value> {
    for (nth, program) in programs.iter().enumerate() {
        dir.write(&format!("class/s{nth}.py"), program);
    }
    dir.grades("class --assignment hw")
}

fn briefs(dir: &Dir, programs: &[&str]) -> Vec<String> {
    graded(dir, programs).iter().map(brief).collect()
}

#[test]
fn any_real_recursion_is_right_and_no_sham_is() {
    let Some(dir) = lab("power.py", POWER, CALL) else { return };
    let programs = [
        &format!("{PLAIN}print(power(int(input()), 2))\n"),
        "def go(b, e, so_far):\n    return go(b, e - 1, so_far * b) if e else so_far\ndef power(b, e):\n    return go(b, e, 1)\n",
        "def power(b, e):\n    return b ** e\n",
        "def power(b, e):\n    if e > 0:\n        power(b, e - 1)\n    return b ** e\n",
        &dir.read("hw/starter/power.py"),
        "def pow(b, e):\n    return 1\n",
    ];
    let briefs = briefs(&dir, &programs);
    assert_eq!(
        briefs[..5],
        ["correct", "correct", "wrong not-recursive", "wrong not-recursive", "wrong not-attempted"]
    );
    assert!(briefs[5].starts_with("ungraded"), "{}", briefs[5]);
}

#[test]
fn a_recursion_in_a_helper_a_generator_or_a_lambda_must_do_some_of_the_work() {
    let Some(dir) = lab("power.py", POWER, CALL) else { return };
    let factors = "import math\ndef go(b, e):\n    if e:\n        yield b\n        yield from go(b, e - 1)\n";
    let lambda = "go = lambda b, e: b * go(b, e - 1) if e else 1\n";
    let helper = PLAIN.replace("power", "go");
    let power = |go: &str, body: &str| format!("{go}def power(b, e):\n    {body}\n");
    let real = [power(factors, "return math.prod(go(b, e))"), power(lambda, "return go(b, e)")];
    let shams = [
        power(factors, "list(go(b, 0))\n    return b ** e"),
        power(factors, "list(go(b, e))\n    return b ** e"),
        power(lambda, "go(b, e)\n    return b ** e"),
        power(&helper, "go(b, e)\n    return b ** e"),
    ];
    let briefs = briefs(&dir, &Vec::from_iter(real.iter().chain(&shams).map(String::as_str)));
    assert_eq!(briefs[..2], ["correct"; 2]);
    assert_eq!(briefs[2..], ["wrong not-recursive"; 4]);
}

/// `program` has `go`, which gives the power, and an `@` for what its own `power` returns.
fn real_and_sham(language: &str, tools: &[&str], program: &str, [real, sham]: [&str; 2]) {
    let Some(_) = toolchain(tools) else { return };
    let dir = Dir::new();
    dir.ok(&format!("init hw --from power --language {language} --seed 1"));
    let name = &dir.list("hw/solution")[0];
    dir.write(&format!("class/a/{name}"), program.replace('@', real));
    dir.write(&format!("class/b/{name}"), program.replace('@', sham));
    let briefs: Vec<String> = dir.grades("class --assignment hw").iter().map(brief).collect();
    assert_eq!(briefs, ["correct", "wrong not-recursive"], "{language}");
}

#[test]
fn a_sham_that_no_probe_can_follow_is_found_in_the_other_languages_too() {
    let javascript = "function* go(b, e) { if (e) { yield b; yield* go(b, e - 1); } }
function power(b, e) { const all = [...go(b, e)]; return @; }";
    real_and_sham("javascript", &["node"], javascript, ["all.reduce((x, y) => x * y, 1)", "b ** e"]);
    let java = "public class Power { static java.util.function.BiFunction<Long, Long, Long> go =
    (b, e) -> e == 0 ? 1L : b * Power.go.apply(b, e - 1);
    static long power(long b, long e) { return @; } }";
    real_and_sham(
        "java",
        &["javac"],
        java,
        ["go.apply(b, e)", "go.apply(b, 0L) * Math.round(Math.pow(b, e))"],
    );
    let csharp =
        "class Program { static System.Func<long, long, long> go = (b, e) => e == 0 ? 1 : b * go(b, e - 1);
    static long Power(long b, long e) { return @; } }";
    real_and_sham(
        "csharp",
        &["dotnet", "mcs"],
        csharp,
        ["go(b, e)", "go(b, 0) * (long) System.Math.Pow(b, e)"],
    );
}

#[test]
fn a_wrong_program_gets_its_smallest_input_its_deepest_wrong_call_and_its_fix() {
    let Some(dir) = lab("power.py", POWER, "--first-call power(3,{6..12})") else { return };
    let grade = &graded(&dir, &[&POWER.replace("half * half * base", "half * base")])[0];
    let mistake = &grade["mistakes"][0];
    assert_eq!(
        json!([grade["score"], mistake["id"], mistake["line"], mistake["input"], mistake["at"]]),
        json!([0.7, "wrong-combination", 6, "power(3,6)", "power(3,3)"])
    );
    assert_has(grade["patch"].as_str().unwrap(), &["+        return half * half * base"]);
}

#[test]
fn each_usual_slip_is_named_by_its_fix() {
    let Some(dir) = lab("power.py", POWER, CALL) else { return };
    let programs = [
        &PLAIN.replace("return 1", "return 0"),
        &PLAIN.replace("e == 0", "e == 1").replace("return 1", "return b"),
        &PLAIN.replace("e - 1", "e"),
        &PLAIN.replace("return b *", "b *"),
        "def power(b, e):\n    r = 1\n    while e > 0:\n        r = b * power(b, e - 1)\n    return r\n",
    ];
    let ids = ["base-value", "base-case", "wrong-step", "result-dropped", "endless-loop"];
    assert_eq!(briefs(&dir, &programs), ids.map(|id| format!("wrong {id}")));
}

#[test]
fn of_two_mistakes_the_first_is_the_one_that_the_input_shows() {
    let Some(dir) = lab("power.py", POWER, CALL) else { return };
    let program =
        "def power(b, e):\n    if e == 0:\n        print(1)\n    else:\n        b * power(b, e - 1)\n";
    let grade = &graded(&dir, &[program])[0];
    let ids: Vec<&Value> = grade["mistakes"].as_array().unwrap().iter().map(|each| &each["id"]).collect();
    assert_eq!(ids, ["wrong-report", "result-dropped"]);
    assert_has(grade["patch"].as_str().unwrap(), &["return 1"]);
}

#[test]
fn no_fix_goes_round_the_students_code_or_does_the_task() {
    let solution = "def has(items, x):\n    if not items:\n        return False\n    if items[0] == x:\n        return True\n    return has(items[1:], x)\n";
    let calls = "--first-call has([],1) --first-call has([{1..3},{1..3},{1..3}],{1..3})";
    let Some(dir) = lab("has.py", solution, calls) else { return };
    let programs = [
        &solution.replace("    return has(items[1:], x)\n", ""),
        "def has(items, x):\n    if not items:\n        return False\n    return items.pop() == x or has(items, x)\n",
    ];
    let grades = graded(&dir, &programs);
    let summary = |grade: &Value| json!([brief(grade), grade["patch"], grade["waits"]]);
    assert_eq!(summary(&grades[0]), json!(["wrong unknown", null, "estimate"]));
    assert_eq!(summary(&grades[1]), json!(["wrong shared-variable", null, "estimate"]));
    assert_has(&grades[1]["notes"].to_string(), &["it is right on every input"]);
    let check = dir.run("check class/s1.py --assignment hw").out;
    assert_has(&check, &["Its answers are right, but your teacher would have to decide", "in its arguments"]);

    let settled = dir
        .read("hw/assignment.toml")
        .replace("# checks = [\"value\", \"output\", \"arguments\"]", "checks = [\"value\"]");
    dir.write("hw/assignment.toml", settled);
    assert_eq!(briefs(&dir, &programs)[1], "correct");
}

#[test]
fn gradescope_gets_no_score_that_waits_and_the_teacher_sees_the_proposal() {
    let Some(dir) = lab("power.py", POWER, CALL) else { return };
    let run = dir
        .write("a.py", "def power(b, e):\n    return len(str(b)) + e\n")
        .run("grade a.py --assignment hw --format gradescope");
    let results: Value = serde_json::from_str(&run.out).unwrap();
    let (own, proposal) = (&results["tests"][0], &results["tests"][1]);
    assert_eq!(json!([results["score"], own["score"], proposal["score"]]), json!([0.0, null, null]));
    assert_has(results["output"].as_str().unwrap(), &["The 0 is not your grade"]);
    assert_eq!(proposal["visibility"], "hidden");
    assert_has(proposal["name"].as_str().unwrap(), &["The proposed score is "]);
}

#[test]
fn most_calls_tells_a_slow_method_from_a_quick_one() {
    let Some(dir) = lab("power.py", POWER, "--first-call power(2,{0..200}) --most-calls 3") else { return };
    assert_eq!(briefs(&dir, &[POWER, PLAIN]), ["correct", "wrong too-many-calls"]);
}

#[test]
fn any_order_frees_the_items_and_a_change_that_is_not_undone_is_named() {
    let subsets = "def subsets(n):\n    found = []\n    go(1, n, [], found)\n    return found\n\ndef go(k, n, chosen, found):\n    if k > n:\n        found.append(list(chosen))\n        return\n    go(k + 1, n, chosen, found)\n    chosen.append(k)\n    go(k + 1, n, chosen, found)\n    chosen.pop()\n";
    let Some(dir) = lab("subsets.py", subsets, "--first-call subsets({0..4}) --any-order") else { return };
    let programs = [
        "def subsets(n):\n    return [s + t for s in subsets(n - 1) for t in ([n], [])] if n else [[]]\n",
        &subsets.replace("    chosen.pop()\n", ""),
        &subsets.replace("list(chosen)", "chosen"),
    ];
    assert_eq!(briefs(&dir, &programs), ["correct", "wrong no-unmark", "wrong shared-variable"]);
}

#[test]
fn a_whole_program_may_be_in_another_language() {
    let gcd = "def gcd(a, b):\n    return a if b == 0 else gcd(b, a % b)\n\nprint(gcd(*map(int, input().split())))\n";
    let (Some(_), Some(_)) = (toolchain(&["gcc"]), toolchain(&["python3"])) else { return };
    let dir = Dir::new();
    dir.write("gcd.py", gcd).write("t/1.in", "12 18\r\n").write("t/2.in", "7 0").write("t/3.in", "99 44\n");
    let told = dir.write("t/1.out", "5\n").ok("init hw --from gcd.py --tests t");
    assert_has(&told, &["on 3 inputs", "1.out is not what the solution prints"]);
    let in_c = "#include <stdio.h>\nint g(int a, int b) {\n if (b == 0) return a;\n return g(b, a % b);\n}\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d \", g(a, b)); }\n";
    dir.write("class/a.c", in_c).write("class/b.c", in_c.replace("return a;", "return b;"));
    dir.write("class/c.py", gcd.replace("input()", "input('Two numbers: ')"));
    let briefs: Vec<String> = dir.grades("class --assignment hw").iter().map(brief).collect();
    assert_eq!(briefs, ["correct", "wrong base-value", "wrong wrong-report"]);
}

#[test]
fn init_refuses_a_solution_that_fails_and_warns_of_inputs_that_are_too_few() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    dir.write("power.py", POWER);
    assert_has(
        &dir.refusal("init a --from power.py --first-call power(2,'x')"),
        &["solution fails", "TypeError"],
    );
    assert_has(&dir.refusal("init a --from power.py --first-call pwer(2,3)"), &["pwer"]);
    assert!(!dir.path("a").exists());
    assert_has(
        &dir.ok("init b --from power.py --first-call power({2..9},1)"),
        &["no input runs these lines of the solution: 7"],
    );
}

#[test]
fn the_check_finds_what_grading_finds_and_gives_nothing_away() {
    let Some(dir) = lab("power.py", POWER, CALL) else { return };
    for path in files(&dir.path("hw/starter")) {
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(!text.contains("half") && !text.contains("seed"), "{}", path.display());
    }
    std::fs::rename(dir.path("hw/starter"), dir.path("mine")).unwrap();
    std::fs::remove_dir_all(dir.path("hw")).unwrap();
    let check = |program: &str| {
        finish(dir.write("mine/power.py", program).command("check").current_dir(dir.path("mine")))
    };
    assert_eq!(check(PLAIN).status, 0);
    let wrong = check(&PLAIN.replace("b * power", "b + power"));
    assert_eq!(wrong.status, 1);
    assert_has(&wrong.out, &["For the input power(2,1), it returns 3.", "It should return 2.", "Hint:"]);
    assert!(!wrong.out.contains("b * power") && !wrong.out.contains("A right program"), "{}", wrong.out);
}

#[test]
fn the_check_names_a_missing_base_case_and_calls_no_crash_a_wrong_answer() {
    let Some(dir) = lab("power.py", POWER, CALL) else { return };
    let check = |program: &str| dir.write("a.py", program).run("check a.py --assignment hw").out;
    assert_has(&check("def power(b, e):\n    return b * power(b, e - 1)\n"), &["(base-case)", "(line 2)"]);
    assert_has(
        &check("def power(b, e):\n    return open('absent')\n    e += 1\n"),
        &["its cause was not found (unknown)"],
    );
}

#[test]
fn refresh_brings_the_check_up_to_date() {
    let Some(dir) = lab("power.py", POWER, CALL) else { return };
    dir.write("mine.py", "def power(b, e):\n    return b ** e\n");
    assert_eq!(dir.run("check mine.py --assignment hw").status, 1);
    dir.write(
        "hw/assignment.toml",
        dir.read("hw/assignment.toml").replace("recursive = true", "recursive = false"),
    );
    dir.ok("init hw --refresh");
    dir.ok("check mine.py --assignment hw");
}

#[test]
fn a_stored_check_still_opens() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    dir.write("check.json", std::fs::read(repository().join("tests/stored/check-v1.json")).unwrap());
    assert_has(&dir.write("power.py", PLAIN).ok("check"), &["Right on all"]);
}

#[test]
fn a_maze_solver_fixes_how_the_path_is_written() {
    let solver = "rows, cols = map(int, input().split())
maze = [input().split() for _ in range(rows)]
path = []
def find(x, y):
    if x < 0 or y < 0 or x >= rows or y >= cols or maze[x][y] != '0':
        return False
    maze[x][y] = '2'
    path.append((x, y))
    if (x, y) == (rows - 1, cols - 1) or find(x + 1, y) or find(x, y + 1) or find(x - 1, y) or find(x, y - 1):
        return True
    path.pop()
    return False
print(path if find(0, 0) else 'NONE')
";
    let Some(dir) = lab("maze.py", solver, "--answer path") else { return };
    assert_has(&dir.read("hw/assignment.toml"), &["input = ", "no_way = \"NONE\""]);
    let programs = [
        &solver.replace("find(x + 1, y) or find(x, y + 1)", "find(x, y + 1) or find(x + 1, y)"),
        &solver.replace("print(path if", "print(path[::-1] if"),
        &solver.replace("NONE", "no path"),
    ];
    assert_eq!(
        briefs(&dir, &programs.map(String::as_str)),
        ["correct", "wrong wrong-report", "wrong wrong-report"]
    );
}

#[test]
fn a_lab_whose_solution_reads_its_maze_gives_no_score_to_one_that_does_not() {
    let reading =
        "n, m = map(int, input().split())\nmaze = [list(map(int, input().split())) for _ in range(n)]\n";
    let own = "n, m = 4, 4\nmaze = [[0, 0, 0, 1], [0, 1, 0, 0], [0, 1, 1, 1], [0, 0, 0, 0]]\n";
    let search = "def find(x, y):
    if x < 0 or y < 0 or x >= n or y >= m or maze[x][y] != 0:
        return False
    maze[x][y] = 2
    return (x, y) == (n - 1, m - 1) or find(x - 1, y) or find(x, y + 1) or find(x + 1, y) or find(x, y - 1)
";
    let [reads, holds] = [reading, own].map(|maze| format!("{maze}{search}print(find(0, 0))\n"));
    let Some(dir) = lab("maze.py", &reads, "") else { return };
    assert_eq!(
        briefs(&dir, &[&reads, &holds, &format!("{own}{search}")]),
        ["correct", "ungraded lab-reads-no-maze", "ungraded lab-reads-no-maze"]
    );
    assert_has(&dir.run("check class/s1.py --assignment hw").out, &["must read its maze"]);
}

#[test]
fn a_loop_without_its_step_and_a_result_that_is_not_added_each_cost_once() {
    let ones = "def ones(n):\n    return 0 if n == 0 else n % 2 + ones(n // 2)\n";
    let Some(dir) = lab("ones.py", ones, "--first-call ones({0..99})") else { return };
    let grades = graded(
        &dir,
        &[
            "def ones(n):\n    count = 0\n    while n > 0:\n        count = n % 2\n        count += ones(n // 2)\n    return count\n",
            "def ones(n):\n    count = n % 2\n    if n > 1:\n        ones(n // 2)\n    return count\n",
            "def ones(n):\n    count, k = n % 2, 0\n    while k < min(n, 1):\n        count += ones(n // 2)\n    return count\n",
        ],
    );
    for (grade, (id, change)) in grades.iter().zip([
        ("endless-loop", "if n > 0"),
        ("result-dropped", "count += ones"),
        ("endless-loop", "k"),
    ]) {
        assert_eq!(grade["mistakes"].as_array().unwrap().len(), 1, "{grade}");
        assert_eq!(grade["mistakes"][0]["id"], id);
        assert_has(grade["patch"].as_str().unwrap(), &[change]);
    }
}

#[test]
fn a_java_class_may_be_called_main_and_a_static_total_must_begin_anew() {
    let (Some(_), dir) = (toolchain(&["javac"]), Dir::new()) else { return };
    let class = |name: &str, body: &str| {
        format!(
            "public class {name} {{\n{body}\npublic static void main(String[] a) {{ new {name}().sum(2); }}\n}}\n"
        )
    };
    let right = "static int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }";
    let kept = "static int all;\nstatic int sum(int n) { all += n; return n == 0 ? all : sum(n - 1); }";
    dir.write("Sum.java", class("Sum", right)).ok("init hw --from Sum.java --first-call sum({0..9})");
    dir.write("class/a/Main.java", class("Main", right)).write("class/b/Sum.java", class("Sum", kept));
    let grades = dir.grades("class --assignment hw");
    assert_eq!(Vec::from_iter(grades.iter().map(brief)), ["correct", "ungraded lab-second-call"]);
}

#[test]
fn a_missing_last_line_end_is_no_fault_of_calls_in_turn() {
    let last = "def last(n):\n    if n < 10:\n        print(n)\n    else:\n        last(n // 10)\n";
    let Some(dir) = lab("last.py", last, "--first-call last({1..9999})") else { return };
    assert_eq!(briefs(&dir, &[&last.replace("print(n)", "print(n, end='')")]), ["correct"]);
}

#[test]
fn the_starter_of_a_teachers_own_maze_solver_is_no_attempt() {
    let Some(dir) = lab("maze.py", include_str!("../../app/examples/solver.py"), "") else { return };
    let starter = dir.read("hw/starter/maze.py");
    dir.write("class/a/maze.py", &starter).write("class/b/other.py", &starter);
    let grades = dir.grades("class --assignment hw");
    assert_eq!(brief(&grades[0]), "wrong not-attempted");
    assert_eq!(grades[1]["verdict"], "ungraded");
}

/// Its solution is right, and its starter compiles and is no attempt.
fn bundled(exercise: &str, language: &str, tools: &[&str]) {
    let Some(_) = toolchain(tools) else { return };
    let dir = Dir::new();
    let told = dir.ok(&format!("init hw --from {exercise} --language {language} --seed 1"));
    assert!(!told.contains("Warning"), "{told}");
    let name = &dir.list("hw/solution")[0];
    for folder in ["solution", "starter"] {
        dir.write(&format!("class/{folder}-student/{name}"), dir.read(&format!("hw/{folder}/{name}")));
    }
    let briefs: Vec<String> = dir.grades("class --assignment hw").iter().map(brief).collect();
    assert_eq!(briefs, ["correct", "wrong not-attempted"], "{exercise} in {language}");
}

#[test]
fn a_bundled_exercise_sets_a_lab_in_each_language() {
    bundled("permutations", "python", &["python3"]);
    bundled("queens", "javascript", &["node"]);
    bundled("blob-count", "c", &["gcc"]);
    bundled("subsets", "cpp", &["g++"]);
    bundled("binary-search", "java", &["javac"]);
    bundled("hanoi", "csharp", &["dotnet", "mcs"]);
}

#[test]
fn a_picture_with_other_blanks_is_left_to_the_teacher() {
    let stairs = "def stairs(n):\n    if n > 0:\n        print(' ' * n + '*')\n        stairs(n - 1)\n";
    let Some(dir) = lab("stairs.py", stairs, "--first-call stairs({1..6})") else { return };
    let grades = graded(&dir, &[&stairs.replace("'*'", "'* '"), &stairs.replace("' ' * n + ", "")]);
    assert_eq!([&grades[0]["verdict"], &grades[1]["verdict"]], ["correct", "ungraded"]);
    assert_has(&grades[1].to_string(), &["*⏎*", "··*⏎·*"]);
}

#[test]
fn a_base_value_is_named_in_a_function_of_one_line() {
    let Some(dir) = lab("power.py", POWER, CALL) else { return };
    let grades = graded(&dir, &["def power(b, e): return b * power(b, e - 1) if e else 0\n"]);
    assert_eq!(grades[0]["mistakes"][0]["id"], "base-value");
}

#[test]
fn a_number_for_a_text_is_a_wrong_report_and_a_second_call_must_be_right() {
    let bits = "def bits(n):\n    return str(n) if n < 2 else bits(n // 2) + str(n % 2)\n";
    let Some(dir) = lab("bits.py", bits, "--first-call bits({0..60})") else { return };
    let programs = [
        "def bits(n):\n    return n if n < 2 else bits(n // 2) * 10 + n % 2\n",
        "def bits(n, all=[]):\n    all.insert(0, str(n % 2))\n    return ''.join(all) if n < 2 else bits(n // 2, all)\n",
        "def bits(n, known={0: '0', 1: '1'}):\n    if n not in known:\n        known[n] = bits(n // 2) + str(n % 2)\n    return known[n]\n",
    ];
    assert_eq!(briefs(&dir, &programs), ["wrong wrong-report", "ungraded lab-second-call", "correct"]);
}

#[test]
fn a_whole_program_is_run_and_not_its_test_and_a_label_or_a_crash_is_told_truly() {
    let down = "count = 0
def down(n):
    global count
    if n > 0:
        print(n, n)
        count += 1
        down(n - 1)
down(int(input()))
print(count)
";
    let Some(dir) = lab("down.py", down, "--stdin {1..9} --any-order") else { return };
    dir.write("class/a/down.py", down).write("class/a/test.py", "print('expected: 2')\n");
    dir.write("class/b/mine.py", down).write("class/b/test.py", "print('expected: 2')\n");
    dir.write(
        "class/c/down.py",
        down.replace("input()", "input('Enter n: ')").replace("(count)", "('Total:', count)"),
    );
    dir.write("class/d/down.py", down.replace("    global count\n", ""));
    let grades = dir.grades("class --assignment hw");
    let briefs = Vec::from_iter(grades.iter().map(brief));
    assert_eq!(briefs, ["correct", "correct", "wrong wrong-report", "wrong shared-variable"]);
    assert_eq!(grades[3]["mistakes"][0]["line"], 5);
}

#[test]
fn a_crash_is_told_with_its_own_cause_and_another_language_gets_no_easier_mazes() {
    let (Some(_), dir) = (toolchain(&["python3"]).and(toolchain(&["node"])), Dir::new()) else { return };
    dir.ok("init hw --language python");
    let two_slips = "def find(maze, x, y):
    n, m = len(maze), len(maze[0])
    if x < 0 or y < 0 or x > n or y > m:
        return False
    if maze[x][y] != 0:
        return False
    if x == n - 1 and y == m - 1:
        return True
    maze[x][y] = 3
    return find(maze, x - 1, y) or find(maze, x, y + 1) or find(maze, x + 1, y) or find(maze, x, y + 1)
";
    dir.write("class/a.py", two_slips).write("class/b.js", include_str!("../../app/examples/solver.js"));
    let grades = dir.grades("class --assignment hw");
    assert_eq!(
        [&grades[0]["mistakes"][0]["id"], &grades[0]["mistakes"][0]["line"]],
        [&json!("bounds"), &json!(3)]
    );
    assert_eq!(brief(&grades[1]), "ungraded lab-reads-no-maze");
}
