// Waits on what the page is doing: until it shows what is wanted, or nothing is left that could bring it.

import { exceptionSince } from '../diagnose/exceptions.js';
import { exchangesIn, hasFailed, paymentsIn, statusOf } from '../diagnose/requests.js';
import { keyOfText } from '../model/descriptions.js';
import { SetupError } from '../model/errors.js';
import type { Control } from '../model/scene.js';
import { type FactOf, factsOf } from '../model/timeline.js';
import type { Patience, WorkStatus } from '../page/protocol.js';
import { busyMark, hasChanged, messagesSince, readPage } from './reading.js';
import { factsSince, halt, type Located, type Run, type Session, stopIfFailed } from './session.js';
import { AFTER_ACTION, COUNTDOWN_GRACE_MS, IDLE_LOOKS, IDLE_MS, POLL, TRANSITION_MS } from './thresholds.js';

export interface Stall {
  reason: 'idle' | 'deadline';
  since: number;
  pending: string[];
}

export type Waited<Found> = { found: Found; stall?: undefined } | { found?: undefined; stall: Stall };

/** `changed`: the DOM is not as it was at the last call. */
export type Probe<Found> = (state: {
  changed: boolean;
  pending: string[];
}) => Promise<Found | undefined | false> | Found | undefined | false;

const CONSIDERED = 12;
/** A page with fewer lines than this has as good as nothing on it. */
const BLANK_LINES = 3;

export const outOfTime = ({ settings }: Run) =>
  new SetupError(
    `The run was not over after ${settings.runMs / 1000} s. Give the flow a longer "timeout", or use fewer --workers.`,
  );

async function statusOfPage(
  { observer }: Session,
  since: number,
  deadline: number,
  withRepeats: boolean,
): Promise<WorkStatus | undefined> {
  const { frames, network, page } = observer;
  if (network.isNavigating(page.mainFrame())) return undefined;
  // The shop's tab goes on working while its popup is open.
  const all = observer.tabs.flatMap((tab) => (network.isNavigating(tab.mainFrame()) ? [] : frames.of(tab)));
  const times = [observer.browserTime(since), observer.browserTime(deadline), withRepeats] as const;
  const answers = await Promise.all(
    all.map((frame) => (network.isNavigating(frame) ? undefined : frames.ask(frame, 'status', ...times))),
  );
  const each = answers.filter((answer) => answer !== undefined);
  return {
    pending: each.flatMap(({ pending }) => pending),
    awaitsTick: each.some(({ awaitsTick }) => awaitsTick),
    listening: each.some(({ listening }) => listening),
    ticking: each.some(({ ticking }) => ticking),
    idleMs: Math.min(...each.map(({ idleMs }) => idleMs)),
    version: each.map(({ version }) => version).join(),
  };
}

/** Whether the answer may yet come by a socket, a stream or a poll that is older than the action. */
async function mayBeTold(session: Session, since: number, { listening, ticking }: WorkStatus): Promise<boolean> {
  if (!listening && !ticking) return false;
  const { recording, observer, lastAction } = session;
  const facts = factsSince(session, since);
  const last = paymentsIn(facts).at(-1);
  if (last && (statusOf(last) ?? 0) >= 200 && !hasFailed(last)) return true;
  if (exchangesIn(facts).some(hasFailed) || exceptionSince(recording.timeline, since, recording.now())) return false;
  if (!listening && recording.now() - since > COUNTDOWN_GRACE_MS) return false;
  const shown = await readPage(observer);
  return busyMark(shown, lastAction) !== undefined || (listening && hasChanged(observer, shown, lastAction));
}

/**
 * Counts the work that began at `since` or later. Repeating work, such as a countdown that came with the page, counts
 * for a while only, unless the wait is for the answer to a click: then it may be a poll.
 */
export async function waitUntil<Found>(
  session: Session,
  since: number,
  probe: Probe<Found>,
  isForAnswer = false,
): Promise<Waited<Found>> {
  const { recording, observer, settings } = session;
  const deadline = recording.now() + settings.waitMs;
  let [version, quietSince, quietLooks, navigations] = ['', since, 0, 0];
  for (let pauseMs = POLL.firstMs; ; pauseMs = Math.min(pauseMs * POLL.growth, POLL.longestMs)) {
    const status = await statusOfPage(
      session,
      since,
      deadline,
      isForAnswer || recording.now() - since < COUNTDOWN_GRACE_MS,
    );
    const refresh = observer.network.awaitsRefresh(since, deadline) ? ['a refresh'] : [];
    const pending = [...new Set([...observer.network.loading(since), ...refresh, ...(status?.pending ?? [])])];
    const found = status && (await probe({ changed: status.version !== version, pending }));
    if (found) return { found };
    version = status?.version ?? '';
    const seen = factsOf(recording.timeline, 'navigation').length;
    if (seen > navigations || session.signal.aborted) stopIfFailed(session);
    navigations = seen;

    const now = recording.now();
    if (!status || pending.length > 0) [quietSince, quietLooks] = [now, 0];
    else if (++quietLooks >= IDLE_LOOKS && Math.min(status.idleMs, now - quietSince) >= IDLE_MS && !status.awaitsTick) {
      // Once the buyer has typed on, the last click has had its answer.
      const isListening = isForAnswer || !factsSince(session, since).some(({ type }) => type === 'typing');
      if (!isListening || !(await mayBeTold(session, since, status)))
        return { stall: { reason: 'idle', since, pending } };
      quietLooks = 0;
    }
    if (now >= deadline) return { stall: { reason: 'deadline', since, pending } };
    await observer.news(pauseMs);
  }
}

/** As `waitUntil`, but ends as soon as nothing is pending, or after a while. It proves nothing about the page. */
export async function waitWhilePending<Found>(
  session: Session,
  since: number,
  mostMs: number,
  probe: Probe<Found>,
): Promise<Found | undefined> {
  const until = session.recording.now() + mostMs;
  const { found } = await waitUntil<{ value?: Found }>(session, since, async (state) => {
    const value = await probe(state);
    return value ? { value } : (state.pending.length === 0 || session.recording.now() >= until) && {};
  });
  return found?.value;
}

/** Changes whenever a frame of the current tab comes, goes or gets another document. */
export const documentsOf = ({ frames, page }: Session['observer']) =>
  frames
    .of(page)
    .map((frame) => frames.documentOf(frame))
    .join();

/** Waits for the short work, loads and openings that began since a moment. */
export async function settle(session: Session, since: number, patience: Patience = AFTER_ACTION): Promise<void> {
  const { observer, recording } = session;
  const { frames, network } = observer;
  const until = recording.now() + patience.mostMs;
  for (let isBusy = true; isBusy && recording.now() < until; ) {
    const before = documentsOf(observer);
    const rest = { ...patience, mostMs: until - recording.now() };
    const ready = observer.isBetweenPages
      ? []
      : frames.of(observer.page).filter((frame) => !network.isNavigating(frame));
    const waited = await Promise.all(
      ready.map((frame) => frames.ask(frame, 'settleView', observer.browserTime(since), rest)),
    );
    // One frame's work may have started another's.
    isBusy =
      network.loading(since).length > 0 ||
      documentsOf(observer) !== before ||
      (ready.length > 1 && waited.includes(true));
    if (isBusy) await observer.news(POLL.firstMs);
  }
}

type StallFact = FactOf<'stalled'>;

export async function describeStall(
  session: Session,
  stall: Stall,
  waitingFor: StallFact['waitingFor'],
  target?: Located,
): Promise<Omit<StallFact, 't'>> {
  const { observer, lastAction } = session;
  const isAway = observer.isBetweenPages;
  const shown = isAway ? undefined : await readPage(observer);
  session.focus = target ?? lastAction.target;
  return {
    type: 'stalled',
    ...stall,
    waitingFor,
    control: session.focus?.ref,
    busy: shown && busyMark(shown, lastAction),
    changed: shown !== undefined && hasChanged(observer, shown, lastAction),
    text: shown?.texts.find((text) => !lastAction.before.texts.has(keyOfText(text)) && text.role !== 'control')?.text,
    hiddenInvalid: observer.hiddenRefusals.findLast(({ t }) => t >= stall.since)?.name,
  };
}

/** Ends the run when the page is still busy or loading. */
export async function haltIfHung(session: Session, stall: Stall): Promise<Omit<StallFact, 't'>> {
  const fact = await describeStall(session, stall, 'response');
  const isWaiting =
    stall.reason === 'deadline' &&
    exchangesIn(factsSince(session, stall.since)).some(
      ({ request, end }) => !end && request.resource !== 'eventsource',
    );
  return fact.busy || isWaiting ? halt(session, fact) : fact;
}

/** As `haltIfHung`, and also when the page ignored a click of the flow's that should have moved it on. */
export async function haltIfStuck(session: Session, stall: Stall): Promise<void> {
  const { observer, lastAction } = session;
  const fact = await haltIfHung(session, stall);
  if (lastAction.forward && !fact.changed && messagesSince(observer, lastAction).length === 0) halt(session, fact);
}

export async function haltAsMissing(
  session: Session,
  wanted: string,
  considered: (Control | string)[],
  exhausted?: boolean,
): Promise<never> {
  messagesSince(session.observer, session.lastAction);
  const names = [...new Set(considered.map((each) => (typeof each === 'string' ? each : each.ref.name)))];
  const blank = (await readPage(session.observer)).texts.length < BLANK_LINES;
  if (!exhausted || !session.recording.timeline.some(({ type }) => type === 'setback')) session.focus = undefined;
  return halt(session, { type: 'missing', wanted, considered: names.slice(0, CONSIDERED), blank, exhausted });
}

/** No person types into a page that has only just come and is still moving. */
export async function awaitTransition(session: Session): Promise<void> {
  const { recording } = session;
  const arrival = factsOf(recording.timeline, 'navigation').findLast(({ top }) => top)?.t ?? 0;
  const isOver = () => recording.now() >= arrival + TRANSITION_MS;
  if (isOver()) return;
  const since = factsOf(recording.timeline, 'click').findLast(({ t }) => t <= arrival)?.t ?? arrival;
  await waitUntil(session, since, ({ pending }) => isOver() || !pending.some((work) => work.includes('animation')));
}
