//! The logs that a command reads, as the sessions crate asks for them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, LazyLock, PoisonError};

use demur_core::Config;
use demur_sessions::{Host, Log, Sessions};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::project::Project;
use super::source::Source;
use crate::screen;

/// A shorter run is over before anyone could read a progress bar.
const LONG_RUN_BYTES: u64 = 100 << 20;

pub struct Files {
    by_name: BTreeMap<String, Source>,
    config: Arc<Config>,
    progress: ProgressBar,
}

impl Files {
    pub fn new(sources: Vec<Source>, config: Config) -> Self {
        let by_name = sources.into_iter().map(|source| (source.path.display().to_string(), source)).collect();
        Self { by_name, config: config.into(), progress: ProgressBar::hidden() }
    }

    /// Replays the logs whose sessions are `wanted`, on the current pool's threads.
    pub fn replay(&mut self, since: Option<i64>, wanted: impl Fn(&Log) -> bool) -> Sessions {
        let probe = |(name, source): (&String, &Source)| {
            let mut log = Log::finished(self, name);
            (log.named, log.size) = (source.named, source.size);
            log
        };
        let logs: Vec<_> = self.by_name.par_iter().map(probe).collect();
        let mut sessions = Sessions::since(since);
        logs.into_iter().for_each(|log| sessions.add(log));
        sessions.retain(|log| wanted(log) && !self.by_name[&log.path].only_as_subagent);
        let bytes = sessions.logs().map(|log| log.size).sum();
        if bytes >= LONG_RUN_BYTES {
            self.progress = screen::progress("Reading logs", "{bytes}/{total_bytes}", bytes);
        }
        sessions.work_in_parallel(self);
        self.progress = ProgressBar::hidden();
        sessions
    }
}

impl Host for Files {
    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let length = match self.by_name.get(name) {
            Some(Source { piped: Some(copy), .. }) => {
                read_at(&mut *copy.lock().unwrap_or_else(PoisonError::into_inner), offset, buffer)?
            }
            Some(source) => read_at(File::open(&source.path)?, offset, buffer)?,
            None if Path::new(name).is_file() => read_at(File::open(name)?, offset, buffer)?,
            None => return Err(io::ErrorKind::NotFound.into()),
        };
        self.progress.inc(length as u64);
        Ok(length)
    }

    fn config(&self, _cwd: Option<&str>) -> Arc<Config> {
        self.config.clone()
    }

    fn checkouts(&self, file: Option<&str>) -> Vec<String> {
        static ROOTS: LazyLock<Vec<String>> = LazyLock::new(|| Project::here().map_or(Vec::new(), |it| it.roots));
        // On Windows, a look at `\\host\share` would go to the network.
        let is_local = |file: &&str| {
            Path::new(file).is_absolute() && !file.starts_with('\\') && !matches!(file.get(1..2), Some("/" | "\\"))
        };
        let mut above = file.filter(is_local).into_iter().flat_map(|file| Path::new(file).ancestors());
        let own = above.find(|folder| folder.join(".git").exists()).map(|folder| folder.display().to_string());
        own.into_iter().chain(ROOTS.iter().cloned()).collect()
    }
}

fn read_at(mut file: impl Read + Seek, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
    file.seek(SeekFrom::Start(offset))?;
    file.read(buffer)
}
