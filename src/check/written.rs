//! What one entry of a list says, in the exercise's own nodes.

use std::ops::Range;

use crate::number::Number;
use crate::sheet::{Quantity, Sum};
use crate::space::State;

/// One entry. What it leaves out is not checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Written {
    pub node: State,
    /// `Some(None)` is `nil`.
    pub parent: Option<Option<State>>,
    /// The path, or its end, up to the node itself. Empty where none is written.
    pub path: Vec<State>,
    /// The numbers that are not named, in the order written.
    pub numbers: Vec<Number>,
    pub named: Vec<(Quantity, Number)>,
    /// Boxed because it is rare, and a table has thousands of entries.
    pub sum: Option<Box<Sum>>,
    pub joins: Option<bool>,
    /// Whether a remark says that it is over the bound.
    pub is_cut_off: bool,
    /// A name in it that is no node.
    pub stranger: Option<String>,
    /// Where it is in its cell.
    pub span: Range<usize>,
}

impl Written {
    pub fn bare(node: State, span: Range<usize>) -> Written {
        Written {
            node,
            parent: None,
            path: Vec::new(),
            numbers: Vec::new(),
            named: Vec::new(),
            sum: None,
            joins: None,
            is_cut_off: false,
            stranger: None,
            span,
        }
    }

    /// A copy for a cell that does not hold its text.
    pub fn unplaced(&self) -> Written {
        Written { span: 0..0, ..self.clone() }
    }

    pub fn has_figures(&self) -> bool {
        !self.numbers.is_empty() || !self.named.is_empty() || self.sum.is_some()
    }

    /// The parent, whether written as such or as part of a path.
    pub fn any_parent(&self) -> Option<Option<State>> {
        self.parent.or_else(|| self.path.len().checked_sub(2).map(|before| Some(self.path[before])))
    }

    /// Whether both say the same, wherever they stand.
    pub fn says_the_same_as(&self, other: &Written) -> bool {
        (self.node, self.parent, &self.path, &self.numbers, &self.named, &self.sum)
            == (other.node, other.parent, &other.path, &other.numbers, &other.named, &other.sum)
    }

    /// Every node that it names, in the order of a path.
    pub fn nodes(&self) -> &[State] {
        if self.path.is_empty() { std::slice::from_ref(&self.node) } else { &self.path }
    }
}
