import { Play, Undo2 } from 'lucide-preact';

import { Card } from '../answers/Card';
import { Certificates } from '../answers/Certificates';
import { TONES } from '../answers/tones';
import { item } from '../board/geometry';
import { Button } from '../controls/Button';
import { Switch } from '../controls/fields';
import type { JudgedJump, PuzzleView } from '../engine/types';
import { isSamePlace, type Scene } from '../state/game';
import { lineOf, type Reply } from '../state/inquiry';
import { play, seek } from '../state/moves';
import { showLine } from './playback';
import { keepsHinting } from './questions';

const TITLES = {
  yes: 'It can be won',
  no: 'It cannot be won',
  undecided: 'Undecided',
  refused: 'That cannot be answered',
};

const OUTLOOKS = { yes: 'winning', no: 'losing', undecided: 'undecided' };

function titleOf({ purpose, answer: { verdict, shortfall } }: Reply): string {
  if (purpose === 'best') return shortfall ? 'The best found so far' : 'The best that can be done';
  return purpose === 'mistake' && verdict === 'yes' ? 'Nowhere yet' : TITLES[verdict];
}

/** An answer to one of the player's questions, with what they can do about it. */
export function PlayCard({ reply, scene }: { reply: Reply; scene: Scene }) {
  const { purpose, game, answer } = reply;
  const { finding, verdict } = answer;
  const line = lineOf(reply);
  const lostBy = finding.kind === 'hint' ? finding.lostBy : undefined;
  const isShown = purpose === 'solution' && verdict === 'yes';
  return (
    <Card
      reply={reply}
      title={titleOf(reply)}
      isTerse={verdict === 'yes' && (purpose === 'verdict' || purpose === 'jumps')}
    >
      {finding.kind === 'proof' && <Certificates certificates={finding.certificates} />}
      {finding.kind === 'proof' && finding.remarks.map((remark) => <p key={remark}>{remark}</p>)}
      {finding.kind === 'hint' && purpose === 'jumps' && isSamePlace(game, scene.game) && (
        <>
          <JudgedJumps jumps={finding.jumps} puzzle={scene.puzzle} />
          <Switch label="Mark them after every jump" state={keepsHinting} />
        </>
      )}
      <div class="row">
        {lostBy !== undefined && (
          <Button
            label="Go back to before it"
            icon={Undo2}
            look="primary"
            onPress={() => seek(() => lostBy)}
          />
        )}
        {line && line.length > game.played && !isShown && (
          <Button
            label={
              purpose === 'verdict' && verdict === 'yes' ? 'Show me how' : 'Show the best line'
            }
            icon={Play}
            onPress={() => showLine(line, game.played)}
          />
        )}
      </div>
    </Card>
  );
}

function JudgedJumps({ jumps, puzzle }: { jumps: JudgedJump[]; puzzle: PuzzleView }) {
  return (
    <ul class="chips" aria-label="Jumps">
      {jumps.map(({ jump, verdict }) => (
        <li key={jump}>
          <button type="button" class={`chip ${TONES[verdict]}`} onClick={() => play(jump)}>
            <b>{item(puzzle.jumps, jump).label}</b> {OUTLOOKS[verdict]}
          </button>
        </li>
      ))}
    </ul>
  );
}
