//! A throwaway home and project.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const CLIENTS: &str = "claude codex gemini copilot vscode cursor";
pub const CLAUDE: &str = "home/.claude/settings.json";
/// In the order of [`CLIENTS`].
pub const USER_FILES: [&str; 6] = [
    CLAUDE,
    "home/.codex/hooks.json",
    "home/.gemini/settings.json",
    "home/.copilot/hooks/demur.json",
    "home/.copilot/hooks/demur-vscode.json",
    "home/.cursor/hooks.json",
];
pub const PROJECT_FILES: [&str; 6] = [
    "shop/.claude/settings.json",
    "shop/.codex/hooks.json",
    "shop/.gemini/settings.json",
    "shop/.github/hooks/demur.json",
    "shop/.github/hooks/demur-vscode.json",
    "shop/.cursor/hooks.json",
];

/// Paths are given from its root, which holds `home/`, the project `shop/`, and `bin/`, the whole of PATH.
pub struct Machine {
    root: TempDir,
    pub program: PathBuf,
    pub cwd: &'static str,
    pub env: Vec<(&'static str, PathBuf)>,
}

impl Machine {
    pub fn new() -> Self {
        let root = tempfile::tempdir_in(std::env::temp_dir().canonicalize().unwrap()).unwrap();
        let mut machine = Self { root, program: env!("CARGO_BIN_EXE_demur").into(), cwd: "shop", env: Vec::new() };
        for folder in ["home", "shop/.git", "bin", "tmp"] {
            machine.make_folder(folder);
        }
        machine.env =
            [("HOME", "home"), ("PATH", "bin"), ("TMPDIR", "tmp")].map(|(key, to)| (key, machine.path(to))).into();
        machine
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.path().join(path)
    }

    pub fn make_folder(&self, path: &str) {
        fs::create_dir_all(self.path(path)).unwrap();
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    /// Makes a program of these shell commands.
    pub fn write_script(&self, path: &str, commands: &str) {
        self.write("tmp/script", format!("#!/bin/sh\n{commands}\n"));
        // As in `move_program`, another process must write it.
        assert!(Command::new("install").arg(self.path("tmp/script")).arg(self.path(path)).status().unwrap().success());
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    /// Rewrites a file as a client does: parsed, changed and printed afresh.
    pub fn edit_json(&self, path: &str, edit: impl FnOnce(&mut Value)) {
        let mut value = self.json(path);
        edit(&mut value);
        self.write(path, format!("{value:#}"));
    }

    /// From now on, runs a copy of demur at this path.
    pub fn move_program(&mut self, path: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        // A file written by this process could still be open in another test's child, and then would not run.
        assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_demur")).arg(self.path(path)).status().unwrap().success());
        self.program = self.path(path);
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.env_clear().envs(self.env.clone()).current_dir(self.path(self.cwd)).stdin(Stdio::null());
        command
    }

    /// The exit code, and all that was printed.
    pub fn attempt(&self, arguments: &str) -> (i32, String) {
        printed(&self.command(&self.program).args(arguments.split(' ')).output().unwrap())
    }

    #[track_caller]
    pub fn demur(&self, arguments: &str) -> String {
        let (code, text) = self.attempt(arguments);
        assert_eq!(code, 0, "demur {arguments}: {text}");
        text
    }

    /// Runs a hook's line as a client does.
    pub fn fire(&self, line: &str, payload: &str) -> (i32, String) {
        self.write("tmp/payload", payload);
        let stdin = fs::File::open(self.path("tmp/payload")).unwrap();
        printed(&self.command("/bin/sh").args(["-c", line]).stdin(stdin).output().unwrap())
    }

    /// Every file and folder, apart from the bare folder of demur's home.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let mut all = BTreeMap::new();
        let mut pending = vec![self.root.path().to_path_buf()];
        while let Some(path) = pending.pop() {
            pending.extend(fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
            all.insert(path.clone(), fs::read(&path).ok());
        }
        all.remove(&self.path("home/.demur"));
        all
    }
}

fn printed(output: &Output) -> (i32, String) {
    (
        output.status.code().unwrap(),
        String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned(),
    )
}

/// The POSIX line of an event's last handler.
pub fn line<'a>(settings: &'a Value, event: &str) -> &'a str {
    let item = settings["hooks"][event].as_array().unwrap().last().unwrap();
    let handler = item.get("hooks").map_or(item, |group| &group[0]);
    handler["command"].as_str().or(handler["bash"].as_str()).unwrap()
}

#[track_caller]
pub fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
