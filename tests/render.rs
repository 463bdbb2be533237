//! Users' text stays text in every medium.

mod common;

use std::process::Command;

use common::run;
use tracemark::Exercise;
use tracemark::report::key::{KeyOptions, key};
use tracemark::report::paper::paper;
use tracemark::report::render::{html, html_fragment, latex, markdown, terminal};
use tracemark::report::{Block, Document, Style, Table, Text};

const MARKUP: &str = "<b>&amp; \\input{x} $5_a^b 100% #1 ~[x](y) *z* | \"q\" -- \u{1b}[2J";

fn document(blocks: Vec<Block>) -> Document {
    Document::new("", blocks)
}

fn latex_body(blocks: Vec<Block>) -> String {
    let tex = latex(&document(blocks));
    tex.split_once("\\begin{document}").unwrap().1.trim().trim_end_matches("\\end{document}").trim().to_string()
}

#[test]
fn markup_in_a_paragraph_is_spelt_out() {
    let blocks = || vec![Block::paragraph(MARKUP)];
    assert_eq!(
        html_fragment(&blocks()),
        "<p>&lt;b&gt;&amp;amp; \\input{x} $5_a^b 100% #1 ~[x](y) *z* | &quot;q&quot; -- \\u{1b}[2J</p>\n"
    );
    assert_eq!(
        latex_body(blocks()),
        "\\textless{}b\\textgreater{}\\&amp; \\textbackslash{}input\\{x\\} \\$5\\_a\\textasciicircum{}b 100\\% \\#1 \
         \\textasciitilde{}{[}x{]}(y) {*}z{*} \\textbar{} \\textquotedbl{}q\\textquotedbl{} -{}- \\textbackslash{}u\\{1b\\}{[}2J"
    );
    assert_eq!(
        markdown(&document(blocks())),
        "\\<b>\\&amp; \\\\input{x} \\$5\\_a^b 100% #1 \\~\\[x\\](y) \\*z\\* \\| \"q\" -- \\\\u{1b}\\[2J\n"
    );
    assert_eq!(terminal(&document(blocks()), true), MARKUP.replace('\u{1b}', "\\u{1b}") + "\n");
}

#[test]
fn latex_sets_what_its_fonts_have_and_names_the_rest() {
    assert_eq!(
        latex_body(vec![Block::paragraph("Łódź Iași ﬁ α→∞ x² 北")]),
        "\\L{}\\'{o}d\\'{z} Ia\\textcommabelow{s}i fi \\ensuremath{\\alpha}\\ensuremath{\\rightarrow}\\ensuremath{\\infty} \
         x\\textsuperscript{2} \\codepoint{5317}"
    );
    let ran = run(&["show", "-", "--format", "latex"], "title: 北\nask: dfid-inspects");
    assert!(ran.status == 0 && ran.err.contains("The fonts of pdflatex lack"), "{}", ran.err);
}

#[test]
fn a_diff_needs_no_colour() {
    let mut table = Table::new(["", "Pick"]);
    table.row([Text::from("yours"), Text::styled("F", Style::Bad)]);
    table.row([Text::from("right"), Text::styled("A", Style::Good)]);
    let (page, tex) = (html_fragment(&[Block::Diff(table.clone())]), latex_body(vec![Block::Diff(table)]));
    assert!(
        page.contains("<td>yours</td><td><del>F</del></td>") && page.contains("<td>right</td><td><ins>A</ins></td>")
    );
    assert!(tex.contains("yours & \\underline{\\textcolor{bad}{\\bfseries F}}"));
    assert!(tex.contains("right & \\fbox{\\textcolor{good}{\\bfseries A}}"));
}

#[test]
fn an_entry_of_a_trace_is_broken_only_for_want_of_room() {
    let mut table = Table { ends_in_remarks: true, ..Table::new(["OPEN", "Why"]) };
    table.row(["A(3), (0,2)(9), Hall+key←R&D+key", ""]);
    assert_eq!(
        html_fragment(&[Block::Table(table)]),
        "<div class=\"scroll\"><table class=\"trace\">\n<thead><tr><th scope=\"col\">OPEN</th></tr></thead>\n\
         <tbody><tr><td>A(3), <span class=\"entry\">(0,2)(9),</span> \
         <span class=\"entry long\">Hall+<wbr>key←<wbr>R&amp;D+<wbr>key</span></td></tr></tbody>\n</table></div>\n"
    );
    assert_eq!(
        latex_body(vec![Block::paragraph("g + h 10/0/3 Llanfairpwllgwyngyll")]),
        "g + h 10/\\joint{}0/\\joint{}3 Llanfairpwllgw\\lastresort{}yngyll"
    );
}

#[test]
fn the_foot_of_a_page_names_its_exercise() {
    let exercise = Exercise::parse("title: </style> 100%\nid: quiz\nask: dfid-inspects").unwrap();
    let line = |text: String, start: &str| text.lines().find(|line| line.starts_with(start)).unwrap().to_string();
    assert_eq!(
        line(html(&paper(&exercise)), ":root"),
        r#":root { --footer: "\3c \2f style\3e  100\25  \28 quiz\29 "; }"#
    );
    assert_eq!(
        line(latex(&key(&exercise, &KeyOptions::default()).unwrap()), "\\footer"),
        r"\footer{Answer key: \textless{}/\joint{}style\textgreater{} 100\% (quiz)}"
    );
}

/// An exercise with `words` wherever a tutor's words can go.
fn exercise_with(words: &str) -> String {
    format!(
        "title: {words}\nid: {words}\npart: {words}\ntext: {words}\nstart: S\ngoal: \"{words}\"\nedges: S - A 1, A - \"{words}\" 2\n\
         ask: UCS: trace, path\npart: Two\nask: choice \"{words}\": =\"{words}\", b\n"
    )
}

#[test]
fn a_page_has_no_tags_but_its_own() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("quiz.txt"), exercise_with("<u x=1>")).unwrap();
    for command in [&["show", "quiz.txt"][..], &["key", "quiz.txt"], &["check", "quiz.txt", "-"]] {
        let sheet = "name: <u>\nQ2 Path: S, <u x=1>\nQ3: <u>";
        let page = common::run_in(folder.path(), &[command, &["--format", "html"]].concat(), sheet).out;
        assert!(page.contains("&lt;u x=1&gt;"), "{page}");
        for outside in ["<u ", "<u>", "<script", "<link", "src=", "href=", "url("] {
            assert!(!page.contains(outside), "{outside} in {page}");
        }
    }
}

/// Compiles it, and gives the log. `None` where there is no pdflatex.
fn compiled(tex: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("paper.tex"), tex).unwrap();
    let arguments = ["-no-shell-escape", "-halt-on-error", "-interaction=batchmode", "paper.tex"];
    let status = Command::new("pdflatex").args(arguments).current_dir(folder.path()).output().ok()?.status;
    let log = String::from_utf8_lossy(&std::fs::read(folder.path().join("paper.log")).unwrap()).into_owned();
    assert!(status.success(), "{}", &log[log.find("\n!").unwrap_or(0)..]);
    Some(log)
}

#[test]
fn latex_compiles_whatever_the_text_and_fits_its_pages() {
    let exercise = Exercise::parse(&exercise_with("[é%#&_{北😀")).unwrap();
    let mut blocks = [paper(&exercise).blocks, key(&exercise, &KeyOptions::default()).unwrap().blocks].concat();
    let characters: String = ('\0'..'\u{500}').chain('\u{1e00}'..'\u{2280}').chain("✓✗○☐⟨⟩ﬁ😀".chars()).collect();
    let mut long = Table { ends_in_remarks: true, ..Table::new(["Step", "OPEN", "Why"]) };
    long.row(["*".to_string(), "an entry, ".repeat(1500), "a reason. ".repeat(1500)]);
    (0..100).for_each(|_| long.row(["[1]", MARKUP, ""]));
    let mut wide = Table { ends_in_remarks: true, ..Table::new(["Step", "Pick", "OPEN", "CLOSED", "Parents", "Why"]) };
    let board = "1/2/3/4/5/6/7/8/9/10/11/12/13/0/14/15";
    wide.row(["1", board, board, "Llanfairpwllgwyngyllgogerychwyrndrobwll", &format!("{board}←{board}"), ""]);
    blocks.extend([
        Block::Table(wide),
        Block::paragraph(characters),
        Block::heading(2, MARKUP),
        Block::Indented(vec![
            Block::list([MARKUP, ""]),
            Block::Table(long),
            Block::Verbatim(format!("  {MARKUP}\n\n")),
        ]),
        Block::paragraph("x".repeat(3000)),
    ]);
    let tex = latex(&Document::new(MARKUP.repeat(9), blocks));
    assert!(tex.is_ascii());
    let Some(log) = compiled(&tex) else { return eprintln!("Not compiled: there is no pdflatex.") };
    let faults: Vec<&str> =
        log.lines().filter(|line| line.starts_with("Overfull") || line.starts_with("Missing char")).collect();
    assert_eq!(faults, [""; 0]);
}
