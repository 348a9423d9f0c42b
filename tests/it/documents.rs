//! Written answers as Word, Excel and course sites save them.

use std::io::Write;

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet};
use serde_json::Value;

use crate::answers::{self, Call};
use crate::support::{Dir, assert_has, brief, json, toolchain, zipped};

fn calls() -> Vec<Call> {
    answers::calls(&json("trace dead-end"), false)
}

fn right_lines() -> Vec<String> {
    answers::full(&calls()).replace('>', "&gt;").lines().map(str::to_owned).collect()
}

fn grade(name: &str, bytes: impl AsRef<[u8]>) -> Value {
    Dir::new().write(name, bytes).grades(&format!("{name} --maze dead-end")).remove(0)
}

fn verdict(name: &str, bytes: impl AsRef<[u8]>) -> String {
    brief(&grade(name, bytes))
}

/// The right answer in some markup, with `extra` after its third call.
fn with_extra(markup: fn(&str) -> String, extra: &str) -> String {
    let mut lines: Vec<String> = right_lines().iter().map(|line| markup(line)).collect();
    lines.insert(3, extra.to_owned());
    lines.concat()
}

fn run(text: &str) -> String {
    format!("<w:r><w:t>{text}</w:t></w:r>")
}

fn paragraph(text: &str) -> String {
    format!("<w:p>{}</w:p>", run(text))
}

fn in_style(style: &str, text: &str) -> String {
    format!("<w:p><w:pPr><w:pStyle w:val='{style}'/></w:pPr>{}</w:p>", run(text))
}

/// With the body named as Word Online names it.
fn docx(body: &str) -> Vec<u8> {
    let link = |kind: &str, target: &str| format!("<Relationship Type='http://x/{kind}' Target='{target}'/>");
    let list = |id: u8, name: &str| {
        format!(
            "<w:abstractNum w:abstractNumId='{id}'><w:lvl w:ilvl='0'><w:numFmt w:val='{name}'/></w:lvl>\
             </w:abstractNum><w:num w:numId='{id}'><w:abstractNumId w:val='{id}'/></w:num>"
        )
    };
    let styles = "<w:styles>\
        <w:style w:styleId='Numbered'><w:pPr><w:numPr><w:numId w:val='1'/></w:numPr></w:pPr></w:style>\
        <w:style w:styleId='Bullet'><w:pPr><w:numPr><w:numId w:val='2'/></w:numPr></w:pPr></w:style>\
        <w:style w:styleId='Struck'><w:rPr><w:strike/></w:rPr></w:style>\
        <w:style w:styleId='Draft'><w:basedOn w:val='Struck'/></w:style></w:styles>";
    let links = link("styles", "styles.xml") + &link("numbering", "numbering.xml");
    zipped(&[
        ("_rels/.rels", link("officeDocument", "/word/document2.xml").as_bytes()),
        ("word/_rels/document2.xml.rels", links.as_bytes()),
        ("word/styles.xml", styles.as_bytes()),
        ("word/numbering.xml", format!("<n>{}{}</n>", list(1, "decimal"), list(2, "bullet")).as_bytes()),
        (
            "word/document2.xml",
            format!("\u{feff}<w:document><w:body>{body}</w:body></w:document>").as_bytes(),
        ),
    ])
}

#[test]
fn what_word_does_not_show_is_no_part_of_the_answer() {
    let formatted =
        |format: &str| format!("<w:p><w:r><w:rPr>{format}</w:rPr><w:t>find(2,2)</w:t></w:r></w:p>");
    for extra in [
        formatted("<w:strike/>"),
        formatted("<w:dstrike w:val='true'/>"),
        formatted("<w:vanish/>"),
        formatted("<w:rStyle w:val='Draft'/>"),
        in_style("Draft", "find(2,2)"),
        format!("<w:p><w:moveFrom>{}</w:moveFrom></w:p>", run("find(2,2)")),
        "<w:p><w:del><w:r><w:delText>find(2,2)</w:delText></w:r></w:del></w:p>".to_owned(),
        "<w:p><w:r><w:instrText>EQ \\o(2,2)</w:instrText></w:r></w:p>".to_owned(),
    ] {
        assert_eq!(verdict("a.docx", docx(&with_extra(paragraph, &extra))), "correct", "{extra}");
    }
    for shown in [
        formatted("<w:strike w:val='0'/>"),
        formatted("<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>"),
    ] {
        assert_eq!(grade("a.docx", docx(&with_extra(paragraph, &shown)))["verdict"], "wrong", "{shown}");
    }
}

#[test]
fn word_gives_text_boxes_once_and_hyphens_and_arrows_as_text() {
    let body = with_extra(paragraph, "");
    let text_box = format!("<w:txbxContent>{body}</w:txbxContent>");
    let forms = format!("<mc:Choice>{text_box}</mc:Choice><mc:Fallback>{text_box}</mc:Fallback>");
    let arrows = "↓↓→→".replace('↓', "<w:sym w:font='Wingdings' w:char='F0E2'/>");
    for body in [
        format!("<w:p><w:r><mc:AlternateContent>{forms}</mc:AlternateContent></w:r></w:p>"),
        body.replace("(-", "(</w:t><w:noBreakHyphen/><w:t>"),
        format!("<w:p><w:r>{}</w:r></w:p>", arrows.replace('→', "<w:sym w:font='Symbol' w:char='F0AE'/>")),
        format!("<w:tbl><w:tr><w:tc>{body}</w:tc></w:tr></w:tbl>"),
    ] {
        assert_eq!(verdict("a.docx", docx(&body)), "correct", "{body}");
    }
}

#[test]
fn automatic_numbers_and_bullets_set_other_exercises_apart() {
    let (trace, stack) = (with_extra(paragraph, ""), "find(0, 0), find(0, 1), find(0, 2)");
    for style in ["Numbered", "Bullet"] {
        let (first, second) = (in_style(style, "Trace"), in_style(style, "The stack at call 5"));
        for body in [
            format!("{first}{trace}{second}{}", paragraph(stack)),
            format!("{first}{trace}<w:p/>{}", in_style(style, stack)),
            right_lines().iter().map(|line| in_style(style, line)).collect(),
            in_style(style, "Path: DDRR"),
        ] {
            assert_eq!(verdict("a.docx", docx(&body)), "correct", "{body}");
        }
    }
    let trace = right_lines().join("<br>");
    assert_eq!(verdict("a.html", format!("<h1>1 Trace</h1>{trace}<h1>2 At call 5</h1>{stack}")), "correct");
    assert_eq!(
        verdict("a.html", format!("<ol><li>Trace<br>{trace}<li>The stack<br>{stack}</ol>")),
        "correct"
    );
}

fn html_paragraph(text: &str) -> String {
    format!("<p>{text}</p>\n")
}

fn canvas_page(body: &str) -> String {
    let title = "Trace find(2, 2), weeks 3, 4: 홍길동(2027001)";
    format!(
        "<html>\n<head>\n<title>{title}</title>\n</head>\n<body>\n<h1>{title}</h1>\n<div>\n  {body}\n</div>"
    )
}

#[test]
fn a_page_heading_and_what_a_browser_does_not_show_are_no_part_of_the_answer() {
    for extra in [
        "",
        "<p><s>find(2,2)</s></p>",
        "<del><p>find(2,2)</del>",
        "<p><span style='text-decoration: line-through;'><b>find(2,2)</b></span></p>",
        "<div style='DISPLAY:none'><div></div>find(2,2)</div>",
        "<p hidden>find(2,2)",
        "<p title='a > find(2,2)'></p><!-- find(2,2) --><script>'<p>find(2,2)'</script>",
    ] {
        assert_eq!(verdict("a.html", canvas_page(&with_extra(html_paragraph, extra))), "correct", "{extra}");
    }
    let own_heading = canvas_page(&with_extra(html_paragraph, "<h1>find(2,2)</h1>"));
    assert_eq!(grade("a.html", own_heading)["verdict"], "wrong");
    assert_eq!(verdict("a.html", with_extra(html_paragraph, "").replace(',', ",\n  ")), "correct");
}

const PROGRAM: &str = "maze = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
def find(x, y):
    if x &lt; 0 or y &lt; 0 or x > 2 or y > 2 or maze[x][y] != 0:
        return False

    if x == 2 and y == 2:
        return True
    maze[x][y] = 2
    return find(x - 1, y) and find(x, y + 1) and find(x + 1, y) and find(x, y - 1)
print(find(0, 0))";

#[test]
fn a_pasted_program_keeps_its_indentation_and_its_line_numbers() {
    if toolchain(&["python3"]).is_none() {
        return;
    }
    let each = |markup: &dyn Fn(usize, &str) -> String| -> String {
        (1..).zip(PROGRAM.lines()).map(|(number, line)| markup(number, line)).collect()
    };
    let padded = |_, line: &str| {
        let pixels = 10 * (line.len() - line.trim_start().len());
        format!("<p style='padding-left: {pixels}px;'>{}&nbsp;</p>\n", line.trim_start())
    };
    let pages = [
        format!("<pre>\n{PROGRAM}</pre>"),
        html_paragraph(&each(&|_, line| line.replace("  ", "&nbsp; ") + "<br />\n")),
        each(&|_, line| format!("<div><span>{line}</span><br></div>\n")),
        each(&padded),
        format!("<ol>{}</ol>", each(&|_, line| format!("<li>{line}&nbsp;</li>"))),
        format!("<table>{}</table>", each(&|number, line| format!("<tr><td>{number}<td>{line}"))),
        format!("<pre>{}</pre>", each(&|number, line| format!("{number:2}  {line}\n"))),
    ];
    let dir = Dir::new();
    dir.write("class/source.py", PROGRAM.replace("&lt;", "<"));
    dir.write("class/word.docx", docx(&each(&|_, line| in_style("Numbered", line))));
    for (index, page) in pages.iter().enumerate() {
        dir.write(&format!("class/page{index}.html"), canvas_page(page));
    }
    let grades = dir.grades("class --maze dead-end");
    let found = |grade: &Value| (brief(grade), grade["mistakes"][0]["line"].clone());
    let source = grades.iter().find(|grade| grade["student"] == "source").unwrap();
    assert!(grades.len() == pages.len() + 2 && found(source).1.is_number(), "{source}");
    for grade in &grades {
        assert_eq!(found(grade), found(source), "{grade}");
    }
}

/// The right table with positions such as `0-1`, and whatever `change` does to it. Call 6 is on (1, 1), in B7.
fn workbook(change: impl Fn(&mut Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().write_row(0, 0, ["#", "(x, y)", "returns"]).unwrap();
    for (row, call) in (1..).zip(calls()) {
        let cells = [row.to_string(), format!("{}-{}", call.x, call.y), call.value.to_string()];
        sheet.write_row(row, 0, cells).unwrap();
    }
    change(sheet);
    book.save_to_buffer().unwrap()
}

#[test]
fn a_position_that_excel_changed_is_recovered_or_named() {
    let dated = |row, column, day| {
        workbook(|sheet| {
            let date = ExcelDateTime::from_ymd(2027, 1, day).unwrap();
            sheet.write_with_format(row, column, &date, &Format::new().set_num_format("d-mmm")).unwrap();
        })
    };
    assert_eq!(verdict("a.xlsx", dated(6, 1, 1)), "correct");
    assert_eq!(verdict("a.xlsx", dated(0, 5, 20)), "correct");
    let csv = |cell: &str| format!("#,cell\n1,0-0\n2,-1-0\n3,0-1\n4,-1-1\n5,0-2\n6,{cell}\n").into_bytes();
    for (name, bytes) in [
        ("a.xlsx", dated(6, 1, 2)),
        ("a.xlsx", workbook(|sheet| _ = sheet.write(6, 1, -1200).unwrap())),
        ("a.csv", csv("2-Jan")),
        ("a.csv", csv("01월 02일")),
    ] {
        let grade = grade(name, bytes);
        assert_eq!(brief(&grade), "ungraded workbook-changed-cell");
        assert_has(&grade.to_string(), &["cell B7"]);
    }
}

/// The rows of the right table. A caller that the row above has too is `None`.
fn rows_with_merged_callers() -> Vec<[Option<String>; 4]> {
    let calls = calls();
    let row = |(index, call): (usize, &Call)| {
        let is_merged = index > 0 && calls[index - 1].parent == call.parent;
        [
            Some((index + 1).to_string()),
            (!is_merged).then(|| call.parent.clone()),
            Some(call.via.clone()),
            Some(format!("({}, {})", call.x, call.y)),
        ]
    };
    let head = ["#", "caller", "dir", "(x, y)"].map(|text| Some(text.to_owned()));
    [head].into_iter().chain(calls.iter().enumerate().map(row)).collect()
}

#[test]
fn a_merged_cell_counts_for_each_of_its_rows() {
    let rows = rows_with_merged_callers();
    let span = |row: usize, column: usize| {
        1 + rows[row + 1..].iter().take_while(|next| next[column].is_none()).count()
    };
    let (mut word, mut html, mut book) = (String::new(), String::new(), Workbook::new());
    let sheet = book.add_worksheet();
    for (row, cells) in rows.iter().enumerate() {
        (word, html) = (word + "<w:tr>", html + "<tr>");
        for (column, cell) in cells.iter().enumerate() {
            let Some(text) = cell else {
                word += "<w:tc><w:tcPr><w:vMerge/></w:tcPr><w:p/></w:tc>";
                continue;
            };
            word += &format!("<w:tc>{}</w:tc>", paragraph(text));
            html += &format!("<td rowspan={}>{text}", span(row, column));
            let (first, last, column) = (row as u32, (row + span(row, column) - 1) as u32, column as u16);
            match first < last {
                true => sheet.merge_range(first, column, last, column, text, &Format::new()).unwrap(),
                false => sheet.write(first, column, text).unwrap(),
            };
        }
        word += "</w:tr>";
    }
    let dir = Dir::new();
    dir.write("t.toml", "mazes = ['dead-end']\nrequire = ['calls', 'callers']");
    dir.write("in/a.docx", docx(&format!("<w:tbl>{word}</w:tbl>")))
        .write("in/b.html", format!("<table>{html}</table>"));
    dir.write("in/c.xlsx", book.save_to_buffer().unwrap());
    assert_eq!(Vec::from_iter(dir.grades("in --assignment t.toml").iter().map(brief)), ["correct"; 3]);
}

#[test]
fn a_hidden_row_counts_unless_another_takes_its_place() {
    assert_eq!(verdict("a.xlsx", workbook(|sheet| _ = sheet.set_row_hidden(3).unwrap())), "correct");
    let with_draft =
        workbook(|sheet| _ = sheet.write_row(16, 0, ["6", "9-9", "true"]).unwrap().set_row_hidden(16));
    assert_eq!(verdict("a.xlsx", with_draft), "correct");
}

#[test]
fn a_table_may_be_split_drafted_copied_or_followed_by_a_grid() {
    let table = answers::table(&calls());
    let lines: Vec<&str> = table.split_inclusive('\n').collect();
    let (head, first_part, rest) = (lines[0], lines[..7].concat(), lines[7..].concat());
    for text in [
        format!("{first_part}Table 2\n{head}{rest}"),
        format!("{first_part}{table}"),
        format!("{table}Draft\n{first_part}"),
        table.repeat(2),
        format!("{first_part}A dead end follows,,,,,\n{rest}"),
    ] {
        assert_eq!(verdict("a.csv", &text), "correct", "{text}");
    }
    let slipped = table.replace(lines[5], "").replace(lines[9], "");
    let score = |text: &str| grade("a.csv", text)["score"].clone();
    assert_eq!(score(&format!("{}Final\n{slipped}", lines[..4].concat())), score(&slipped));
    assert_eq!(score(&format!("{slipped}5. Another order\n{table}")), score(&slipped));
    let grid = json("trace dead-end")["final_grid"].clone();
    let row = |row: &Value| Vec::from_iter(row.as_str().unwrap().chars().map(String::from)).join(",") + "\n";
    let grid: String = grid.as_array().unwrap().iter().map(row).collect();
    assert_eq!(verdict("a.csv", format!("{table}{grid}")), "correct");
    assert_eq!(verdict("a.csv", format!("{table}{}", grid.replacen('2', "3", 1))), "wrong wrong-mark");
}

#[test]
fn the_question_and_a_conclusion_are_no_calls() {
    let right = answers::full(&calls());
    let text =
        format!("문제 1. find(0, 0)의 호출 과정을 적으시오.\n{right}따라서 (2, 2)에서 출구를 찾는다.\n");
    assert_eq!(verdict("a.txt", &text), "correct");
}

#[test]
fn hangul_in_separate_letters_is_read() {
    let wrong = answers::full(&calls()).replacen("out of bounds", "\u{1107}\u{1167}\u{11a8}", 1);
    assert_eq!(
        verdict("a.txt", wrong),
        verdict("a.txt", answers::full(&calls()).replacen("out of bounds", "벽", 1))
    );
}

#[test]
fn an_answer_that_may_go_on_in_a_picture_is_left_to_a_person() {
    let verdict_with_picture = |count: usize| {
        let body: String = right_lines().iter().take(count).map(|line| paragraph(line)).collect();
        verdict("a.docx", zipped(&[("word/document.xml", body.as_bytes()), ("word/media/image1.png", b"")]))
    };
    assert_eq!(verdict_with_picture(7), "ungraded answer-partly-picture");
    assert_eq!(verdict_with_picture(99), "correct");
}

/// A workbook of one string, with that string moved into its cell.
fn inlined(workbook: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(workbook)).unwrap();
    let mut part = |name| std::io::read_to_string(zip.by_name(name).unwrap()).unwrap();
    let strings = part("xl/sharedStrings.xml");
    let runs = strings.split_once("<si>").unwrap().1.split_once("</si>").unwrap().0;
    let sheet =
        part("xl/worksheets/sheet1.xml").replace("\"s\"><v>0</v>", &format!("'inlineStr'><is>{runs}</is>"));
    let kept =
        ["_rels/.rels", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"].map(|name| (name, part(name)));
    let mut files: Vec<_> = kept.iter().map(|(name, xml)| (*name, xml.as_bytes())).collect();
    files.push(("xl/worksheets/sheet1.xml", sheet.as_bytes()));
    zipped(&files)
}

#[test]
fn what_is_struck_out_or_hidden_in_a_workbook_is_no_part_of_the_answer() {
    let (plain, struck) = (Format::new(), Format::new().set_font_strikethrough());
    let struck_row = workbook(|sheet| {
        sheet.write_row_with_format(16, 0, ["16", "(2, 1)", "false"], &struck).unwrap();
    });
    assert_eq!(verdict("a.xlsx", struck_row), "correct");
    let correct = |sheet: &mut Worksheet| {
        sheet.write_rich_string(6, 1, &[(&struck, "(2, 2)"), (&plain, "(1, 1)")]).unwrap();
    };
    assert_eq!(verdict("a.xlsx", workbook(correct)), "correct");
    let mut book = Workbook::new();
    book.add_worksheet()
        .write_rich_string(0, 0, &[(&plain, "Path: DD"), (&struck, "UU"), (&plain, "RR")])
        .unwrap();
    assert_eq!(verdict("a.xlsx", inlined(&book.save_to_buffer().unwrap())), "correct");
    let twice = workbook(|sheet| {
        correct(sheet);
        sheet.write(7, 1, "(2, 2)(1, 1)").unwrap();
    });
    assert_eq!(verdict("a.xlsx", twice), "ungraded workbook-struck-cell");

    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "Nothing yet").unwrap();
    book.add_worksheet().set_hidden(true).write(0, 0, "Path: DDRR").unwrap();
    assert_eq!(verdict("a.xlsx", book.save_to_buffer().unwrap()), "ungraded answer-not-found");
}

#[test]
fn a_korean_answer_in_cp949_is_graded() {
    let outcomes = ["범위 밖", "벽", "이미 방문함", "출구", "탐색"];
    let text = answers::lines(&calls(), |_, c| format!("찾기({}, {}) → {}", c.x, c.y, outcomes[c.outcome]));
    let cp949 = |text: &str| encoding_rs::EUC_KR.encode(text).0.into_owned();
    assert_eq!(verdict("a.txt", cp949(&text)), "correct");
    assert_eq!(grade("a.txt", cp949(&text.replacen("벽", "범위 밖", 1)))["verdict"], "wrong");
}

#[test]
fn a_workbook_that_does_not_state_its_sizes_is_measured() {
    let mut zip = zip::ZipWriter::new_stream(Vec::new());
    let options = zip::write::SimpleFileOptions::default();
    zip.start_file("xl/workbook.xml", options).unwrap();
    zip.start_file("xl/worksheets/sheet1.xml", options).unwrap();
    let mebibyte = vec![0; 1 << 20];
    (0..257).for_each(|_| zip.write_all(&mebibyte).unwrap());
    let bytes = zip.finish().unwrap().into_inner();
    assert_eq!(zip::ZipArchive::new(std::io::Cursor::new(&bytes)).unwrap().decompressed_size(), None);
    assert_eq!(verdict("a.xlsx", bytes), "ungraded archive-too-large");
}

#[test]
fn a_small_workbook_cannot_fill_the_memory() {
    let long = "x".repeat(32_000);
    let one_string = workbook(|sheet| _ = sheet.write_column(20, 0, vec![&long; 4300]).unwrap());
    let far_right = workbook(|sheet| _ = sheet.write_column(20, 255, vec![1; 23_000]).unwrap());
    let styles = format!("<font><name val='{long}'/></font>{}", "<xf fontId='0'/>".repeat(5000));
    let one_font = zipped(&[("xl/workbook.xml", b""), ("xl/styles.xml", styles.as_bytes())]);
    for bytes in [one_string, far_right, one_font] {
        assert_eq!(verdict("a.xlsx", bytes), "ungraded workbook-too-full");
    }
    let mut book = Workbook::new();
    for _ in 0..50 {
        book.add_worksheet().write(999_999, 0, "note").unwrap();
    }
    book.add_worksheet().write(999_999, 0, "Path: DDRR").unwrap();
    assert_eq!(verdict("a.xlsx", book.save_to_buffer().unwrap()), "correct");
}

#[test]
fn a_broken_or_bottomless_document_is_ungraded() {
    assert_eq!(verdict("a.docx", docx("<w:p>")), "ungraded document-damaged");
    assert_eq!(verdict("a.docx", docx(&"<w:p>".repeat(300))), "ungraded document-too-deep");
}

#[test]
fn the_limit_on_calls_holds_for_every_form_of_answer() {
    for (form, text) in [
        ("moves", "RL".repeat(100_001)),
        ("very many moves", "R".repeat(3_100_000)),
        ("path", format!("Path: {}", "0,0 ".repeat(200_001))),
        ("returns", format!("find(0,0)\n{}", "false\n".repeat(200_001))),
        ("grid", "3".repeat(10_100_000)),
    ] {
        assert_eq!(verdict("a.txt", text), "ungraded answer-too-long", "{form}");
    }
}
