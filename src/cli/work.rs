//! The flags for work that outgrows memory or one run, and running a job under them.

use std::path::PathBuf;

use anyhow::{Context, Result};
use pegsol::{Limits, Puzzle, WorkDir, render};

use super::limits::{LimitArgs, size};
use super::{cluster, output, progress};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Limits")]
pub struct WorkArgs {
    /// Keep levels and checkpoints in this folder; the same command then resumes
    #[arg(long, value_name = "DIR")]
    pub work_dir: Option<PathBuf>,

    /// Keep that folder within this size [default: 9/10 of the free space]
    #[arg(long, value_name = "SIZE", value_parser = size, requires = "work_dir")]
    disk_limit: Option<u64>,
}

impl WorkArgs {
    /// Opens the work folder, if one is named.
    pub fn add_to(&self, mut limits: Limits, puzzle: &Puzzle) -> Result<Limits> {
        if let Some(path) = &self.work_dir {
            let folder = WorkDir::open(path, puzzle);
            limits = limits
                .work_dir(&folder.with_context(|| format!("cannot work in {}", path.display()))?);
        }
        if let Some(bytes) = self.disk_limit {
            limits = limits.disk(bytes);
        }
        Ok(limits)
    }

    /// As [`LimitArgs::run`], with the work folder and the other ranks. If the levels look like
    /// outgrowing their room, it says so once, as soon as that shows.
    pub fn run<T>(
        &self,
        limits: &LimitArgs,
        puzzle: &Puzzle,
        job: impl FnOnce(&Limits) -> T,
    ) -> Result<T> {
        let limits = self.add_to(cluster::share(limits.limits()), puzzle)?;
        let (mut has_warned, has_folder) = (false, self.work_dir.is_some());
        let warn = move |progress: &pegsol::Progress| {
            if !has_warned && let Some(warning) = render::shortage(progress, has_folder) {
                output::note(warning);
                has_warned = true;
            }
        };
        Ok(progress::watch_during(warn, || job(&limits)))
    }
}
