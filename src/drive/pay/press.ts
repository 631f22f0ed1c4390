// What goes with any press of Pay, by a `pay` step or by an explicit click.
import { isReady } from '../../route/scene/traits.js';
import { leaveField } from '../act/click.js';
import { readLedger } from '../charges.js';
import { nameOfCard } from '../form/buyer.js';
import { checkValues } from '../form/enter.js';
import { type LastAction, type Session, stopIfFailed } from '../session.js';
import { BEFORE_PAY } from '../thresholds.js';
import type { View } from '../view.js';
import { settle } from '../wait.js';

/** Lets the total come to rest and reads the ledger, as the last things before the press. */
export async function prepareToPay(session: Session, view: View): Promise<void> {
  const { buyer, lastAction } = session;
  await leaveField(session);
  await settle(session, lastAction.t, BEFORE_PAY);
  await checkValues(session);
  if (
    view.fields.some((each) => each.field === 'card.number' && !each.value && isReady(each)) &&
    (session.purchase?.progress.wantsCard ?? true)
  )
    buyer.card['card.number'] ??= '';
  await readLedger(session, 'before-pay');
  stopIfFailed(session);
}

export function recordPay({ recording, buyer }: Session, lastAction: LastAction): void {
  if (!lastAction.paid && lastAction.target)
    recording.add({ type: 'pay', control: lastAction.target.ref, since: lastAction.t, card: nameOfCard(buyer.card) });
  lastAction.paid = true;
}
