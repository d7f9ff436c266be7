//! Compiles the cue files and the spelling table, so that nothing is parsed at run time.

#[allow(dead_code)] // The matcher uses the rest.
#[path = "../src/code.rs"]
mod code;
mod emit;
mod parse;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let folds = parse::folds(&fs::read_to_string("src/folds.txt")?).map_err(|error| format!("folds.txt: {error}"))?;
    fs::write(out.join("folds.rs"), emit::folds(&folds))?;

    let shared = parse::cues(&fs::read_to_string("src/common.cues")?, &folds, Vec::new())
        .map_err(|error| format!("common.cues: {error}"))?;
    let (mut files, mut words) = (Vec::new(), BTreeSet::new());
    for path in cue_files(Path::new("src"))? {
        let file = parse::cues(&fs::read_to_string(&path)?, &folds, shared.parts.clone())
            .map_err(|error| format!("{}: {error}", path.display()))?;
        let nodes = file.parts.iter().map(|(_, node)| node).chain(file.patterns.iter().map(|pattern| &pattern.node));
        nodes.for_each(|node| node.collect_words(&mut words));
        files.push((path, file));
    }
    let vocabulary = Vec::from_iter(words);
    fs::write(out.join("vocabulary.rs"), emit::vocabulary(&vocabulary)?)?;

    for (path, file) in files {
        let table = emit::cues(&file, &vocabulary).map_err(|error| format!("{}: {error}", path.display()))?;
        let name = path.file_name().ok_or("a cue file has no name")?;
        fs::write(out.join(name).with_extension("rs"), table)?;
    }
    Ok(())
}

fn cue_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(cue_files(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "cues") {
            files.push(path);
        }
    }
    Ok(files)
}
