//! The bundled exercises: each is in the program, reads cleanly, and shows what it is there to teach.

use std::collections::BTreeSet;

use tracemark::Exercise;
use tracemark::check::Solution;
use tracemark::exercise::{Ask, Question, RunAsk, bundled};
use tracemark::search::{Fate, rows};

fn read(id: &str) -> Exercise {
    Exercise::parse(bundled::find(id).unwrap().1).unwrap()
}

/// The key, with a trace as its order.
fn answers(id: &str) -> String {
    let exercise = read(id);
    let answer = |question: &Question| {
        let part = &exercise.parts[question.part];
        let labels = |nodes| part.space().unwrap().labels(nodes).join(" ");
        match &Solution::of(part, question, &exercise.questions) {
            Solution::Trace => part.space().unwrap().labels(&part.outcome(question.ask.run().unwrap()).order).join(" "),
            Solution::Nodes(nodes) => labels(nodes),
            Solution::Moves(moves) => moves.join(" "),
            Solution::NoPath(status) => status.id().to_string(),
            Solution::Number(number) => number.to_string(),
            Solution::YesOrNo(yes) => if *yes { "yes" } else { "no" }.to_string(),
            Solution::Values(values) => values.iter().map(|value| value.1.to_string()).collect::<Vec<_>>().join(" "),
            Solution::Ticks(ticks) => {
                ticks.iter().filter(|tick| tick.1).map(|tick| tick.0.as_str()).collect::<Vec<_>>().join(", ")
            }
            Solution::Unknown => panic!("{id} {} has no key", question.label),
        }
    };
    exercise.questions.iter().map(answer).collect::<Vec<_>>().join(" | ")
}

#[test]
fn every_file_is_bundled_and_reads_without_a_warning() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/exercises")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let ids: BTreeSet<String> = names.filter_map(|name| Some(name.strip_suffix(".txt")?.to_string())).collect();
    assert_eq!(ids, bundled::ALL.iter().map(|bundled| bundled.0.to_string()).collect());
    assert_eq!(ids.len(), bundled::ALL.len());
    for id in ids {
        let exercise = read(&id);
        assert!(exercise.warnings.is_empty(), "{id}: {:?}", exercise.warnings);
        assert!(exercise.title.is_some() && !exercise.questions.is_empty(), "{id}");
    }
}

#[test]
fn every_trace_is_short_enough_to_write_by_hand() {
    for (id, _) in bundled::ALL {
        let exercise = read(id);
        for question in &exercise.questions {
            if let Ask::OfRun(run, RunAsk::Trace(_)) = &question.ask {
                let outcome = exercise.parts[question.part].outcome(run);
                assert!(outcome.rows <= 20 && outcome.peak_open <= 6, "{id} {}", question.label);
            }
        }
    }
}

#[test]
fn each_key_shows_its_lesson() {
    let keys = [
        // The queue goes across and the stack goes down.
        ("first-steps", "S A B C D E G | S B G | S A C D B E G | S B G"),
        ("three-answers", "S A B C G | S B G | S A C G | S A C G | S A B C G | S A C G | DFS, UCS"),
        // Testing on generation returns the dear path.
        ("goal-test", "S A B G | S A B G | 7 | S G | 9"),
        ("second-way", "S A B C G | S C G | 7"),
        // The rule for ties changes the path.
        ("ties", "S B A C G | S B A G | S B C A G | S C G"),
        ("shortcut", "S C A F D G | S A D G | 9 | S C F G | A* | yes"),
        ("river", "S D A G | S F A G | S F E C G | B&B | no"),
        ("tree-of-paths", "A D I C H G | A C G | A B C D E F G | 5"),
        ("jugs", "032 230 302 410 | 320 122 230 302 500 | 320 122 131 401 | aTc cTb bEa"),
        // The fewest steps are not the cheapest.
        (
            "marsh",
            "(0,0) (0,1) (0,2) (0,3) | 9 | (0,0) (0,1) (1,0) (2,0) (2,1) (2,2) (1,2) (1,3) (0,3) \
             | (0,0) (1,0) (2,0) (2,1) (2,2) (1,2) (1,3) (0,3) | 7",
        ),
        // A wider beam gets past the place where the climb sticks.
        ("foothills", "S A | stuck | S A B E D G A | S B E G"),
        // An inadmissible h gets lucky.
        ("doubtful-h", "S A C G | S A C G | S A C G | 5 6 2 4 0 7 | no"),
        // More weight is less work, and in the end a dearer path.
        ("weights", "S B G | 10 | 2 | 8 | 5 | 8 | 6"),
        (
            "romania",
            "Arad Sibiu Rimnicu Fagaras Pitesti Bucharest | Arad Sibiu Rimnicu Pitesti Bucharest | 418 \
             | Arad Sibiu Fagaras Bucharest | 450 | A*",
        ),
        ("eight-puzzle", "023156478 123456078 123506478 | 123056478 123456078 123456708 123456780 | down right right"),
        // Too shallow, just right, and deep enough for the long way.
        ("depth-limit", "S A C B E | cutoff | S B E G | S A C D G"),
        // DFID does more work than BFS, in less memory.
        ("deepening-cost", "1 1 2 3 1 2 4 5 3 6 7 | 10 | 3 | 6 | 7"),
        // DFID-N misses the short way.
        ("dfid-closed", "S S A B S A C B D S A C D B S A C D G | S A C D G | S B D G | DFID-C"),
        // DFS walks past the goal for ever.
        ("corridor", "0 2 4 6 8 10 | 0 2 1 4 3 | 0 2 3 | 0 2 3 | BFS, DFID"),
        // With no pruning, UCS circles.
        ("free-edges", "S A B G | S A G | S A B S A B S"),
        // One place is two states, so the path may pass it twice.
        (
            "keycard",
            "Hall Lab Office+keycard Hall+keycard Exit+keycard | Hall Office+keycard Hall+keycard Exit+keycard | 5",
        ),
        (
            "parcel",
            "Dock Door Store+parcel Door+parcel | 17 | Dock Door Hall Store+parcel Hall+parcel Dock+parcel Door+parcel \
             | Dock Hall Store+parcel Hall+parcel Dock+parcel Door+parcel | 9 | UCS",
        ),
        ("ida-star", "S A S A C B S A C B D G | S B D G | 7"),
        // An admissible h is not enough unless C is reopened.
        ("reopening", "S A C B C G | S B C G | S A C G | yes | no"),
        (
            "theory",
            "BFS, DFID, UCS | UCS | A*, IDA*, B&B | BFS, DFS, Best-First | BFS, DFID, UCS | DFS, DFID | UCS \
             | Best-First | new and closed",
        ),
        (
            "mock-paper",
            "S B A D G | S A D G | 10 | S B E G | yes | 03 10 40 43 | 00 03 30 33 42 | A*, UCS | DFS, DFID | a queue",
        ),
    ];
    assert_eq!(keys.map(|key| key.0).to_vec(), bundled::ALL.iter().map(|bundled| bundled.0).collect::<Vec<_>>());
    for (id, key) in keys {
        assert_eq!(answers(id), key, "{id}");
    }
}

#[test]
fn second_way_replaces_two_entries_and_keeps_one() {
    let exercise = read("second-way");
    let space = exercise.parts[0].space().unwrap();
    let offers = rows(space, exercise.questions[0].ask.run().unwrap()).flat_map(|row| row.offers);
    let met = offers.filter_map(|offer| match offer.fate {
        Fate::Replaced(old) => Some(format!("{} {} replaces {old}", space.label(offer.node), offer.g)),
        Fate::OnOpen(old) => Some(format!("{} {} loses to {old}", space.label(offer.node), offer.g)),
        _ => None,
    });
    assert_eq!(met.collect::<Vec<_>>(), ["B 3 replaces 6", "C 6 loses to 4", "G 7 replaces 9"]);
}
