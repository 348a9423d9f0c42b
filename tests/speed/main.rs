//! Prints the tables of docs/performance.md. `cargo bench -- NAME` runs one of them.

mod again;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../corpus/mod.rs"]
mod corpus;
mod labs;
mod measure;
mod page;
mod programs;
mod rates;

use measure::{Bench, Cost, side_by_side};

fn maze(bench: &Bench, side: usize) -> (String, u64) {
    let name = format!("{side}.txt");
    let text = bench.output(&format!("mazetrace generate --size {side}x{side} --seed 1 --unsolvable"));
    let grid = text.lines().filter(|line| line.starts_with(['0', '1']));
    bench.write(&name, &grid.map(|row| format!("{row}\n")).collect::<String>());
    let trace = bench.output(&format!("mazetrace trace {name} --summary --format json"));
    let calls = serde_json::from_str::<serde_json::Value>(&trace)
        .ok()
        .and_then(|json| json["stats"]["calls"].as_u64());
    (name, calls.expect("a trace"))
}

fn row(name: &str, cost: Cost, (base, of): (Cost, &str)) {
    let ratio = cost.seconds / base.seconds;
    println!("| {name} | {:.3} s | {ratio:.2}× {of} | {} MiB |", cost.seconds, cost.mebibytes);
}

fn head(title: &str) {
    println!("\n| {title} | Time | Ratio | Peak memory |\n|---|--:|--:|--:|");
}

fn against_c(bench: &Bench) {
    bench.write("solver.c", include_str!("solver.c"));
    bench.once("cc -O2 -pthread solver.c -o bare");
    bench.once("cc -O2 -pthread -DPRINT solver.c -o printing");
    let (maze, calls) = maze(bench, 2001);
    let job = |line: &str| {
        let line = line.replace("MAZE", &maze);
        move || bench.once(&line)
    };
    let [bare, printing, summary, text, json, compare] = side_by_side(
        9,
        [
            &job("./bare MAZE"),
            &job("./printing MAZE"),
            &job("mazetrace trace MAZE --summary"),
            &job("mazetrace trace MAZE"),
            &job("mazetrace trace MAZE --format json"),
            &job("mazetrace compare MAZE"),
        ],
    );
    head(&format!("{calls} calls"));
    row("C, bare", bare, (bare, "bare"));
    row("C, printing each call", printing, (printing, "printing"));
    row("`trace --summary`", summary, (bare, "bare"));
    row("`trace`, as text", text, (printing, "printing"));
    row("`trace`, as JSON", json, (printing, "printing"));
    row("`compare`, 24 orders", compare, (bare, "bare"));
}

fn against_viztracer(bench: &Bench) {
    if which::which("viztracer").is_err() {
        return println!("\nviztracer is not installed: pip install viztracer");
    }
    bench.write("solver.py", include_str!("solver.py"));
    let (maze, calls) = maze(bench, 501);
    let [own, theirs] = side_by_side(
        3,
        [&|| bench.once(&format!("mazetrace trace {maze} -o own.json")), &|| {
            bench.once(&format!("viztracer --quiet --ignore_c_function -o theirs.json solver.py {maze}"))
        }],
    );
    head(&format!("{calls} calls, to a JSON file"));
    row("mazetrace", own, (own, "mazetrace"));
    row("viztracer", theirs, (own, "mazetrace"));

    bench.write("fib.py", include_str!("fib.py"));
    let [own, theirs] = side_by_side(
        7,
        [&|| bench.once("mazetrace record fib.py -o own.json"), &|| {
            bench.once("viztracer --quiet --ignore_c_function -o theirs.json fib.py")
        }],
    );
    head("150,049 calls of a Python function, to a JSON file");
    row("viztracer", theirs, (theirs, "viztracer"));
    row("`record`", own, (theirs, "viztracer"));
}

/// Answers on `classic` in one order or another. Two in three have a slip.
fn class(bench: &Bench, students: usize) -> String {
    let traces = ["NESW", "SENW", "WNES", "ESWN"]
        .map(|order| bench.output(&format!("mazetrace trace classic --order {order}")));
    for student in 0..students {
        let lines = traces[student % 4].lines().enumerate();
        let kept = lines.filter(|(index, _)| student % 3 == 0 || *index != 4 + student % 29);
        bench.write(
            &format!("class{students}/{student}.txt"),
            &kept.map(|(_, line)| format!("{line}\n")).collect::<String>(),
        );
    }
    format!("mazetrace grade class{students} --maze classic")
}

/// A class on paper, whose scores and comments go from a marks file into a gradebook.
fn marked_class(bench: &Bench, students: usize) -> String {
    let table = |headings: &str, cells: &str| {
        let rows = (0..students).map(|nth| format!("{},Student {nth},{cells}\n", 2_027_000 + nth));
        format!("id,name,{headings}\n{}", rows.collect::<String>())
    };
    bench.write(&format!("marks{students}.csv"), &table("score,comment", "7,Well done"));
    bench.write(&format!("book{students}.csv"), &table("Lab /10,Lab comment", ","));
    format!(
        "mazetrace grade --merge marks{students}.csv --gradebook book{students}.csv --column C --points 10 --force"
    )
}

fn growth(bench: &Bench) {
    println!("\n| Work | Small | Ten times as much | Ratio |\n|---|--:|--:|--:|");
    let compare = |name: &str, [small, large]: [String; 2]| {
        let [small, large] =
            side_by_side(3, [&|| bench.once(&small), &|| bench.once(&large)]).map(|cost| cost.seconds);
        println!("| {name} | {small:.3} s | {large:.3} s | {:.1}× |", large / small);
    };
    let mazes = [633, 2001].map(|side| maze(bench, side));
    compare(
        &format!("`trace`, {} and {} calls", mazes[0].1, mazes[1].1),
        mazes.map(|(name, _)| format!("mazetrace trace {name}")),
    );
    compare("`grade`, 300 and 3000 written answers", [300, 3000].map(|students| class(bench, students)));
    compare(
        "`grade --merge`, 1000 and 10000 students",
        [1000, 10_000].map(|count| marked_class(bench, count)),
    );
    compare(
        "`handout`, 100 and 1000 variants",
        [100, 1000].map(|count| format!("mazetrace handout --variants {count} --force -o sheets{count}")),
    );
    // A seed may have to carve several times, so one alone says little.
    let generate = |side: usize| {
        let seconds =
            |seed| bench.once(&format!("mazetrace generate --size {side}x{side} --seed {seed}")).seconds;
        (1..=20).map(seconds).sum::<f64>() / 20.0
    };
    let [small, large] = [1000, 3163].map(generate);
    println!(
        "| `generate`, 1 and 10 million cells, mean of 20 seeds | {small:.3} s | {large:.3} s | {:.1}× |",
        large / small
    );
    let long = |side: usize| {
        let (name, calls) = maze(bench, side);
        let trace = bench.output(&format!("mazetrace trace {name}"));
        let kept = trace.lines().enumerate().filter(|(index, _)| index % (calls as usize / 10) != 99);
        bench.write(
            &format!("long{side}.txt"),
            &kept.map(|(_, line)| format!("{line}\n")).collect::<String>(),
        );
        (format!("mazetrace grade long{side}.txt --maze {name}"), calls)
    };
    let [(small, few), (large, many)] = [71, 225].map(long);
    compare(
        &format!("`grade`, one answer of {few} and {many} calls, with a dozen lines lost"),
        [small, large],
    );
}

/// Inputs that are no larger than the usual ones, and should cost no more.
fn awkward(bench: &Bench) {
    bench.write("room.txt", &format!("{}0000001\n0000010\n", "0000000\n".repeat(5)));
    bench.write("whole.txt", &bench.output("mazetrace trace room.txt"));
    bench.write("begun.txt", "find(0, 0)\nfind(-1, 0) -> false\nfind(0, 1)\n");
    let handout = "handout --variants 100 --force -o sheets";
    let pairs = [
        (
            "`grade` on a room with no way out: a whole answer, and three lines",
            "grade whole.txt --maze room.txt",
            "grade begun.txt --maze room.txt",
        ),
        (
            "`handout`, 100 variants: the default, and `--unsolvable`",
            handout,
            &format!("{handout} --unsolvable"),
        ),
    ];
    println!("\n| Work | Usual | Awkward | Ratio |\n|---|--:|--:|--:|");
    for (name, usual, awkward) in pairs {
        let run = |line: &str| bench.once(&format!("mazetrace {line}"));
        let [usual, awkward] = side_by_side(9, [&|| run(usual), &|| run(awkward)]).map(|cost| cost.seconds);
        println!("| {name} | {usual:.3} s | {awkward:.3} s | {:.1}× |", awkward / usual);
    }
}

type Table = (&'static str, fn(&Bench));

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let tables: [Table; 10] = [
        ("c", against_c),
        ("viztracer", against_viztracer),
        ("growth", growth),
        ("awkward", awkward),
        ("page", page::against_the_command),
        ("programs", programs::against_bare_runs),
        ("labs", labs::against_check50),
        ("again", again::against_the_first_run),
        ("fixes", rates::of_fixes),
        ("corpus", rates::of_the_corpus),
    ];
    for (_, table) in
        tables.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        table(&Bench::new());
    }
}
