// Finds where a click would reach an element, and tells afterwards whether it did.
import { listen } from './channel.js';
import { CONTROL_SELECTOR, textOf } from './describe/text.js';
import { parentOf } from './describe/tree.js';
import { isVisible } from './describe/visibility.js';
import { containsDeep, elementOf, markupOf } from './elements.js';
import { elementAt } from './layers.js';
import type { Aim, Box, Point } from './protocol.js';
import { surfaceOf } from './survey.js';
import { workStatus } from './work/work.js';

/** Shares of an element's width and height: its middle first, then wherever a tooltip or a badge may leave room. */
const SPOTS = [0.5, 0.25, 0.75, 0.08, 0.92, 0.02, 0.98].flatMap((x) => [0.5, 0.15, 0.85].map((y) => ({ x, y })));
/** An element that moves for longer than this is clicked as it moves. */
const MOST_MOVING_FRAMES = 60;
/** A frame that is out of sight gets no animation frames. */
const FRAME_MS = 50;
const COVER_WORDS = 40;
const BOXES = '[type=radio], [type=checkbox], [role=radio], [role=checkbox]';
/** A box stands within this many wrappers of its row. */
const ROW_DEPTH = 8;

let aimedAt: Element[] = [];
let heard = { press: false, click: false };

export const nextFrame = () =>
  new Promise((wake) => {
    requestAnimationFrame(wake);
    setTimeout(wake, FRAME_MS);
  });

const mayShowOnHover = (element: Element) => !element.matches(CONTROL_SELECTOR) && element.checkVisibility();

/** The part of the window that is on the screen. A phone shows a page that is too wide for it in part, or smaller. */
export function visibleArea(): Box & { scale: number } {
  const {
    offsetLeft = 0,
    offsetTop = 0,
    scale = 1,
    width = 0,
    height = 0,
  } = (window === window.top && visualViewport) || {};
  // Elsewhere the two differ only by a scrollbar, which a picture includes.
  const isWhole = !width || navigator.maxTouchPoints === 0;
  return isWhole
    ? { x: 0, y: 0, width: innerWidth, height: innerHeight, scale }
    : { x: offsetLeft, y: offsetTop, width, height, scale };
}

function isInView({ x, y }: Point): boolean {
  const area = visibleArea();
  return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

const scrollTo = (element: Element, block: ScrollLogicalPosition) =>
  element.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });

async function untilStill(element: Element): Promise<void> {
  const slides = () =>
    document.getAnimations().some(({ effect, playState }) => {
      const moves =
        effect instanceof KeyframeEffect && playState === 'running' && effect.getComputedTiming().endTime !== Infinity;
      return (
        moves &&
        effect.target &&
        containsDeep(effect.target, element) &&
        effect
          .getKeyframes()
          .some((frame) => 'transform' in frame || 'translate' in frame || 'right' in frame || 'left' in frame)
      );
    });
  const place = () => JSON.stringify(element.getBoundingClientRect());
  if (!slides() && !workStatus(0, 0).pending.includes('an animation frame')) return;
  for (let frames = 0, before = ''; frames < MOST_MOVING_FRAMES && (place() !== before || slides()); frames++) {
    before = place();
    await nextFrame();
  }
}

function spotsOn(element: Element): Point[] {
  const box =
    [...element.getClientRects()].find(({ width, height }) => width > 0 && height > 0) ??
    element.getBoundingClientRect();
  const area = visibleArea();
  const [left, top] = [Math.max(box.left, area.x), Math.max(box.top, area.y)];
  const width = Math.min(box.right, area.x + area.width) - left;
  const height = Math.min(box.bottom, area.y + area.height) - top;
  return width > 0 && height > 0 ? SPOTS.map(({ x, y }) => ({ x: left + width * x, y: top + height * y })) : [];
}

/** A click there reaches the element, or its label, and not a link or a button inside it. */
function reaches(point: Point, targets: Element[]): boolean {
  const hit = elementAt(point);
  const inner = hit?.closest('a[href], button');
  return targets.some((target) => containsDeep(target, hit) && !(inner && inner !== target && target.contains(inner)));
}

/** A box's row may lie under an invisible button that chooses it, as on Stripe's hosted page. */
function standInFor(box: Element, point: Point | undefined): Element | undefined {
  const button = point && box.matches(BOXES) ? elementAt(point)?.closest('button, [role=button], label') : undefined;
  if (!button) return undefined;
  let row = parentOf(box);
  for (let depth = 0; row && depth < ROW_DEPTH && !row.contains(button); depth++) row = parentOf(row);
  const isOwnRow = row?.contains(button) && row.querySelectorAll(BOXES).length === 1 && !row.matches('body, form');
  return isOwnRow && (!textOf(button) || !isVisible(button)) ? button : undefined;
}

function coverAt(point: Point | undefined, element: Element): Aim {
  const hit = point && elementAt(point);
  if (!hit || containsDeep(hit, element)) {
    const isOff = getComputedStyle(element).pointerEvents === 'none';
    return { cover: isOff ? 'pointer-events: none' : hit ? markupOf(hit) : 'the edge of the window' };
  }
  const whole = hit.closest('button') ?? hit;
  const words = textOf(whole).slice(0, COVER_WORDS);
  return {
    cover: `${markupOf(whole)}${words && ` (“${words}”)`}`,
    ...(!hit.closest('a, button, label, input, iframe') && { coverPoint: point }),
  };
}

/** Scrolls an element into view if it must, and finds a point at which a click would reach it. */
export async function aim(id: number): Promise<Aim> {
  const control = elementOf(id);
  const element = control && (surfaceOf(control) ?? (mayShowOnHover(control) ? control : undefined));
  if (!control || !element) return { gone: true };
  await untilStill(element);
  aimedAt = [element, control, ...((control as HTMLInputElement).labels ?? [])];
  heard = { press: false, click: false };
  const box = element.getBoundingClientRect();
  const middle = spotsOn(element)[0];
  if (middle && box.top >= 0 && box.bottom <= innerHeight && reaches(middle, aimedAt))
    return { point: middle, scrolled: false };
  // A sticky header or banner covers one end of the window, so both ends are tried.
  for (const block of ['center', 'start', 'end'] as const) {
    scrollTo(element, block);
    const spots = spotsOn(element);
    const point =
      spots.find((spot) => reaches(spot, aimedAt)) ??
      spots.find((spot) => element.matches('a, div, li, article') && containsDeep(element, elementAt(spot)));
    if (point) return { point, scrolled: true };
  }
  scrollTo(element, 'center');
  const [centre] = spotsOn(element);
  const standIn = standInFor(control, centre);
  if (centre && standIn) {
    aimedAt.push(standIn);
    return { point: centre, scrolled: true };
  }
  return element.isConnected ? coverAt(spotsOn(element)[0], element) : { gone: true };
}

/** Where a frame's content starts in this document. */
export function originOf(frame: Element): Point {
  const { left, top } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: left + frame.clientLeft + Number.parseFloat(paddingLeft),
    y: top + frame.clientTop + Number.parseFloat(paddingTop),
  };
}

/** Carries a point in a child frame into this one. */
export async function aimThrough(frame: Element, inner: Point): Promise<Aim> {
  await untilStill(frame);
  const locate = () => ({ x: originOf(frame).x + inner.x, y: originOf(frame).y + inner.y });
  const isClear = () => isInView(locate()) && elementAt(locate()) === frame;
  if (isClear()) return { point: locate(), scrolled: false };
  scrollTo(frame, 'center');
  if (!isClear()) scrollBy({ top: locate().y - innerHeight / 2, behavior: 'instant' });
  return isClear() ? { point: locate(), scrolled: true } : coverAt(locate(), frame);
}

/** Where to rest the pointer so that something that shows on hover appears. */
export function hoverPoint(id: number): Point | undefined {
  let at = elementOf(id) ?? null;
  while (at && !isVisible(at)) at = parentOf(at);
  if (at) scrollTo(at, 'center');
  return at ? spotsOn(at)[0] : undefined;
}

export function boxOf(element: Element | Range): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

/** What has reached the element last aimed at. */
export const whatArrived = () => heard;

export function watchPointer(): void {
  listen(['pointerdown', 'click'], (event) => {
    const path = event.composedPath();
    if (aimedAt.some((element) => path.includes(element))) heard[event.type === 'click' ? 'click' : 'press'] = true;
  });
}
