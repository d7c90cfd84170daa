//! Lessons: set positions in which a learner makes the move and is told why. No I/O.

mod course;
mod learner;
#[cfg(test)]
mod tests;

pub(crate) use self::course::{Course, list};
pub(crate) use self::learner::Learner;
