//! Whatever is wrong around the hook, it exits 0 by itself and `doctor` says what happened.

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::json;

use crate::claude;
use crate::rig::*;

/// Runs a hook under a shell's resource limit.
pub fn limited(rig: &Rig, limit: &str, client: &str, stdin: &[u8]) -> Reply {
    let script = format!("ulimit {limit} && exec \"$0\" hook {client}");
    finish(feed(rig.command("/bin/sh", &["-c", &script, DEMUR]).spawn().unwrap(), stdin))
}

fn start(rig: &Rig) -> Vec<u8> {
    claude::payload(rig, "SessionStart", json!({"source": "startup"})).to_string().into_bytes()
}

#[test]
fn a_full_disk_leaves_the_log_whole_and_counting_resumes() {
    let rig = Rig::new();
    for number in 1..=5 {
        rig.edit(number);
    }
    let before = fs::read(rig.log_path()).unwrap();
    // Room for part of the line, and then for nothing at all.
    let long = with(edit_event(6), json!({"id": "x".repeat(20_000)})).to_string();
    for limit in ["-f 16", "-f 0"] {
        let reply = limited(&rig, limit, "generic", long.as_bytes());
        assert!(reply.stderr.contains("the disk is full"), "{}", reply.stderr);
        assert_eq!(reply.json()["findings"], json!([]), "a warning that is not stored would repeat at every call");
        assert_eq!(fs::read(rig.log_path()).unwrap(), before);
        assert_eq!(rig.faults(), ["disk-full"]);
    }
    assert_eq!(rig.edit(6)["status"]["compliance_run"], 6);
}

#[test]
fn a_read_only_home_still_briefs() {
    let rig = Rig::new();
    fs::create_dir(rig.home("")).unwrap();
    let program = rig.path("program");
    // Another process copies it: a file that this one had open for writing could not be run by a parallel fork.
    assert!(Command::new("cp").arg(DEMUR).arg(&program).status().unwrap().success());
    for (path, mode) in [(rig.path(""), 0o755), (rig.path("tmp"), 0o777), (rig.home(""), 0o555)] {
        fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    }
    let as_a_user = |args: &[&str]| {
        let mut command = rig.command(&program, args);
        // Permissions do not stop root.
        if fs::metadata(&program).unwrap().uid() == 0 {
            command.uid(65534).gid(65534);
        }
        command
    };
    let reply = finish(feed(as_a_user(&["hook", "claude"]).spawn().unwrap(), &start(&rig)));
    assert!(is_briefing(&reply.nested()));
    assert!(reply.field("systemMessage").contains("read-only"));
    let doctor = as_a_user(&["doctor"]).output().unwrap();
    assert!(String::from_utf8_lossy(&doctor.stdout).contains("The hook cannot write to"));
}

#[test]
fn a_home_that_cannot_be_made_is_reported() {
    let rig = Rig::new();
    fs::write(rig.path("demur"), "a file in the way").unwrap();
    let reply = rig.run(&["hook", "claude"], &start(&rig));
    assert!(is_briefing(&reply.nested()));
    assert!(reply.field("systemMessage").contains("demur's home is missing"));
    let doctor = rig.command(DEMUR, &["doctor"]).output().unwrap();
    assert!(String::from_utf8_lossy(&doctor.stdout).contains("The hook cannot write to"));
    assert_eq!(fs::read_dir(rig.path("tmp")).unwrap().count(), 0);
}

#[test]
fn a_home_removed_in_mid_session_is_made_again() {
    let rig = Rig::new();
    rig.edit(1);
    fs::remove_dir_all(rig.home("")).unwrap();
    assert_eq!(rig.edit(2)["status"]["calls"], 1);
    assert_eq!(rig.faults(), [""; 0]);
}

#[test]
fn a_lock_that_is_never_released_is_given_up_on() {
    let mut rig = Rig::new();
    rig.edit(1);
    let holder = File::open(rig.state_path()).unwrap();
    holder.lock().unwrap();
    let patient = std::mem::take(&mut rig.env);
    assert_eq!(rig.hook("generic", &edit_event(2)).stdout, "");
    assert_eq!(rig.faults(), ["locked"]);

    holder.unlock().unwrap();
    rig.env = patient;
    assert_eq!(rig.edit(3)["status"]["calls"], 2);
}

#[test]
fn a_closed_stdout_loses_no_event() {
    let rig = Rig::new();
    // The shell waits for the reader of the pipe to be gone.
    let script = "mkfifo pipe; (: < pipe) & exec > pipe; wait; exec \"$0\" hook claude";
    let mut command = rig.command("/bin/sh", &["-c", script, DEMUR]);
    finish(feed(command.env("PATH", "/usr/bin:/bin").spawn().unwrap(), &start(&rig)));
    assert_eq!(rig.story(), "start");
    assert_eq!(rig.faults(), ["stdout-closed"]);

    finish(rig.command("/bin/sh", &["-c", "exec \"$0\" hook claude <&- >&- 2>&-", DEMUR]).spawn().unwrap());
}

#[test]
fn a_whole_payload_is_answered_though_stdin_stays_open() {
    let rig = Rig::new();
    let mut child = rig.command(DEMUR, &["hook", "claude"]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(&start(&rig)).unwrap();
    assert!(is_briefing(&finish(child).nested()));
}

#[test]
fn half_a_payload_on_an_open_stdin_is_given_up_on() {
    let mut rig = Rig::new();
    rig.env.clear();
    let mut child = rig.command(DEMUR, &["hook", "claude"]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(br#"{"session_id":"#).unwrap();
    assert_eq!(finish(child).stdout, "");
    assert_eq!(rig.faults(), ["stdin-open"]);
}

#[test]
fn stdin_that_never_stops_flowing_is_refused() {
    let rig = Rig::new();
    let child = rig.command(DEMUR, &["hook", "claude"]).stdin(File::open("/dev/zero").unwrap()).spawn().unwrap();
    assert!(finish(child).stderr.contains("64 MiB"));
    assert_eq!(rig.faults(), ["payload"]);
}

#[test]
fn a_transcript_that_is_a_pipe_is_not_waited_for() {
    let rig = Rig::new();
    assert!(Command::new("mkfifo").arg(rig.transcript()).status().unwrap().success());
    claude::edit(&rig, 1);
    assert_eq!(rig.story(), "Edit");
}

#[test]
fn wrong_arguments_are_reported_and_exit_0() {
    let rig = Rig::new();
    for args in [&["hook"][..], &["hook", "nobody"], &["hook", "claude", "--event"], &["hook", "claude", "--what"]] {
        let reply = rig.run(args, &start(&rig));
        assert!(reply.stdout.is_empty() && reply.stderr.contains("command line"), "{args:?}: {}", reply.stderr);
    }
    assert_eq!(rig.faults(), ["arguments"]);
}

#[test]
fn a_wrong_client_is_told_the_right_ones_and_help_is_no_fault() {
    let rig = Rig::new();
    assert!(rig.run(&["hook", "--help"], b"").stdout.contains("Usage: demur hook"));
    assert_eq!(rig.faults(), [""; 0]);
    let complaint = rig.run(&["hook", "nobody"], &start(&rig)).stderr;
    assert!(complaint.contains("nobody") && complaint.contains("claude, "), "{complaint}");
}
