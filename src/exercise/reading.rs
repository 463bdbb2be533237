//! From an outline to an exercise: its parts, their conventions, and their questions.

use super::draft::{Draft, Faults};
use super::key::Key;
use super::outline::Outline;
use super::{Exercise, Part, ask, graph, puzzles};
use crate::run_name::setting;
use crate::search::{Conventions, Course};
use crate::space::World;
use crate::syntax::{Diagnostic, Errors, Piece, Rule, nearest};

pub(super) fn exercise(outline: Outline, name: &str, overrides: &Conventions) -> Result<Exercise, Errors> {
    let mut faults = Faults { errors: outline.errors, misspelt: outline.misspelt, ..Faults::default() };
    let mut drafts = vec![Draft::default()];
    for section in outline.sections {
        if section.key == Key::Part {
            drafts.push(Draft::default());
        }
        // The title, the id and follow-through belong to the paper, wherever they stand.
        let owner = if matches!(section.key, Key::Title | Key::Id | Key::FollowThrough) { 0 } else { drafts.len() - 1 };
        drafts[owner].sections.push(section);
    }
    let paper = &drafts[0];
    let is_only_a_cover =
        drafts.len() > 1 && paper.sections.iter().all(|section| !section.key.is_a_space() && section.key != Key::Ask);
    let mut exercise = Exercise {
        id: paper.single(Key::Id, "quiz-1", &mut faults).map_or(name, |id| id.text).to_string(),
        title: one_line(paper, Key::Title).or(outline.heading),
        text: if is_only_a_cover { paragraphs(paper, Key::Text) } else { Vec::new() },
        parts: Vec::new(),
        questions: Vec::new(),
        follow_through: paper.switch(Key::FollowThrough, &mut faults).unwrap_or(true),
        warnings: Vec::new(),
    };
    let shared = conventions(paper, &mut faults);
    if is_only_a_cover {
        paper.allow_only(&[], "the head of a paper that has parts", &mut faults);
    }
    for (index, draft) in drafts.iter().enumerate().skip(is_only_a_cover.into()) {
        let own = if index == 0 { Conventions::default() } else { conventions(draft, &mut faults) };
        let faults_before = faults.errors.len();
        let world = world(draft, &mut faults);
        let mut part = Part::new(world, shared.overridden_by(&own).overridden_by(overrides));
        part.title = one_line(draft, Key::Part);
        part.text = paragraphs(draft, Key::Text);
        part.h_place = draft.section(Key::H).map(|section| section.head.place());
        let is_sound = faults.errors.len() == faults_before && faults.errors.is_empty();
        ask::read(draft, &part, is_sound, &mut exercise, &mut faults);
        if is_sound {
            faults.warnings.extend(super::estimates::scale_warning(&part));
        }
        exercise.parts.push(part);
    }
    if faults.errors.is_empty() {
        return Ok(Exercise { warnings: faults.warnings, ..exercise });
    }
    faults.errors.sort_by_key(|error| error.place.as_ref().map(|place| (place.line, place.column)));
    faults.errors.dedup();
    Err(Errors { list: faults.errors, file: None })
}

fn world(draft: &Draft, faults: &mut Faults) -> Option<World> {
    let Some(space) = draft.sections.iter().find(|section| section.key.is_a_space()) else {
        if let Some(section) =
            draft.sections.iter().find(|section| matches!(section.key, Key::Start | Key::Goal | Key::H | Key::At))
            && faults.errors.is_empty()
        {
            faults.add(|| {
                section
                    .head
                    .error("There is nothing to search.")
                    .hint("Add `edges:`, `neighbours:`, `jugs:`, `grid:`, `numbers:` or `tiles:`.")
            });
        }
        return None;
    };
    match space.key {
        Key::Jugs => puzzles::jugs(draft, space.head, faults).map(World::Jugs),
        Key::Grid => puzzles::grid(draft, space.head, faults).map(World::Grid),
        Key::Numbers => puzzles::numbers(draft, space.head, faults).map(World::Numbers),
        Key::Tiles => puzzles::tiles(draft, space.head, faults).map(World::Tiles),
        _ => graph::read(draft, space.head, faults),
    }
}

fn conventions(draft: &Draft, faults: &mut Faults) -> Conventions {
    let mut conventions = Conventions::default();
    if let Some(value) = draft.single(Key::Course, "aima", faults) {
        match find_course(value.text) {
            Ok(course) => conventions.course = Some(course),
            Err(error) => faults.add(|| error.at(value.place())),
        }
    }
    for (piece, item) in draft.items(Key::Rules, Rule::rule_item) {
        if item.as_rule() == Rule::junk {
            faults.junk(piece, "a rule", "A rule is written like `ties=oldest`.");
            continue;
        }
        match setting(item) {
            Err(error) => faults.add(|| error.at(piece.place())),
            Ok(new) => match conventions.settings.iter().find(|old| old.same_key(new)) {
                Some(&old) if old != new => faults
                    .add(|| piece.error(format!("This rule is already set, as `{old}`.")).hint("Keep one of the two.")),
                Some(_) => {}
                None => conventions.settings.push(new),
            },
        }
    }
    conventions
}

/// The course called `id`.
pub fn find_course(id: &str) -> Result<&'static Course, Diagnostic> {
    let ids = || Course::ALL.iter().map(|course| course.id);
    let all = || format!("The courses are {}.", ids().collect::<Vec<_>>().join(", "));
    let otherwise =
        || course_about(id).map_or_else(all, |course| format!("Did you mean `{}` ({})?", course.id, course.about));
    Course::find(id)
        .ok_or_else(|| Diagnostic::new(format!("There is no course called `{id}`.")).suggest(id, ids(), otherwise()))
}

/// The course whose school or author these words name.
fn course_about(words: &str) -> Option<&'static Course> {
    let split = |text| str::split(text, |c: char| !c.is_alphanumeric() && c != '.');
    Course::ALL.iter().find(|course| {
        let names = || split(course.about).filter(|word| word.starts_with(char::is_uppercase) || word.contains('.'));
        // `MIT` is one letter from `IIT`, so a short name must be exact.
        let is_near = |word| {
            names().any(|name| name.eq_ignore_ascii_case(word))
                || nearest(word, names().filter(|name| name.len() > 3)).is_some()
        };
        split(words).any(is_near)
    })
}

/// Words for people, as typed. A line goes on the paragraph above it unless a blank line comes between.
fn paragraphs(draft: &Draft, key: Key) -> Vec<String> {
    let mut paragraphs: Vec<String> = Vec::new();
    let mut last_line = 0;
    for section in draft.sections.iter().filter(|section| section.key == key) {
        for &Piece { line, .. } in &section.pieces {
            let is_head = line.number == section.head.line.number;
            let words = if is_head { line.raw_value() } else { line.raw.trim() };
            match paragraphs.last_mut().filter(|_| !is_head && line.number == last_line + 1) {
                Some(paragraph) => paragraph.extend([" ", words]),
                None => paragraphs.push(words.to_string()),
            }
            last_line = line.number;
        }
    }
    paragraphs
}

fn one_line(draft: &Draft, key: Key) -> Option<String> {
    Some(paragraphs(draft, key).join(" ")).filter(|words| !words.is_empty())
}
