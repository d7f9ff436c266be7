//! What the tools of MCP servers do. Clients name one as `mcp__server__tool`, `mcp_server_tool`, `server-tool`,
//! `server_tool` or `MCP:tool`, so it is often unknown where the server's name ends.

use super::table::{TOOLS, Tool};
use crate::words::{Names, has_word, is_any_of, look_up};

/// Names that mean work on a project's code, whichever server has them.
static CODE_TOOLS: Names<Tool> = phf::phf_map! {
    "searchforpattern" | "startsearch" => Tool::Grep,
    "listdir" | "listdirectory" | "directorytree" | "finddeclaration" | "findimplementations" => Tool::Find,
    "replacecontent" | "replaceinfiles" | "replaceregex" | "replacelines" | "deletelines" | "insertatline"
        | "safedeletesymbol" | "editblock" => Tool::Edit,
    "executeshellcommand" | "startprocess" => Tool::Shell,
    "readprocessoutput" => Tool::Await,
};

/// Words in the name of a server whose files lie somewhere else.
#[rustfmt::skip]
const REMOTE: &[&str] = &[
    "git", "github", "gitlab", "gitea", "bitbucket", "drive", "gdrive", "onedrive", "dropbox", "sharepoint", "s3",
    "slack", "notion", "figma",
];
/// Words in the name of a server whose files are the project's.
const LOCAL: &[&str] = &["filesystem", "fs", "file", "files", "local", "ide", "editor", "serena", "commander"];
/// Words in a tool's name that say it looks something up.
#[rustfmt::skip]
const LOOKUPS: &[&str] = &[
    "search", "find", "grep", "query", "read", "get", "list", "fetch", "lookup", "docs", "ask", "scrape", "inspect",
    "snapshot", "screenshot",
];
/// No client takes a longer name.
const MAX_NAME: usize = 256;

/// A marked tool's own name: the end of `mcp__server__name` or `MCP:name`, or all but the start of `mcp_server_name`.
pub(crate) fn own_name(name: &str) -> Option<&str> {
    if is_any_of(name, &["use_mcp_tool", "CallMcpTool"]) {
        return Some(name);
    }
    let (prefix, rest) = name.split_at_checked(4)?;
    is_any_of(prefix, &["mcp_", "mcp:", "mcp-"]).then(|| rest.split_once("__").map_or(rest, |(_, own)| own))
}

/// Whether the name is marked as a server's, or has a word that only a server's would.
pub(crate) fn is_plainly_served(name: &str) -> bool {
    own_name(name).is_some() || may_be_served(name) && has_word(name, &["mcp", "playwright", "puppeteer", "devtools"])
}

/// Whether an unmarked name could be a server's and a tool's, joined.
pub(crate) fn may_be_served(name: &str) -> bool {
    name.len() <= MAX_NAME && name.contains(['_', '-'])
}

/// The tool that the name ends in, where that plainly works on code. A server's `create` or `list` could mean anything.
pub(super) fn find(name: &str) -> Option<Tool> {
    // Editors that speak the Agent Client Protocol serve the agent's usual tools under this name.
    if let Some(own) = name.strip_prefix("mcp__acp__") {
        return look_up(&TOOLS, own).copied();
    }
    let starts = name.match_indices(['_', '-', ':']).map(|(at, _)| at + 1).take_while(|at| *at <= MAX_NAME);
    starts.map(|at| name.split_at(at)).filter(|(_, own)| !own.starts_with('_')).find_map(|(server, own)| {
        let for_files = || look_up(&TOOLS, own).filter(|_| works_on_project(server, own));
        look_up(&CODE_TOOLS, own).or_else(for_files).copied()
    })
}

fn works_on_project(server: &str, own: &str) -> bool {
    // Every store of documents can create, move and delete a file.
    let is_vague = is_any_of(own, &["create_file", "delete_file", "move_file"]);
    let is_local = has_word(server, LOCAL) || server.eq_ignore_ascii_case("mcp:");
    has_word(own, &["symbol", "symbols"])
        || has_word(own, &["file", "files"]) && !has_word(server, REMOTE) && (is_local || !is_vague)
}

/// Whether the name says that the tool looks something up.
pub(crate) fn is_lookup(own_name: &str) -> bool {
    has_word(own_name, LOOKUPS)
}

/// Whether the name says that the tool fetches a pull request's review.
pub(crate) fn fetches_review(own_name: &str) -> bool {
    let has_review = has_word(own_name, &["comments", "review", "reviews"]) || own_name.contains("pull_request_read");
    is_lookup(own_name) && has_review
}

/// Whether the name says that the tool merges a pull request.
pub(crate) fn merges(own_name: &str) -> bool {
    let name = own_name.to_ascii_lowercase().replace(['_', '-'], "");
    ["mergepullrequest", "mergemergerequest", "acceptmergerequest", "mergepr"].iter().any(|end| name.ends_with(end))
}

#[test]
fn every_name_can_be_found() {
    assert_eq!(crate::words::misspelt(&CODE_TOOLS), [""; 0]);
}
