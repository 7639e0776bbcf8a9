import { Play } from 'lucide-preact';

import { Card } from '../answers/Card';
import { Certificates } from '../answers/Certificates';
import { Button } from '../controls/Button';
import type { PuzzleView } from '../engine/types';
import { showLine } from '../play/playback';
import type { Purpose, Reply } from '../state/inquiry';
import { SurveyTable } from './Survey';

const TITLES: Partial<Record<Purpose, string>> = {
  fewestMoves: 'Fewest moves',
  count: 'Solutions',
  survey: 'Survey',
  generate: 'New puzzle',
};

/** An answer to one of the designer's questions. */
export function DesignCard({ reply, puzzle }: { reply: Reply; puzzle: PuzzleView }) {
  const { finding } = reply.answer;
  return (
    <Card
      reply={reply}
      title={finding.kind === 'proof' ? 'It cannot be won' : (TITLES[reply.purpose] ?? 'Answer')}
    >
      {finding.kind === 'line' && (
        <Button label="Show this line" icon={Play} onPress={() => showLine(finding.line, 0)} />
      )}
      {finding.kind === 'proof' && <Certificates certificates={finding.certificates} />}
      {finding.kind === 'proof' && finding.remarks.map((remark) => <p key={remark}>{remark}</p>)}
      {finding.kind === 'count' && <p class="figure">{finding.solutions}</p>}
      {finding.kind === 'survey' && <SurveyTable survey={finding} puzzle={puzzle} />}
    </Card>
  );
}
