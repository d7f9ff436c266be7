//! One run of the judge's command.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

use demur_core::{json, sanitize};
use subprocess::{Exec, Job, Redirection};

/// A command that prints more than this is cut off.
const MAX_OUTPUT_BYTES: usize = 1 << 20;

pub struct Command<'a> {
    /// For the shell.
    pub line: &'a str,
    pub folder: Option<&'a Path>,
    pub timeout_seconds: u32,
}

impl Command<'_> {
    /// What it prints. The error says what went wrong, as a clause.
    pub fn ask(&self, question: &str) -> Result<String, String> {
        let mut job = self.start(question).map_err(|error| format!("it could not be started: {error}"))?;
        let deadline = Instant::now() + Duration::from_secs(self.timeout_seconds.into());
        let left = || deadline.saturating_duration_since(Instant::now());
        let finished = job.communicate().and_then(|pipes| {
            let (output, errors) = pipes.limit_time(left()).limit_size(MAX_OUTPUT_BYTES).read()?;
            Ok((job.wait_timeout(left())?.ok_or(ErrorKind::TimedOut)?, output, errors))
        });
        match finished {
            Ok((status, output, _)) if status.success() => Ok(json::decode(&output).into_owned()),
            Ok((status, _, errors)) => {
                let errors = json::decode(&errors);
                let said = errors.lines().rfind(|line| !line.trim().is_empty()).map(|line| sanitize::shown(line, 200));
                Err(format!("it failed ({status}){}", said.map(|said| format!(": {said}")).unwrap_or_default()))
            }
            Err(error) => {
                let _ = kill(&job);
                Err(match error.kind() {
                    ErrorKind::TimedOut => {
                        format!("it timed out after {} s (judge.timeout_seconds)", self.timeout_seconds)
                    }
                    _ => format!("its answer could not be read: {error}"),
                })
            }
        }
    }

    fn start(&self, question: &str) -> io::Result<Job> {
        // If the judge is itself an agent client, its hooks must not watch it.
        let exec = shell(self.line).env("DEMUR", "off").stdin(question.as_bytes().to_vec());
        let exec = self.folder.into_iter().fold(exec, Exec::cwd).stdout(Redirection::Pipe).stderr(Redirection::Pipe);
        exec.start()
    }
}

/// By its full path, since there may be no `PATH`, and in a group of its own, so that all it starts can be ended.
#[cfg(unix)]
fn shell(line: &str) -> Exec {
    subprocess::ExecExt::setpgid(Exec::cmd("/bin/sh").args(["-c", line]))
}

#[cfg(not(unix))]
fn shell(line: &str) -> Exec {
    Exec::shell(line)
}

#[cfg(unix)]
fn kill(job: &Job) -> io::Result<()> {
    subprocess::unix::JobExt::send_signal_group(job, signal_hook::consts::SIGKILL)
}

#[cfg(not(unix))]
fn kill(job: &Job) -> io::Result<()> {
    job.kill()
}
