import { useSignal } from '@preact/signals';
import { Download, FolderOpen, Grid3x3, Hash, Route } from 'lucide-preact';
import { useEffect } from 'preact/hooks';

import { Answers } from '../answers/Answers';
import { Button } from '../controls/Button';
import { TextField } from '../controls/fields';
import { save } from '../controls/files';
import { Workspace } from '../controls/Workspace';
import { atStart, change, type Scene } from '../state/game';
import { ask, replies } from '../state/inquiry';
import { edit } from '../state/moves';
import { DesignCard } from './DesignCard';
import { beginSketch } from './drawing';
import { NewPuzzle } from './NewPuzzle';
import { OpenDialog } from './OpenDialog';
import { SurveyBoard } from './Survey';
import { tool, ToolBoard, Tools } from './Tools';

const showStart = () => (tool.value = 'start');

/** The designer works on the puzzle at its start, whatever has been played. */
export function DesignTab({ scene }: { scene: Scene }) {
  const { puzzle } = scene;
  const game = atStart(scene.game);
  const isOpening = useSignal(false);
  useEffect(() => void beginSketch(scene.game), [scene.game.source.text]);

  const askFor = (kind: 'fewestMoves' | 'count' | 'survey') => {
    showStart();
    return ask(kind, game, { kind });
  };
  const finding = replies.value[0]?.answer.finding;
  const stage =
    finding?.kind === 'survey' ? (
      <SurveyBoard survey={finding} puzzle={puzzle} />
    ) : (
      <ToolBoard scene={{ ...scene, game }} />
    );

  return (
    <Workspace puzzle={puzzle} stage={stage}>
      <Tools puzzle={puzzle} />
      <div class="questions three" role="group" aria-label="Ask">
        <Button label="Fewest moves" icon={Route} onPress={() => askFor('fewestMoves')} />
        <Button label="Count solutions" icon={Hash} onPress={() => askFor('count')} />
        <Button label="Survey" icon={Grid3x3} onPress={() => askFor('survey')} />
      </div>
      <Answers card={(reply) => <DesignCard reply={reply} puzzle={puzzle} />} />
      <NewPuzzle game={game} holes={puzzle.holes.length} onMade={showStart} />
      <section class="card" aria-label="Board file">
        <NameField name={puzzle.name} />
        <div class="row">
          <Button
            label="Open or paste"
            icon={FolderOpen}
            onPress={() => (isOpening.value = true)}
          />
          <Button label="Save board file" icon={Download} onPress={() => saveBoard()} />
        </div>
      </section>
      {isOpening.value && (
        <OpenDialog
          onClose={() => (isOpening.value = false)}
          onOpened={() => {
            isOpening.value = false;
            showStart();
            scrollTo(0, 0);
          }}
        />
      )}
    </Workspace>
  );
}

/** The puzzle is renamed when the field is left, and not at every letter. */
function NameField({ name }: { name: string }) {
  const typed = useSignal(name);
  useEffect(() => {
    typed.value = name;
  }, [name]);
  return (
    <TextField label="Name" text={typed} onDone={() => edit({ kind: 'name', name: typed.value })} />
  );
}

/** Waits its turn, since pressing the button may itself have finished a change of name. */
function saveBoard(): Promise<void> {
  return change(({ puzzle }) => {
    save(puzzle.fileName, puzzle.file);
    return undefined;
  }, 'none');
}
