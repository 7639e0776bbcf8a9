//! Canonical forms: the least of a position's images under a group of symmetries.
//!
//! A jump flips three holes, so each image of a child is the same image of its parent with three
//! other holes flipped. Given the parent's images, a child's canonical form is a few XORs and a
//! minimum.

use super::JumpId;
use crate::board::bits::Bits;
use crate::board::symmetry::Group;
use crate::board::{Board, Hole};

/// A group of symmetries, prepared for positions of `N` words. Every slice of images has one for
/// each symmetry, in the group's order, so the first is the position itself.
pub(crate) struct Canonicaliser<const N: usize> {
    order: usize,
    /// The images of each jump's three holes.
    flips: Vec<Bits<N>>,
    /// The images of all 16 patterns of each run of four holes.
    nibbles: Vec<Bits<N>>,
}

impl<const N: usize> Canonicaliser<N> {
    pub fn new(board: &Board, group: &Group) -> Self {
        let push_images = |table: &mut Vec<_>, holes: &[Hole]| {
            for symmetry in group.symmetries() {
                table.push(holes.iter().map(|&hole| symmetry.hole(hole)).collect());
            }
        };
        let (mut flips, mut nibbles) = (Vec::new(), Vec::new());
        for jump in board.jumps() {
            push_images(&mut flips, &jump.holes());
        }
        for run in Vec::from_iter(board.holes()).chunks(4) {
            for pattern in 0..16 {
                let chosen = run.iter().filter(|hole| pattern >> (hole.index() % 4) & 1 == 1);
                push_images(&mut nibbles, &Vec::from_iter(chosen.copied()));
            }
        }
        Self { order: group.order(), flips, nibbles }
    }

    pub fn order(&self) -> usize {
        self.order
    }

    /// Room for one position's images.
    pub fn blank_images(&self) -> Vec<Bits<N>> {
        vec![Bits::EMPTY; self.order]
    }

    /// Works out the images of a position from nothing.
    #[inline]
    pub fn fill_images(&self, pegs: Bits<N>, images: &mut [Bits<N>]) {
        if let [only] = images {
            *only = pegs;
            return;
        }
        images.fill(Bits::EMPTY);
        let mut rest = self.nibbles.as_slice();
        let mut run = 0;
        while let Some((patterns, later)) = rest.split_at_checked(16 * self.order) {
            let pattern = (pegs.0[run / 16 % N] >> (run % 16 * 4) & 15) as usize;
            for (image, &part) in images.iter_mut().zip(&patterns[pattern * self.order..]) {
                *image = *image | part;
            }
            (rest, run) = (later, run + 1);
        }
    }

    /// Makes a jump in every image, or takes it back.
    #[inline]
    pub fn play(&self, images: &mut [Bits<N>], jump: JumpId) {
        for (image, &flip) in images.iter_mut().zip(self.flips(jump)) {
            *image = *image ^ flip;
        }
    }

    /// The images of the position after a jump.
    #[inline]
    pub fn images_after(&self, images: &[Bits<N>], jump: JumpId) -> impl Iterator<Item = Bits<N>> {
        images.iter().zip(self.flips(jump)).map(|(&image, &flip)| image ^ flip)
    }

    /// The canonical form of the position after a jump.
    #[inline]
    pub fn canonical_after(&self, images: &[Bits<N>], jump: JumpId) -> Bits<N> {
        self.images_after(images, jump).fold(!Bits::EMPTY, Ord::min)
    }

    /// The canonical form of a position; `images` is left holding its images.
    #[inline]
    pub fn canonical(&self, pegs: Bits<N>, images: &mut [Bits<N>]) -> Bits<N> {
        self.fill_images(pegs, images);
        images.iter().copied().fold(pegs, Ord::min)
    }

    #[inline]
    fn flips(&self, jump: JumpId) -> &[Bits<N>] {
        &self.flips[jump.index() * self.order..][..self.order]
    }
}
