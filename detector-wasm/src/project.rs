//! A project's config and checkouts, found on the host's disk as the command line finds them.

use std::io;

use demur_core::{Config, Notice, json};
use demur_formats::Client;
use demur_project::Sources;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::convert::{Thrown, io_error, json_text, parsed, thrown};

#[wasm_bindgen]
extern "C" {
    /// Declared in `types/host.d.ts`.
    #[wasm_bindgen(typescript_type = "Disk")]
    pub type Disk;
    #[wasm_bindgen(method)]
    fn join(this: &Disk, folder: &str, path: &str) -> String;
    #[wasm_bindgen(method)]
    fn parent(this: &Disk, path: &str) -> Option<String>;
    #[wasm_bindgen(method)]
    fn real(this: &Disk, path: &str) -> String;
    #[wasm_bindgen(method)]
    fn exists(this: &Disk, path: &str) -> bool;
    #[wasm_bindgen(method)]
    fn names(this: &Disk, folder: &str) -> Vec<String>;
    #[wasm_bindgen(method, catch)]
    fn bytes(this: &Disk, path: &str, limit: usize) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(method, js_name = userFolder)]
    fn user_folder(this: &Disk, client: &str) -> Option<String>;
}

impl demur_project::Disk for Disk {
    type Path = String;

    fn join(&self, folder: &String, path: &str) -> String {
        Self::join(self, folder, path)
    }

    fn parent(&self, path: &String) -> Option<String> {
        Self::parent(self, path)
    }

    fn show(&self, path: &String) -> String {
        path.clone()
    }

    fn real(&self, path: &String) -> String {
        Self::real(self, path)
    }

    fn exists(&self, path: &String) -> bool {
        Self::exists(self, path)
    }

    fn names(&self, folder: &String) -> Vec<String> {
        Self::names(self, folder)
    }

    fn bytes(&self, path: &String, limit: usize) -> io::Result<Vec<u8>> {
        Self::bytes(self, path, limit).map_err(io_error)
    }

    fn user_folder(&self, client: Client) -> Option<String> {
        Self::user_folder(self, client.spec().id)
    }
}

/// The config for an agent that works in a folder, and the files whose change would change it.
#[wasm_bindgen(
    js_name = findConfig,
    unchecked_return_type = "{ config: ResolvedConfig; notices: Notice[]; files: string[] }"
)]
pub fn find_config(
    disk: &Disk,
    #[wasm_bindgen(unchecked_param_type = "ConfigSearch")] search: &JsValue,
) -> Thrown<JsValue> {
    #[derive(Deserialize)]
    struct Search {
        home: String,
        editor: (String, demur_project::Editor),
        cwd: Option<String>,
        roots: Vec<String>,
    }
    #[derive(Serialize)]
    struct Found {
        config: Config,
        notices: Vec<Notice>,
        files: Vec<String>,
    }
    let Search { home, editor: (name, editor), cwd, roots } =
        json::parse(&json_text(search, "search")?).map_err(thrown)?;
    let sources = Sources::find(disk, Some(&home), Some((name, Ok(editor))), cwd.as_ref(), &roots);
    let (config, notices) = sources.merged();
    parsed(&Found { config, notices, files: sources.files })
}

/// The top of the checkout that holds a folder, and then that of every worktree of its repository.
#[wasm_bindgen]
pub fn checkouts(disk: &Disk, folder: String) -> Vec<String> {
    let top = demur_project::folders_to_top(disk, &folder).pop().unwrap_or(folder);
    let all = demur_project::checkouts(disk, &top);
    [top].into_iter().chain(all).collect()
}
