// The ways in which a checkout ends, other than at a button that says Pay.

import type { Message, Scene } from '../../model/scene.js';
import { means } from '../../recognize/actions.js';
import { addsInVain } from '../empty-cart.js';
import { PRESSES } from '../limits.js';
import { controlOf, isPress, type Move, type Turn } from '../move.js';
import { asksForAccount, barrierIn } from '../scene/barriers.js';
import { showsEmptyCart, showsSomethingToPay } from '../scene/goods.js';
import { keyOfScene } from '../scene/key.js';
import { all, inFront, isCardField, isForward, isSame, meaning, not, offersToPay } from '../scene/traits.js';
import { lastTurnOf, type Situation, type Tactic, troubleIn } from '../situation.js';

const confirms = ({ meaning, strong }: Message) => strong === true && meaning === 'success';

/** A booking with no cart may end at "Proceed", or at "Book now" beside its total. */
function mayHavePaid({ move, scene, progress, result }: Turn, after: Scene): boolean {
  // With a Pay beside it, a method that takes the money takes it too early.
  if (move.tactic === 'choose-method') return move.act === 'click' && !scene.actions.some(meaning('pay'));
  if (move.gains) return false;
  // The confirmation's buttons may be drawn before its words, and so be taken for a further step.
  if (move.act === 'pay') return result.effect === 'done' && after.messages.some(confirms);
  if (move.act === 'click' && move.tactic === 'next-step') return true;
  if (move.act === 'go-on') return progress.inCheckout || progress.added > 0 || showsSomethingToPay(scene);
  const isBuying = move.act === 'add' || (move.act === 'click' && move.tactic !== 'retreat');
  return (
    isBuying && 'intents' in move.control && means(move.control, 'buy-now', 'submit') && showsSomethingToPay(scene)
  );
}

/** The order was placed while the buyer was still filling in its form. */
export const noticeEarlyOrder: Tactic = (situation) => {
  const { scene, stage } = situation;
  const isEntry = /^(tick|choose|fill)$/.test(lastTurnOf(situation)?.move.act ?? '');
  const said = scene.messages.find((message) => confirms(message) && message.role === 'heading');
  if (!isEntry || !said || stage !== 'checkout' || scene.actions.some(offersToPay)) return undefined;
  const reason = `Nothing was pressed to pay, but the page says “${said.text}”.`;
  return { act: 'paid', unasked: true, tactic: 'notice-payment', reason, confidence: 'sure', key: 'paid' };
};

export const noticePayment: Tactic = (situation) => {
  const { scene, progress } = situation;
  const last = lastTurnOf(situation);
  if (!last || !mayHavePaid(last, scene) || scene.fields.filter(inFront).some(isCardField)) return undefined;
  const outcomes = scene.messages.filter(
    ({ meaning, strong }) => strong && /success|declined|pending/.test(meaning ?? ''),
  );
  // Any line may praise an order on a page that is no checkout, or that offers to go on.
  const isPlainEnough = (progress.inCheckout || last.move.act === 'pay') && !scene.actions.some(offersToPay);
  const offersPay = scene.actions.some(all(meaning('pay'), inFront, not(isSame(controlOf(last.move)))));
  const said = outcomes.find(
    ({ meaning, role }) => isPlainEnough || (!offersPay && meaning === 'success' && /heading|alert|field/.test(role)),
  );
  const hasEmptiedCart =
    last.move.tactic === 'pay' &&
    showsEmptyCart(scene) &&
    !showsSomethingToPay(scene) &&
    showsSomethingToPay(last.scene);
  if (!said && !hasEmptiedCart) return undefined;
  const reason = `The last press was the payment: ${said ? `the page says “${said.text}”` : 'it emptied the cart'}.`;
  return { act: 'paid', tactic: 'notice-payment', reason, confidence: 'sure', key: 'paid' };
};

/** The page will not go on, for a reason that is the flow's to check, as it would after Pay. */
export const leaveRefusalToFlow: Tactic = (situation) => {
  const trouble = troubleIn(situation);
  if (!trouble?.objections.length || trouble.press.gains || trouble.press.act === 'click') return undefined;
  if (!situation.progress.inCheckout) return undefined;
  if (asksForAccount(situation)) return undefined;
  const { control: pressed, confidence, key } = trouble.press;
  const control = situation.scene.actions.findLast(({ ref, behind }) => ref.name === pressed.ref.name && !behind);
  const reason = 'The page refuses what it was given, and nothing else can be tried.';
  return control && { act: 'pay', control, tactic: 'leave-refusal-to-flow', reason, confidence, key };
};

export function giveUp(situation: Situation): Move {
  const { whole, progress } = situation;
  const [item] = progress.items;
  const goods = item?.name ? `the product “${item.name}”` : 'a product to buy';
  const way = progress.inCheckout ? 'a way to go on or to pay' : 'a way to the checkout';
  const barrier = barrierIn(situation);
  const inVain = addsInVain(situation).flatMap(({ move }) => controlOf(move)?.ref.name ?? []);
  const cause = barrier ?? (inVain.length >= PRESSES ? `while the cart stays empty after “${inVain[0]}”` : []);
  return {
    act: 'stop',
    wanted: [item ? goods : way, cause].flat().join(' '),
    considered: [...whole.actions.filter(isForward), ...whole.actions],
    exhausted: !barrier,
    tactic: 'give-up',
    reason: 'No move is left to try.',
    confidence: 'sure',
    key: 'stop',
  };
}

/** A form that starts afresh after Pay, without a word, is not filled in and paid again. */
export const stopAfterSilentPay: Tactic = (situation) => {
  const { turns, whole } = situation;
  const at = turns.findLastIndex(({ move, result }) => isPress(move) && result.effect !== 'skipped');
  const paid = turns[at];
  if (paid?.move.act !== 'pay' || paid.result.effect !== 'done' || !paid.progress.gained.includes('form'))
    return undefined;
  const here = keyOfScene(whole);
  const isBack = here !== keyOfScene(paid.scene) && turns.slice(0, at).some(({ scene }) => keyOfScene(scene) === here);
  return isBack ? giveUp(situation) : undefined;
};
