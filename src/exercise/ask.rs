//! Reads `ask` into questions.

use super::draft::{Draft, Faults};
use super::key::Key;
use super::outline::Section;
use super::{Ask, Choice, Exercise, Part, Question, RunAsk, Working};
use crate::number::Number;
use crate::run_name::{RunName, parse_run};
use crate::search::Run;
use crate::search::theory::{Claim, Estimate, Subject};
use crate::syntax::Piece;
use crate::syntax::{Diagnostic, Pair, Rule, Topic, child, fold, items, label_key, nearest, parse, topic};

const MOST_QUESTIONS: usize = 200;
const INSPECTED: [&str; 3] = ["new", "new and open", "new and closed"];

/// A line's own label, and the rest of it.
fn split_label(text: &str) -> (Option<&str>, &str) {
    let label = parse(Rule::ask_label, text).and_then(|mut pairs| pairs.next());
    label.map_or((None, text), |label| {
        (Some(label.as_str()), text[label.as_span().end()..].trim_start_matches(['.', ':', ')', ' ']))
    })
}

/// Whether the line is questions, and so not a heading or an answer.
pub(super) fn reads(text: &str) -> bool {
    let mut parts = items(Rule::ask_item, split_label(text).1).peekable();
    let is_a_heading =
        parts.peek().is_some_and(|first| first.as_rule() == Rule::runs_asked && !first.as_str().contains(':'));
    parts.peek().is_some() && !is_a_heading && parts.all(|part| part.as_rule() != Rule::ask_junk)
}

/// Whether an unindented `word:` line under `ask` is a question, if a mistyped one, and not a key.
pub(super) fn is_meant_as_a_question(text: &str) -> bool {
    let after_colon = text.split_once(':').map_or("", |(_, after)| after);
    parse(Rule::run, text.trim()).is_some() || reads(after_colon)
}

/// Whether the line repeats a question, as the heading of its answer would.
pub(super) fn heads_an_answer(ask: &Section, text: &str) -> bool {
    let squeezed = |text: &str| text.to_lowercase().replace([' ', '\t'], "");
    ask.pieces.iter().any(|piece| {
        squeezed(piece.text).starts_with(&squeezed(text))
            && !squeezed(piece.text)[squeezed(text).len()..].starts_with(char::is_alphabetic)
    })
}

/// Adds the questions of the exercise's next part. Without `is_sound`, only their spelling is checked.
pub(super) fn read(draft: &Draft, part: &Part, is_sound: bool, exercise: &mut Exercise, faults: &mut Faults) {
    let first = exercise.questions.len();
    for piece in draft.pieces(Key::Ask) {
        let (label, text) = split_label(piece.text);
        // The words of a `choice` are the tutor's, so they keep their dollars and asterisks.
        let typed = fold(piece.line.raw);
        let as_typed = parse(Rule::choice, text).and_then(|_| parse(Rule::from_choice, &typed)?.next());
        let mut reader = LineReader {
            piece,
            part,
            runs: Vec::new(),
            asked: Vec::new(),
            previous: exercise.questions[first..].last(),
        };
        for item in items(Rule::ask_item, as_typed.map_or(text, |rest| rest.as_str())) {
            let at = piece.line.place(item.as_str().trim());
            if let Err(error) = reader.read(item) {
                faults.add(|| if error.place.is_some() { error } else { error.at(at) });
                break;
            }
        }
        let asked = reader.asked;
        if label.is_some() && asked.len() > 1 {
            faults.add(|| {
                piece
                    .error("A line with its own label holds one question.")
                    .hint("Give each question a line and a label.")
            });
            continue;
        }
        for (ask, marks) in asked {
            let number = exercise.questions.len() + 1;
            let label = label.map_or_else(|| format!("Q{number}"), own_label);
            if number > MOST_QUESTIONS {
                return faults.add(|| piece.error(format!("An exercise can ask at most {MOST_QUESTIONS} questions.")));
            }
            if let Some(twin) = exercise.questions.iter().find(|other| label_key(&other.label) == label_key(&label)) {
                faults.add(|| {
                    piece
                        .error(format!("The label {label} is already that of a question on line {}.", twin.line))
                        .hint("Label every question, or none.")
                });
            }
            if let Some(Err(error)) = is_sound.then(|| part.can_answer(&ask)) {
                faults.add(|| if error.place.is_some() { error } else { error.at(piece.place()) });
            }
            exercise.questions.push(Question {
                label,
                marks,
                part: exercise.parts.len(),
                ask,
                line: piece.line.number,
            });
        }
    }
    let questions = &exercise.questions[first..];
    if let Some(head) = draft.section(Key::Ask).map(|section| section.head).filter(|_| faults.errors.is_empty()) {
        if questions.is_empty() {
            faults.add(|| head.error("`ask` has no questions.").hint("For example: `ask: A*: trace, path`."));
        } else if questions.iter().any(|question| question.ask == Ask::Shortest)
            && questions.iter().all(|question| question.ask.run().is_none())
        {
            faults.add(|| {
                head.error("`shortest` compares the algorithms asked, and none is.")
                    .hint("For a cheapest path itself, ask `shortest-path`.")
            });
        }
    }
}

fn own_label(written: &str) -> String {
    let is_prefixed = written.starts_with(char::is_alphabetic) && written.contains(|c: char| c.is_ascii_digit());
    format!("{}{}", if is_prefixed { "Q" } else { "" }, label_key(written))
}

struct LineReader<'a> {
    piece: Piece<'a>,
    part: &'a Part,
    /// The runs that the line's questions are on so far.
    runs: Vec<Run>,
    asked: Vec<(Ask, f64)>,
    /// The last question of the line above.
    previous: Option<&'a Question>,
}

impl LineReader<'_> {
    fn read(&mut self, item: Pair) -> Result<(), Diagnostic> {
        let asks = match item.as_rule() {
            Rule::runs_asked => {
                self.runs = item
                    .into_inner()
                    .map(|run| RunName::read(run)?.settle(&self.part.conventions))
                    .collect::<Result<_, _>>()?;
                return Ok(());
            }
            Rule::ask_junk => return Err(self.junk(&item)),
            Rule::theory => vec![self.theory(&item)?],
            Rule::tutor_keyed => vec![Ask::Choice(choice(&item)?)],
            _ => self.question(&item)?,
        };
        let marks = match child(&item, Rule::marks).and_then(|marks| child(&marks, Rule::number)) {
            None => 1.0,
            Some(number) => Number::parse(number.as_str())
                .map(Number::to_f64)
                .filter(|marks| (0.0..=10_000.0).contains(marks))
                .ok_or_else(|| Diagnostic::new("A question is worth from 0 to 10000 marks."))?,
        };
        self.asked.extend(asks.into_iter().map(|ask| (ask, marks)));
        Ok(())
    }

    fn junk(&self, item: &Pair) -> Diagnostic {
        let at = |text| self.piece.line.place(text);
        let words = child(item, Rule::unknown_topic).map_or("", |words| words.as_str().trim());
        let topics = || Topic::all().map(Topic::id);
        if let Some(name) = child(item, Rule::unknown_run).map(|name| name.as_str().trim()) {
            let first_word = name.split(' ').next().unwrap_or(name);
            if let Some(near) = nearest(first_word, topics()) {
                return Diagnostic::new(format!("This `{near}` question cannot be read.")).hint(example(near));
            }
            if let Err(error) = parse_run(name) {
                return error.at(at(name));
            }
        }
        let general = "A line is like `A*: trace [4], path, cost` or `admissible`. If the answers begin here, leave a blank line above them.";
        match words.split([' ', '[']).next().unwrap_or(words) {
            "" => Diagnostic::new("Nothing is asked about this algorithm.").hint(general),
            word if topics().any(|topic| topic == word) => {
                Diagnostic::new(format!("This `{word}` question cannot be read.")).hint(example(word)).at(at(words))
            }
            word => {
                Diagnostic::new(format!("`{words}` is not a question.")).suggest(word, topics(), general).at(at(words))
            }
        }
    }

    fn question(&self, item: &Pair) -> Result<Vec<Ask>, Diagnostic> {
        let mut parts = item.clone().into_inner();
        let topic = parts.next().and_then(|first| topic(first.as_rule())).unwrap_or(Topic::Trace);
        let mut options = Options::of(item, topic);
        let last = self.asked.last().map(|asked| &asked.0).or(self.previous.map(|question| &question.ask));
        let asks = if topic == Topic::Moves && last == Some(&Ask::ShortestPath) {
            vec![Ask::ShortestMoves]
        } else if let Some(plain) = RunAsk::of(topic) {
            let ask = match plain {
                RunAsk::Trace(_) => RunAsk::Trace(options.working()?),
                RunAsk::Order { .. } => RunAsk::Order { first: options.first()? },
                _ => plain,
            };
            // A long line may run on: `A*: trace,` and then `path, cost`.
            let runs = if self.runs.is_empty() {
                last.and_then(Ask::run).map(std::slice::from_ref)
            } else {
                Some(&self.runs[..])
            };
            let runs = runs.ok_or_else(|| {
                Diagnostic::new(format!("Whose {}?", topic.id()))
                    .hint(format!("Name the algorithm: `A*: {}`.", topic.id()))
            })?;
            runs.iter().map(|run| Ask::OfRun(run.clone(), ask)).collect()
        } else if topic == Topic::MoveGen {
            let label = parts.next().map_or("", |state| state.as_str());
            let state = self.part.space().and_then(|space| space.find_argument(label));
            vec![Ask::MoveGen(
                state.ok_or_else(|| Diagnostic::new(format!("`{label}` is not a state of this problem.")))?,
            )]
        } else if topic == Topic::Admissible {
            vec![Ask::Admissible { needs_witness: options.one_of("witness", &["optional", "required"])? == 1 }]
        } else {
            Ask::of(topic).into_iter().collect()
        };
        options.finish().map(|()| asks)
    }

    fn theory(&self, item: &Pair) -> Result<Ask, Diagnostic> {
        let subject = |run| {
            let name = RunName::read(run)?;
            Ok(name.algorithm.map_or(Subject::Smgs, |algorithm| {
                Subject::Run(Run::described(algorithm, &name.settings, &self.part.conventions))
            }))
        };
        let runs = item.clone().into_inner().filter(|part| part.as_rule() == Rule::run);
        let mut subjects = runs.map(subject).collect::<Result<Vec<Subject>, Diagnostic>>()?;
        let topic = item.clone().into_inner().next().and_then(|first| topic(first.as_rule())).unwrap_or(Topic::Optimal);
        let mut options = Options::of(item, topic);
        let claim = match topic {
            Topic::Like => Claim::Like(subjects.remove(0)),
            Topic::LinearMemory => Claim::LinearMemory,
            Topic::Finishes => Claim::Finishes { endless: options.one_of("space", &["finite", "endless"])? == 1 },
            _ => Claim::Optimal {
                unit_costs: options.one_of("costs", &["any", "unit"])? == 1,
                h: [Estimate::Unknown, Estimate::Admissible, Estimate::Consistent]
                    [options.one_of("h", &["unknown", "admissible", "consistent"])?],
            },
        };
        options.finish().map(|()| Ask::Theory(claim, subjects))
    }
}

fn example(topic: &str) -> &'static str {
    match topic {
        "choice" => "Write it as `choice \"Which list is FIFO?\": stack, =queue`.",
        "movegen" => "Name the state: `movegen 212`.",
        "like" => "Write it as `like wA* w=0: Best-First, Dijkstra`.",
        "optimal" | "finishes" | "linear-memory" => "List the algorithms after a colon: `optimal costs=unit: BFS, A*`.",
        _ => "Settings and then marks follow a question, with a comma before the next: `order first=7 [2], path`.",
    }
}

fn choice(item: &Pair) -> Result<Choice, Diagnostic> {
    let written: Vec<Pair> = item.clone().into_inner().filter(|part| part.as_rule() == Rule::option).collect();
    let words = |option| child(option, Rule::quoted_text).or_else(|| child(option, Rule::option_text));
    let mut options: Vec<String> =
        written.iter().filter_map(words).map(|words| words.as_str().trim().to_string()).collect();
    let lower: Vec<String> = options.iter().map(|option| option.to_lowercase()).collect();
    if options.len() > 26 || (1..lower.len()).any(|at| lower[..at].contains(&lower[at])) {
        return Err(Diagnostic::new("A choice has up to 26 options, all different."));
    }
    if let Some(prompt) = child(item, Rule::quoted_text) {
        let keyed = written.iter().map(|option| child(option, Rule::keyed).is_some()).collect();
        return Ok(Choice { topic: Topic::Choice, prompt: prompt.as_str().to_string(), options, keyed });
    }
    if !lower.iter().all(|option| INSPECTED.contains(&option.as_str())) {
        return Err(Diagnostic::new(format!("The options of `dfid-inspects` are fixed: {}.", INSPECTED.join(", ")))
            .hint("Leave them out, or write a `choice`."));
    }
    options = INSPECTED.map(String::from).into();
    let prompt = "Which nodes must DFID let onto OPEN to be sure of finding a shortest path?".to_string();
    Ok(Choice { topic: Topic::DfidInspects, prompt, options, keyed: vec![false, false, true] })
}

/// The `key=value` settings on one question. Each is taken out as it is understood.
struct Options {
    topic: Topic,
    left: Vec<(String, String)>,
}

impl Options {
    fn of(item: &Pair, topic: Topic) -> Options {
        let part =
            |setting: &Pair, rule| child(setting, rule).map_or(String::new(), |part| part.as_str().to_lowercase());
        let settings = item.clone().into_inner().filter(|part| part.as_rule() == Rule::setting);
        Options {
            topic,
            left: settings
                .map(|setting| (part(&setting, Rule::setting_key), part(&setting, Rule::setting_value)))
                .collect(),
        }
    }

    fn take(&mut self, key: &str) -> Option<String> {
        self.left.iter().position(|option| option.0 == key).map(|at| self.left.remove(at).1)
    }

    /// The place of the option's value in `values`, whose first is the default.
    fn one_of(&mut self, key: &str, values: &[&str]) -> Result<usize, Diagnostic> {
        self.take(key).map_or(Ok(0), |value| place_in(key, &value, values))
    }

    fn working(&mut self) -> Result<Working, Diagnostic> {
        let mut shown = [false; 3];
        for word in self.take("show").iter().flat_map(|value| value.split('+')) {
            shown[place_in("show", word.trim(), &["key", "closed", "parents"])?] = true;
        }
        Ok(Working { key: shown[0], closed: shown[1], parents: shown[2] })
    }

    fn first(&mut self) -> Result<Option<usize>, Diagnostic> {
        let count = |value: String| {
            value
                .parse()
                .ok()
                .filter(|&count| count > 0)
                .ok_or_else(|| Diagnostic::new("`first` is a whole number above 0."))
        };
        self.take("first").map(count).transpose()
    }

    fn finish(self) -> Result<(), Diagnostic> {
        self.left.first().map_or(Ok(()), |(key, _)| {
            let hint = "A rule goes before the colon, as in `A* ties=oldest: trace`.";
            Err(Diagnostic::new(format!("`{}` takes no `{key}`.", self.topic.id())).suggest(
                key,
                ["show", "first", "witness", "costs", "space"].into_iter().filter(|known| known != key),
                hint,
            ))
        })
    }
}

fn place_in(key: &str, value: &str, values: &[&str]) -> Result<usize, Diagnostic> {
    let error = || {
        Diagnostic::new(format!("`{key}` cannot be `{value}`.")).suggest(
            value,
            values.iter().copied(),
            format!("It can be {}.", values.join(", ")),
        )
    };
    values.iter().position(|known| *known == value).ok_or_else(error)
}
