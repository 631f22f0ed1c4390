// Asks the planner for moves and makes them, until only paying is left. Waiting is this side's job.
import { isStillLeaving } from '../../route/map.js';
import type { Move, MoveOf } from '../../route/move.js';
import { plan, remedyFor } from '../../route/plan.js';
import { keyOfScene } from '../../route/scene/key.js';
import { isCardField } from '../../route/scene/traits.js';
import { giveUp } from '../../route/tactics/finish.js';
import { hasMetDeadWay } from '../../route/ways.js';
import { checkValues } from '../form/enter.js';
import type { Purchase } from '../purchase.js';
import { busyMark, readPage } from '../reading.js';
import { type Session, stopIfFailed } from '../session.js';
import { lookWithPins } from '../targets.js';
import { IDLE_MS, LATE_CONTENT_MS, MOST_WAITS, TIME_RESERVE } from '../thresholds.js';
import { haltIfHung, haltIfStuck, type Probe, waitUntil, waitWhilePending } from '../wait.js';
import { type Decision, lookAround } from './decision.js';
import { makeMove } from './make-move.js';

export type LastMove = Decision<MoveOf<'pay' | 'paid'>>;

const [GIVES_UP, EXPLORES, LEADS_ON] = [0, 1, 2];

/** A lesser move is not made while the page may still bring a better one. */
function worthOf({ act, tactic, confidence, mends, gains }: Move): number {
  if (act === 'stop' || tactic === 'retreat') return GIVES_UP;
  const isTentative =
    confidence === 'guess' || act === 'scroll' || (act === 'click' && /^(search|sign-up)$/.test(tactic));
  return isTentative && !mends && !gains && act !== 'pay' ? EXPLORES : LEADS_ON;
}

const shareOfTimeLeft = ({ endsAt, recording, settings }: Session) => (endsAt - recording.now()) / settings.runMs;

async function decide(session: Session, purchase: Purchase): Promise<Decision> {
  const sight = await lookAround(session, purchase);
  return { ...sight, move: plan(sight.situation) };
}

/** In a young run, goods may still be coming by a timer that is older than the buyer's clicks. */
async function awaitLateContent(session: Session, probe: Probe<true>): Promise<boolean> {
  const { recording, lastAction } = session;
  const [since, until] = [recording.now() < LATE_CONTENT_MS ? 0 : lastAction.t, recording.now() + LATE_CONTENT_MS];
  const { found } = await waitUntil<true | 'late'>(
    session,
    since,
    async (state) => (await probe(state)) || (recording.now() >= until && 'late'),
  );
  return found === true;
}

/** Resolves to whether the page has changed for the better. It ends the run if the page hangs. */
async function awaitBetterMove(session: Session, { purchase, scene, move, situation }: Decision): Promise<boolean> {
  const { observer, lastAction } = session;
  const isBetter = async () => worthOf((await decide(session, purchase)).move) > worthOf(move);
  const isBusy = async () => busyMark(await readPage(observer), lastAction) !== undefined;
  let probe: Probe<true> = async ({ changed }) => changed && (await isBetter());
  const last = purchase.turns.findLast((turn) => turn.move.act !== 'scroll');
  // A page that was only looked into, or gone back to, may have an animation that never ends.
  const wasProbe =
    last?.move.tactic === 'retreat' ||
    (last?.move.act === 'click' && last.move.confidence === 'guess' && !last.move.mends);
  if (worthOf(move) === EXPLORES || wasProbe) {
    const wasAwaited = purchase.turns.some(
      (turn) =>
        worthOf(turn.move) === EXPLORES && turn.move.act !== 'scroll' && keyOfScene(turn.scene) === keyOfScene(scene),
    );
    const hasCome =
      worthOf(move) === EXPLORES
        ? await waitWhilePending(session, lastAction.t, wasAwaited ? IDLE_MS : LATE_CONTENT_MS, probe)
        : await awaitLateContent(session, probe);
    if (hasCome) return true;
    if (!(await isBusy())) return false;
    probe = async ({ changed }) => changed && ((await isBetter()) || !(await isBusy()));
  }
  // A wait that outlasts the run would leave it with no verdict.
  const isLastChance = () => shareOfTimeLeft(session) < TIME_RESERVE / 2;
  const { stall } = await waitUntil(session, lastAction.t, (state) => (last && isLastChance()) || probe(state));
  if (!stall) return true;
  if (!last) await haltIfStuck(session, stall);
  // What hangs on the way round a dead button is not what stopped the buyer.
  else if (
    last.move.confidence !== 'guess' &&
    last.move.tactic !== 'retreat' &&
    !(last.move.act === 'click' && hasMetDeadWay(situation))
  )
    await haltIfHung(session, stall);
  return false;
}

/** A provider's frames mount late. */
async function awaitCardFields(session: Session, { purchase, situation, scene }: Decision): Promise<boolean> {
  if (situation.progress.hasCard || purchase.goal.method || purchase.awaitedCardOn.has(scene.url)) return false;
  purchase.awaitedCardOn.add(scene.url);
  const showsCard = async () => (await lookWithPins(session)).fields.some(isCardField);
  return Boolean(
    await waitWhilePending(session, session.lastAction.t, LATE_CONTENT_MS, ({ changed }) => changed && showsCard()),
  );
}

/** A router may draw a link's page by work that cannot be traced to the click, and another click would call it off. */
async function awaitLinkedPage(session: Session, { purchase, situation }: Decision): Promise<boolean> {
  const until = session.recording.now() + LATE_CONTENT_MS;
  const hasCome = async () => !isStillLeaving(situation, (await lookAround(session, purchase)).situation.whole);
  const { found } = await waitUntil(
    session,
    session.lastAction.t,
    async ({ changed }) => (changed && (await hasCome())) || session.recording.now() >= until,
  );
  return Boolean(found);
}

async function nextDecision(session: Session, purchase: Purchase): Promise<Decision> {
  for (let waits = 0; ; waits++) {
    await checkValues(session);
    const decision = await decide(session, purchase);
    const { move, situation } = decision;
    if (waits === 0 && isStillLeaving(situation, situation.whole) && (await awaitLinkedPage(session, decision)))
      continue;
    if (waits === MOST_WAITS || move.act === 'scroll') return decision;
    if (move.act === 'pay' && (await awaitCardFields(session, decision))) continue;
    if (worthOf(move) === LEADS_ON) return decision;
    const isLate = shareOfTimeLeft(session) < TIME_RESERVE;
    if (isLate) return move.act === 'stop' ? decision : { ...decision, move: giveUp(situation) };
    if (!(await awaitBetterMove(session, decision))) return decision;
  }
}

export async function followRoute(session: Session, purchase: Purchase): Promise<LastMove> {
  for (;;) {
    const decision = await nextDecision(session, purchase);
    const { move, situation } = decision;
    purchase.progress = situation.progress;
    purchase.planned = move;
    if (move.act === 'pay' || move.act === 'paid') return { ...decision, move };
    await makeMove(session, decision);
    stopIfFailed(session);
  }
}

/** After a press that was refused. Resolves to whether the page was given anything, so that another is worth making. */
export async function mendForm(session: Session, purchase: Purchase): Promise<boolean> {
  for (;;) {
    await checkValues(session);
    const sight = await lookAround(session, purchase);
    const move = remedyFor(sight.situation);
    if (!move) return false;
    if ((await makeMove(session, { ...sight, move })).effect === 'done') return true;
  }
}
