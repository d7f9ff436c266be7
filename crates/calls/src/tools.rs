//! What each client's tools do.

use crate::words::{Names, is_any_of, look_up};
use crate::{RunKind, Settings, ToolRole};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tool {
    Read,
    /// Searches inside files.
    Grep,
    /// Any other search: names, symbols, diagnostics, the web.
    Find,
    /// Hands work to a subagent.
    Delegate,
    Skill,
    /// Puts a plan to the person.
    Plan,
    /// An editor's list of errors and warnings.
    Diagnostics,
    /// Runs something, of this kind if that is known.
    Verify(Option<RunKind>),
    /// Asks after a command that runs in the background.
    Await,
    /// Brings a report on work that the log does not show, such as a subagent's.
    Report,
    Edit,
    /// An edit that only ever makes a new file.
    Create,
    /// Views or edits, as its `command` argument says.
    Editor,
    Shell,
    PowerShell,
    Bookkeeping,
}

/// Names are in lower case, without `-` or `_`.
static TOOLS: Names<Tool> = phf::phf_map! {
    "read" | "readfile" | "readfiles" | "readmanyfiles" | "readtextfile" | "readmultiplefiles" | "readmediafile"
        | "view" | "viewfile" | "viewimage" | "viewcodeitem" | "openfile" | "notebookread" | "readnotebookcelloutput"
        | "getnotebooksummary" | "readfilev2" => Tool::Read,
    "grep" | "rg" | "ripgrep" | "grepsearch" | "grepfiles" | "searchfilecontent" | "searchfiles" | "findtextinfiles"
        | "ripgreprawsearch" | "searchforpattern" | "searchcodebase" | "codebasesearch" | "semanticsearch"
        | "listcodeusages" | "findreferencingsymbols" => Tool::Grep,
    "glob" | "ls" | "list" | "listdir" | "listdirectory" | "listfiles" | "directorytree" | "filesearch"
        | "globfilesearch" | "findfiles" | "findfile" | "findbyname" | "findsymbol" | "getsymbolsoverview"
        | "searchworkspacesymbols" | "listcodedefinitionnames" | "readprojectstructure" | "testsearch" | "lsp"
        | "getchangedfiles" | "testfailure" | "websearch"
        | "websearchcall" | "websearchpreview" | "googlewebsearch" | "searchweb" | "webfetch" | "fetchwebpage"
        | "fetchwebcontent" | "readurlcontent" | "codesearch" | "githubrepo" | "githubtextsearch" | "getvscodeapi"
        | "fetchcopilotclidocumentation" | "fetchpullrequest" | "readmcpresource" | "readmcpresourcetool"
        | "accessmcpresource" => Tool::Find,
    "agent" | "task" | "spawnagent" | "invokeagent" | "delegatetoagent" | "runsubagent" | "searchsubagent"
        | "executionsubagent" | "usesubagents" | "codebaseinvestigator" => Tool::Delegate,
    "skill" | "useskill" | "activateskill" | "slashcommand" => Tool::Skill,
    "exitplanmode" | "createplan" | "planexit" | "planmoderespond" => Tool::Plan,
    "geterrors" | "getdiagnostics" | "readlints" | "diagnostics" => Tool::Diagnostics,
    "runtests" => Tool::Verify(Some(RunKind::Test)),
    "runnotebookcell" | "browseraction" => Tool::Verify(Some(RunKind::Other)),
    "runtask" | "createandruntask" => Tool::Verify(None),
    "bashoutput" | "taskoutput" | "tasknotification" | "readbash" | "writebash" | "readpowershell" | "writepowershell"
        | "writestdin" | "await" | "awaitshell" | "awaitterminal" | "wait" | "getterminaloutput" | "gettaskoutput"
        | "commandstatus" | "readbackgroundoutput" => Tool::Await,
    "waitagent" | "readagent" | "agentoutputtool" | "workflow" | "monitor" => Tool::Report,
    "edit" | "multiedit" | "write" | "applypatch" | "patch" | "notebookedit" | "editnotebook" | "editnotebookfile"
        | "replace" | "writefile" | "writetofile" | "editfile" | "editfiles" | "editfilev2" | "replaceinfile"
        | "strreplace" | "searchreplace" | "searchandreplace" | "insert" | "insertcontent" | "applydiff"
        | "replacestringinfile" | "multireplacestringinfile" | "inserteditintofile" | "replacefilecontent"
        | "multireplacefilecontent" | "reapply" | "delete" | "deletefile" | "movefile" | "createtextfile"
        | "replacesymbolbody" | "insertaftersymbol" | "insertbeforesymbol" | "renamesymbol" => Tool::Edit,
    "create" | "createfile" | "createnewjupyternotebook" => Tool::Create,
    "strreplaceeditor" | "strreplacebasededittool" | "texteditor" => Tool::Editor,
    "bash" | "sh" | "shell" | "localshell" | "localshellcall" | "shellcommand" | "execcommand" | "unifiedexec"
        | "container.exec" | "terminal" | "runshellcommand" | "runinterminal" | "runterminalcmd" | "runterminalcommand"
        | "runterminalcommandv2" | "runcommand" | "runcommands" | "executecommand" | "executebash"
        | "executeshellcommand" => Tool::Shell,
    "powershell" | "pwsh" => Tool::PowerShell,
    "todowrite" | "todoread" | "writetodos" | "updatetodo" | "updatetodolist" | "managetodolist" | "updateplan"
        | "updatetopic" | "reportintent" | "reportprogress" | "reportfindings" | "think" | "taskcreate" | "taskupdate"
        | "tasklist" | "taskget" | "taskstop" | "taskcomplete" | "teamcreate" | "teamdelete" | "sendmessage"
        | "sendinput" | "listagents" | "writeagent" | "closeagent" | "resumeagent" | "followuptask" | "toolsearch"
        | "schedulewakeup" | "croncreate" | "crondelete" | "cronlist" | "enterworktree" | "exitworktree"
        | "enterplanmode" | "switchmode" | "planenter" | "askuser" | "askuserquestion" | "askquestion" | "askquestions"
        | "askfollowupquestion" | "question" | "requestuserinput" | "requestpermissions" | "attemptcompletion"
        | "newtask" | "structuredoutput" | "pushnotification" | "killbash" | "killshell" | "stopbash" | "listbash"
        | "stoppowershell" | "listpowershell" | "killterminal" | "terminallastcommand" | "terminalselection"
        | "listbackgroundprocesses" | "savememory" | "storememory" | "updatememory" | "memory" | "sql"
        | "sessionstoresql" | "fetchrules" | "createdirectory" | "listmcpresources" | "listmcpresourcestool"
        | "listmcpresourcetemplates" => Tool::Bookkeeping,
};

/// Words in an MCP tool's name that say it looks something up.
#[rustfmt::skip]
const LOOKUPS: &[&str] = &[
    "search", "find", "grep", "query", "read", "get", "list", "fetch", "lookup", "docs", "ask", "scrape", "inspect",
    "snapshot", "screenshot",
];

/// The tool that a name stands for, by the config or else by the table.
pub(crate) fn identify(name: &str, settings: Settings) -> Option<Tool> {
    let own_name = mcp_name(name);
    let built_in = match own_name {
        Some(_) if settings.classic => None,
        Some(own_name) => find_mcp(name, own_name),
        None => find(name),
    };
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
    look_up(&TOOLS, bare).copied()
}

/// An MCP tool's own name: the end of `mcp__server__name` or `MCP:name`, or all but the start of `mcp_server_name`.
pub(crate) fn mcp_name(name: &str) -> Option<&str> {
    if is_any_of(name, &["use_mcp_tool", "CallMcpTool"]) {
        return Some(name);
    }
    let (prefix, rest) = name.split_at_checked(4)?;
    is_any_of(prefix, &["mcp_", "mcp:", "mcp-"]).then(|| rest.split_once("__").map_or(rest, |(_, own)| own))
}

/// The tool behind an MCP name, where that plainly works on files. A server's `create` or `list` could mean anything.
fn find_mcp(name: &str, own_name: &str) -> Option<Tool> {
    // Editors that speak the Agent Client Protocol serve the agent's usual tools under this name.
    let is_plain = name.starts_with("mcp__acp__")
        || (own_name.split('_').any(|word| is_any_of(word, &["file", "files", "symbol", "symbols"]))
            && !name.contains("git"));
    is_plain.then(|| look_up(&TOOLS, own_name).copied()).flatten()
}

/// Whether an MCP tool's name says that it looks something up.
pub(crate) fn is_lookup(own_name: &str) -> bool {
    own_name.split(['_', '-']).any(|word| is_any_of(word, LOOKUPS))
}

/// Whether an MCP tool's name says that it fetches a pull request's review.
pub(crate) fn fetches_review(own_name: &str) -> bool {
    is_lookup(own_name) && ["comments", "review", "pull_request_read"].iter().any(|part| own_name.contains(part))
}

/// Whether an MCP tool's name says that it merges a pull request.
pub(crate) fn merges(own_name: &str) -> bool {
    let name = own_name.to_ascii_lowercase().replace(['_', '-'], "");
    ["mergepullrequest", "mergemergerequest", "acceptmergerequest", "mergepr"].iter().any(|end| name.ends_with(end))
}

#[test]
fn every_name_can_be_found() {
    assert_eq!(crate::words::misspelt(&TOOLS), [""; 0]);
}
