import { signal } from '@preact/signals';

import type { Mark } from '../board/Board';
import { Segments } from '../controls/fields';
import type { Certificate, Game } from '../engine/types';
import { isSamePlace } from '../state/game';
import { replies } from '../state/inquiry';

/** Which of several certificates is on the board. */
const chosen = signal(0);

function pick(certificates: Certificate[]): Certificate | undefined {
  return certificates[chosen.value] ?? certificates[0];
}

/** The signs of the standing certificate, while the board shows the position that it is about. */
export function certificateMarks(game: Game): (Mark | undefined)[] | undefined {
  const reply = replies.value[0];
  if (reply?.answer.finding.kind !== 'proof' || !isSamePlace(reply.game, game)) return undefined;
  return pick(reply.answer.finding.certificates)?.signs.map((text) => {
    if (text === '') return undefined;
    const tone = text === '0' ? 'plain' : text.startsWith('-') ? 'bad' : 'strong';
    return { text, tone, meaning: `marked ${text}` };
  });
}

export function Certificates({ certificates }: { certificates: Certificate[] }) {
  const shown = pick(certificates);
  return (
    <>
      {certificates.length > 1 && (
        <Segments
          label="Part of the proof"
          options={certificates.map((each, index) => [each, `Part ${index + 1}`] as const)}
          value={shown}
          onChange={(each) => (chosen.value = certificates.findIndex((other) => other === each))}
        />
      )}
      <p>{shown?.reason}</p>
    </>
  );
}
