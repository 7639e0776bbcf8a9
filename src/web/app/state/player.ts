// A clock that steps through a line of jumps by itself.

import { effect, signal } from '@preact/signals';

export class Player {
  readonly isPlaying = signal(false);
  /** Steps a second. */
  readonly speed;

  /** `advance` takes that many steps, and says whether any are left. */
  constructor(speed: number, advance: (steps: number) => boolean | Promise<boolean>) {
    /** Past this many frames a second, each frame takes several steps. */
    const MOST_FRAMES = 25;
    this.speed = signal(speed);
    effect(() => {
      if (!this.isPlaying.value) return undefined;
      const steps = Math.ceil(this.speed.value / MOST_FRAMES);
      const tick = async () => {
        if (!(await advance(steps))) this.pause();
      };
      const timer = setInterval(() => void tick(), (1000 * steps) / this.speed.value);
      return () => clearInterval(timer);
    });
  }

  play(): void {
    this.isPlaying.value = true;
  }

  /** Plays without the button being pressed, unless the user has asked for less motion. */
  playUnasked(): void {
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches) this.play();
  }

  pause(): void {
    this.isPlaying.value = false;
  }
}
