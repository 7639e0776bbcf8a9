//! Gauss-Jordan elimination over GF(2), where a vector is a set of holes and a sum is an XOR.

use crate::board::Hole;
use crate::board::bits::Bits;

/// A basis in which each vector has a pivot: a hole that no other vector holds.
#[derive(Clone, Debug)]
pub(crate) struct Basis<const N: usize> {
    /// By pivot.
    rows: Vec<Bits<N>>,
    pub pivots: Bits<N>,
}

impl<const N: usize> Basis<N> {
    /// `pivot` picks one of a vector's holes, if it has any.
    pub fn spanning(
        vectors: impl IntoIterator<Item = Bits<N>>,
        pivot: impl Fn(Bits<N>) -> Option<Hole>,
    ) -> Self {
        let mut basis = Self { rows: Vec::new(), pivots: Bits::EMPTY };
        for vector in vectors {
            let row = basis.reduce(vector);
            let Some(pivot) = pivot(row) else { continue };
            for other in basis.rows.iter_mut().filter(|other| other.contains(pivot)) {
                *other = *other ^ row;
            }
            basis.rows.resize(basis.rows.len().max(pivot.index() + 1), Bits::EMPTY);
            basis.rows[pivot.index()] = row;
            basis.pivots.insert(pivot);
        }
        basis
    }

    /// What is left of a vector once its pivots are cleared: nothing if the basis spans it.
    pub fn reduce(&self, vector: Bits<N>) -> Bits<N> {
        (vector & self.pivots).holes().fold(vector, |sum, pivot| sum ^ self.row(pivot))
    }

    pub fn row(&self, pivot: Hole) -> Bits<N> {
        self.rows[pivot.index()]
    }
}
