//! Property: whatever the settings look like, twice is the same as once, and uninstall gives back the bytes.

use std::fs;

use fastrand::Rng;
use serde_json::Value;

use crate::machine::{CLAUDE, CLIENTS, Machine, PROJECT_FILES, USER_FILES};

/// Writes JSON in an arbitrary hand.
struct Writer<'a> {
    rng: &'a mut Rng,
    gaps: &'static [&'static str],
}

impl Writer<'_> {
    fn gap(&mut self) -> &'static str {
        self.rng.choice(self.gaps).unwrap()
    }

    fn some_of<const N: usize>(&mut self, items: [String; N]) -> Vec<String> {
        let mut kept: Vec<_> = items.into_iter().filter(|_| self.rng.bool()).collect();
        self.rng.shuffle(&mut kept);
        kept
    }

    fn enclose<const N: usize>(&mut self, open: char, items: [String; N], close: char) -> String {
        let items = self.some_of(items);
        let mut text = open.to_string();
        for (index, item) in items.iter().enumerate() {
            let comma = if index + 1 < items.len() || self.rng.u8(..5) == 0 { "," } else { "" };
            text += &[self.gap(), item, self.gap(), comma].concat();
        }
        format!("{text}{}{close}", self.gap())
    }

    fn settings(&mut self) -> String {
        let lists = ["SessionStart", "sessionStart", "Stop", "AfterTool", "Other"].map(|event| {
            let theirs =
                [r#"{"hooks": [{"command": "say old"}]}"#, r#"{"command": "demur hook claude"}"#, r#"{"hooks": []}"#];
            format!("\"{event}\":{}{}", self.gap(), self.enclose('[', theirs.map(String::from), ']'))
        });
        let hooks = format!("\"hooks\": {}", self.enclose('{', lists, '}'));
        let keys = [hooks, r#""version": 1"#.into(), r#""note": "old é \" } // ,\u00e9 😀""#.into()];
        let root = if self.rng.u8(..10) == 0 { String::new() } else { self.enclose('{', keys, '}') };
        [self.gap(), &root, self.gap()].concat()
    }
}

fn random_text(rng: &mut Rng) -> String {
    let styles: [&[&str]; 4] =
        [&[""], &["", " "], &["\n", "\n  ", "\n\n\t", " "], &["", "\n  ", " // old, }\n", " /* old, ] */ ", "//x \n"]];
    let gaps = rng.choice(styles).unwrap();
    let text = Writer { rng, gaps }.settings();
    if rng.u8(..4) == 0 { text.replace('\n', "\r\n") } else { text }
}

#[test]
fn install_then_uninstall_restores_the_bytes() {
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let machine = Machine::new();
        let (flag, files) = if rng.bool() { ("", USER_FILES) } else { (" --project", PROJECT_FILES) };
        let mut written = Vec::new();
        for file in files {
            let text = random_text(&mut rng);
            let mark = if rng.bool() { "\u{feff}" } else { "" };
            match rng.u8(..8) {
                0 => {}
                1 => fs::create_dir_all(machine.path(file).parent().unwrap()).unwrap(),
                _ => {
                    machine.write(file, [mark, &text].concat());
                    written.push((file, text, mark));
                }
            }
        }
        let mut expected = machine.snapshot();

        machine.demur(&format!("install {CLIENTS}{flag}"));
        let once = machine.snapshot();
        machine.demur(&format!("install {CLIENTS}{flag}"));
        assert!(machine.snapshot() == once, "seed {seed}: a second install changed something");

        for (file, text, mark) in &written {
            let saved = machine.read(file);
            let installed = saved.strip_prefix(mark).unwrap();
            assert!(installed.contains(" || true; }"), "seed {seed}: {installed}");
            if serde_json::from_str::<Value>(text).is_ok() {
                assert!(
                    serde_json::from_str::<Value>(installed).is_ok(),
                    "seed {seed}: no longer plain JSON: {installed}"
                );
            }
            // The person goes on using the file meanwhile.
            if rng.bool() {
                machine.write(file, saved.replace("old", "renewed"));
                expected.insert(machine.path(file), Some(format!("{mark}{}", text.replace("old", "renewed")).into()));
            }
        }

        machine.demur(&format!("uninstall {CLIENTS}{flag}"));
        let after = machine.snapshot();
        assert_eq!(Vec::from_iter(after.keys()), Vec::from_iter(expected.keys()), "seed {seed}");
        for (found, wanted) in after.values().flatten().zip(expected.values().flatten()) {
            assert_eq!(found.escape_ascii().to_string(), wanted.escape_ascii().to_string(), "seed {seed}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_home_that_install_makes_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let machine = Machine::new();
    machine.write(CLAUDE, "{}");
    machine.demur("install claude");
    assert_eq!(machine.path("home/.demur").metadata().unwrap().permissions().mode() & 0o777, 0o700);
}
