import { signal } from '@preact/signals';

import { TONES } from '../answers/tones';
import { Board, type Mark } from '../board/Board';
import { item } from '../board/geometry';
import type { PuzzleView, SurveyView, Vacancy, Verdict } from '../engine/types';
import { edit } from '../state/moves';
import { tab } from '../state/view';

/** The vacancy whose finishes are on the board. With none, the board shows the starts. */
const chosen = signal<Vacancy>();

const SIGNS = { yes: '✓', no: '✕', undecided: '?' };
const AS_START = {
  yes: 'can be solved from here',
  no: 'cannot be solved from here',
  undecided: 'undecided',
};
const AS_FINISH = {
  yes: 'the last peg can end here',
  no: 'the last peg cannot end here',
  undecided: 'undecided',
};

function markOf(verdict: Verdict, meanings: Record<Verdict, string>): Mark {
  return { text: SIGNS[verdict], tone: TONES[verdict], meaning: meanings[verdict] };
}

function chosenIn({ vacancies }: SurveyView): Vacancy | undefined {
  return vacancies.find((each) => each === chosen.value);
}

interface Props {
  survey: SurveyView;
  puzzle: PuzzleView;
}

export function SurveyBoard({ survey, puzzle }: Props) {
  const vacancy = chosenIn(survey);
  const marks = puzzle.holes.map((_, hole) => {
    if (!vacancy) return markOf(item(survey.starts, hole), AS_START);
    const finish = vacancy.finishes.find((each) => each.hole === hole);
    return finish && markOf(finish.verdict, AS_FINISH);
  });
  const pegs = vacancy ? [...puzzle.holes.keys()].filter((hole) => hole !== vacancy.hole) : [];
  const onTap = (hole: number) =>
    (chosen.value = survey.vacancies.find((each) => each.hole === hole && each !== vacancy));
  return (
    <>
      <Board puzzle={puzzle} pegs={pegs} marks={marks} hidesGoal gestures={{ onTap }} />
      <p class="situation" role="status">
        {vacancy
          ? `With ${item(puzzle.holes, vacancy.hole).label} empty, the last peg can end on a ✓.`
          : '✓ marks the starts that can leave one peg.'}
      </p>
    </>
  );
}

/** A row for each vacancy. Its name draws it on the board, and each finish sets that problem. */
export function SurveyTable({ survey, puzzle }: Props) {
  const name = (hole: number) => item(puzzle.holes, hole).label;
  const playProblem = async (vacate: number, finish: number) => {
    await edit({ kind: 'problem', vacate, finish });
    tab.value = 'play';
  };
  if (survey.vacancies.length === 0) return null;
  return (
    <table class="survey" aria-live="off">
      <thead>
        <tr>
          <th scope="col">Vacate</th>
          <th scope="col">Last peg (tap one to play it)</th>
        </tr>
      </thead>
      <tbody>
        {survey.vacancies.map((vacancy) => (
          <tr key={vacancy.hole}>
            <th scope="row">
              <button
                type="button"
                class="chip"
                aria-pressed={vacancy === chosen.value}
                onClick={() => (chosen.value = vacancy === chosen.value ? undefined : vacancy)}
              >
                {name(vacancy.hole)}
              </button>
            </th>
            <td class="chips">
              {vacancy.finishes.map(({ hole, verdict }) => (
                <button
                  key={hole}
                  type="button"
                  class={`chip ${TONES[verdict]}`}
                  aria-label={`${name(hole)}: ${AS_FINISH[verdict]}`}
                  onClick={() => playProblem(vacancy.hole, hole)}
                >
                  {SIGNS[verdict]} {name(hole)}
                </button>
              ))}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
