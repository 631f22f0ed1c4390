// What stands between a buyer and the checkout through no fault of the page's: a login, a captcha, a mail to open.

import type { Scene } from '../../model/scene.js';
import { says } from '../../recognize/cues.js';
import { isPress, type Move } from '../move.js';
import { hasGained, lastTurnOf, type Situation, situationOf } from '../situation.js';
import { hasMetDeadWay } from '../ways.js';
import { accountFormIn, demandsLogin } from './accounts.js';
import { showsBuyersFields } from './forms.js';
import { all, inBody, inFront, isAdd, isPriced, isReady, meaning, offersToPay, saying } from './traits.js';

/** Whether the scene offers little but a login or a sign-up, or has just asked for one. */
export function asksForAccount(situation: Situation): boolean {
  const { scene, whole, stage } = situation;
  const standsForPay =
    !scene.actions.some(offersToPay) && scene.actions.some(all(inBody, inFront, saying('login-needed')));
  if (showsBuyersFields(scene) && stage === 'checkout' && !demandsLogin(whole) && !standsForPay) return false;
  const last = lastTurnOf(situation)?.move;
  const leadsOn = scene.actions.some(
    all(inBody, isReady, (action) => isAdd(action) || meaning('checkout', 'pay', 'guest')(action)),
  );
  if (accountFormIn(whole))
    return !leadsOn || (last !== undefined && (isPress(last) || /^(sign-up|log-in)$/.test(last.tactic)));
  if (last?.gains === 'login') return false;
  if (demandsLogin(whole) || last?.tactic === 'sign-up') return last?.gains !== 'account' || demandsLogin(whole);
  if (!leadsOn && whole.actions.some(all(inBody, inFront, isPriced, saying('login-needed')))) return true;
  // "Sign in to check out" may stand where the button would.
  const standing = [
    ...whole.lines.filter(({ behind }) => !behind),
    ...whole.actions.filter(inFront).map(({ description }) => description),
  ];
  return !leadsOn && stage !== 'shop' && standing.some(({ text }) => says('login-needed', text));
}

/** The buyer went looking for an account unasked, and found no form, or had a button fail before. Then none is in the way. */
function isOwnErrand(situation: Situation): boolean {
  const { turns, whole } = situation;
  const at = turns.findIndex(({ move }) => move.tactic === 'sign-up');
  const first = turns[at];
  if (!first || demandsLogin(whole)) return false;
  const before = turns.slice(0, at);
  if (asksForAccount(situationOf({ ...situation, turns: before }, first.scene, first.progress))) return false;
  const hasFailed = before.some(({ move, result }) => isPress(move) && result.effect === 'ignored');
  return hasFailed || ![whole, ...turns.map(({ scene }) => scene)].some((scene) => accountFormIn(scene));
}

/** The words that finish "Could not find a way to the checkout …". */
export function barrierIn(situation: Situation): string | undefined {
  const { whole, turns, progress } = situation;
  const said = (scene: Scene) => [...scene.messages, ...scene.lines.filter(({ role }) => role !== 'control')];
  const boxes = whole.fields.map(({ ref }) => ref.name);
  if ([...boxes, ...whole.messages.map(({ text }) => text)].some((text) => says('captcha', text)))
    return 'without a captcha';
  if (progress.gained.includes('form') && !asksForAccount(situation)) return undefined;
  const joined = turns.findIndex(({ move }) => move.gains === 'account');
  const since = [...turns.slice(joined + 1).map(({ scene }) => scene), whole];
  // A sign-up that failed on a detour does not excuse a Checkout that never asked for one.
  const isDetour = ({ gains }: Move) => gains !== undefined && hasMetDeadWay(situation);
  const wasAsked =
    (asksForAccount(situation) && !isOwnErrand(situation)) ||
    (!hasGained(situation, 'account') &&
      turns.some(({ move }, index) => {
        const next = turns[index + 1]?.scene ?? whole;
        return isPress(move) && !isDetour(move) && (accountFormIn(next) !== undefined || demandsLogin(next));
      }));
  const awaitsMail = joined >= 0 && since.flatMap(said).some(({ text }) => says('open-mail', text));
  if (awaitsMail && (wasAsked || !progress.inCheckout)) return 'without opening a mail';
  return wasAsked ? 'without logging in (--before can run a login)' : undefined;
}
