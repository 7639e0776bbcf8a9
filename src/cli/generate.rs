//! What the `generate` command adds: a board file, or a folder for a pack.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::asking::Asking;
use super::{output, outputs, progress, save};
use crate::file::Game;
use crate::questions::{GenerateRequest, GenerateResponse, NewPack, Question, Response};
use crate::render::{Status, svg};
use crate::text::counted;

#[derive(clap::Args)]
#[command(mut_args(with_board_of_game))]
pub struct GenerateArgs {
    /// Write the board file here; with --count, the folder for the pack
    #[arg(long, short, value_name = "PATH", value_parser = save::board_path)]
    output: Option<PathBuf>,

    /// With --count, replace the files of an earlier pack in that folder
    #[arg(long, requires = "count")]
    force: bool,

    #[command(flatten)]
    asking: Asking,
}

/// A game needs no board: the built-in puzzle of its name is the model.
fn with_board_of_game(arg: clap::Arg) -> clap::Arg {
    if arg.get_id() != "board" {
        return arg;
    }
    let models = Game::all().iter().map(|game| ("game", game.name(), game.name()));
    arg.required(false).required_unless_present("game").default_value_ifs(models)
}

pub fn run(request: &GenerateRequest, args: &GenerateArgs) -> Result<Status> {
    let (asking, is_pack) = (&args.asking, request.count.is_some());
    let path = args.output.as_ref().filter(|&path| path != "-");
    let (file, folder) =
        (path.filter(|_| !is_pack), path.filter(|_| is_pack).map(PathBuf::as_path));
    let reading = asking.load(GenerateRequest::USES_START, file)?;
    ensure!(
        !is_pack || folder.is_some() || asking.format.json,
        "a pack is many files: name a folder for them with -o, or give --json"
    );
    let check = |folder| outputs::check_pack(&asking.game.files(), folder, args.force);
    folder.map_or(Ok(()), check)?;
    let made = progress::show_during(|| request.answer(&asking.job(&reading)))?;
    match (&made, file, folder) {
        (GenerateResponse::Puzzle(new), Some(path), _) => {
            save::text(path, &new.file)?;
            output::note(format_args!("wrote {}: {}", path.display(), new.puzzle.description()));
            if !asking.format.json {
                return Ok(Status::Done);
            }
        }
        // Another pack may have been written meanwhile.
        (GenerateResponse::Pack(pack), _, Some(folder)) => {
            check(folder).and_then(|()| save_pack(pack, folder))?
        }
        _ => {}
    }
    asking.format.print(&Response::Generate(made), None)
}

fn save_pack(pack: &NewPack, folder: &Path) -> Result<()> {
    let files = pack.puzzles.iter().filter_map(|new| Some((new.file_name.as_ref()?, &new.file)));
    let booklet = folder.join("booklet.html");
    files.clone().try_for_each(|(name, text)| save::text(&folder.join(name), text))?;
    save::text(&booklet, &svg::booklet(pack))?;
    let puzzles = counted(pack.puzzles.len(), "puzzle");
    output::note(format_args!(
        "wrote {puzzles}, and {} to print from a browser",
        booklet.display()
    ));

    let written = HashSet::<_>::from_iter(files.map(|(name, _)| name));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    if let Some(stray) =
        names.filter(|name| name.starts_with("puzzle-") && !written.contains(name)).min()
    {
        output::note(format_args!(
            "the folder has other files, such as {stray}, that are not of this pack"
        ));
    }
    Ok(())
}
