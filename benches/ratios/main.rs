//! Speed, as ratios measured side by side. Arguments choose among `check`, `class`, `engine` and `scaling`.

mod commands;
#[path = "../../tests/common/mod.rs"]
mod common;
mod engine;
mod sheets;
#[path = "../../tests/diagnosis/student.rs"]
mod student;

use std::path::Path;

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ratios");
    std::fs::create_dir_all(&folder).unwrap();
    let groups: [(&str, fn(&Path)); 4] = [
        ("check", commands::one_check),
        ("class", commands::a_class),
        ("engine", |_| engine::run()),
        ("scaling", commands::scaling),
    ];
    for (name, measure) in groups {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            measure(&folder);
        }
    }
}
