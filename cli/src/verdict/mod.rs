//! The person answers back: `demur dismiss` for one finding, and `demur soften` for a rule.

pub mod dismiss;
pub mod soften;
