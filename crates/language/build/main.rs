//! Compiles the cue files and the spelling table, so that nothing is parsed at run time.

#[allow(dead_code)] // The matcher uses the rest.
#[path = "../src/code.rs"]
mod code;
mod emit;
mod parse;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use code::Word;
use parse::Language;

fn main() -> Result<(), Box<dyn Error>> {
    for input in ["languages", "src/code.rs", "src/syntax.cues"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let folds =
        parse::folds(&fs::read_to_string("languages/folds.txt")?).map_err(|error| format!("folds.txt: {error}"))?;
    fs::write(out.join("folds.rs"), emit::folds(&folds))?;

    // English comes first, and defines the classes.
    let english = ["languages/en.cues", "src/syntax.cues"].map(PathBuf::from);
    let mut others = fs::read_dir("languages")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    others.retain(|path| path.extension().is_some_and(|extension| extension == "cues") && !english.contains(path));
    others.sort();
    let (mut topics, mut languages) = (Vec::new(), Vec::new());
    for paths in [&english[..]].into_iter().chain(others.chunks(1)) {
        let mut language = Language::default();
        for path in paths {
            parse::cues(&fs::read_to_string(path)?, &folds, &mut language, &mut topics, languages.is_empty())
                .map_err(|error| format!("{}: {error}", path.display()))?;
        }
        languages.push(language);
    }

    let words = |languages: &[Language]| languages.iter().flat_map(Language::words).collect::<BTreeSet<Word>>();
    let vocabulary = Vec::from_iter(words(&languages));
    fs::write(out.join("vocabulary.rs"), emit::vocabulary(&vocabulary, &words(&languages[..1]))?)?;
    for (index, topic) in topics.iter().enumerate() {
        let table =
            emit::cues(index, topic, &languages, &vocabulary).map_err(|error| format!("[{}]: {error}", topic.name))?;
        fs::write(out.join(format!("{}.cues.rs", topic.name)), table)?;
    }
    Ok(())
}
