// What a player can ask about the position on the board.

import { signal } from '@preact/signals';

import type { Game } from '../engine/types';
import { scene } from '../state/game';
import { ask, askAlso, lineOf } from '../state/inquiry';
import { showsNames, tab } from '../state/view';
import { playback, showLine } from './playback';

/** Whether the board is being made to match a real one. */
export const isCopying = signal(false);

/** Whether the winning jumps are marked again after every jump. */
export const keepsHinting = signal(false);

/** Solves from here. A game that cannot be won gets its proof, and then the best that can be done. */
export async function askToSolve(game: Game, purpose: 'verdict' | 'solution'): Promise<void> {
  playback.pause();
  const reply = await ask(purpose, game, { kind: 'solve' });
  if (reply?.answer.verdict === 'no') {
    showsNames.value = true;
    await askAlso('best', game, { kind: 'fewestPegs' });
  }
  const line = reply?.answer.verdict === 'yes' && lineOf(reply);
  if (line && purpose === 'solution') await showLine(line, game.played);
}

export async function askForHint(game: Game, purpose: 'jumps' | 'mistake'): Promise<void> {
  playback.pause();
  showsNames.value = true;
  await ask(purpose, game, { kind: 'hint' });
}

scene.subscribe((now) => {
  const isWanted = keepsHinting.peek() && tab.peek() === 'play' && !isCopying.peek();
  if (now && isWanted && !playback.isPlaying.peek() && !now.position.isWon)
    void askForHint(now.game, 'jumps');
});
tab.subscribe(() => (isCopying.value = false));
