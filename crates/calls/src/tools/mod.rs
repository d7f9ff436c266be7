//! Finds the tool that a name stands for: in the config, among the clients' own tools, or among a server's.

pub(crate) mod mcp;
mod table;

use table::TOOLS;
pub(crate) use table::Tool;

use crate::words::look_up;
use crate::{RunKind, Settings, ToolRole};

/// How the names of whole families of bookkeeping tools begin: VS Code's groups of tools, and Gemini's task tracker.
const BOOKKEEPING_PREFIXES: &[&str] = &["activate_", "tracker_"];

/// The tool that a name stands for, by the config or else by the table.
pub(crate) fn identify(name: &str, settings: Settings) -> Option<Tool> {
    let own_name = mcp::own_name(name);
    let served = || (!settings.classic).then(|| mcp::find(name)).flatten();
    let built_in = if own_name.is_some() { served() } else { find(name).or_else(served) };
    let configured = |name: &str| settings.tools.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    // A name in full goes over a pattern, and a longer pattern over a shorter one.
    let matched = || {
        let fits = |key: &str| [Some(name), own_name].into_iter().flatten().any(|name| fits_pattern(key, name));
        settings.tools.iter().filter(|(key, _)| fits(key)).max_by_key(|(key, _)| key.len())
    };
    let Some((_, role)) = configured(name).or_else(|| configured(own_name?)).or_else(matched) else { return built_in };
    Some(match (role, built_in) {
        (ToolRole::Search, Some(tool @ (Tool::Find | Tool::Diagnostics | Tool::Delegate)))
        | (ToolRole::Shell, Some(tool @ Tool::PowerShell)) => tool,
        (ToolRole::Read, _) => Tool::Read,
        (ToolRole::Search, _) => Tool::Grep,
        (ToolRole::Verify, _) => Tool::Verify(None),
        (ToolRole::Test, _) => Tool::Verify(Some(RunKind::Test)),
        (ToolRole::Build, _) => Tool::Verify(Some(RunKind::Build)),
        (ToolRole::Types, _) => Tool::Verify(Some(RunKind::Types)),
        (ToolRole::Lint, _) => Tool::Verify(Some(RunKind::Lint)),
        (ToolRole::Modify, _) => Tool::Edit,
        (ToolRole::Neutral, _) => Tool::Bookkeeping,
        (ToolRole::Shell, _) => Tool::Shell,
    })
}

fn fits_pattern(key: &str, name: &str) -> bool {
    // A glob's `*` would stop at a slash.
    let plain = |text: &str| text.to_ascii_lowercase().replace('/', ":");
    key.contains('*') && fast_glob::glob_match(plain(key), plain(name))
}

/// The tool behind a client's name for it, less any namespace: `functions.shell`, `copilot_readFile`.
fn find(name: &str) -> Option<Tool> {
    if let Some(tool) = look_up(&TOOLS, name) {
        return Some(*tool);
    }
    let bare = name.rsplit_once(['.', ':', '/']).map_or(name, |(_, bare)| bare);
    let prefixes = ["copilot_", "vscode_", "collaboration", "multi_agent_v1"];
    let bare = prefixes.iter().find_map(|prefix| bare.strip_prefix(prefix)).unwrap_or(bare);
    let is_bookkeeping = BOOKKEEPING_PREFIXES.iter().any(|prefix| bare.starts_with(prefix));
    let known = look_up(&TOOLS, bare.strip_suffix("_internal").unwrap_or(bare));
    known.copied().or(is_bookkeeping.then_some(Tool::Bookkeeping))
}
