use std::collections::VecDeque;

/// A map for keys that mostly come in rising order and leave oldest first. Each use of
/// `BTreeMap` would add kilobytes to the wasm.
#[derive(Clone, Debug)]
pub struct IdMap<V>(VecDeque<(u32, V)>);

impl<V> Default for IdMap<V> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<V> IdMap<V> {
    fn place(&self, id: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&id, |(id, _)| *id)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, id: u32) -> Option<&V> {
        Some(&self.0[self.place(id).ok()?].1)
    }

    /// The value at `id`, which becomes `value` if there is none.
    pub fn get_or_insert(&mut self, id: u32, value: V) -> &mut V {
        let place = self.place(id).unwrap_or_else(|place| {
            self.0.insert(place, (id, value));
            place
        });
        &mut self.0[place].1
    }

    pub fn remove(&mut self, id: u32) -> Option<V> {
        Some(self.0.remove(self.place(id).ok()?)?.1)
    }

    pub fn into_values(self) -> impl Iterator<Item = V> {
        self.0.into_iter().map(|(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::IdMap;

    #[test]
    fn keeps_the_first_value_of_each_id_in_id_order() {
        let mut map = IdMap::default();
        for (id, value) in [(5, 'a'), (2, 'b'), (9, 'c'), (5, 'd')] {
            map.get_or_insert(id, value);
        }
        assert_eq!((map.get(5), map.get(3), map.count()), (Some(&'a'), None, 3));
        assert_eq!((map.remove(9), map.remove(9)), (Some('c'), None));
        assert_eq!(map.into_values().collect::<String>(), "ba");
    }
}
