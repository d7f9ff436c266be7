//! What each client's tools do.

use crate::RunKind;
use crate::words::Names;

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
pub(super) static TOOLS: Names<Tool> = phf::phf_map! {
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

#[test]
fn every_name_can_be_found() {
    assert_eq!(crate::words::misspelt(&TOOLS), [""; 0]);
}
