// Tactics that come down to pressing the best button of a kind.
import type { Action, Scene } from '../model/scene.js';
import type { Confidence } from '../model/scene-terms.js';
import { MOST_ALIKE, MOST_GUESSES, MOST_MISSES, PRESSES } from './limits.js';
import { controlOf, isPress, joinedAt, type Move, type Turn } from './move.js';
import { demandsLogin } from './scene/accounts.js';
import { showsSomethingToPay } from './scene/goods.js';
import { keyOfScene, placeOf } from './scene/key.js';
import {
  all,
  inBody,
  inFront,
  inLayer,
  isEnabled,
  isForward,
  isWordless,
  leadsAway,
  meaning,
  saying,
  saysBusy,
  submits,
  type Trait,
} from './scene/traits.js';
import { firstOf, type Situation, type Tactic } from './situation.js';

type Press = 'click' | 'go-on' | 'add' | 'pay';

/** What to do with a button that has all these traits, how sure that is, and why. */
export type Way = [Press, Confidence, string, ...Trait[]];

/** The score of words that are most of a button's text. */
const CLEARLY = 0.85;

/** The same for a move that would only repeat an earlier one. A header's link is the same on every page. */
export function keyOfPress({ scene, progress }: Situation, action: Action): string {
  const rank = scene.actions.filter(({ ref }) => ref.name === action.ref.name).indexOf(action);
  const place = inBody(action) ? placeOf(scene.url) : '';
  const page = isForward(action) ? keyOfScene(scene) : place;
  const { added, items, gained } = progress;
  const member = gained.filter((gain) => gain === 'account' || gain === 'login');
  return [page, action.ref.name.replace(/\d+/g, ''), action.description.href, rank, added, items.length, member].join(
    '|',
  );
}

/** The form has changed since, so the press is worth making afresh. */
const mendsForm = ({ move, result }: Turn) => move.mends === true && result.effect === 'done';

export function isSpent(situation: Situation, act: Press, key: string): boolean {
  const { turns } = situation;
  const own = turns.filter(({ move }) => move.key === key);
  const fresh = turns.slice(turns.findLastIndex(mendsForm) + 1).filter(({ move }) => move.key === key);
  if (act === 'click') return fresh.length > 0 || own.some(({ result }) => result.effect !== 'refused');
  const count = (among: readonly Turn[], ...effects: string[]) =>
    among.filter(({ result }) => effects.includes(result.effect)).length;
  // A move that changed something on the server is never repeated, except as the flow's own next payment.
  const wasSent = own.some(
    ({ result }) =>
      result.changedServer && (result.effect === 'ignored' || (result.effect === 'done' && act !== 'pay')),
  );
  if (wasSent || count(own, 'covered') > 0 || count(own, 'skipped') >= MOST_MISSES) return true;
  // A "Donate" that only led to the dead one will do so again.
  if (act === 'pay' && count(own, 'done') > 0 && hasMetDeadWay(situation)) return true;
  if (act !== 'pay' && count(own, 'done') >= (act === 'add' ? 1 : PRESSES)) return true;
  return count(fresh, 'disabled', 'refused') > 0 || (count(fresh, 'ignored') > 0 && count(own, 'ignored') >= PRESSES);
}

function weightOf(action: Action, [act, confidence]: Way, { actions }: Scene): number {
  const leadsOn = act === 'pay' || act === 'go-on';
  // From the weightiest.
  const merits = [
    inFront(action),
    isEnabled(action),
    leadsOn && !action.isMarginal,
    leadsOn && submits(action),
    inLayer(action),
    act === 'pay' && (action.intents.pay ?? 0) > CLEARLY,
    act === 'add' && !saying('free')(action),
  ];
  // Of nameless icons the cart is the last, and a step's button comes after the stepper that names the next step.
  const isLateBetter = act === 'go-on' || (confidence === 'guess' && isWordless(action));
  return (
    merits.reduce((weight, merit) => weight * 2 + Number(merit), 0) +
    (isLateBetter ? actions.indexOf(action) / actions.length : 0)
  );
}

/** A button that said it leads on has let the buyer down, with goods in the cart. */
export const hasMetDeadWay = ({ turns }: Situation) =>
  turns.some(
    ({ move, result, progress, scene }) =>
      isPress(move) &&
      move.act !== 'add' &&
      move.confidence === 'sure' &&
      progress.items.length === 0 &&
      (progress.added > 0 || showsSomethingToPay(scene)) &&
      /^(ignored|covered)$/.test(result.effect),
  );

function isWorthTrying(situation: Situation, [act, confidence, reason]: Way): boolean {
  if (act === 'go-on' && confidence === 'guess')
    return situation.turns.filter(({ move }) => move.reason === reason).length < MOST_ALIKE;
  if (act !== 'click') return true;
  const { turns, progress } = situation;
  const clicks = turns.filter(
    (turn) => turn.move.act === 'click' && !turn.move.mends && turn.progress.gained.length === progress.gained.length,
  );
  // A dead Checkout is not worth a tour of the shop.
  if (confidence === 'guess')
    return clicks.filter(({ move }) => move.confidence === 'guess').length < MOST_GUESSES && !hasMetDeadWay(situation);
  const here = keyOfScene(situation.whole);
  return clicks.filter(({ move, scene }) => move.reason === reason && keyOfScene(scene) === here).length < MOST_ALIKE;
}

/** Before any checkout, each card and each page may have its own "Donate". A few tell what all of them do. */
function isWornOut({ turns, stage }: Situation, { ref }: Action): boolean {
  const alike = turns.filter(({ move }) => move.act === 'pay' && move.control.ref.name === ref.name);
  return stage === 'shop' && alike.filter(({ result }) => /^(done|ignored)$/.test(result.effect)).length >= MOST_ALIKE;
}

/** A slideshow makes each scene a new one, but only an account changes the answer of a button that demands one. */
function onlyDemandsLogin({ turns, whole }: Situation, { ref }: Action): boolean {
  const joined = joinedAt(turns);
  const demands = turns.filter(
    ({ move }, index) =>
      index > joined &&
      isPress(move) &&
      move.control.ref.name === ref.name &&
      demandsLogin(turns[index + 1]?.scene ?? whole),
  );
  return demands.length >= PRESSES;
}

/** "Verify" or "Submit" beside a coupon's box leads nowhere. */
function sendsOnlyCoupon({ fields }: Scene, action: Action): boolean {
  const own = fields.filter(({ frameId, form }) => frameId === action.frameId && form === action.form);
  const isCoupons = action.form !== undefined && own.length === 1 && own[0]?.purpose === 'coupon';
  return isCoupons && submits(action) && action.intent === 'submit' && !meaning('buy-now')(action);
}

function moveBy(situation: Situation, tactic: string, way: Way): Move | undefined {
  const { scene, turns } = situation;
  const [act, confidence, reason, ...traits] = way;
  // What could not be cleared away for one control lies over the others too.
  const isVeiled = turns.some(
    (turn) =>
      turn.result.effect === 'covered' &&
      controlOf(turn.move)?.behind &&
      keyOfScene(turn.scene) === keyOfScene(situation.whole),
  );
  const suits: Trait = (action) =>
    action.intent !== 'avoid' &&
    !(act === 'pay' && isWornOut(situation, action)) &&
    !onlyDemandsLogin(situation, action) &&
    !sendsOnlyCoupon(scene, action) &&
    !(action.behind && (isVeiled || confidence === 'guess')) &&
    (!action.faint || act === 'add' || (act === 'click' && confidence !== 'guess')) &&
    !(act === 'click' && action.disabled) &&
    !saysBusy(action.ref.name) &&
    !leadsAway(scene.url)(action);
  const fitting = scene.actions
    .filter(all(...traits, suits))
    .map((action) => ({ action, weight: weightOf(action, way, scene) }))
    .sort((a, b) => b.weight - a.weight);
  if (fitting.length === 0 || !isWorthTrying(situation, way)) return undefined;
  const best = fitting.find(({ action }) => !isSpent(situation, act, keyOfPress(situation, action)));
  if (!best) return undefined;
  const move = { tactic, reason, confidence, control: best.action, key: keyOfPress(situation, best.action) };
  if (act !== 'pay') return { ...move, act };
  const rivals = fitting.slice(fitting.indexOf(best) + 1).filter(({ weight }) => weight === best.weight);
  return { ...move, act, rivals: rivals.map(({ action }) => action) };
}

/** A tactic that takes the first of its ways for which the scene has a button that is not spent. */
export const pressing =
  (tactic: string, ways: Way[] | ((situation: Situation) => Way[])): Tactic =>
  (situation) =>
    firstOf(Array.isArray(ways) ? ways : ways(situation), (way) => moveBy(situation, tactic, way));
