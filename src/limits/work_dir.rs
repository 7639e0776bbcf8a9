//! The work folder: the one place where anything outlives a run.
//!
//! But for the empty locks, every file's name begins `pegsol<format>-<puzzle>-`. So the names alone
//! say whose folder it is, however damaged the files are, and no other file is changed or deleted.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::Value;

use super::Stop;
use crate::board::{Fingerprint, Puzzle};

const FORMAT: u32 = 1;
/// The first bytes of every file.
pub(crate) const HEADER: &[u8] = b"pegsol work 1\n";

/// A folder for levels that do not fit in memory, and for checkpoints. A job that is given the
/// folder of an earlier run of itself goes on from there.
///
/// It is locked until the last clone is dropped.
///
/// ```
/// use pegsol::limits::WorkDir;
/// use pegsol::solvers::Figure;
/// use pegsol::{Limits, Puzzle};
///
/// let (puzzle, path) = (Puzzle::built_in("triangle-15")?, tempfile::tempdir()?);
/// let limits = Limits::new().memory(64 << 20).work_dir(&WorkDir::open(&path, &puzzle)?);
/// assert_eq!(pegsol::solvers::count(&puzzle, &[Figure::Solutions], &limits).solutions, Some(29_760.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct WorkDir(Arc<Folder>);

#[derive(Debug)]
struct Folder {
    path: PathBuf,
    owner: Fingerprint,
    rank: usize,
    /// Bytes in this folder's files, and the most that they come to unless a limit is given.
    used: AtomicU64,
    default_limit: AtomicU64,
    scratch_files: AtomicU64,
    _lock: File,
}

/// Why a [`WorkDir`] was refused. The folder is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WorkDirError {
    /// It holds work on another puzzle.
    #[error("it holds work on another puzzle; name another folder, or empty this one")]
    OtherPuzzle,
    /// A later release wrote it.
    #[error("a later release of pegsol wrote it; use that release, or name another folder")]
    LaterFormat,
    /// Another job has it open.
    #[error("another pegsol is using it; wait for that to end, or name another folder")]
    InUse,
    /// Its file system has no locks, so two jobs could overwrite each other's levels.
    #[error(
        "its file system cannot lock a file: {0}; name a folder on another, or have it mounted \
         with locks (on Lustre, the option `flock`)"
    )]
    NoLocks(io::Error),
    /// It cannot be made, read or written.
    #[error("{0}; name a folder that you can write to")]
    Io(io::Error),
}

impl WorkDir {
    /// Opens the folder for work on this puzzle, and makes it if it is not there.
    pub fn open(path: impl AsRef<Path>, puzzle: &Puzzle) -> Result<Self, WorkDirError> {
        Self::open_as(path.as_ref(), Fingerprint::of(puzzle), 0)
    }

    /// Ranks may share one folder, so each has a lock and scratch files of its own.
    pub(super) fn open_as(
        path: &Path,
        owner: Fingerprint,
        rank: usize,
    ) -> Result<Self, WorkDirError> {
        fs::create_dir_all(path).map_err(WorkDirError::Io)?;
        check_names(path, owner)?;
        // Windows will not lock a file that is open only for appending.
        let lock = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(path.join(format!("pegsol-{rank}.lock")))
            .map_err(WorkDirError::Io)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => WorkDirError::InUse,
            TryLockError::Error(error) => WorkDirError::NoLocks(error),
        })?;
        // A whole job may have come and gone since the first look.
        check_names(path, owner)?;
        let [used, default_limit, scratch_files] = Default::default();
        let path = path.to_owned();
        let folder = Folder { path, owner, rank, used, default_limit, scratch_files, _lock: lock };
        let folder = Self(Arc::new(folder));
        folder.remove(&if rank == 0 { "scratch-".to_owned() } else { format!("scratch-{rank}-") });
        let free = free_space(folder.path()).map_err(WorkDirError::Io)?;
        folder.0.default_limit.store(folder.used() + free / 10 * 9, Relaxed);
        // It claims the folder before any level is finished. On a full disk, the job will say so.
        let _ = folder.remember("owner", &owner.to_string().into());
        Ok(folder)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0.path
    }

    pub(crate) fn owner(&self) -> Fingerprint {
        self.0.owner
    }

    pub(crate) fn path_of(&self, name: &str) -> PathBuf {
        self.0.path.join(prefix(self.0.owner) + name)
    }

    /// A name for a file that is deleted when the folder is next opened.
    pub(crate) fn scratch_name(&self) -> String {
        format!("scratch-{}-{}.tmp", self.0.rank, self.0.scratch_files.fetch_add(1, Relaxed))
    }

    pub(crate) fn used(&self) -> u64 {
        self.0.used.load(Relaxed)
    }

    pub(super) fn default_limit(&self) -> u64 {
        self.0.default_limit.load(Relaxed)
    }

    pub(super) fn add_used(&self, bytes: u64) {
        self.0.used.fetch_add(bytes, Relaxed);
    }

    /// Each of our files, with its size.
    pub(crate) fn files(&self) -> Vec<(String, u64)> {
        let prefix = prefix(self.0.owner);
        let ours = |entry: fs::DirEntry| {
            let name = entry.file_name().to_str()?.strip_prefix(&prefix)?.to_owned();
            let extension = name.rsplit_once('.')?.1;
            ["tmp", "record", "level"].contains(&extension).then_some(())?;
            Some((name, entry.metadata().ok()?.len()))
        };
        fs::read_dir(self.path()).into_iter().flatten().flatten().filter_map(ours).collect()
    }

    /// Deletes those of our files whose names begin so. One that cannot be deleted only takes room.
    pub(crate) fn remove(&self, beginning: &str) {
        let mut files = self.files();
        files.retain(|(name, _)| {
            !name.starts_with(beginning) || fs::remove_file(self.path_of(name)).is_err()
        });
        self.0.used.store(files.iter().map(|(_, bytes)| bytes).sum(), Relaxed);
    }

    /// Gives a scratch file its lasting name, once it would survive a power cut.
    pub(crate) fn commit(&self, scratch: &str, name: &str) -> io::Result<()> {
        File::options().write(true).open(self.path_of(scratch))?.sync_all()?;
        fs::rename(self.path_of(scratch), self.path_of(name))?;
        // Windows cannot open a folder as a file, and journals the rename by itself.
        if cfg!(unix) { sync_folder(self.path()) } else { Ok(()) }
    }

    /// Replaces a record: the header, a CRC-32 of the body, and the body.
    pub(crate) fn write_record(&self, name: &str, body: &[u8]) -> Result<(), Stop> {
        let scratch = self.scratch_name();
        let write = || {
            let mut file = File::create(self.path_of(&scratch))?;
            file.write_all(&[HEADER, &crc32fast::hash(body).to_le_bytes()].concat())?;
            file.write_all(body)?;
            self.commit(&scratch, &format!("{name}.record"))
        };
        let written = write();
        self.remove(&scratch);
        written.map_err(Stop::of_disk)
    }

    /// `None` if it is missing or damaged.
    pub(crate) fn read_record(&self, name: &str) -> Option<Vec<u8>> {
        let bytes = fs::read(self.path_of(&format!("{name}.record"))).ok()?;
        let (checksum, body) = bytes.strip_prefix(HEADER)?.split_first_chunk()?;
        (crc32fast::hash(body) == u32::from_le_bytes(*checksum)).then(|| body.to_vec())
    }

    pub(crate) fn remember(&self, name: &str, value: &Value) -> Result<(), Stop> {
        self.write_record(name, value.to_string().as_bytes())
    }

    pub(crate) fn recall(&self, name: &str) -> Option<Value> {
        serde_json::from_slice(&self.read_record(name)?).ok()
    }
}

fn prefix(owner: Fingerprint) -> String {
    format!("pegsol{FORMAT}-{owner}-")
}

/// Some file systems cannot sync a folder, and answer `EINVAL` or `ENOTSUP`. There a power cut may
/// undo a rename, which only means that a level is made again.
fn sync_folder(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all().or_else(|error| match error.kind() {
        ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
        _ => Err(error),
    })
}

fn check_names(path: &Path, owner: Fingerprint) -> Result<(), WorkDirError> {
    let stamp = |name: &str| {
        let (format, rest) = name.strip_prefix("pegsol")?.split_once('-')?;
        let puzzle = rest.split_once('-').filter(|(digits, _)| digits.len() == 16)?.0;
        Some((format.parse::<u32>().ok()?, Fingerprint(u64::from_str_radix(puzzle, 16).ok()?)))
    };
    for entry in fs::read_dir(path).map_err(WorkDirError::Io)? {
        match stamp(&entry.map_err(WorkDirError::Io)?.file_name().to_string_lossy()) {
            Some((format, _)) if format > FORMAT => return Err(WorkDirError::LaterFormat),
            Some((_, puzzle)) if puzzle != owner => return Err(WorkDirError::OtherPuzzle),
            _ => {}
        }
    }
    Ok(())
}

#[cfg(not(target_family = "wasm"))]
fn free_space(path: &Path) -> io::Result<u64> {
    fs4::available_space(path)
}

#[cfg(target_family = "wasm")]
fn free_space(_: &Path) -> io::Result<u64> {
    Err(ErrorKind::Unsupported.into())
}
