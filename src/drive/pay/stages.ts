// Tells whether a press of Pay has led to a further stage, and not yet to an outcome.
import { hasFailed, paymentsIn } from '../../diagnose/requests.js';
import type { PayOptions } from '../../flow/browser-steps.js';
import { isNotice } from '../../model/descriptions.js';
import { lineWithOrderNumber } from '../../recognize/cues.js';
import { asksForMore, findAnswer, findChallenge, offersAnotherPress, offersMethods } from '../../route/after-pay.js';
import { all, inBody, meaning } from '../../route/scene/traits.js';
import { busyMark, hasChanged, messagesSince, readPage } from '../reading.js';
import { inFrame } from '../scene.js';
import { isLoadingImage, paysByAlipay, showsCodeToPay } from '../screen-codes.js';
import { factsSince, type Session } from '../session.js';
import { lookWithPins } from '../targets.js';
import type { View } from '../view.js';
import type { Prompt } from './challenge.js';

/** `page`: there is more to fill in or to press. `handed-over`: the flow's next steps take it from here. */
export type Stage = Prompt | 'page' | 'handed-over';

export interface StageQuery {
  /** The page as it was at the press. */
  before: View;
  pending: string[];
  challenge: PayOptions['challenge'];
  /** The flow expects the page to wait for a notification. */
  awaitsNotice: boolean;
}

export async function findStage(session: Session, query: StageQuery): Promise<Stage | undefined> {
  const { purchase, observer, ledger, lastAction } = session;
  const { before, pending } = query;
  const view = await lookWithPins(session);
  const challenge = findChallenge(view, before, query.challenge === 'fail');
  if (challenge)
    return { button: inFrame(view, challenge.button), code: challenge.code && inFrame(view, challenge.code) };
  const payments = paymentsIn(factsSince(session, lastAction.t));
  // A form that comes back after a refusal is no next step.
  const last = payments.at(-1);
  if (last && hasFailed(last)) return undefined;
  if (asksForMore(view, before, purchase?.progress)) return purchase ? 'page' : 'handed-over';

  const shown = await readPage(observer);
  if (payments.some(({ end }) => !end) || busyMark(shown, lastAction)) return undefined;
  const isOnlyPolling = payments.length > 0 && pending.every((work) => /timer|interval/.test(work));
  const mayAwaitNotice = query.awaitsNotice && isOnlyPolling && hasChanged(observer, shown, lastAction);
  // Alipay sends a notice only after a scan, or a press on its own page.
  if (mayAwaitNotice && (!paysByAlipay(session) || (await showsCodeToPay(session)))) return 'handed-over';
  const hasAnswered = messagesSince(observer, lastAction).some(
    (message) => message.meaning && message.meaning !== 'busy' && (message.strong || isNotice(message)),
  );
  const answer = hasAnswered || payments.length > 0 ? undefined : findAnswer(view, before);
  if (answer) return { button: inFrame(view, answer) };
  // "Done" or "Continue" under an order's number leaves the confirmation.
  const isNumbered = lineWithOrderNumber(shown.texts) && !view.actions.some(all(meaning('pay'), inBody));
  if (hasAnswered || isNumbered || !offersAnotherPress(view, before)) return undefined;
  // Never press again once the money has been taken.
  return !session.recovering && (await ledger?.newCharges(session.email))?.length ? undefined : 'page';
}

/** "Awaiting payment" or "scan to pay" may stand beside a choice of methods, or the button that leads to Alipay. */
export async function hasYetToPay(session: Session, before: View): Promise<boolean> {
  const view = await lookWithPins(session);
  if (!paysByAlipay(session)) return session.purchase?.progress.hasCard === false && offersMethods(view, before);
  if ((await session.sandbox?.order())?.isPaid) return false;
  if (!offersAnotherPress(view, before) || !view.actions.some(all(meaning('pay'), inBody))) return false;
  return !(await isLoadingImage(session)) && !(await showsCodeToPay(session));
}
