//! A value for each state.

use rustc_hash::FxHashMap;

use super::{Space, State};

/// An array where the space is numbered densely, and a hash map elsewhere. Unset values are the default.
#[derive(Clone, Debug)]
pub struct StateTable<T> {
    dense: Vec<T>,
    sparse: FxHashMap<State, T>,
}

impl<T: Copy + Default> StateTable<T> {
    pub fn new(space: &dyn Space) -> Self {
        StateTable { dense: vec![T::default(); space.dense_states()], sparse: FxHashMap::default() }
    }

    /// A table that costs nothing until it is used.
    pub fn sparse() -> Self {
        StateTable { dense: Vec::new(), sparse: FxHashMap::default() }
    }

    #[inline(always)]
    pub fn get(&self, state: State) -> T {
        if state.0 < self.dense.len() as u64 { self.dense[state.index()] } else { self.get_sparse(state) }
    }

    #[inline(always)]
    pub fn at(&mut self, state: State) -> &mut T {
        if state.0 < self.dense.len() as u64 { &mut self.dense[state.index()] } else { self.at_sparse(state) }
    }

    /// The values of the states that are numbered densely.
    pub fn dense(&self) -> &[T] {
        &self.dense
    }

    #[inline(never)]
    fn get_sparse(&self, state: State) -> T {
        self.sparse.get(&state).copied().unwrap_or_default()
    }

    #[inline(never)]
    fn at_sparse(&mut self, state: State) -> &mut T {
        self.sparse.entry(state).or_default()
    }
}
