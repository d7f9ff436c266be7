//! The entries for Windows, which the CLI's own tests can't make on another system.

use std::path::{Path, PathBuf};

use demur_formats::Client;
use demur_formats::install::{HooksFile, Launch, Machine, Scope, Site};
use serde_json::{Value, json};

/// A Windows machine with these programs, each given by its path.
struct Windows(&'static [&'static str]);

impl Machine for Windows {
    fn home(&self) -> &Path {
        Path::new("home")
    }
    fn project(&self) -> &Path {
        Path::new("project")
    }
    fn cwd(&self) -> &Path {
        self.project()
    }
    fn variable(&self, _: &str) -> Option<String> {
        None
    }
    fn path_variable(&self, _: &str) -> Option<PathBuf> {
        None
    }
    fn text(&self, _: &Path) -> String {
        String::new()
    }
    fn settings(&self, _: &Path) -> Value {
        Value::Null
    }
    fn is_folder(&self, _: &Path) -> bool {
        false
    }
    fn find_program(&self, name: &str) -> Option<PathBuf> {
        self.0.iter().map(PathBuf::from).find(|path| path == Path::new(name) || path.ends_with(format!("{name}.exe")))
    }
    fn version_of(&self, _: &str) -> Option<String> {
        None
    }
    fn is_windows(&self) -> bool {
        true
    }
    fn real_path(&self, path: &Path) -> PathBuf {
        path.into()
    }
    fn show(&self, path: &Path) -> String {
        path.display().to_string()
    }
}

fn local() -> Launch {
    Launch::Local("C:/My Tools/demur.exe".into())
}

fn site(client: Client, machine: &Windows) -> Site {
    Site::all(Scope::User, machine).find(|site| site.client == client).unwrap()
}

fn handler(client: Client, launch: &Launch, machine: &Windows) -> Value {
    json!(site(client, machine).handler("stop", launch, machine))
}

#[test]
fn claude_gets_git_bash_where_it_would_find_it() {
    let posix = "{ 'C:/My Tools/demur.exe' hook claude 2>/dev/null || true; }";
    for machine in
        [Windows(&["C:/Program Files/Git/bin/bash.exe"]), Windows(&["D:/Git/cmd/git.exe", "D:/Git/bin/bash.exe"])]
    {
        assert_eq!(
            handler(Client::Claude, &local(), &machine),
            json!({"type": "command", "command": posix, "timeout": 10})
        );
    }
    // This bash is the door to WSL.
    let machine = Windows(&["C:/Windows/System32/bash.exe", "D:/MinGit/cmd/git.exe"]);
    assert_eq!(handler(Client::Claude, &local(), &machine)["shell"], "powershell");
}

#[test]
fn claude_holds_no_text_for_powershell_to_start() {
    let streams = |machine| site(Client::Claude, &machine).events(&local(), &machine).contains(&"MessageDisplay");
    assert_eq!([Windows(&["C:/Program Files/Git/bin/bash.exe"]), Windows(&[])].map(streams), [true, false]);
}

#[test]
fn a_line_for_a_shell_that_is_not_there_is_a_problem() {
    let (machine, site) = (Windows(&[]), site(Client::Claude, &Windows(&[])));
    let problems = |launch| {
        let settings = &json!({"hooks": {"Stop": [{"hooks": [handler(Client::Claude, &launch, &machine)]}]}});
        let file = HooksFile { text: "{}", marked: false, settings, entries: &site.entries(settings) };
        Vec::from_iter(site.check(&file, &machine).1.into_iter().map(|problem| problem.message))
    };
    assert_eq!(problems(local()), [""; 0]);
    assert!(problems(Launch::Shared)[0].contains("need Git Bash"));
}

/// Cursor appends the payload to these lines, and after a comment it would run as shell.
#[test]
fn no_line_that_cursor_runs_has_a_comment() {
    for client in [Client::Claude, Client::Cursor] {
        for launch in [local(), Launch::Shared] {
            assert!(!handler(client, &launch, &Windows(&[]))["command"].as_str().unwrap().contains('#'));
        }
    }
}

#[test]
fn each_client_gets_its_windows_shell() {
    let field = |client, key: &str| handler(client, &local(), &Windows(&[]))[key].clone();
    let powershell = |arguments| format!("try {{ & 'C:/My Tools/demur.exe' hook {arguments} }} catch {{}}; exit 0");
    assert_eq!(field(Client::Claude, "command"), powershell("claude"));
    assert_eq!(field(Client::Claude, "shell"), "powershell");
    assert_eq!(field(Client::Codex, "commandWindows"), powershell("codex"));
    assert_eq!(field(Client::Gemini, "command"), powershell("gemini"));
    assert_eq!(field(Client::Copilot, "powershell"), powershell("copilot --event stop"));
    assert_eq!(field(Client::Vscode, "windows"), powershell("vscode"));
    assert_eq!(field(Client::Cursor, "command"), "'C:/My Tools/demur.exe' hook cursor");
}
