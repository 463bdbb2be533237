//! Marking a class, through the command line. Every sheet and student here is made up.

#[path = "../common/mod.rs"]
mod common;

mod forms;
mod gathering;
mod identity;
mod results;
mod sheets;
mod uploads;
mod worksheets;

use std::fs;
use std::io::{Cursor, Write};

use common::Ran;

const QUIZ: &str = "id: quiz\nstart: S\ngoal: G\nedges: S - A 1, A - G 2, S - G 5\nask: UCS: path, cost\n";
const RIGHT: &str = "Path: S, A, G\nCost: 3\n";
const HALF: &str = "Path: S, A, G\nCost: 4\n";
const WRONG: &str = "Path: S, G\nCost: 5\n";

/// A folder to work in, with `quiz.txt` in it.
struct Desk(tempfile::TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        [("quiz.txt", QUIZ)].iter().chain(files).for_each(|(name, text)| desk.put(name, text));
        desk
    }

    fn put(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap().replace('\u{feff}', "")
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.path().join(folder)).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn run(&self, command: &str) -> Ran {
        common::run_in(self.0.path(), &command.split(' ').collect::<Vec<_>>(), "")
    }

    /// These columns of the gradebook that `mark` prints, a line to a row.
    fn marks(&self, arguments: &str, columns: &str) -> Vec<String> {
        let ran = self.run(&format!("mark {arguments} --format csv"));
        assert_ne!(ran.out, "", "{}", ran.err);
        assert_eq!(ran.status, if ran.out.contains(",needs-review,") { 2 } else { 0 });
        let mut reader = csv::Reader::from_reader(ran.out.as_bytes());
        let header = reader.headers().unwrap().clone();
        let at = |name| header.iter().position(|heading| heading == name).unwrap();
        let line = |row: csv::StringRecord| columns.split(' ').map(|name| &row[at(name)]).collect::<Vec<_>>().join("|");
        reader.records().map(|row| line(row.unwrap())).collect()
    }

    /// The first error of a command that cannot use its input, as its line and its message.
    fn refusal(&self, command: &str) -> String {
        let ran = self.run(&format!("{command} --format json"));
        assert_eq!(ran.status, 2);
        let error = &serde_json::from_str::<serde_json::Value>(&ran.out).unwrap()["error"];
        format!("{}: {}", error["line"], error["message"].as_str().unwrap())
    }
}

fn zip<T: AsRef<[u8]>>(entries: &[(&str, T)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in entries {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(contents.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
