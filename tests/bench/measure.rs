//! Times whole processes.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek, Write, read_to_string};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

use super::case::{Case, Run};

const PEGSOL: &str = env!("CARGO_BIN_EXE_pegsol");

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub seconds: f64,
    /// The time of the slowest process among several.
    pub longest: f64,
    /// Peak resident memory.
    pub mib: Option<u64>,
    /// The length of the solution, if the job gave one.
    pub moves: Option<usize>,
    /// The length of its plan, if it has one.
    pub steps: Option<usize>,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seconds {
            ..0.1 => write!(f, "{:.1} ms", self.seconds * 1000.0)?,
            ..10.0 => write!(f, "{:.2} s", self.seconds)?,
            _ => write!(f, "{:.0} s", self.seconds)?,
        }
        self.mib.map_or(Ok(()), |mib| write!(f, ", {mib} MiB"))
    }
}

/// The sum of a case's times, and the most of its memory, for this build and for a `baseline`.
pub fn pegsol(case: &Case, threads: Option<usize>, baseline: Option<&str>) -> (Cost, Option<Cost>) {
    let own = shlex::try_quote(PEGSOL).unwrap();
    let baseline = baseline.filter(|_| !case.is_beyond_baseline);
    let programs = Vec::from_iter([&*own].into_iter().chain(baseline));
    let mut sums = vec![Cost::default(); programs.len()];
    for run in &case.runs {
        for (sum, cost) in sums.iter_mut().zip(pegsol_run(&programs, run, threads)) {
            *sum = Cost {
                seconds: sum.seconds + cost.seconds,
                longest: sum.longest.max(cost.seconds),
                mib: sum.mib.max(cost.mib),
                ..cost
            };
        }
    }
    (sums[0], sums.get(1).copied())
}

fn pegsol_run(programs: &[&str], run: &Run, threads: Option<usize>) -> Vec<Cost> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(run.board_file.as_bytes()).unwrap();
    // A job that needs a folder is long enough to be run only once.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [file, folder] =
        [file.path(), folder.path()].map(|path| shlex::try_quote(path.to_str().unwrap()).unwrap());
    let words =
        |text: &str| shlex::split(&text.replace("FILE", &file).replace("DIR", &folder)).unwrap();
    let ask = |&program: &&str| {
        let mut command = command(program);
        command.arg(run.command).args(words(&run.puzzle)).args(words(run.flags));
        command.args(run.occurrences.is_none().then_some("--json"));
        command.args(threads.map(|threads| format!("--threads={threads}")));
        command
    };
    let check = |(cost, output): (Cost, File)| {
        if let Some((text, times)) = run.occurrences {
            // Line by line, since a child's peak memory is never reported as less than ours.
            let lines = BufReader::new(output).lines();
            let found: usize = lines.map(|line| (line.unwrap() + "\n").matches(text).count()).sum();
            assert_eq!(found, times, "{}: {text}", run.flags);
            return cost;
        }
        let answer: Value = serde_json::from_reader(BufReader::new(output)).unwrap();
        for (pointer, expected) in &run.expected {
            assert_eq!(answer.pointer(pointer), Some(expected), "{}: {pointer}", run.puzzle);
        }
        let moves = answer["moves"].as_array();
        if let Some(moves) = moves {
            let mut verify = Command::new(PEGSOL);
            verify
                .arg("verify")
                .args(words(&run.puzzle))
                .args(moves.iter().filter_map(Value::as_str));
            assert!(verify.output().unwrap().status.success(), "{verify:?}");
        }
        Cost { moves: moves.map(Vec::len), steps: answer["plan"].as_array().map(Vec::len), ..cost }
    };
    medians(programs.iter().map(ask).collect()).into_iter().map(check).collect()
}

pub fn peer(line: &str) -> Cost {
    medians(vec![command(line)])[0].0
}

pub fn self_timed_peer(line: &str) -> Cost {
    let (_, output) = once(&mut command(line));
    let output = read_to_string(output).unwrap();
    let milliseconds: f64 = output.split_whitespace().last().unwrap().parse().unwrap();
    Cost { seconds: milliseconds / 1000.0, ..Cost::default() }
}

fn command(line: &str) -> Command {
    let words = shlex::split(line).unwrap();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

/// The median of 101 runs of each command, or of as many as begin within two seconds for each.
/// One slow run must not decide, so up to three may begin within fifteen. The commands take turns,
/// so that a change in the machine's speed falls on all alike.
fn medians(mut commands: Vec<Command>) -> Vec<(Cost, File)> {
    let (began, mut runs) = (Instant::now(), Vec::from_iter(commands.iter().map(|_| Vec::new())));
    let seconds = |done: usize| if done < 3 { 15 } else { 2 };
    while runs[0].len() < 101
        && began.elapsed().as_secs() < seconds(runs[0].len()) * commands.len() as u64
    {
        runs.iter_mut().zip(&mut commands).for_each(|(runs, command)| runs.push(once(command)));
    }
    let median = |mut runs: Vec<(Cost, File)>| {
        runs.sort_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds));
        runs.swap_remove(runs.len() / 2)
    };
    runs.into_iter().map(median).collect()
}

fn once(command: &mut Command) -> (Cost, File) {
    let mut output = tempfile::tempfile().unwrap();
    command.stdout(output.try_clone().unwrap()).stderr(Stdio::null());
    let began = Instant::now();
    let usage = command.spawn().unwrap().wait4().unwrap();
    let seconds = began.elapsed().as_secs_f64();
    // Status 1 is pegsol's "impossible", and 3 its "undecided". The answer is checked later.
    assert!(matches!(usage.status.code(), Some(0 | 1 | 3)), "{command:?}: {}", usage.status);
    output.rewind().unwrap();
    (Cost { seconds, mib: Some(usage.rusage.maxrss >> 20), ..Cost::default() }, output)
}
