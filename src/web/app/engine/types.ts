// The engine's types, which its Rust source declares.
export type * from '../../generated/engine';
