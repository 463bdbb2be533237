//! Whole commands, each timed beside what it is compared with.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tracemark::{Checker, Exercise};

use crate::common::PROGRAM;
use crate::{extremes, sheets};

fn command(folder: &Path, program: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// The median time of each command, over runs that take turns so that all meet the same machine.
fn medians<const N: usize>(mut commands: [Command; N], runs: usize) -> [Duration; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..runs {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            let start = Instant::now();
            assert!(command.status().unwrap().code().is_some_and(|code| code <= 2), "{command:?} crashed");
            times.push(start.elapsed());
        }
    }
    times.map(|mut times| *times.select_nth_unstable(runs / 2).1)
}

/// Peak resident memory in MB, from GNU time.
fn memory(folder: &Path, arguments: &[&str]) -> f64 {
    let report = folder.join("memory.out");
    let ran =
        command(folder, "time", &[&["-q", "-f", "%M", "-o", report.to_str().unwrap(), PROGRAM], arguments].concat())
            .status();
    ran.ok()
        .and_then(|_| fs::read_to_string(report).ok()?.trim().parse::<f64>().ok())
        .map_or(f64::NAN, |kilobytes| kilobytes / 1024.0)
}

fn write_class(folder: &Path, name: &str, size: u64) -> Vec<String> {
    let exercise = Exercise::parse(sheets::FIVE_TRACES).unwrap();
    fs::write(folder.join("five.txt"), sheets::FIVE_TRACES).unwrap();
    fs::create_dir_all(folder.join(name)).unwrap();
    let write = |seed| {
        let file = format!("{name}/{seed}.md");
        fs::write(folder.join(&file), sheets::five_traces(&exercise, seed)).unwrap();
        file
    };
    (0..size).map(write).collect()
}

pub fn one_check(folder: &Path) {
    fs::write(folder.join("empty.rs"), "fn main() {}").unwrap();
    assert!(command(folder, "rustc", &["-O", "-Cstrip=symbols", "empty.rs"]).status().unwrap().success());
    println!("\ncheck of a five-trace sheet, against an empty Rust program");
    for sheet in write_class(folder, "three", 3) {
        let [empty, check] = medians(
            [
                command(folder, folder.join("empty").to_str().unwrap(), &[]),
                command(folder, PROGRAM, &["check", "five.txt", &sheet]),
            ],
            501,
        );
        let (exercise, text) =
            (Exercise::parse(sheets::FIVE_TRACES).unwrap(), fs::read_to_string(folder.join(&sheet)).unwrap());
        let in_the_library = (0..200).map(|_| {
            let start = Instant::now();
            std::hint::black_box(Checker::new(&exercise).check(&text)).unwrap();
            start.elapsed()
        });
        println!(
            "  {:.2}x  {check:.2?} against {empty:.2?}; {:.2?} in the library",
            check.div_duration_f64(empty),
            in_the_library.min().unwrap()
        );
    }
}

pub fn a_class(folder: &Path) {
    let files = write_class(folder, "class", 10_000);
    let size =
        files.iter().map(|file| fs::metadata(folder.join(file)).unwrap().len()).sum::<u64>() / files.len() as u64;
    let mark = ["mark", "--exercise", "five.txt", "class", "--format", "csv"];
    let [cat, marking] = medians(
        [
            command(folder, "cat", &files.iter().map(String::as_str).collect::<Vec<_>>()),
            command(folder, PROGRAM, &mark),
        ],
        9,
    );
    println!("\nmark of 10,000 five-trace sheets of {size} bytes, against cat");
    println!(
        "  {:.1}x  {marking:.2?} against {cat:.0?}; {:.0} MB",
        marking.div_duration_f64(cat),
        memory(folder, &mark)
    );
}

/// Each command and format at one size and at ten times it. `N` in a command stands for the size.
pub fn scaling(folder: &Path) {
    for size in [10, 100, 300, 1_500, 3_000, 15_000, 30_000] {
        let (chain, table) = extremes::long_table(size);
        for (name, text) in [("map", sheets::map(size)), ("chain", chain), ("table", table)] {
            fs::write(folder.join(format!("{name}{size}.txt")), text).unwrap();
        }
    }
    for size in [300, 3_000] {
        write_class(folder, &format!("class{size}"), size);
    }
    let documents = ["text", "markdown", "html", "latex"];
    let formats = |line: &'static str, size: usize, more: &[&'static str]| {
        documents.iter().chain(more).map(|format| (format!("{line} --format {format}"), size)).collect::<Vec<_>>()
    };
    let others = [
        ("lint mapN.txt", 10),
        ("lint mapN.txt", 3_000),
        ("courses chainN.txt tableN.txt", 300),
        ("mark --exercise five.txt classN", 300),
        ("mark --exercise five.txt classN --format csv", 300),
        ("mark --exercise five.txt classN --format json", 300),
        ("mark --exercise five.txt classN --out outN", 300),
    ];
    let lines = [
        formats("check chainN.txt tableN.txt", 1_500, &["json", "gradescope"]),
        formats("key mapN.txt", 10, &["json"]),
        formats("key mapN.txt", 3_000, &["json"]),
        formats("show mapN.txt", 10, &[]),
        formats("show mapN.txt", 3_000, &[]),
        others.map(|(line, size)| (line.to_string(), size)).into(),
    ];
    println!("\nten times the size: time, memory and output, as ratios");
    for (line, size) in lines.concat() {
        let [small, large] = [size, 10 * size].map(|size| line.replace('N', &size.to_string()));
        let words = [&small, &large].map(|line| line.split(' ').collect::<Vec<_>>());
        let times = medians(words.each_ref().map(|words| command(folder, PROGRAM, words)), 5);
        let output = words.each_ref().map(|words| {
            Command::new(PROGRAM).args(words).current_dir(folder).output().unwrap().stdout.len().max(1) as f64
        });
        let memory = words.each_ref().map(|words| memory(folder, words));
        let ratios = format!(
            "{:5.1}x {:4.1}x {:5.1}x",
            times[1].div_duration_f64(times[0]),
            memory[1] / memory[0],
            output[1] / output[0]
        );
        println!("  {ratios}  {:>8.1?} {:4.0} MB  {large}", times[1], memory[1]);
    }
}

/// What the inputs at and past the limits cost.
pub fn extremes(folder: &Path) {
    println!("\nat and past the limits");
    for extreme in extremes::all() {
        fs::write(folder.join("extreme.txt"), extreme.input).unwrap();
        let words: Vec<&str> =
            extreme.command.split(' ').map(|word| if word == "-" { "extreme.txt" } else { word }).collect();
        let [time] = medians([command(folder, PROGRAM, &words)], 3);
        println!("  {time:>8.1?} {:4.0} MB  {}", memory(folder, &words), extreme.name);
    }
}
