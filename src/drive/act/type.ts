// Types a value key by key, and after each key knows where focus is and what the field holds.
import { type SecretKind, secretKindOf } from '../../model/fields.js';
import type { ControlRef } from '../../model/timeline.js';
import type { FieldState, Patience } from '../../page/protocol.js';
import { consentButton } from '../../route/scene/consent.js';
import { lineageOf } from '../observe/frames.js';
import { Halt, halt, type Session } from '../session.js';
import {
  AFTER_KEY,
  BEFORE_TYPING,
  CHECKPOINT,
  CLICK_TRIES,
  FORMATTING,
  MID_VALUE,
  NEVER_TRUST,
  POLL,
} from '../thresholds.js';
import { type Field, look } from '../view.js';
import { awaitTransition, documentsOf, settle } from '../wait.js';
import { answerConsent, reach, reachByKeys } from './click.js';
import { typeKey } from './keys.js';
import { awaitArrival, clickAt, pressKey } from './pointer.js';

const GONE: FieldState = { focus: 'page', element: 'removed', value: '', keys: 0 };
const DIAL_CODE = /^\s*\(?\+\d{1,4}\)?[\s(_)-]*$/;
const UNTRUSTING: Patience = { ...AFTER_KEY, trustAfter: NEVER_TRUST };

export const secretOf = ({ field, purpose, description }: Field): SecretKind | undefined =>
  secretKindOf(field) ?? (purpose === 'password' || description.type === 'password' ? 'password' : undefined);

class Typist {
  state = GONE;
  private readonly secret: SecretKind | undefined;
  /** Once the page has replaced a field, none of its work is taken on trust. */
  private isWary = false;

  constructor(
    private readonly session: Session,
    public field: Field,
  ) {
    this.secret = secretOf(field);
  }

  /** Clicks the field until it has focus. False when it has gone. */
  async focus(): Promise<boolean> {
    const { session } = this;
    for (let tries = 1; ; tries++) {
      const since = await this.enter();
      if (since === undefined) return false;
      if (await this.isFocusedAfter(since, AFTER_KEY)) return true;
      if (await this.isFocusedAfter(since, UNTRUSTING)) return true;
      // A click that fell on a late list of suggestions may have rewritten other fields, through no fault of the page's.
      if (session.hand !== 'keyboard' && (await awaitArrival(session, this.field))?.press === false)
        session.entries.leave();
      if (tries < CLICK_TRIES) continue;
      const { element } = this.state;
      if (element && element !== 'replaced') return false;
      halt(session, { type: 'focus-refused', control: this.field.ref, holder: await this.holder(), element });
    }
  }

  /** Resolves to when the field was clicked, or reached by Tab. Undefined when it has gone. */
  private async enter(): Promise<number | undefined> {
    const { session, field } = this;
    const begin = () => session.observer.frames.ask(field.frame, 'beginTyping', field.id, this.secret);
    if (session.hand === 'keyboard')
      return (await reachByKeys(session, field)) && begin().then(() => session.recording.now());
    const point = await reach(session, field);
    if (!point) return undefined;
    const since = session.recording.now();
    await Promise.all([begin(), clickAt(session, point)]);
    if (session.hand === 'touch') await awaitArrival(session, field);
    return since;
  }

  /** After keys that were no part of the value. */
  async refocus(since: number): Promise<boolean> {
    return (await this.isFocusedAfter(since, AFTER_KEY)) || this.focus();
  }

  /** Types until the value is in, or until focus is lost. */
  async type(value: string, isFirstField: boolean): Promise<boolean> {
    const { recording, observer } = this.session;
    const keys = [...value];
    const began = recording.now();
    for (let index = 1, misses = 0; index <= keys.length; index++) {
      const key = keys[index - 1] ?? '';
      if (this.maskHasAdded(key, keys.slice(0, index - 1).join(''))) continue;
      const remaining = keys.length - index;
      const [since, keysBefore] = [recording.now(), this.state.keys];
      await this.closeStrayTabs();
      await observer.frames.guard(this.field.frame, () => typeKey(observer.page, key));
      const isFocused = await this.isFocusedAfter(since, this.patienceAfter(index, remaining));
      // A field that has gone cannot say whether the key reached it, but it had focus a moment ago.
      const landed = this.state.keys > keysBefore || this.state === GONE;
      if (isFocused && remaining === 1) await this.pause(began, isFirstField);
      if (this.state.focus !== 'field' && (remaining > 0 || !landed)) await this.isFocusedAfter(since, UNTRUSTING);
      const isLost = this.state.focus !== 'field' && (remaining > 0 || !landed);
      const isExcused = isLost && misses < CLICK_TRIES && (await this.answerInterruption());
      if (!isExcused) await this.record(index, remaining, key, landed);
      if (isLost && !isExcused && this.session.recovering !== 'refocus') return false;
      if (isLost && !(await this.resume())) return false;
      if (landed) continue;
      if (++misses > keys.length + CLICK_TRIES) throw new Halt();
      index--;
    }
    return true;
  }

  /** Gives a mask or a list of suggestions that works late its time. */
  async finishFormatting(since: number): Promise<void> {
    await this.isFocusedAfter(since, FORMATTING);
  }

  /** A tab that opens while the buyer types is an advertisement. */
  async closeStrayTabs(): Promise<void> {
    const { tabs } = this.session.observer;
    for (const tab of tabs.slice(tabs.indexOf(this.field.frame.page()) + 1)) if (!tab.isClosed()) await tab.close();
  }

  private maskHasAdded(key: string, typed: string): boolean {
    const held = this.state.value;
    return /[ /-]/.test(key) && !typed.endsWith(key) && (held.endsWith(key) || held.trimEnd().endsWith(key));
  }

  private patienceAfter(index: number, remaining: number): Patience {
    // Card numbers and postcodes set off look-ups that redraw the form.
    const isLookedUp = this.field.field === 'card.number' || this.field.field === 'address.postalCode';
    if (remaining === 1) return isLookedUp ? { ...FORMATTING, trustAfter: NEVER_TRUST } : UNTRUSTING;
    if (this.isWary) return UNTRUSTING;
    if (index % CHECKPOINT.everyKeys > 0) return AFTER_KEY;
    return isLookedUp ? UNTRUSTING : { ...AFTER_KEY, trustAfter: CHECKPOINT.trustAfter };
  }

  private async isFocusedAfter(since: number, patience: Patience): Promise<boolean> {
    const { observer } = this.session;
    const { frame, id } = this.field;
    const start = observer.browserTime(since);
    let state = await observer.frames.ask(frame, 'settleField', id, start, patience);
    // A payment frame tells its parent of each key, and the parent may answer by replacing it.
    for (const parent of lineageOf(frame).slice(1)) await observer.frames.ask(parent, 'settle', start, patience);
    if (frame.parentFrame()) state = await observer.frames.ask(frame, 'settleField', id, start, patience);
    const isSameDocument = this.field.uid.startsWith(`${observer.frames.documentOf(frame)}:`);
    this.state = (isSameDocument && state) || GONE;
    this.isWary ||= this.state.element === 'replaced';
    return this.state.focus === 'field';
  }

  /** The first field is spared older work: a late autofocus would find focus where it wants it, and go unseen. */
  private async pause(since: number, isFirstField: boolean): Promise<void> {
    const { observer, recording } = this.session;
    const patience = { ...MID_VALUE, background: !isFirstField };
    const until = recording.now() + patience.mostMs;
    let hasWaited = false;
    for (let isLoading = true; isLoading && recording.now() < until; ) {
      const before = documentsOf(observer);
      const frames = observer.frames.of(observer.page).filter((frame) => !observer.network.isNavigating(frame));
      const waited = await Promise.all(
        frames.map((frame) => observer.frames.ask(frame, 'settle', observer.browserTime(since), patience)),
      );
      // A frame or script takes focus once it has come. One that is long overdue is not waited for in every field.
      const loads = observer.network.loading(recording.now() - patience.mostMs);
      isLoading = patience.background && (loads.length > 0 || documentsOf(observer) !== before);
      hasWaited ||= isLoading || waited.some((each) => each !== false);
      if (isLoading) await observer.news(POLL.firstMs);
    }
    if (hasWaited) await this.isFocusedAfter(since, AFTER_KEY);
  }

  private async holder(): Promise<ControlRef | undefined> {
    // Within this frame, a dialog that takes focus back counts as the page.
    const { focus, holder } = this.state;
    const isElsewhere = focus === 'page' && !(await this.session.observer.frames.ask(this.field.frame, 'focusHolder'));
    return isElsewhere ? this.session.observer.focusHolder() : holder;
  }

  /** A consent dialog that opens late takes focus, as a dialog should. */
  private async answerInterruption(): Promise<boolean> {
    if (this.state.element === 'replaced' || this.state.element === 'removed') return false;
    const view = await look(this.session.observer);
    return (
      consentButton(view) !== undefined && view.fields.some(({ behind }) => behind) && answerConsent(this.session, view)
    );
  }

  /** Clicks back into the field, or into the one that a new frame has in its place. */
  private async resume(): Promise<boolean> {
    if (this.state === GONE) return false;
    if (!(await this.focus())) return false;
    if (this.state.caret !== this.state.value.length) await pressKey(this.session, 'End');
    return true;
  }

  private async record(index: number, remaining: number, key: string, landed: boolean): Promise<void> {
    const { focus, element, value, caret, ref } = this.state;
    const holder = focus === 'field' ? undefined : await this.holder();
    const control = { ...this.field.ref, ...(focus === 'field' && ref?.node && { node: ref.node }) };
    this.session.recording.add({
      type: 'key',
      control,
      index,
      remaining,
      key: this.secret ? undefined : key,
      landed,
      focus: holder ? 'other' : focus,
      holder,
      element,
      length: value.length,
      caret,
    });
  }
}

export interface Typed {
  /** False when focus was lost on the way. */
  whole: boolean;
  /** Undefined when the field has gone. */
  held: string | undefined;
}

/** Replaces what a field holds. Undefined when the field was gone before the first key. */
export async function typeInto(
  session: Session,
  field: Field,
  value: string,
  details: { card?: string; fits(held: string): boolean },
): Promise<Typed | undefined> {
  const { recording } = session;
  const secret = secretOf(field);
  if (secret) recording.redactor.learn(secret, value);
  const isFirstField = !recording.timeline.some(({ type }) => type === 'typing');
  if (isFirstField) await settle(session, session.lastAction.t, BEFORE_TYPING);
  await awaitTransition(session);
  const typist = new Typist(session, field);
  if (!(await typist.focus())) return undefined;
  const since = recording.now();
  // A phone field may open with its dial code, and a buyer types after that.
  if (field.field === 'phone' && DIAL_CODE.test(typist.state.value) && !value.startsWith('+'))
    await pressKey(session, 'End');
  else if (typist.state.value) {
    await pressKey(session, 'ControlOrMeta+a');
    await pressKey(session, 'Backspace');
    if (!(await typist.refocus(since))) return undefined;
  }
  recording.add({
    type: 'typing',
    control: field.ref,
    length: value.length,
    value: secret ? undefined : value,
    card: details.card,
  });
  const whole = await typist.type(value, isFirstField);
  const { role, 'aria-autocomplete': completion } = field.description.attributes;
  const maySuggest = role === 'combobox' || completion !== undefined;
  if (whole && (maySuggest || !details.fits(typist.state.value))) await typist.finishFormatting(since);
  await typist.closeStrayTabs();
  return { whole, held: typist.state.element === 'removed' ? undefined : typist.state.value };
}
