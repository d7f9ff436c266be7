//! Where each client's logs lie.

use demur_formats::{Client, Head, LogFile, SubagentFolders};

fn head(cwd: Option<&str>) -> Head {
    Head { cwd: cwd.map(Into::into), ..Head::default() }
}

#[test]
fn claudes_folders_are_narrowed_to_the_project() {
    let folder = &Client::Claude.spec().logs[0];
    let holds = |parts: &[&str]| Client::Claude.may_hold_logs(folder, parts, &["C:\\work\\shop"]);
    assert!(holds(&["c--work-shop"]) && holds(&["C--work-shop-api", "s1", "subagents"]));
    assert!(!holds(&["C--work-blog"]) && !holds(&["C--work-shop", "memory"]));
    assert!(Client::Claude.may_hold_logs(folder, &["C--work-blog"], &[]));
    assert!(holds(&["a-name-of-my-own"]) && !holds(&["-work-blog"]));
}

#[test]
fn a_moved_project_keeps_its_logs_and_a_namesake_does_not_take_them() {
    for path in ["/h/projects/-work-a-b/s1.jsonl", "/h/projects/-work-a-b/s1/subagents/agent-1.jsonl"] {
        for (stated, expected) in
            [(None, "/work/a-b"), (Some("/old/place"), "/work/a-b"), (Some("/work/a/b"), "/work/a/b")]
        {
            let log = LogFile { path, head: &head(stated) };
            assert_eq!(Client::Claude.working_folder(log, &["/work/a-b"]), Some(expected));
        }
    }
}

#[test]
fn gemini_names_its_project_in_a_marker_or_by_a_hash() {
    let (gemini, mut marked) = (Client::Gemini, head(None));
    let marker = gemini.side_file(LogFile { path: "tmp/shop/chats/s1/a.jsonl", head: &marked });
    assert_eq!(marker.as_deref(), Some("tmp/shop/.project_root"));
    gemini.read_side_file("/work/shop\n", &mut marked);
    assert_eq!(marked.cwd.as_deref(), Some("/work/shop"));

    let path = "tmp/ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad/chats/session-1.json";
    assert_eq!(gemini.working_folder(LogFile { path, head: &head(None) }, &["xyz", "abc"]), Some("abc"));
}

#[test]
fn only_geminis_chats_are_logs() {
    let is_log = |parts: &[&str]| Client::Gemini.may_be_log(&Client::Gemini.spec().logs[0], parts);
    assert!(is_log(&["shop", "chats", "session-1.json"]) && !is_log(&["shop", "logs.json"]));
}

#[test]
fn subagents_lie_beside_their_session() {
    let folders = |inside: &str, prefix: &str| Some(SubagentFolders { inside: inside.into(), prefix: prefix.into() });
    assert_eq!(Client::Claude.subagent_folders("p.q/s1.jsonl"), folders("p.q/s1", "subagents"));
    assert_eq!(Client::Gemini.subagent_folders("chats/session-2026-1a2b3c4d.jsonl"), folders("chats", "1a2b3c4d"));
    assert_eq!(Client::Gemini.subagent_folders("chats/other.jsonl"), None);
}
