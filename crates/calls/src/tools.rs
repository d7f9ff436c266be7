//! What each client's tools do.

use crate::words::{Names, look_up};
use crate::{RunKind, Settings, ToolRole};

pub(crate) mod mcp;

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
        | "accessmcpresource" | "fetchmcpresource" | "fetch" | "getsearchviewresults" | "getsearchresults"
        | "findtestfiles" | "getdocinfo" | "getinternaldocs" | "semsearch" => Tool::Find,
    "agent" | "task" | "spawnagent" | "invokeagent" | "delegatetoagent" | "runsubagent" | "searchsubagent"
        | "executionsubagent" | "usesubagents" | "codebaseinvestigator" | "exploresubagent" | "subagent"
        | "workflow" => Tool::Delegate,
    "skill" | "useskill" | "activateskill" | "slashcommand" => Tool::Skill,
    "exitplanmode" | "createplan" | "planexit" | "planmoderespond" => Tool::Plan,
    "geterrors" | "getdiagnostics" | "readlints" | "diagnostics" => Tool::Diagnostics,
    "runtests" | "runtests1" => Tool::Verify(Some(RunKind::Test)),
    "runnotebookcell" | "browseraction" | "computeruse" | "openbrowserpage" | "navigatepage" | "readpage"
        | "screenshotpage" | "clickelement" | "hoverelement" | "dragelement" | "typeinpage" | "handledialog"
        | "runplaywrightcode" => Tool::Verify(Some(RunKind::Other)),
    "runtask" | "runvscodetask" | "createandruntask" => Tool::Verify(None),
    "bashoutput" | "taskoutput" | "tasknotification" | "readbash" | "writebash" | "readpowershell" | "writepowershell"
        | "writestdin" | "await" | "awaitshell" | "awaitterminal" | "wait" | "getterminaloutput" | "gettaskoutput"
        | "commandstatus" | "readbackgroundoutput" => Tool::Await,
    "waitagent" | "readagent" | "agentoutputtool" | "monitor" => Tool::Report,
    "edit" | "multiedit" | "write" | "applypatch" | "patch" | "notebookedit" | "editnotebook" | "editnotebookfile"
        | "replace" | "writefile" | "writetofile" | "editfile" | "editfiles" | "editfilev2" | "replaceinfile"
        | "strreplace" | "searchreplace" | "searchandreplace" | "insert" | "insertcontent" | "applydiff"
        | "replacestringinfile" | "multireplacestringinfile" | "inserteditintofile" | "replacefilecontent"
        | "multireplacefilecontent" | "reapply" | "delete" | "deletefile" | "movefile" | "createtextfile"
        | "replacesymbolbody" | "insertaftersymbol" | "insertbeforesymbol" | "renamesymbol" | "insertedit"
        | "replacestring" | "multireplacestring" => Tool::Edit,
    "create" | "createfile" | "createnewjupyternotebook" => Tool::Create,
    "strreplaceeditor" | "strreplacebasededittool" | "texteditor" => Tool::Editor,
    "bash" | "sh" | "shell" | "localshell" | "localshellcall" | "shellcommand" | "execcommand" | "unifiedexec"
        | "container.exec" | "terminal" | "runshellcommand" | "runinterminal" | "runterminalcmd" | "runterminalcommand"
        | "runterminalcommandv2" | "runcommand" | "runcommands" | "executecommand" | "executebash"
        | "executeshellcommand" | "sendtoterminal" => Tool::Shell,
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
        | "listmcpresourcetemplates" | "getmcptools" | "getdynamictools" | "waitformcpservers" | "updatetodos"
        | "updatecurrentstep" | "writeshellstdin" | "recordscreen" | "generateimage" | "switchagent"
        | "runvscodecommand" | "installextension" | "searchextensions" | "createnewworkspace" | "getprojectsetupinfo"
        | "opensimplebrowser" | "reviewplan" | "getconfirmation" | "getconfirmationwithoptions"
        | "getterminalconfirmation" | "getterminallastcommand" | "getterminalselection" | "resolvememoryfileuri"
        | "updateuserpreferences" | "artifact" | "senduserfile" | "remotetrigger" | "shareonboardingguide"
        | "configurepythonenvironment" | "getpythonenvironmentdetails" | "getpythonexecutabledetails" | "installpythonpackages"
        | "endconversation" | "completetask" | "invalid" | "searchconversations" | "setactivebranch" => Tool::Bookkeeping,
};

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

#[test]
fn every_name_can_be_found() {
    assert_eq!(crate::words::misspelt(&TOOLS), [""; 0]);
}
