//! `tracemark new --roster`: a variant for each student.

mod common;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use common::{Ran, run_in};
use tracemark::Exercise;
use tracemark::author::{Kind, Request, Want, generate, variants};
use tracemark::exercise::{Ask, RunAsk};

const NEW: [&str; 9] = ["new", "--seed", "5", "--want", "update", "--roster", "class.csv", "--out", "set"];

fn folder_with_a_class() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("class.csv"), "id,name\n1001,Student One\n../b,=Student Two\n").unwrap();
    folder
}

/// Every file in the set, by its path from there.
fn contents(set: &Path) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(set).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match fs::read_to_string(entry.path()) {
            Ok(text) => files.extend([(name, text)]),
            Err(_) => {
                files.extend(contents(&entry.path()).into_iter().map(|(file, text)| (format!("{name}/{file}"), text)))
            }
        }
    }
    files
}

#[test]
fn each_student_gets_an_exercise_a_paper_a_sheet_and_a_key() {
    let folder = folder_with_a_class();
    assert_eq!(run_in(folder.path(), &NEW, "").status, 0);
    let files = contents(&folder.path().join("set"));
    assert_eq!(
        files.keys().map(String::as_str).collect::<Vec<_>>().join(" "),
        "exercises/1001.txt exercises/b.txt keys/1001.html keys/b.html papers/1001.html papers/b.html \
         roster.csv sheets/1001.md sheets/b.md"
    );
    assert_eq!(
        files["roster.csv"],
        "\u{feff}id,name,exercise,seed\n1001,Student One,exercises/1001.txt,507008617\n../b,'=Student Two,exercises/b.txt,104574908\n"
    );
    for (name, text) in files.iter().filter(|(name, _)| name.starts_with("papers") || name.starts_with("sheets")) {
        assert!(["507008617", "104574908", "--want", "--seed"].iter().all(|secret| !text.contains(secret)), "{name}");
    }
}

#[test]
fn each_student_is_marked_against_their_own_variant() {
    let folder = folder_with_a_class();
    fs::write(folder.path().join("class.csv"), "id,name\n1001,Student One\n1002,Student Two\n").unwrap();
    run_in(folder.path(), &[&NEW[..], &["--format", "markdown"]].concat(), "");
    let marks = || {
        let Ran { out, .. } =
            run_in(folder.path(), &["mark", "--roster", "set/roster.csv", "set/keys", "--format", "json"], "");
        let marked: serde_json::Value = serde_json::from_str(&out).unwrap();
        marked["submissions"].as_array().unwrap().iter().map(|one| one["correct"] == true).collect::<Vec<_>>()
    };
    assert_eq!(marks(), [true, true]);
    fs::copy(folder.path().join("set/keys/1001.md"), folder.path().join("set/keys/1002.md")).unwrap();
    assert_eq!(marks(), [true, false]);
}

#[test]
fn one_file_in_the_way_stops_everything_unless_forced() {
    let folder = folder_with_a_class();
    let set = folder.path().join("set");
    fs::create_dir_all(set.join("keys")).unwrap();
    fs::write(set.join("keys/b.html"), "mine").unwrap();
    let message = format!(
        "Error: `{}` is there already, so nothing was written.\n  \
         Choose another folder with `--out`, or add `--force` to replace what is there.\n",
        Path::new("set").join("keys/b.html").display()
    );
    assert_eq!(run_in(folder.path(), &NEW, ""), Ran { status: 2, out: String::new(), err: message });
    assert_eq!(contents(&set), BTreeMap::from([("keys/b.html".to_string(), "mine".to_string())]));

    let forced = [&NEW[..], &["--force"]].concat();
    fs::write(set.join("sheets"), "a file where a folder is needed").unwrap();
    assert_eq!((run_in(folder.path(), &forced, "").status, contents(&set).len()), (2, 2));
    fs::remove_file(set.join("sheets")).unwrap();
    assert_eq!((run_in(folder.path(), &forced, "").status, contents(&set).len()), (0, 9));
    assert_ne!(contents(&set)["keys/b.html"], "mine");
}

#[test]
fn variants_all_differ_and_have_traces_of_one_length() {
    let wants = ["update,exposes=queue-stack-swap", "inadmissible", "tie", ""];
    for (kind, wants) in Kind::ALL.into_iter().zip(wants) {
        let request =
            Request { seed: 2, kind: Some(kind), wants: Want::parse_list(wants).unwrap(), ..Request::default() };
        let set = variants(&request, 20).unwrap();
        let bodies: BTreeSet<&str> = set.iter().map(|variant| variant.text.split_once('\n').unwrap().1).collect();
        let mut lengths = BTreeSet::new();
        for exercise in set.iter().map(|variant| Exercise::parse(&variant.text).unwrap()) {
            let rows = exercise.questions.iter().filter_map(|question| match &question.ask {
                Ask::OfRun(run, RunAsk::Trace(_)) => Some(exercise.parts[0].outcome(run).rows),
                _ => None,
            });
            lengths.insert(rows.collect::<Vec<_>>());
        }
        assert_eq!((bodies.len(), lengths.len()), (20, 1));
        let again = Request { seed: set[7].seed, rows: lengths.pop_first().unwrap(), ..request.clone() };
        assert_eq!(generate(&again).unwrap(), set[7].text);
        assert_eq!(variants(&request, 2).unwrap(), set[..2], "a student who joins late changes nobody else's");
    }
}

#[test]
fn the_class_list_itself_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let list = "id,name,email\n1001,Student One,one@example.org\n";
    fs::write(folder.path().join("roster.csv"), list).unwrap();
    let ran = run_in(folder.path(), &["new", "--roster", "roster.csv", "--out", ".", "--force"], "");
    let err = "Error: The record would replace `roster.csv`, so nothing was written.\n  Choose another folder with `--out`.\n";
    assert_eq!(ran, Ran { status: 2, out: String::new(), err: err.to_string() });
    assert_eq!(contents(folder.path()), BTreeMap::from([("roster.csv".to_string(), list.to_string())]));
}
