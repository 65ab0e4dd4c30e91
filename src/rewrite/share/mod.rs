//! Writes once what a body, or the bodies of one class, would repeat.

pub mod column_locals;
pub mod repeated_text;
pub mod set_up;
pub mod text_constants;
