//! Many short lists in one allocation, which is what lets a graph have millions of edges.

/// A list for each node.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Lists<T> {
    /// By node: where its list begins. One more entry ends the last.
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Gives each item to its node, and keeps their order.
    pub fn new(nodes: usize, items: impl DoubleEndedIterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts: Vec<usize> = vec![0; nodes + 1];
        items.clone().for_each(|(node, _)| starts[node as usize] += 1);
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        // Each entry is now the end of its list, and moves to the start as the list is filled.
        let mut placed: Vec<T> = vec![T::default(); starts[nodes]];
        for (node, item) in items.rev() {
            starts[node as usize] -= 1;
            placed[starts[node as usize]] = item;
        }
        Self { starts, items: placed }
    }

    #[inline]
    pub fn of(&self, node: usize) -> &[T] {
        &self.items[self.starts[node]..self.starts[node + 1]]
    }
}
