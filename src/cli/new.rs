//! `tracemark new`

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::builder::ArgPredicate;
use clap::{Arg, Args, value_parser};

use super::{Exit, Format, Shared, output};
use crate::author::{self, Kind, Request, Want};
use crate::class::roster::{Roster, Student};
use crate::class::{FileNames, files, safe_csv};
use crate::exercise::Exercise;
use crate::report::key::{KeyOptions, key};
use crate::report::{self, Document, paper, render};
use crate::run_name::parse_run;
use crate::syntax::{Diagnostic, Errors};

/// Make an exercise to order, or a variant for each student
#[derive(Args)]
#[command(after_help = after_help(), arg = format())]
pub struct New {
    /// Print a commented exercise to fill in
    #[arg(long, conflicts_with_all = ["Order", "algorithm", "rows", "roster"])]
    blank: bool,
    #[command(flatten)]
    order: Order,
    /// The algorithm to trace [default: A*, or BFS for jugs]
    #[arg(long, value_name = "NAME")]
    algorithm: Option<String>,
    /// How many rows the trace has. With several traces, a number for each
    #[arg(long, value_name = "N", value_delimiter = ',')]
    rows: Vec<usize>,
    /// Make a variant for each student in this CSV file or workbook, with the columns `id` and `name`
    #[arg(long, value_name = "FILE", requires = "out")]
    roster: Option<PathBuf>,
    /// The folder for the variants, their papers and keys, and the record of who has which
    #[arg(long, value_name = "DIR", requires = "roster")]
    out: Option<PathBuf>,
    /// Replace files that are already in that folder
    #[arg(long, requires = "out")]
    force: bool,
}

/// The options that describe a fresh exercise.
#[derive(Args, Default, PartialEq, Eq)]
pub(super) struct Order {
    /// One seed gives one exercise, on any machine [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// graph, map, tree or jugs [default: graph]
    #[arg(long)]
    kind: Option<String>,
    /// How many nodes, from 5 to 26 [default: 8, or 11 for a tree]
    #[arg(long, value_name = "N")]
    nodes: Option<usize>,
    /// What the exercise must have, as `tracemark new --help` lists (repeatable)
    #[arg(long, value_name = "A,B,…")]
    want: Vec<String>,
}

/// Stands in for the shared option, to give papers another default.
fn format() -> Arg {
    Arg::new("format")
        .long("format")
        .value_name("FORMAT")
        .help("The format of a roster's papers and keys: html (the default), latex, markdown or text")
        .value_parser(value_parser!(Format))
        .default_value("text")
        .default_value_if("roster", ArgPredicate::IsPresent, "html")
        .hide_default_value(true)
        .hide_possible_values(true)
}

fn after_help() -> String {
    let kinds = Kind::ALL.map(|kind| format!("  {:14}{}\n", kind.id(), kind.about())).concat();
    let wants = Want::PLAIN.map(|(_, id, about)| format!("  {id:14}{about}\n")).concat();
    format!(
        "Kinds:\n{kinds}\nWants:\n{wants}  exposes=ID    that misconception loses marks, as in exposes=no-update\n\n\
         Examples:\n  tracemark new --kind map --want disagree > quiz.txt\n  \
         tracemark new --seed 7 --want tie,exposes=no-update --course aima\n  \
         tracemark new --want reopen --roster class.csv --out variants"
    )
}

impl Order {
    pub(super) fn request(&self, algorithm: Option<&str>, shared: &Shared) -> Result<Request, Errors> {
        Ok(Request {
            // A fresh seed is short enough to type again.
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000),
            kind: self.kind.as_deref().map(Kind::parse).transpose()?,
            nodes: self.nodes,
            wants: Want::parse_list(&self.want.join(","))?,
            conventions: shared.conventions()?,
            algorithm: algorithm.map(parse_run).transpose()?,
            rows: Vec::new(),
        })
    }
}

impl New {
    pub(super) fn run(&self, shared: &Shared) -> Result<Exit, Errors> {
        let request = Request { rows: self.rows.clone(), ..self.order.request(self.algorithm.as_deref(), shared)? };
        if let Some((roster, folder)) = self.roster.as_ref().zip(self.out.as_ref()) {
            shared.allow("new --roster", &[Format::Html, Format::Latex, Format::Markdown, Format::Text])?;
            let students = Roster::read(roster)?.students;
            if folder.join(RECORD).canonicalize().is_ok_and(|record| roster.canonicalize().ok() == Some(record)) {
                let message = format!("The record would replace `{}`, so nothing was written.", roster.display());
                return Err(Diagnostic::new(message).hint("Choose another folder with `--out`.").into());
            }
            Folder { path: folder, force: self.force, shared }.fill(&request, &students)?;
            let summary = report::author::variants(students.len(), &folder.display().to_string(), request.seed);
            output::print(render::terminal(&summary, false))?;
            return Ok(Exit::Fine);
        }
        if shared.format != Format::Text {
            let hint =
                "Save it, and then give `--format` to `tracemark show` for the paper or `tracemark key` for the key.";
            return Err(Diagnostic::new("`new` prints an exercise file, which is plain text.").hint(hint).into());
        }
        output::print(if self.blank { author::blank(&request.conventions) } else { author::generate(&request)? })?;
        if self.order.seed.is_none() && !self.blank {
            shared.tell(&report::author::seed(request.seed));
        }
        Ok(Exit::Fine)
    }
}

/// Where a class's variants go.
struct Folder<'a> {
    path: &'a Path,
    force: bool,
    shared: &'a Shared,
}

const RECORD: &str = "roster.csv";

impl Folder<'_> {
    /// One student's exercise, paper, blank sheet and key, from the folder.
    fn files(&self, stem: &str) -> [String; 4] {
        let ending = match self.shared.format {
            Format::Html => "html",
            Format::Latex => "tex",
            Format::Markdown => "md",
            _ => "txt",
        };
        [
            format!("exercises/{stem}.txt"),
            format!("papers/{stem}.{ending}"),
            format!("sheets/{stem}.md"),
            format!("keys/{stem}.{ending}"),
        ]
    }

    fn fill(&self, request: &Request, students: &[Student]) -> Result<(), Errors> {
        let mut names = FileNames::default();
        let stems: Vec<String> = students.iter().map(|student| names.unique(&student.id)).collect();
        let all = [RECORD.to_string()].into_iter().chain(stems.iter().flat_map(|stem| self.files(stem)));
        all.into_iter().try_for_each(|file| self.check_is_free(&self.path.join(file)))?;
        let mut record = vec![["id", "name", "exercise", "seed"].map(String::from)];
        for ((student, stem), variant) in students.iter().zip(&stems).zip(author::variants(request, students.len())?) {
            let mut exercise = Exercise::parse_with(&variant.text, stem, &Default::default())?;
            exercise.title = Some(report::author::title_for(exercise.name(), &student.id, &student.name));
            let (paper, key) = (paper::paper(&exercise), key(&exercise, &KeyOptions::default())?);
            let contents = [variant.text, self.render(&paper), paper::blank_sheet(&exercise), self.render(&key)];
            let files = self.files(stem);
            files.iter().zip(contents).try_for_each(|(file, contents)| self.write(file, contents))?;
            record.push([student.id.clone(), student.name.clone(), files[0].clone(), variant.seed.to_string()]);
        }
        // Written last, so that a record always stands for a whole set.
        Ok(self.write(RECORD, safe_csv::file(record))?)
    }

    fn render(&self, document: &Document) -> String {
        if self.shared.format == Format::Text {
            render::terminal(document, false)
        } else {
            self.shared.render(document)
        }
    }

    fn check_is_free(&self, file: &Path) -> Result<(), Diagnostic> {
        let in_the_way = file.ancestors().skip(1).find(|folder| folder.exists() && !folder.is_dir());
        match in_the_way.or(file.is_dir().then_some(file)) {
            Some(other) => {
                Err(Diagnostic::new(format!("`{}` is in the way, so nothing was written.", other.display()))
                    .hint("Move it, or choose another folder with `--out`."))
            }
            None if !self.force && file.symlink_metadata().is_ok() => {
                Err(Diagnostic::new(format!("`{}` is there already, so nothing was written.", file.display()))
                    .hint("Choose another folder with `--out`, or add `--force` to replace what is there."))
            }
            None => Ok(()),
        }
    }

    fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
        let path = self.path.join(file);
        match self.force {
            true => files::write(&path, contents),
            false if files::write_new(&path, contents)? => Ok(()),
            false => Err(Diagnostic::new(format!("`{}` was made by something else meanwhile.", path.display()))),
        }
    }
}
