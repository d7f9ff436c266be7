//! The entries for Windows, which the CLI's own tests can't make on another system.

use std::path::{Path, PathBuf};

use demur_formats::Client;
use demur_formats::install::{Launch, Machine, Scope, Site};
use serde_json::{Value, json};

struct Bare;

impl Machine for Bare {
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
    fn has_program(&self, _: &str) -> bool {
        false
    }
    fn real_path(&self, path: &Path) -> PathBuf {
        path.into()
    }
    fn show(&self, path: &Path) -> String {
        path.display().to_string()
    }
}

#[test]
fn each_client_gets_its_windows_shell() {
    let launch = Launch::Local { program: "C:/My Tools/demur.exe".into(), windows: true };
    let field = |client, key: &str| {
        let site = Site::all(Scope::User, &Bare).find(|site| site.client == client).unwrap();
        json!(site.handler("stop", &launch))[key].clone()
    };
    let powershell = |arguments| format!("try {{ & 'C:/My Tools/demur.exe' hook {arguments} }} catch {{}}; exit 0");
    assert_eq!(field(Client::Claude, "command"), "{ 'C:/My Tools/demur.exe' hook claude 2>/dev/null || true; }");
    assert_eq!(field(Client::Codex, "commandWindows"), powershell("codex"));
    assert_eq!(field(Client::Gemini, "command"), powershell("gemini"));
    assert_eq!(field(Client::Copilot, "powershell"), powershell("copilot --event stop"));
    assert_eq!(field(Client::Vscode, "windows"), powershell("vscode"));
    assert_eq!(field(Client::Cursor, "command"), "'C:/My Tools/demur.exe' hook cursor");
}
