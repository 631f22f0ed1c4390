// All that the driver can ask of a frame.
import type { SecretKind } from '../model/fields.js';
import { surveyAction } from './actions.js';
import { forgetSurveys } from './author/gestures.js';
import { flush, listen } from './channel.js';
import { shownTexts } from './covers.js';
import { describeFrame } from './describe/describe.js';
import { CONTROL_SELECTOR } from './describe/text.js';
import { isVisible } from './describe/visibility.js';
import { activeElement, containsDeep, elementOf, idOf, valueIn } from './elements.js';
import { beginTyping, fieldState, focusHolder } from './focus.js';
import { keyboardCalls } from './keyboard/calls.js';
import { Layers } from './layers.js';
import { cardAround, cardsOf, orderLines } from './order-lines.js';
import { aim, aimThrough, boxOf, hoverPoint, nextFrame, originOf, visibleArea, whatArrived } from './pointer.js';
import type { Patience, WorkStatus } from './protocol.js';
import { copyCanvases } from './replay/canvas.js';
import { replayPeer, startReplay } from './replay/replay.js';
import { markSecret, reportCookies } from './secrets.js';
import { hidingOf } from './sight.js';
import { isChecked, surfaceOf, surroundings, survey, surveyControl } from './survey.js';
import { domVersion, read, scanChanges } from './text-watch.js';
import { animationsSince, enter, settle, workStatus } from './work/work.js';

/** Drawers and dialogs open within this long. A longer animation is decoration. */
const OPENING_MS = 600;
const MOST_SCREENS = 12;

function sendAll(): void {
  scanChanges();
  reportCookies();
  copyCanvases();
  flush();
}

const isParsed = () =>
  document.readyState !== 'loading' || new Promise((wake) => listen(['DOMContentLoaded'], () => setTimeout(wake)));

function announceChange(field: Element): void {
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

export const agent = {
  ...replayPeer,
  ...keyboardCalls,
  startReplay() {
    forgetSurveys();
    startReplay();
  },
  sendAll,
  survey,
  surroundings,
  read,
  orderLines,
  cardsOf,
  cardAround,
  hidingOf,
  shownTexts,
  aim,
  aimThrough,
  hoverPoint,
  whatArrived,
  nextFrame,
  originOf,
  visibleArea,
  beginTyping,

  fieldState,
  focusHolder,
  settle,

  status(since: number, deadline: number, withRepeats: boolean): WorkStatus {
    scanChanges();
    return { ...workStatus(since, deadline, withRepeats), version: domVersion() };
  },

  /** As `settle`, and also for what is sliding or fading in. */
  async settleView(since: number, patience: Patience): Promise<boolean> {
    const waited = await settle(since, patience);
    const opening = animationsSince(since).filter(({ animation: { effect }, leftMs }) => {
      const isOnControl =
        effect instanceof KeyframeEffect && effect.target?.matches('input, button, a, select, textarea, label');
      return leftMs <= OPENING_MS && !isOnControl;
    });
    const longest = Math.max(0, ...opening.map(({ leftMs }) => leftMs));
    if (longest > 0) await new Promise((wake) => setTimeout(wake, longest)).then(nextFrame);
    scanChanges();
    return waited || longest > 0;
  },

  async settleField(id: number, since: number, patience: Patience) {
    await settle(since, patience);
    return fieldState(id);
  },

  async scrollThrough(): Promise<void> {
    const { scrollHeight } = document.documentElement;
    for (let screen = 1; screen <= MOST_SCREENS && screen * innerHeight < scrollHeight; screen++) {
      scrollTo({ top: screen * innerHeight * 0.8, behavior: 'instant' });
      await nextFrame().then(nextFrame);
    }
  },

  /** Resolves to whether the page moved. */
  async scrollToTop(): Promise<boolean> {
    if (scrollY === 0) return false;
    scrollTo({ top: 0, behavior: 'instant' });
    await nextFrame().then(nextFrame);
    return true;
  },

  windowSize: () => ({ width: innerWidth, height: innerHeight }),

  /** How a child frame looks from here. */
  frameFacts: (frame: Element) => ({
    visible: isVisible(frame),
    behind: new Layers().isBehind(frame),
    label: describeFrame(frame),
  }),

  async placeOfFrame(frame: Element) {
    await isParsed();
    return replayPeer.placeOf(frame);
  },

  /** Describes the elements that a locator found, leaving out those that a buyer cannot see. */
  adopt(elements: Element[]) {
    const layers = new Layers();
    return elements
      .map((element) => (element instanceof HTMLLabelElement ? (element.control ?? element) : element))
      .filter(surfaceOf)
      .map((element) => ({
        action: surveyAction(element, layers),
        control: element.matches(CONTROL_SELECTOR) ? surveyControl(element, layers) : undefined,
      }));
  },

  /** Null for a control that is gone, or out of sight. `id` is another where a known control has taken its place. */
  states: (ids: number[]) =>
    ids
      .map(elementOf)
      .map((element) =>
        element && surfaceOf(element)
          ? { id: idOf(element), value: valueIn(element), checked: isChecked(element) }
          : null,
      ),

  /** The field that is being edited, if any. */
  editing() {
    const active = document.hasFocus() ? activeElement() : undefined;
    return active?.matches('input:not([type=submit], [type=button], [type=checkbox], [type=radio]), textarea')
      ? idOf(active)
      : undefined;
  },

  hasFocus(id: number) {
    const element = elementOf(id);
    return element !== undefined && document.hasFocus() && containsDeep(element, activeElement() ?? null);
  },

  /** A native select's list and a date picker are the browser's own windows, which no click reaches when headless. */
  pick(id: number, choice: number | string): void {
    const picker = elementOf(id);
    enter();
    if (picker instanceof HTMLElement) picker.focus();
    if (picker instanceof HTMLSelectElement) picker.selectedIndex = Number(choice);
    // Through the prototype, as the browser does: React ignores a value that is set on the element.
    else if (picker) Reflect.set(HTMLInputElement.prototype, 'value', choice, picker);
    if (picker) announceChange(picker);
  },

  /** Gives a file field a blank picture, as if the buyer had picked it. */
  async attach(id: number): Promise<void> {
    const canvas = new OffscreenCanvas(200, 200);
    canvas.getContext('2d');
    const transfer = new DataTransfer();
    transfer.items.add(new File([await canvas.convertToBlob()], 'picture.png', { type: 'image/png' }));
    const field = elementOf(id);
    if (!(field instanceof HTMLInputElement)) return;
    enter();
    field.files = transfer.files;
    announceChange(field);
  },

  markSecret(id: number, kind: SecretKind): void {
    const element = elementOf(id);
    if (element) markSecret(element, kind);
  },

  boxOf(id: number) {
    const element = elementOf(id);
    return element && boxOf(surfaceOf(element) ?? element);
  },
};

export type Agent = typeof agent;
