import { useSignal } from '@preact/signals';
import { Square } from 'lucide-preact';
import { useEffect } from 'preact/hooks';

import { Button } from '../controls/Button';
import type { Job } from '../state/inquiry';

/** What a running job knows so far. The bar has a length only where the total is known. */
export function Progress({ job: { began, status, stop } }: { job: Job }) {
  const now = useSignal(performance.now());
  useEffect(() => {
    const timer = setInterval(() => (now.value = performance.now()), 250);
    return () => clearInterval(timer);
  }, [now]);
  const seconds = Math.max(0, Math.floor((now.value - began) / 1000));
  return (
    <section class="card progress" aria-label="Progress" aria-live="off">
      <div class="row spread">
        <h2>
          {status?.stage ?? 'thinking'}… <span class="faint">{seconds} s</span>
        </h2>
        <Button label="Stop" icon={Square} onPress={stop} />
      </div>
      {status?.share === undefined ? (
        <progress key="endless" aria-label="Working" />
      ) : (
        <progress key="measured" aria-label="Done of this stage" value={status.share} />
      )}
      <p class="faint">{status?.facts.join(' · ')}</p>
    </section>
  );
}
