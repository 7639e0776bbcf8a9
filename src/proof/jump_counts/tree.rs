//! Branch and bound that keeps its whole tree, for a certificate. It makes no cuts.

use super::program::{Fractions, Program};
use crate::board::{Finish, Position};
use crate::limits::{Budget, Stop};

/// A tree this deep is lost in counts that grow without meaning.
const MOST_DEPTH: usize = 500;

/// One node of a tree, which is listed parents first.
#[derive(Clone, Debug)]
pub(crate) enum Branch {
    /// The first subtree has this jump of the board made at most so often, and the second more often.
    Split { variable: usize, at_most: i32 },
    /// Weights by hole, under which no counts within the bounds lead to the finish.
    Leaf(Vec<i64>),
}

pub(super) enum Balance {
    /// No whole numbers of jumps balance every hole.
    None(Vec<Branch>),
    /// Some do. That says nothing of whether they can be played in any order.
    Some,
    /// The work that was allowed did not settle it.
    Unknown,
}

/// Gives up once the program has done `most_work` in all.
pub(super) fn balance(
    program: &mut Program,
    start: Position,
    finish: Finish,
    most_work: u64,
    budget: &Budget,
) -> Result<Balance, Stop> {
    program.pose(start, finish, None);
    let mut tree = Vec::new();
    let ended = branch(program, &mut tree, 0, most_work, budget)?;
    Ok(ended.unwrap_or(Balance::None(tree)))
}

/// `None` if there are no counts within the present bounds.
fn branch(
    program: &mut Program,
    tree: &mut Vec<Branch>,
    depth: usize,
    most_work: u64,
    budget: &Budget,
) -> Result<Option<Balance>, Stop> {
    if program.work >= most_work || depth == MOST_DEPTH {
        return Ok(Some(Balance::Unknown));
    }
    let values = match program.relax(0, budget)? {
        Fractions::Balance(values) => values,
        Fractions::Refuted(weights) => {
            tree.push(Branch::Leaf(weights));
            return Ok(None);
        }
        Fractions::Unknown => return Ok(Some(Balance::Unknown)),
    };
    let Some((variable, at_most)) = program.fractional(&values) else {
        return Ok(Some(Balance::Some));
    };

    tree.push(Branch::Split { variable, at_most });
    let [least, most] = program.bounds[variable];
    for half in [[least, at_most], [at_most + 1, most]] {
        let before = tree.len();
        program.bounds[variable] = half;
        let ended = branch(program, tree, depth + 1, most_work, budget)?;
        program.bounds[variable] = [least, most];
        program.credit(variable, ended.is_none().then_some(tree.len() - before));
        if ended.is_some() {
            return Ok(ended);
        }
    }
    Ok(None)
}
