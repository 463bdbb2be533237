//! Speed, as ratios measured side by side. Arguments choose among `check`, `class`, `engine`, `scaling` and `extremes`.

mod commands;
#[path = "../../tests/common/mod.rs"]
mod common;
mod engine;
#[path = "../../tests/robustness/extremes.rs"]
mod extremes;
mod sheets;
#[path = "../../tests/diagnosis/student.rs"]
mod student;

use std::path::Path;

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ratios");
    std::fs::create_dir_all(&folder).unwrap();
    let groups = [
        ("check", commands::one_check as fn(&Path)),
        ("class", commands::a_class),
        ("engine", |_| engine::run()),
        ("scaling", commands::scaling),
        ("extremes", commands::extremes),
    ];
    for (name, measure) in groups {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            measure(&folder);
        }
    }
}
