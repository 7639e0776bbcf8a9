import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';

import { Miniature } from './board/Miniature';
import { Dialog } from './controls/Dialog';
import { rules } from './engine/rules';
import type { Notation, PuzzleView } from './engine/types';
import { setGame } from './state/game';
import { notice } from './state/notice';

const puzzles = signal<[string, PuzzleView][]>([]);

/** The built-in boards, to choose from by their pictures. */
export function Gallery({ notation, onClose }: { notation: Notation; onClose: () => void }) {
  useEffect(() => {
    if (puzzles.peek().length === 0)
      void rules('gallery').then((all) => (puzzles.value = all.puzzles));
  }, []);

  async function choose(name: string) {
    notice.value = undefined;
    await setGame({ source: { kind: 'builtIn', text: name }, line: [], played: 0, notation });
    onClose();
  }

  return (
    <Dialog title="Boards" onClose={onClose}>
      <ul class="gallery">
        {puzzles.value.map(([name, puzzle]) => (
          <li key={name}>
            <button type="button" title={puzzle.description} onClick={() => choose(name)}>
              <Miniature puzzle={puzzle} />
              <span>{puzzle.name}</span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
