//! Paths as text. Nothing here touches a file system, so every host gives the same answers.

mod lexical;
mod role;

pub(crate) use lexical::{extension, has_drive, looks_like_file};
pub use lexical::{file_name, relative, resolve};
pub use role::{in_project, is_checked, is_code, is_prose, is_workflow};
pub(crate) use role::{is_build_folder, is_ignored, is_scratch};
