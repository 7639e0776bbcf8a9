//! A store that outlives the run.
//!
//! Each rank syncs its file, and only then does rank 0 write the record that holds the directory.
//! So a store whose record is there was whole once, and its checksums say whether it still is.

use serde_json::Value;

use super::{Bucket, Data, FileName, Files, Store};
use crate::limits::{Budget, Stop, lock};

impl Store {
    /// The store must have been written to the work folder, and not yet saved.
    pub(in crate::levels) fn save(
        &self,
        name: &str,
        note: &Value,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let Data::Disk(files) = &self.data else { unreachable!("only a file can be saved") };
        let (team, Files { folder, .. }) = (budget.team(), files);
        let scratch = files.name_of(0);
        folder.commit(&scratch, &format!("{name}.{}.level", team.rank())).map_err(Stop::of_disk)?;
        *lock(&files.name) = FileName::Lasting(name.to_owned());
        team.barrier()?;
        if team.rank() == 0 {
            let mut body = format!("{note}\n").into_bytes();
            budget.claim_disk((body.len() + self.buckets.len() * Bucket::BYTES) as u64)?;
            body.extend(self.buckets.iter().flat_map(|bucket| bucket.to_bytes()));
            folder.write_record(name, &body)?;
        }
        // No rank may delete the level before until this one counts.
        team.barrier()
    }

    /// A saved store with its note, or `None` if its record is missing or damaged.
    pub(in crate::levels) fn open(
        name: &str,
        budget: &Budget,
    ) -> Result<Option<(Self, Value)>, Stop> {
        let Some(folder) = budget.work_dir() else { return Ok(None) };
        let team = budget.team();
        let own = (team.rank() == 0).then(|| folder.read_record(name)).flatten();
        let body = team.of_first(own.unwrap_or_default())?;
        let Some(end) = body.iter().position(|&byte| byte == b'\n') else { return Ok(None) };
        let Ok(note) = serde_json::from_slice(&body[..end]) else { return Ok(None) };
        let memory = budget.reserve(body.len() as u64)?;
        let files =
            Files { folder: folder.clone(), name: FileName::Lasting(name.to_owned()).into() };
        let store = Self::new(Bucket::list(&body[end + 1..]).collect(), Data::Disk(files), memory);
        Ok(Some((store, note)))
    }

    /// Reads every bucket, on every rank.
    pub(in crate::levels) fn is_whole(&self, budget: &Budget) -> Result<bool, Stop> {
        let (team, alone) = (budget.team(), budget.on_threads(1));
        let portions = self.portions(team, |_| true);
        let is_damaged =
            match budget.try_map(portions.iter(), |ids| self.read(ids, &alone).map(drop)) {
                Err(Stop::DiskFault { .. }) => true,
                read => read.map(|_| false)?,
            };
        Ok(!team.any(is_damaged)?)
    }
}
