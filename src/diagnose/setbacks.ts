// Blame needs proof. Which of the moves that came to nothing are the page's fault, and which of those ended the purchase.
import { STAGES } from '../model/scene-terms.js';
import { type FactOf, factsOf, type Timeline } from '../model/timeline.js';
import { parseMoney } from '../recognize/money.js';
import { cartCountsIn, saysCartIsEmpty } from './cart-counts.js';
import { paymentsIn } from './requests.js';

type Setback = FactOf<'setback'>;

/** A move that was meant to lead on, with what came of it before the next move. */
interface Press {
  move: FactOf<'move'>;
  name: string;
  setback: Setback | undefined;
  /** It sent something that may have changed the server, and so could not be made again. */
  wasSent: boolean;
  /** The page went away, and came back as it was. */
  bounced: boolean;
  /** The key of the scene in which the next move was made. */
  ledTo: string | undefined;
}

const PRESSES_FOR_PROOF = 2;

const isToast = ({ role, meaning }: FactOf<'message'>) => role === 'alert' && meaning !== 'error';

function pressesIn(timeline: Timeline): Press[] {
  const starts = timeline.flatMap((fact, index) => (fact.type === 'move' ? { move: fact, index } : []));
  return starts.flatMap(({ move, index }, at) => {
    const facts = timeline.slice(index, starts[at + 1]?.index);
    // An Add that brings a toast is not dead, however late the toast came.
    const isAnswered = move.act === 'add' && factsOf(facts, 'message').some(isToast);
    const setback = factsOf(facts, 'setback').findLast(({ waitingFor }) => !isAnswered || waitingFor !== 'response');
    if (!move.control || !(setback || /^(go-on|pay|add)$/.test(move.act))) return [];
    const bounced =
      factsOf(facts, 'request').some(({ resource, redirectOf }) => resource === 'document' && redirectOf) ||
      factsOf(facts, 'navigation').filter(({ top }) => top).length > 1;
    const ledTo = starts[at + 1]?.move.scene;
    return { move, name: move.control.name, setback, wasSent: paymentsIn(facts).length > 0, bounced, ledTo };
  });
}

const isIgnoredCart = ({ move, setback }: Press) => move.tactic === 'open-cart' && setback?.waitingFor === 'response';

/** Within a stage, Add comes before the click on the cart, and that before the press that goes on. */
function rankOf(press: Press): number {
  const { stage, act } = press.move;
  // A cart may stay shut because a dead Add has left it empty.
  if (isIgnoredCart(press)) return -1;
  return STAGES.indexOf(stage) * 3 + Number(act !== 'add') + Number(act === 'go-on' || act === 'pay');
}

/** The control said that it leads on, the page had all that it asked for, and trying again did not help. */
function isProven({ move, name, setback, wasSent }: Press, presses: Press[]): boolean {
  if (!setback || move.confidence !== 'sure' || setback.lacking?.length) return false;
  // A card may lay its own buttons over the link to its product.
  if (setback.waitingFor === 'uncovered') return move.tactic !== 'open-product';
  // Before any goods are chosen a button is right to wait, and so is one for goods that are sold out.
  if (setback.waitingFor === 'enabled') {
    // One that has led on before can be enabled. The buyer has only failed to do it again.
    const hasWorked = presses.some(
      (other) =>
        other.name === name &&
        other.move.scene === move.scene &&
        !other.setback &&
        other.ledTo !== move.scene &&
        other.move.t < move.t,
    );
    return move.stage !== 'shop' && move.act !== 'add' && !hasWorked;
  }
  const tries = presses.filter((other) => other.name === name && other.setback?.waitingFor === setback.waitingFor);
  return tries.length >= PRESSES_FOR_PROOF || wasSent || setback.reason === 'deadline';
}

/** Whether the buyer got beyond it after all. */
function wasPassed(press: Press, presses: Press[], timeline: Timeline): boolean {
  const { move: first } = press;
  const deadEnds = presses.filter((each) => isProven(each, presses)).map(({ move }) => move.scene);
  const leadsToDeadEnd = ({ name, ledTo = '' }: Press) => name !== press.name && deadEnds.includes(ledTo);
  const worked = presses.slice(presses.indexOf(press) + 1).filter((each) => !each.setback && !leadsToDeadEnd(each));
  const hasWorked = worked.some(
    ({ move, name }) => move.act === 'pay' || (move.act !== 'add' && name === press.name && move.scene === first.scene),
  );
  const isFurther = ({ t, act, stage, confidence, scene }: FactOf<'move'>) =>
    t > first.t &&
    stage === 'checkout' &&
    (first.act === 'add' || (act === 'fill' && confidence === 'sure' && scene !== first.scene));
  return hasWorked || factsOf(timeline, 'move').some(isFurther);
}

function showsPrice({ text }: { text: string }): boolean {
  const money = parseMoney(text);
  return Boolean(money?.currencies.length) && Number(money?.amount) > 0;
}

/** Whether the buyer came on from this scene. One that they backed out of, or got no further in, lies ahead. */
function liesBehind(key: string, moves: FactOf<'move'>[]): boolean {
  const isThere = ({ scene }: FactOf<'move'>) => scene === key;
  const since = moves.slice(moves.findLastIndex(isThere));
  if (!moves.some(isThere) || since.some(({ tactic }) => tactic === 'retreat')) return false;
  const arrival = moves[moves.findIndex(isThere) - 1];
  return since[0]?.act === 'go-on' || arrival?.act !== 'go-on' || arrival.stage === 'shop';
}

/** Checkout, with goods in the cart, led twice to a scene that the buyer had come from. */
function circleIn(presses: Press[], timeline: Timeline): FactOf<'circled'> | undefined {
  const scenes = factsOf(timeline, 'scene');
  const moves = factsOf(timeline, 'move');
  const returns = presses.flatMap(({ move, name, setback }) => {
    const next = scenes.find(({ t }) => t > move.t);
    const isBack = next && next.key !== move.scene && liesBehind(next.key, moves.slice(0, moves.indexOf(move)));
    const leadsOn = move.act === 'go-on' && move.confidence === 'sure' && move.stage !== 'shop' && !setback;
    const hasGoods = scenes.findLast(({ t }) => t <= move.t)?.regions.some(({ lines }) => lines.some(showsPrice));
    return isBack && leadsOn && hasGoods ? { name, next } : [];
  });
  const again = returns.find(({ name }, index) => returns.findIndex((other) => other.name === name) < index);
  if (!again || factsOf(timeline, 'typing').some(({ t }) => t > again.next.t)) return undefined;
  return { type: 'circled', t: again.next.t, control: { name: again.name }, url: again.next.url, derived: true };
}

/** What ended a purchase in which every way was tried: the furthest setback, if there is proof against it. */
export function provenDeadEnd(whole: Timeline): FactOf<'stalled' | 'circled'> | undefined {
  const timeline = whole.slice(whole.findLastIndex(({ type }) => type === 'recovery' || type === 'outcome') + 1);
  const presses = pressesIn(timeline);
  const standing = presses.filter((press) => press.setback && !wasPassed(press, presses, timeline));
  const proven = standing.filter((press) => isProven(press, presses)).sort((a, b) => rankOf(b) - rankOf(a));
  const [furthest] = proven;
  // A button that was disabled at first may have been enabled since, and then have done nothing.
  const last = proven.findLast(({ name }) => name === furthest?.name);
  const cause = proven.find(
    ({ name, setback }) => name === last?.name && setback?.waitingFor === last.setback?.waitingFor,
  );
  if (!cause?.setback) return circleIn(presses, timeline);
  // An Add that shows nothing may have worked, if the buyer found anything to go on with.
  const wentOn = ({ move, setback }: Press) =>
    move.act !== 'add' && move.confidence === 'sure' && !setback?.lacking?.length;
  if (cause.move.act === 'add' && presses.some((press) => wentOn(press) && !isIgnoredCart(press)))
    return circleIn(presses, timeline);
  const { lacking: _none, ...wait } = cause.setback;
  if (!cause.bounced || wait.waitingFor !== 'response') return { ...wait, type: 'stalled', derived: true };
  const url = factsOf(timeline, 'scene').findLast(({ t }) => t <= wait.t)?.url ?? '';
  return { type: 'circled', t: wait.t, control: wait.control ?? { name: cause.name }, url, derived: true };
}

/** An Add that shows nothing may have worked, unless the cart said that it was empty before the next press. */
function leftCartEmpty(press: Press, presses: Press[], timeline: Timeline): boolean {
  const until = presses[presses.indexOf(press) + 1]?.move.t ?? Infinity;
  return factsOf(timeline, 'scene')
    .filter(({ t }) => t > press.move.t && t <= until)
    .some(saysCartIsEmpty);
}

/** One setback for each control that is proven dead or out of reach, where another way led on. */
export function bypassedSetbacks(timeline: Timeline): Setback[] {
  const presses = pressesIn(timeline);
  const isDead = (press: Press) =>
    (press.move.act !== 'add' || leftCartEmpty(press, presses, timeline)) &&
    !isIgnoredCart(press) &&
    !press.setback?.byKeyboard &&
    press.setback?.waitingFor !== 'enabled' &&
    isProven(press, presses) &&
    // One that worked once the form had got more was only waiting for that.
    !presses.some(({ move, name, setback }) => !setback && name === press.name && move.scene === press.move.scene);
  const dead = presses.filter((press) => isDead(press) && wasPassed(press, presses, timeline));
  return dead.flatMap(({ name, setback }, index) =>
    setback && dead.findIndex((other) => other.name === name) === index ? setback : [],
  );
}

/** Adds that showed nothing, where the cart had goods before and its count never changed. */
export function addsThatLeftCount(timeline: Timeline): { setback: Setback; count: number }[] {
  const counts = cartCountsIn(timeline);
  return pressesIn(timeline).flatMap(({ move, setback }) => {
    if (move.act !== 'add' || setback?.waitingFor !== 'response') return [];
    const count = counts.findLast(({ t }) => t <= move.t)?.count;
    const later = counts.filter(({ t }) => t > setback.t);
    return count && later.length > 0 && later.every((each) => each.count === count) ? { setback, count } : [];
  });
}
