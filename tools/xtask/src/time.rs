//! The benchmarks' stopwatch: runs the processes listed on stdin, and prints how long each took.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};

#[derive(serde::Deserialize)]
struct Job {
    command: Vec<String>,
    #[serde(default)]
    env: BTreeMap<String, String>,
    #[serde(default)]
    stdin: String,
}

pub fn run() -> anyhow::Result<ExitCode> {
    let jobs: Vec<Job> = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let millis = jobs.iter().map(time).collect::<anyhow::Result<Vec<_>>>()?;
    println!("{}", serde_json::json!({ "millis": millis, "peak_bytes": peak_bytes() }));
    Ok(ExitCode::SUCCESS)
}

fn time(job: &Job) -> anyhow::Result<f64> {
    let (program, args) = job.command.split_first().context("a job has no command")?;
    let mut command = Command::new(program);
    command.args(args).env_clear().envs(&job.env).stdin(Stdio::piped()).stdout(Stdio::null());
    let start = Instant::now();
    let mut child = command.spawn().with_context(|| format!("starting {program}"))?;
    child.stdin.take().context("no pipe to the child")?.write_all(job.stdin.as_bytes())?;
    let status = child.wait()?;
    let elapsed = start.elapsed();
    ensure!(status.success(), "{program} ended with {status}");
    Ok(elapsed.as_secs_f64() * 1000.0)
}

/// The most memory that any of the processes held.
#[cfg(unix)]
fn peak_bytes() -> Option<u64> {
    // SAFETY: all zeroes is a valid `rusage`, and the call only writes to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage) == 0).then_some(usage)?
    };
    Some(u64::try_from(usage.ru_maxrss).ok()? * if cfg!(target_os = "macos") { 1 } else { 1024 })
}

#[cfg(not(unix))]
fn peak_bytes() -> Option<u64> {
    None
}
