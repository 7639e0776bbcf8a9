// The board that is being drawn. Each finished stroke becomes the puzzle.

import { signal } from '@preact/signals';

import { rules } from '../engine/rules';
import type { FlatLattice, Game, Sketch } from '../engine/types';
import { change } from '../state/game';
import { messageOf } from '../state/notice';

export const sketch = signal<Sketch>();

/** Why the sketch is not a board. */
export const fault = signal<string>();

/** The file last built from the sketch. Any other puzzle needs a new sketch. */
let built: string | undefined;

export async function beginSketch(game: Game): Promise<void> {
  if (game.source.text === built) return;
  built = undefined;
  [sketch.value, fault.value] = [await rules('sketch', game), undefined];
}

/** Makes a place a hole, with a peg in it, or rubs it out. */
export function paint(index: number, isHole: boolean): void {
  const now = sketch.value;
  const place = now?.places[index];
  if (!now || !place || isHole === (place.hole !== undefined)) return;
  const hole = isHole ? ({ peg: true, wanted: 'empty' } as const) : undefined;
  sketch.value = { ...now, places: now.places.with(index, { ...place, hole }) };
}

export function finishStroke(): Promise<void> {
  return change(async ({ game }) => {
    try {
      const next = sketch.value ? await rules('build', sketch.value, game.notation) : game;
      [built, fault.value] = [next.source.text, undefined];
      return next;
    } catch (error) {
      fault.value = messageOf(error);
      return game;
    }
  }, 'push');
}

/** Lays the sketch out again, with a free margin all round. */
export async function refit(lattice?: FlatLattice): Promise<void> {
  const now = sketch.value;
  if (now) sketch.value = await rules('refit', { ...now, lattice: lattice ?? now.lattice });
  if (lattice) await finishStroke();
}

export async function rubOut(): Promise<void> {
  if (sketch.value) sketch.value = { ...sketch.value, name: '', goal: 'any', places: [] };
  await refit();
}
