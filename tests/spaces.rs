//! Each kind of space: its states, moves and h, and that every search of it ends.

mod common;
mod searches;

use searches::{course_runs, with_max_picks};
use tracemark::Exercise;
use tracemark::exercise::bundled;
use tracemark::search::{Algorithm, Limit, Outcome, Run, Status};
use tracemark::space::Space;

fn with_space<T>(text: &str, look: impl FnOnce(&dyn Space) -> T) -> T {
    look(Exercise::parse(text).unwrap().parts[0].space().unwrap())
}

/// Each of these states with its h, whether it is a goal, and its moves as listed.
fn described(text: &str, states: &[&str]) -> Vec<String> {
    with_space(text, |space| {
        let describe = |name: &&str| {
            let Some(state) = space.find(name) else { return format!("no {name}") };
            let moves = space.children(state).into_iter().map(|edge| {
                let name = space.move_name(state, edge.to).map_or(String::new(), |name| name + " ");
                format!("{name}{} {}", space.label(edge.to), edge.cost)
            });
            let h = space.h(state).map_or(String::new(), |h| format!(" h={h}"));
            let goal = if space.is_goal(state) { " goal" } else { "" };
            format!("{}{h}{goal}: {}", space.label(state), moves.collect::<Vec<_>>().join(", "))
        };
        states.iter().map(describe).collect()
    })
}

#[test]
fn a_graph_matches_names_in_any_case_unless_two_differ_only_so() {
    let graph = "start: S\ngoal: G\nedges: S -> ab 0.1, S - AB 2, ab -> G 3\nat: S=(0,0), ab=(1,1), AB=(3,0), G=(3,4)\n\
                 h: euclidean scale=0.5 decimals=1";
    assert_eq!(
        described(graph, &["s", "ab", "AB", "Ab", "g"]),
        ["S h=2.5: ab 0.1, AB 2", "ab h=1.8: G 3", "AB h=2: S 2", "no Ab", "G h=0 goal: "]
    );
}

#[test]
fn jugs_pour_until_empty_or_full() {
    assert_eq!(
        described("jugs: 5, 3, 2\nstart: 320\ngoal: 4??", &["212", "(3,2,0)", "410", "600"]),
        [
            "212: aETb 032 1, bEa 302 1, cEa 410 1, cETb 230 1",
            "320: aTb 230 1, aTc 122 1, bETa 500 1, bETc 302 1",
            "410 goal: aTb 230 1, aTc 212 1, bETa 500 1, bEc 401 1",
            "no 600"
        ]
    );
    assert_eq!(
        described("jugs: 10, 3\ntap: yes\nstart: 0/0\ngoal: 4/?", &["10/1"]),
        ["10/1: aTb 8/3 1, drain-a 0/1 1, fill-b 10/3 1, drain-b 10/0 1"]
    );
}

#[test]
fn a_thing_is_taken_on_arrival_and_opens_edges_and_goals() {
    let map = "start: Hall\ngoal: Exit needs parcel\nedges: Hall - Office 2, Hall -> Exit 1 needs key, Exit - Shed 4\n\
               gives: Office=key, Shed=parcel";
    assert_eq!(
        described(map, &["Hall", "office", "Hall+key", "Exit+key", "Exit+parcel+key", "Hall+hat"]),
        [
            "Hall: Office+key 2",
            "Office+key: Hall+key 2",
            "Hall+key: Office+key 2, Exit+key 1",
            "Exit+key: Shed+key+parcel 4",
            "Exit+key+parcel goal: Shed+key+parcel 4",
            "no Hall+hat"
        ]
    );
}

#[test]
fn a_grid_charges_for_entering_and_cuts_no_corner() {
    assert_eq!(
        described("grid:\n  S.G\n  .2#\n  G..\nsteps: 8\nh: euclidean", &["S", "r1c1", "(0,2)", "(1,2)", "(3,0)"]),
        [
            "(0,0) h=2: down (1,0) 1, right (0,1) 1, down-right (1,1) 2.828428",
            "(1,1) h=1.41: up (0,1) 1, down (2,1) 1, left (1,0) 1, up-left (0,0) 1.414214, down-left (2,0) 1.414214",
            "(0,2) h=0 goal: left (0,1) 1",
            "no (1,2)",
            "no (3,0)"
        ]
    );
}

#[test]
fn numbers_stay_whole_and_give_each_child_once() {
    assert_eq!(
        described("numbers: 2n, n+1, n-3\nstart: 1\ngoal: 11", &["1", "11", "-1"]),
        ["1: 2n 2 1", "11 goal: 2n 22 1, n+1 12 1, n-3 8 1", "no -1"]
    );
}

#[test]
fn tiles_move_the_blank_and_do_not_count_it() {
    let puzzle = |h| format!("tiles: 3x3\nstart: 283164705\ngoal: 123804765\nh: {h}");
    let moves = "up 283104765 1, left 283164075 1, right 283164750 1";
    assert_eq!(described(&puzzle("misplaced"), &["283164705"]), [format!("283164705 h=4: {moves}")]);
    assert_eq!(
        described(&puzzle("manhattan"), &["283/164/705", "283164755"]),
        [format!("283164705 h=5: {moves}"), "no 283164755".to_string()]
    );
}

#[test]
fn an_endless_space_ends_in_a_cutoff_and_never_in_no_path() {
    for moves in ["n+2", "2n, 2n+2", "1000000n, n+2"] {
        with_space(&format!("numbers: {moves}\nstart: 2\ngoal: 1"), |space| {
            for run in course_runs().into_iter().filter(|run| !run.algorithm.uses_h()) {
                let status = Outcome::of(space, &with_max_picks(run.clone(), 500)).status;
                assert!(matches!(status, Status::Cutoff(_)), "{moves}: {run:?} ends {status:?}");
            }
        });
    }
    let ending = |space: &dyn Space| Outcome::of(space, &Run::standard(Algorithm::Dfs)).status;
    assert_eq!(with_space("numbers: 2n\nstart: 2\ngoal: 1", ending), Status::Cutoff(Limit::Number));
}

#[test]
fn every_bundled_space_ends_within_the_limit_under_every_course() {
    for (id, text) in bundled::ALL {
        for part in &Exercise::parse(text).unwrap().parts {
            let Some(space) = part.space() else { continue };
            for run in course_runs().into_iter().filter(|run| part.has_h() || !run.algorithm.uses_h()) {
                let found = Outcome::of(space, &with_max_picks(run.clone(), 200));
                assert!(found.rows <= 200, "{id} {run:?}");
                assert_eq!(found.path.is_some(), found.status == Status::Solved, "{id} {run:?}");
                if let Some(path) = found.path {
                    assert!(path[0] == space.start() && space.is_goal(path[path.len() - 1]), "{id} {run:?}");
                    assert_eq!(space.path_cost(&path).ok(), found.cost, "{id} {run:?}");
                }
            }
        }
    }
}
