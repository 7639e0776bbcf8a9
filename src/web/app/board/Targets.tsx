import { useSignal } from '@preact/signals';
import { useRef } from 'preact/hooks';

import { distance, item, pointAt, pointTowards, STEP, translate, type Point } from './geometry';

const DIRECTIONS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** A press that strays further than this many pixels is a drag. */
const SLOP = 9;

export interface Gestures {
  onTap: (index: number) => void;
  onDrag?: (from: number, finger: Point, over: number | undefined) => void;
  onDrop?: (from: number, over: number | undefined) => void;
  onEscape?: () => void;
  /** Arrow keys go straight to these, where one lies that way. */
  preferred?: number[];
}

interface Props extends Gestures {
  points: Point[];
  describe: (index: number) => string;
}

/** An unseen button on each point, for touch, mouse, keys and screen readers. One is in the tab order. */
export function Targets({
  points,
  describe,
  onTap,
  onDrag,
  onDrop,
  onEscape,
  preferred = [],
}: Props) {
  const group = useRef<SVGGElement>(null);
  const press = useRef<{ index: number; at: Point; isDrag: boolean } | undefined>(undefined);
  const focused = useSignal(0);
  const cursor = Math.min(focused.value, points.length - 1);

  function fingerOf(event: PointerEvent): Point {
    const inverse = group.current?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(inverse);
    return { x: x / STEP, y: y / STEP };
  }

  function move(event: PointerEvent) {
    const held = press.current;
    if (!held || !onDrag || event.buttons === 0) return;
    if (!held.isDrag && distance(held.at, { x: event.clientX, y: event.clientY }) < SLOP) return;
    held.isDrag = true;
    // With the pointer captured, the drag goes on past the board's edge and ends in no click.
    group.current?.setPointerCapture(event.pointerId);
    const finger = fingerOf(event);
    onDrag(held.index, finger, pointAt(points, finger));
  }

  function release(event: PointerEvent) {
    const over = event.type === 'pointerup' ? pointAt(points, fingerOf(event)) : undefined;
    if (press.current?.isDrag) onDrop?.(press.current.index, over);
    press.current = undefined;
  }

  function focusTowards(direction: Point) {
    const from = item(points, cursor);
    // Reading order is the last resort, so that no hole of an odd layout is out of reach.
    const next =
      pointTowards(points, from, direction, (index) => preferred.includes(index)) ??
      pointTowards(points, from, direction) ??
      cursor + direction.x;
    const button = group.current?.children[next];
    if (button instanceof SVGElement) button.focus();
  }

  function strike(event: KeyboardEvent) {
    const direction = DIRECTIONS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (direction) focusTowards(direction);
    else if (event.key === 'Enter' || event.key === ' ') onTap(cursor);
    else if (event.key === 'Escape') onEscape?.();
    else return;
    event.preventDefault();
  }

  return (
    <g ref={group} onPointerMove={move} onPointerUp={release} onPointerCancel={release}>
      {points.map((point, index) => (
        <circle
          key={index}
          class="target"
          r="49"
          transform={translate(point)}
          role="button"
          tabindex={index === cursor ? 0 : -1}
          aria-label={describe(index)}
          onFocus={() => (focused.value = index)}
          onKeyDown={strike}
          onClick={() => onTap(index)}
          onPointerDown={({ clientX: x, clientY: y }) =>
            (press.current = { index, at: { x, y }, isDrag: false })
          }
        />
      ))}
    </g>
  );
}
