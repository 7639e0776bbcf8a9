// The engine's long calls, which can be watched and stopped.

import { EngineWorker } from './client';
import { grantLease, revokeLease } from './lease';
import type { Answer, Game, Question, Status } from './types';

/** A job that has not stopped this long after it was told to is ended by force. */
const GRACE_MS = 800;
/** WebAssembly never gives memory back, so a worker is replaced after a job as long as this. */
const LONG_JOB_MS = 1500;

/** Started ahead of need, so that a short job does not wait for it. */
let idle: EngineWorker | undefined = new EngineWorker();

export interface Search {
  answer: Promise<Answer>;
  /** Asks for the answer now, with whatever is known. */
  stop: () => void;
}

export function search(game: Game, question: Question, onStatus: (status: Status) => void): Search {
  const worker = idle ?? new EngineWorker();
  idle = undefined;
  const lease = grantLease();
  const began = performance.now();
  let isOver = false;

  const answer = worker.call('ask', [game, question], { lease, onStatus }).finally(() => {
    isOver = true;
    revokeLease(lease);
    if (!idle && worker.isAlive && performance.now() - began < LONG_JOB_MS) {
      idle = worker;
    } else {
      worker.end('its work is done');
      idle ??= new EngineWorker();
    }
  });
  const stop = () => {
    revokeLease(lease);
    setTimeout(() => isOver || worker.end('it was stopped'), GRACE_MS);
  };
  return { answer, stop };
}
