//! From a table's rows to steps: a pick, with the lists after it.
//!
//! Timing and direction are settled once, from the table's shape. The engine's trace is never consulted,
//! so no reading is chosen for scoring better.

use std::rc::Rc;

use crate::check::checker::Context;
use crate::check::entries::{Entries, unchained};
use crate::number::Number;
use crate::search::{Bounding, Policy, Run};
use crate::sheet::{self, Column, Quantity, Row, Table};
use crate::space::State;
use crate::syntax::{Diagnostic, Piece};

/// How a table was read, where that is not the plain way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// A row shows OPEN as it stands before its pick.
    pub open_before: bool,
    pub closed_before: bool,
    pub no_picks: bool,
    /// The next pick stands last on OPEN.
    pub next_is_last: bool,
    /// CLOSED shows only what joins it.
    pub closed_is_change: bool,
    /// A column such as `Visited` has one node a row, and is the pick.
    pub closed_is_pick: bool,
    /// The headings of columns that were passed over.
    pub unchecked: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub entries: Rc<Entries>,
    pub line: usize,
    /// The number of the row that holds it. An initial state is row 0.
    pub row: usize,
}

impl std::ops::Deref for Cell {
    type Target = Entries;

    fn deref(&self) -> &Entries {
        &self.entries
    }
}

/// A cell is `None` where the table does not show it.
#[derive(Clone, Debug, Default)]
pub(super) struct Step {
    pub row: usize,
    pub line: usize,
    pub starts_pass: bool,
    /// With its line.
    pub bound: Option<(Number, usize)>,
    /// The lists before the first pick of a pass.
    pub initial_open: Option<Cell>,
    pub initial_closed: Option<Cell>,
    pub pick: Option<Cell>,
    pub open: Option<Cell>,
    pub closed: Option<Cell>,
    pub parents: Option<Cell>,
    pub children: Option<Cell>,
    /// An initial state with no row after it.
    pub has_no_pick: bool,
}

#[derive(Debug, Default)]
pub(super) struct Steps {
    pub list: Vec<Step>,
    pub layout: Layout,
    pub quantities: Vec<Quantity>,
    /// Whether the table says where each pass begins.
    pub marks_passes: bool,
    pub rows: usize,
    pub last_line: usize,
}

impl Steps {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }
}

impl Step {
    pub fn picked(&self) -> Option<State> {
        self.pick.as_ref()?.list.first().map(|entry| entry.node)
    }

    /// The line of its pick, or of the OPEN that its pick is worked out from.
    pub fn pick_line(&self) -> usize {
        self.pick
            .as_ref()
            .or(self.open.as_ref().filter(|open| open.row == self.row))
            .map_or(self.line, |cell| cell.line)
    }

    fn cell_mut(&mut self, column: Column) -> &mut Option<Cell> {
        match column {
            Column::Pick => &mut self.pick,
            Column::Open => &mut self.open,
            Column::Closed => &mut self.closed,
            Column::Parents => &mut self.parents,
            _ => &mut self.children,
        }
    }

    fn opens_with_only(&self, node: State) -> bool {
        self.open.as_ref().is_some_and(|open| matches!(&open.list[..], [entry] if entry.node == node))
    }
}

const PARENTS_EXAMPLE: &str = "Parents are written like `A←S, B←S`.";
const LISTS: [Column; 5] = [Column::Pick, Column::Open, Column::Closed, Column::Parents, Column::Children];

pub(super) fn read<'a>(
    context: &Context,
    run: &Run,
    table: &Table<'a>,
    passed_over: &mut Vec<Piece<'a>>,
) -> Result<Steps, Diagnostic> {
    if let Some(fault) = &table.fault {
        return Err(fault.clone());
    }
    let (prose, source): (Vec<&Row>, Vec<&Row>) = table.rows.iter().partition(|row| is_prose(context, row));
    passed_over.extend(prose.iter().map(|row| row.at));
    let mut rows: Vec<Step> = source.iter().map(|row| cells(context, row)).collect();
    take_picks_from_leads(context, &mut rows, &source);
    let are_swapped = settle_columns(context, run, &mut rows);
    for (at, (row, source)) in rows.iter().zip(&source).enumerate() {
        check_readable(context, run, row, source, at + 1 == rows.len())?;
    }
    let mut steps = Steps {
        quantities: table.quantities.clone(),
        last_line: source.last().map_or(0, |row| row.at.line.number),
        ..Steps::default()
    };
    steps.layout.unchecked = table.unchecked.iter().map(|heading| heading.to_string()).collect();
    if !parents_are_clear(&rows, &source)? {
        steps.layout.unchecked.push("Parents".to_string());
        rows.iter_mut().for_each(|row| row.parents = None);
    }
    steps.layout.no_picks = rows.iter().all(|row| row.picked().is_none());
    steps.layout.closed_is_pick = are_swapped && !steps.layout.no_picks;
    steps.layout.closed_is_change =
        rows.iter().flat_map(|row| &row.closed).flat_map(|cell| &cell.list).any(|entry| entry.joins.is_some());
    mark_passes(context, run, &mut rows, &source, &mut steps)?;
    let start = context.space.start();
    let first_pass = rows.iter().skip(1).position(|row| row.starts_pass).map_or(rows.len(), |at| at + 1);
    if !table.is_plain {
        settle_timing(&rows, first_pass, start, run, &mut steps.layout);
    }
    let mut rows = rows.into_iter().peekable();
    while let Some(first) = rows.next() {
        let pass = std::iter::once(first).chain(std::iter::from_fn(|| rows.next_if(|row| !row.starts_pass))).collect();
        add_pass(pass, context, &mut steps);
    }
    steps.layout.next_is_last = !table.is_plain && !Policy::of(run).has_keys() && next_is_last(&steps.list);
    Ok(steps)
}

/// "So, that is my table" has a comma, and is no row of a CSV table.
fn is_prose(context: &Context, row: &Row) -> bool {
    let is_numbered = || row.text(Column::Step).starts_with(|c: char| c.is_ascii_digit());
    let has_nodes = |column| {
        let cell = context.cells.read(row.text(column));
        cell.is_all_nodes() || cell.has_a_node() && cell.list.iter().any(|entry| entry.has_figures())
    };
    let is_an_empty_open = || {
        row.cell(Column::Pick).is_none()
            && row.fault.is_none()
            && matches!(&*context.cells.read(row.text(Column::Open)), open if !open.is_blank() && open.list.is_empty() && !open.is_worded)
    };
    row.may_be_prose
        && !is_numbered()
        && ![Column::Pick, Column::Open, Column::Closed].into_iter().any(has_nodes)
        && !is_an_empty_open()
}

fn cells(context: &Context, row: &Row) -> Step {
    let mut step = Step { line: row.at.line.number, ..Step::default() };
    for column in LISTS {
        *step.cell_mut(column) =
            row.cell(column).map(|cell| Cell { entries: context.cells.read(&cell.text), line: cell.line(), row: 0 });
    }
    step
}

/// In `2. A  OPEN: …` and "We expand A. OPEN: …" the pick is the one node named, if most steps name one.
fn take_picks_from_leads(context: &Context, rows: &mut [Step], source: &[&Row]) {
    let pick = |row: &Row| {
        let is_a_node = |word: &&str| context.space.find(word).is_some_and(|node| context.space.label(node) == *word);
        let mut nodes = row.lead?.split(|c: char| !c.is_alphanumeric() && c != '+').filter(is_a_node);
        let node = nodes.next().filter(|_| nodes.next().is_none())?;
        Some(Cell { entries: context.cells.read(node), line: row.at.line.number, row: 0 })
    };
    let has_picks = rows.iter().zip(source).filter(|(row, source)| row.pick.is_some() || pick(source).is_some());
    if source.iter().any(|row| row.lead.is_some()) && 2 * has_picks.count() > rows.len() {
        rows.iter_mut().zip(source).for_each(|(row, source)| row.pick = row.pick.take().or_else(|| pick(source)));
    }
}

/// Returns whether the pick and CLOSED columns turned out to be each other.
fn settle_columns(context: &Context, run: &Run, rows: &mut [Step]) -> bool {
    for column in LISTS.into_iter().rev() {
        let holds_paths =
            rows.iter().flat_map(|row| &row.open).flat_map(|open| &open.list).any(|entry| entry.path.len() > 1);
        if column == Column::Pick && holds_paths && !run.algorithm.is_local() {
            rows.iter_mut()
                .flat_map(|row| &mut row.pick)
                .for_each(|pick| context.cells.read_as_a_path(&mut pick.entries));
        }
        let mut cells: Vec<&mut Rc<Entries>> =
            rows.iter_mut().filter_map(|row| row.cell_mut(column).as_mut()).map(|cell| &mut cell.entries).collect();
        if column != Column::Open && cells.iter().all(|cell| cell.is_blank()) {
            rows.iter_mut().for_each(|row| *row.cell_mut(column) = None);
        } else if column != Column::Parents {
            context.cells.settle(&mut cells, column == Column::Closed);
        }
    }
    if run.algorithm.is_local() {
        return false;
    }
    // `Expanded` heads a list in one table, and `Visited` heads the pick in another.
    let sizes = |cell: fn(&Step) -> &Option<Cell>| {
        rows.iter().filter_map(move |row| cell(row).as_ref()).map(|cell| cell.list.len())
    };
    let (picks, closed) = (sizes(|row| &row.pick), sizes(|row| &row.closed));
    let is_a_change =
        rows.iter().flat_map(|row| &row.closed).flat_map(|cell| &cell.list).any(|entry| entry.joins.is_some());
    let picks_are_lists =
        closed.clone().next().is_none() && 2 * picks.clone().filter(|&size| size > 1).count() >= rows.len().max(2);
    let lists_are_picks = picks.count() == 0
        && !is_a_change
        && closed.clone().all(|size| size <= 1)
        && closed.sum::<usize>() >= 3
        && !run.algorithm.deepens();
    if picks_are_lists || lists_are_picks {
        rows.iter_mut().for_each(|row| std::mem::swap(&mut row.pick, &mut row.closed));
    }
    picks_are_lists || lists_are_picks
}

fn check_readable(context: &Context, run: &Run, row: &Step, source: &Row, is_last: bool) -> Result<(), Diagnostic> {
    let is_a_goal_row = row.picked().is_some_and(|node| context.is_goal(node));
    let example = if Policy::of(run).has_keys() {
        "A list is written like `A(7), B(9)`, and an empty one as `-`."
    } else {
        "A list is written like `A, B`, and an empty one as `-`."
    };
    if let Some(fault) =
        source.fault.filter(|_| !(is_a_goal_row && row.open.as_ref().is_some_and(|open| open.is_worded)))
    {
        return Err(source.at.error(fault).hint(example));
    }
    for (column, cell) in LISTS.into_iter().zip([&row.pick, &row.open, &row.closed, &row.parents, &row.children]) {
        let Some(cell) = cell else { continue };
        let at = source.cell(column).map_or(source.at, |cell| cell.at);
        if let Some(fault) = cell.fault.as_ref().filter(|_| !(cell.is_worded && (is_a_goal_row || is_last))) {
            return Err(at.error(fault).hint(if column == Column::Parents { PARENTS_EXAMPLE } else { example }));
        }
        if column == Column::Pick && cell.list.len() > 1 && !run.algorithm.is_local() {
            return Err(at.error("This row has more than one pick.").hint("Give each pick a row of its own."));
        }
    }
    let is_given_up = is_last && row.open.as_ref().is_none_or(|open| open.is_blank() || open.is_worded);
    if (row.open.is_none() || source.lacks_cells) && !is_given_up && !is_a_goal_row {
        let message =
            if source.lacks_cells { "This row has fewer cells than the header." } else { "This step has no OPEN." };
        return Err(source.at.error(message).hint("Check that no divider is missing. An empty list is written `-`."));
    }
    Ok(())
}

/// Whether each cell of parents says whose they are. Among cells that do, one that does not cannot be read.
fn parents_are_clear(rows: &[Step], source: &[&Row]) -> Result<bool, Diagnostic> {
    let has_pairs = |cell: &Cell| cell.list.iter().any(|entry| entry.any_parent().is_some());
    let is_unclear = |row: &Step| {
        row.parents.as_ref().is_some_and(|cell| {
            let is_beside_open = row.open.as_ref().is_some_and(|open| open.list.len() == cell.list.len());
            !has_pairs(cell) && !is_beside_open && cell.list.iter().any(|entry| entry.node != cell.list[0].node)
        })
    };
    match rows.iter().position(is_unclear).and_then(|at| source[at].cell(Column::Parents)) {
        Some(cell) if rows.iter().flat_map(|row| &row.parents).any(has_pairs) => {
            Err(cell.at.error("This does not say whose parents these are.").hint(PARENTS_EXAMPLE))
        }
        unclear => Ok(unclear.is_none()),
    }
}

/// Finds where each pass begins, and refuses a table that starts again for no such reason.
fn mark_passes(
    context: &Context,
    run: &Run,
    rows: &mut [Step],
    source: &[&Row],
    steps: &mut Steps,
) -> Result<(), Diagnostic> {
    let start = context.space.start();
    let begins = |row: &Step| {
        row.picked().map_or_else(
            || row.opens_with_only(start) || row.closed.as_ref().is_some_and(|closed| closed.list.len() == 1),
            |node| node == start,
        )
    };
    let depths: Vec<Option<Number>> = source.iter().map(|row| sheet::number(&row.cell(Column::Depth)?.text)).collect();
    let depth_is_the_bound = run.algorithm.deepens()
        && (1..rows.len()).all(|at| depths[at].is_none() || depths[at] == depths[at - 1] || begins(&rows[at]));
    let (mut bound, first_line) = (None, rows.first().map_or(0, |row| row.line));
    for (at, (row, source)) in rows.iter_mut().zip(source).enumerate() {
        if Policy::of(run).bounding != Bounding::Unbounded {
            let in_a_cell = source
                .cell(Column::Bound)
                .and_then(|cell| sheet::number(&cell.text))
                .or(depths[at].filter(|_| depth_is_the_bound));
            row.bound =
                source.pass.map(|(bound, at)| (bound, at.line.number)).or(in_a_cell.map(|bound| (bound, row.line)));
            row.bound = row.bound.filter(|written| bound.replace(written.0) != Some(written.0));
        }
        let starts_again = at > 0
            && (source.follows_a_break && begins(row)
                || !steps.layout.no_picks
                    && row.picked().is_none()
                    && row.opens_with_only(start)
                    && run.algorithm.deepens());
        if starts_again && !run.algorithm.deepens() {
            let message = format!("A second table for {run} begins here. The first begins at line {}.", first_line);
            return Err(source
                .at
                .error(message)
                .hint("Keep one of them, or give each the name of its algorithm as a heading."));
        }
        row.starts_pass = at == 0 || run.algorithm.deepens() && (starts_again || row.bound.is_some());
        steps.marks_passes |= at > 0 && row.starts_pass;
    }
    Ok(())
}

fn settle_timing(rows: &[Step], first_pass: usize, start: State, run: &Run, layout: &mut Layout) {
    let has = |cell: &Option<Cell>, node| cell.as_ref().filter(|cell| !cell.is_worded).map(|cell| cell.holds(node));
    if layout.no_picks {
        let closes_start = |at: usize| rows[..first_pass].get(at).and_then(|row| has(&row.closed, start));
        let is_initial = rows.first().is_some_and(|row| row.opens_with_only(start));
        layout.open_before = is_initial && closes_start(0) == Some(true);
        layout.closed_before = !is_initial
            && closes_start(0) == Some(false)
            && rows[..first_pass]
                .get(1)
                .and_then(|row| row.closed.as_ref())
                .is_some_and(|closed| closed.list.len() == 1);
        return;
    }
    // Only a node's first pick tells anything: a second finds it on CLOSED either way.
    let mut seen = rustc_hash::FxHashSet::default();
    let is_first_pick = |row: &&Step| {
        if row.starts_pass {
            seen.clear();
        }
        row.picked().is_some_and(|node| seen.insert(node))
    };
    let picks: Vec<&Step> = rows.iter().filter(is_first_pick).collect();
    let Some((first, others)) = picks.split_first() else { return };
    let votes = |cell: fn(&Step) -> &Option<Cell>, rows: &[&Step]| -> Vec<bool> {
        rows.iter().filter_map(|row| has(cell(row), row.picked()?)).collect()
    };
    // The first row decides, unless every other row says that the first is itself the slip.
    let first_says_before = first.picked().is_some_and(|pick| first.opens_with_only(pick));
    let others_say = votes(|row| &row.open, others);
    // Where a node may have several entries, its being on OPEN after its pick says nothing.
    let is_telling = first_says_before || run.rules.prune.open;
    let all_disagree =
        is_telling && others_say.len() >= 2 && others_say.iter().all(|&before| before != first_says_before);
    let is_repeated = rows.len() > 1
        && first_pass > 1
        && rows[1].picked() == Some(start)
        && !rows[1].opens_with_only(start)
        && rows[0].picked() == Some(start)
        && !run.algorithm.deepens();
    let could_be_initial = first.open.as_ref().is_some_and(|open| {
        open.list.len() <= 2
            && !open.list.iter().any(|entry| Some(entry.node) == others.first().and_then(|row| row.picked()))
            || open.holds(start) && others_say.len() >= 2 && open.list.len() == 2
    });
    layout.open_before =
        !is_repeated && if all_disagree { !first_says_before && could_be_initial } else { first_says_before };
    // The last row may be the goal's, which may be closed or not.
    let closed_say =
        votes(|row| &row.closed, &picks[usize::from(is_repeated)..picks.len() - usize::from(picks.len() > 1)]);
    let after = closed_say.iter().filter(|&&holds| holds).count();
    layout.closed_before = if 2 * after == closed_say.len() {
        first.closed.as_ref().is_some_and(|closed| closed.list.is_empty())
    } else {
        2 * after < closed_say.len()
    };
}

/// Turns the rows of one pass into steps.
fn add_pass(mut rows: Vec<Step>, context: &Context, steps: &mut Steps) {
    let (start, layout) = (context.space.start(), &steps.layout);
    let (bound, first) = (rows[0].bound, &rows[0]);
    let is_repeated =
        !layout.open_before && first.opens_with_only(start) && rows.get(1).and_then(Step::picked) == Some(start);
    let is_initial = first.picked().is_none()
        && if layout.no_picks {
            first.opens_with_only(start) && !layout.open_before
        } else {
            first.opens_with_only(start) || rows.len() == 1 || rows[1].picked() == Some(start)
        }
        || is_repeated;
    let ends_with_no_pick = !layout.no_picks && rows.len() > 1 && rows.last().is_some_and(|row| row.picked().is_none());
    for (at, row) in rows.iter_mut().enumerate() {
        steps.rows += usize::from(at > 0 || !is_initial);
        row.row =
            if at == 0 && is_initial && steps.rows == 0 { 0 } else { steps.rows + usize::from(at == 0 && is_initial) };
        let number = row.row;
        LISTS.into_iter().for_each(|column| row.cell_mut(column).iter_mut().for_each(|cell| cell.row = number));
    }
    let mut initial = if is_initial { rows.remove(0) } else { Step::default() };
    for (is_before, column) in [(layout.open_before, Column::Open), (layout.closed_before, Column::Closed)] {
        let mut carried = None;
        for row in rows.iter_mut().rev().filter(|_| is_before) {
            carried = std::mem::replace(row.cell_mut(column), carried);
        }
        *initial.cell_mut(column) = carried.or(initial.cell_mut(column).take());
    }
    // A last row with no pick only shows how things end.
    let says_nothing_new = |rows: &[Step]| match rows {
        [.., before, last] => {
            last.open.as_ref().is_none_or(|open| {
                open.is_worded
                    || open.list.is_empty()
                        && (!layout.no_picks || last.closed.is_none())
                        && before.open.as_ref().is_some_and(|open| open.list.is_empty())
            }) || before.picked().is_some_and(|node| context.is_goal(node))
        }
        _ => false,
    };
    if ends_with_no_pick && says_nothing_new(&rows) {
        rows.pop();
        steps.rows -= 1;
    }
    if rows.is_empty() {
        rows.push(Step { has_no_pick: true, row: initial.row, line: initial.line, ..Step::default() });
    }
    rows[0] = Step {
        starts_pass: true,
        bound,
        initial_open: initial.open,
        initial_closed: initial.closed,
        ..std::mem::take(&mut rows[0])
    };
    for row in &mut rows {
        // Among the children, `BCD` is three nodes.
        row.children
            .iter_mut()
            .filter(|cell| cell.list.len() == 1 && cell.list[0].path.first().is_some_and(|&first| first != start))
            .for_each(|cell| cell.entries = Rc::new(unchained(cell)));
    }
    steps.list.extend(rows);
}

/// Whether most of the table's own picks come from the end of OPEN.
fn next_is_last(steps: &[Step]) -> bool {
    let mut lead = 0;
    for pair in steps.windows(2).filter(|pair| !pair[1].starts_pass) {
        let Some([first, .., last]) = pair[0].open.as_ref().filter(|open| !open.in_braces).map(|open| &open.list[..])
        else {
            continue;
        };
        let (before, after) = (&pair[0], &pair[1]);
        let count = |step: &Step, node| {
            step.open.as_ref().map(|open| open.list.iter().filter(|entry| entry.node == node).count())
        };
        let closes = |step: &Step, node| step.closed.as_ref().is_some_and(|closed| closed.holds(node));
        let is_picked = |node| {
            after.picked().map_or_else(
                || {
                    closes(after, node) && !closes(before, node)
                        || count(after, node).is_some_and(|now| Some(now) < count(before, node))
                },
                // A pick that never left OPEN is a slip, and says nothing of the direction.
                |pick| pick == node && count(after, node) != count(before, node),
            )
        };
        lead += i64::from(is_picked(last.node)) - i64::from(is_picked(first.node));
    }
    lead > 0
}
