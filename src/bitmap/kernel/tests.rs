//! Holds each kernel that this processor has to the definitions, bit by bit.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::block::{BLOCK_BITS, EMPTY, block_where, has_bit};
use super::super::shuffle::Shuffle;
use super::{Block, Kernel, Task, Vector};

struct Definitions(ChaCha8Rng);

impl Task for Definitions {
    type Output = ();

    fn run<V: Vector>(mut self) {
        assert!(V::load(&EMPTY).is_empty());
        for n in 0..BLOCK_BITS {
            let (a, b): (Block, Block) = self.0.random();
            let (left, right) = (V::load(&a), V::load(&b));
            let bitwise = |join: fn(u64, u64) -> u64| std::array::from_fn(|at| join(a[at], b[at]));
            assert_eq!(left.and(right).store(), bitwise(|a, b| a & b));
            assert_eq!(left.or(right).store(), bitwise(|a, b| a | b));
            assert_eq!(left.xor(right).store(), bitwise(|a, b| a ^ b));
            assert_eq!(left.without(right).store(), bitwise(|a, b| a & !b));
            assert_eq!(left.shift(n).store(), block_where(|index| has_bit(&a, index ^ n)));
            assert!(!V::load(&block_where(|index| index == n)).is_empty());
        }
        for _ in 0..20 {
            let mut sources = std::array::from_fn(|index| index as u16);
            sources.shuffle(&mut self.0);
            let bits: Block = self.0.random();
            let shuffled = Shuffle::new(sources).apply(V::load(&bits)).store();
            assert_eq!(shuffled, block_where(|index| has_bit(&bits, sources[index].into())));
        }
    }
}

#[test]
fn every_kernel_moves_each_bit_where_it_belongs() {
    for kernel in Kernel::available() {
        Definitions(ChaCha8Rng::seed_from_u64(1)).run_on(kernel);
    }
}
