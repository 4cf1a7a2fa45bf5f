//! Names for the kinds of thing that can happen, so that chaos can tell which of them no run has reached.

pub use raftlens_macros::Kinds;
use std::rc::Rc;

/// A kind is an enum's variant, named as `Loss::Dropped`. Derive this, and mark with `#[kinds]` each field whose
/// kinds count too.
pub trait Kinds {
    /// Every kind that a value of this type can have.
    fn all_kinds(visit: &mut dyn FnMut(&'static str));
    /// The kinds that this value has.
    fn kinds(&self, visit: &mut dyn FnMut(&'static str));
}

macro_rules! kinds_of_contents {
    ($($container:ty: $value:ident => $contents:expr;)+) => {$(
        impl<T: Kinds> Kinds for $container {
            fn all_kinds(visit: &mut dyn FnMut(&'static str)) {
                T::all_kinds(visit);
            }

            fn kinds(&self, visit: &mut dyn FnMut(&'static str)) {
                let $value = self;
                $contents.into_iter().for_each(|content: &T| content.kinds(visit));
            }
        }
    )+};
}

kinds_of_contents! {
    Option<T>: option => option;
    Vec<T>: items => items;
    Rc<T>: shared => [&**shared];
    Result<u32, T>: result => result.as_ref().err();
}
