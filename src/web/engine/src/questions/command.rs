//! The command that asks a question in a terminal, for a search that outgrows the browser.

use pegsol::{Difficulty, Move};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::Question;
use super::learn::View;
use crate::Fallible;
use crate::game::{FILE_NAME, Game, Loaded, Notation, Source};

/// There is none for a question that only the page asks.
#[wasm_bindgen]
pub fn command(game: &Ts<Game>, question: &Ts<Question>) -> Fallible<Option<String>> {
    let loaded = Loaded::from_page(game)?;
    let Some((name, flags)) = name_and_flags(&question.to_rust()?) else { return Ok(None) };
    let board = match &loaded.game.source {
        Source::BuiltIn(name) => name,
        Source::File(_) => FILE_NAME,
    };
    let mut words = Vec::from(["pegsol", name, board].map(String::from));
    words.extend(Move::group(loaded.played()).map(|each| loaded.board().notation(each)));
    words.extend(flags.split_whitespace().map(String::from));
    if loaded.game.notation == Notation::Numbers {
        words.extend(["--notation", "numbers"].map(String::from));
    }
    Ok(Some(shlex::try_join(words.iter().map(String::as_str))?))
}

fn name_and_flags(question: &Question) -> Option<(&'static str, String)> {
    Some(match question {
        Question::Solve => ("solve", String::new()),
        Question::Hint => ("hint", String::new()),
        Question::FewestPegs => ("solve", "--fewest-pegs".into()),
        Question::FewestMoves => ("solve", "--fewest-moves".into()),
        Question::Count => ("count", "--what solutions".into()),
        Question::Survey => ("survey", "--time-limit 600".into()),
        Question::Generate(wish) => {
            let flags = [
                Some(format!("--seed {}", wish.seed)),
                wish.pegs.map(|pegs| format!("--pegs {pegs}")),
                wish.level.map(|level| format!("--difficulty {}", Difficulty::from(level))),
                wish.symmetric.then(|| "--symmetric".into()),
            ];
            ("generate", Vec::from_iter(flags.into_iter().flatten()).join(" "))
        }
        Question::Graph(wish) => {
            let view = match wish.view {
                View::Search => "search",
                View::All => "all",
                View::Winning => "winning",
            };
            let (most, mirrors) =
                (wish.max_nodes, if wish.symmetry { "" } else { "--no-symmetry" });
            ("graph", format!("--view {view} --max-nodes {most} {mirrors} -o search.svg"))
        }
        Question::Trace { .. } => return None,
    })
}
