//! Where each variable is used.

/// A list for each variable, in one block.
pub(crate) struct ByVariable<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> ByVariable<T> {
    pub(crate) fn new(vars: usize, pairs: Vec<(u32, T)>) -> Self {
        let mut starts = vec![0; vars + 2];
        pairs.iter().for_each(|&(index, _)| starts[index as usize + 2] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut items: Vec<T> = pairs.iter().map(|&(_, item)| item).collect();
        for (index, item) in pairs {
            items[starts[index as usize + 1] as usize] = item;
            starts[index as usize + 1] += 1;
        }
        Self { starts, items }
    }

    #[inline(always)]
    pub(crate) fn of(&self, index: u32) -> &[T] {
        &self.items[self.starts[index as usize] as usize..self.starts[index as usize + 1] as usize]
    }
}

/// A variable's place in a constraint.
#[derive(Clone, Copy)]
pub(crate) struct Use {
    pub(crate) constraint: u32,
    pub(crate) position: u32,
}
