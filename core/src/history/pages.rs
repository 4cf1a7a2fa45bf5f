use std::ops::Index;
use std::rc::Rc;

const PAGE: usize = 1 << 10;

/// A list that never moves what it holds as it grows, and whose clones share their pages.
#[derive(Clone)]
pub struct Pages<T> {
    full: Vec<Rc<Vec<T>>>,
    last: Vec<T>,
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self { full: Vec::new(), last: Vec::new() }
    }
}

impl<T: Clone> Pages<T> {
    pub fn len(&self) -> usize {
        self.full.len() * PAGE + self.last.len()
    }

    pub fn push(&mut self, item: T) {
        if self.last.len() == PAGE {
            self.full.push(Rc::new(std::mem::replace(&mut self.last, Vec::with_capacity(PAGE))));
        }
        self.last.push(item);
    }

    pub fn truncate(&mut self, len: usize) {
        if let Some(page) = self.full.drain((len / PAGE).min(self.full.len())..).next() {
            self.last = Rc::unwrap_or_clone(page);
        }
        self.last.truncate(len - self.full.len() * PAGE);
    }
}

impl<T> Index<usize> for Pages<T> {
    type Output = T;

    fn index(&self, nth: usize) -> &T {
        match self.full.get(nth / PAGE) {
            Some(page) => &page[nth % PAGE],
            None => &self.last[nth - self.full.len() * PAGE],
        }
    }
}
