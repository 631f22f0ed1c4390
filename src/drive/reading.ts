// What the page says: now, and since the buyer's last action.

import type { Frame } from '@playwright/test';
import { isRefusal, meaningOf, withMeaning } from '../diagnose/outcome/meaning.js';
import { quote } from '../diagnose/wording.js';
import { isNotice, keyOfText } from '../model/descriptions.js';
import type * as Scene from '../model/scene.js';
import { factsOf } from '../model/timeline.js';
import type { Reading } from '../page/protocol.js';
import { findTotal, parseMoney, type Total } from '../recognize/money.js';
import type { Appearance, Observer } from './observe/observer.js';
import type { LastAction, Located, Session } from './session.js';
import { idOfFrame, shownFrames } from './view.js';

export interface Shown {
  texts: (Scene.Line & { frame: Frame })[];
  busy: string[];
}

export type Message = Appearance & Scene.Message;

/** Of a whole new page, this many lines are read for a message; headings and notices always are. */
const MOST_PLAIN_LINES = 300;
/** A screen that asks the buyer to wait says little else. */
const MOST_BUSY_LINES = 20;

/** With `afresh`, the frames report again whatever appears from now on. */
export async function readPage(observer: Observer, afresh = false): Promise<Shown> {
  const readIn = async ({ frame }: { frame: Frame }) => {
    const { texts = [], busy = [] } = (await observer.frames.ask(frame, 'read', afresh)) ?? {};
    return { texts: texts.map((text) => ({ ...text, frame, frameId: idOfFrame(frame) })), busy };
  };
  const readings = await Promise.all((await shownFrames(observer)).map(readIn));
  return { texts: readings.flatMap(({ texts }) => texts), busy: readings.flatMap(({ busy }) => busy) };
}

export function baselineOf({ texts, busy }: Reading, url: string): LastAction['before'] {
  return { texts: new Set(texts.map(keyOfText)), busy: new Set(busy), url };
}

const messageOf = (appearance: Appearance): Message => ({
  ...withMeaning(appearance),
  frameId: idOfFrame(appearance.frame),
});

/** What has appeared since a action and was not there before it. Words that were already on the page prove nothing. */
export function messagesSince({ appearances, recording }: Observer, { t, before }: LastAction): Message[] {
  let plain = 0;
  const messages = appearances
    .slice(appearances.findLastIndex((each) => each.t < t) + 1)
    .filter((each) => each.source !== 'page' || !before.texts.has(keyOfText(each)))
    .filter((each) => each.role !== 'text' || plain++ < MOST_PLAIN_LINES)
    .map(messageOf)
    .filter((message) => message.meaning || isNotice(message));
  const recorded = new Set(
    factsOf(recording.timeline, 'message').flatMap((fact) =>
      (fact.shownAt ?? fact.t) >= t ? `${fact.role}|${fact.text}` : [],
    ),
  );
  for (const { text, role, source, red, alone, t: shownAt } of messages) {
    const key = keyOfText({ role, text: recording.redactor.text(text) });
    if (recorded.size < MOST_PLAIN_LINES && !recorded.has(key))
      recording.add({ type: 'message', text, role, source, red, alone: alone || undefined, shownAt });
    recorded.add(key);
  }
  return messages;
}

/** Notices that are on the page now, however long they have been there. */
export function standingNotices({ texts }: Shown): Message[] {
  return texts
    .filter(
      (text) => isNotice(text) || (text.role === 'text' && texts.length < MOST_PLAIN_LINES && meaningOf(text).strong),
    )
    .map((text) => messageOf({ ...text, t: 0, cause: 0, source: 'page' }));
}

/** The keys of what was shown before the first key. A hint among those says nothing about the values. */
export function hintsOn({ recording, appearances }: Observer): Set<string> {
  const typedAt = recording.timeline.find(({ type }) => type === 'typing' || type === 'pay')?.t ?? 0;
  return new Set(appearances.filter(({ t }) => t < typedAt).map(keyOfText));
}

/** What the form says against its values now. */
export async function standingRefusals(observer: Observer): Promise<Message[]> {
  const hints = hintsOn(observer);
  return standingNotices(await readPage(observer)).filter(
    (notice) => isRefusal(notice) && !hints.has(keyOfText(notice)),
  );
}

/** What makes the page look busier than before the action. */
export function busyMark({ texts, busy }: Shown, { before }: LastAction): string | undefined {
  const fresh = texts.filter((text) => !before.texts.has(keyOfText(text)));
  // On a whole new page, a plain "Processing" is an order's status.
  const isStatus = ({ role, text }: Scene.Line) =>
    fresh.length > MOST_BUSY_LINES && role === 'text' && !/\.\.|…/.test(text);
  const words = fresh.find((text) => meaningOf(text).meaning === 'busy' && !isStatus(text));
  return words ? quote(words.text) : busy.find((mark) => !before.busy.has(mark));
}

const withoutDigits = (key: string) => key.replace(/\d+/g, '0');

/** Whether the action itself changed what the page shows. A countdown or a carousel does not count. */
export function hasChanged(
  { appearances, page }: Observer,
  { texts }: Shown,
  { t, before, target }: LastAction,
): boolean {
  const old = new Set([...before.texts].map(withoutDigits));
  const caused = new Set(appearances.filter(({ cause }) => cause >= t).map(keyOfText));
  const isElsewhere = page.url().replace(/[?#].*/, '') !== before.url.replace(/[?#].*/, '');
  const isEmptied = texts.length < before.texts.size / 2;
  const pressed = keyOfText({ role: 'control', text: target?.ref.name ?? '' });
  const isPressedGone = before.texts.has(pressed) && !texts.some((text) => keyOfText(text) === pressed);
  return (
    isElsewhere ||
    isEmptied ||
    isPressedGone ||
    texts.map(keyOfText).some((key) => caused.has(key) && !old.has(withoutDigits(key)))
  );
}

/** The top page's total outranks one in a frame. */
export function totalIn({ texts }: { texts: Scene.Line[] }): Total | undefined {
  const frames = [...new Set(texts.map(({ frameId }) => frameId))];
  return frames
    .map((frame) => findTotal(texts.flatMap((each) => (each.frameId === frame ? each.text : []))))
    .find(Boolean);
}

function priceOn(button: Located | undefined): Total | undefined {
  const money = button && parseMoney(button.ref.name);
  return button && money?.currencies.length ? { ...money, text: button.ref.name } : undefined;
}

/** Records the total that the buyer is looking at, which may stand only on the button that they press. */
export function noteTotal({ recording, scope }: Session, shown: Shown, button?: Located): Total | undefined {
  const total = totalIn(shown) ?? priceOn(button);
  const last = factsOf(recording.timeline, 'total').at(-1);
  if (!total) return undefined;
  if (last?.text !== total.text || last.confirmation) recording.add({ type: 'total', ...total });
  scope.vars.total = total.amount;
  return total;
}
