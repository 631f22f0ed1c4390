// From the scenes and moves so far to the next move. Pure: it knows nothing of the browser or of time.

import type { Scene } from '../model/scene.js';
import { MOST_ALIKE, MOST_TURNS } from './limits.js';
import type { Move, MoveOf } from './move.js';
import { controlOf, isPress } from './move.js';
import { ADDITIONS, BEFORE_ADDING, BEFORE_PAYING, CORRECTIONS, PAYING, tacticsFor } from './playbook.js';
import { startWith } from './progress.js';
import { isGiven } from './scene/asked.js';
import { asksForAccount } from './scene/barriers.js';
import { fieldsMeant } from './scene/refusals.js';
import {
  firstOf,
  hasGained,
  lastTurnOf,
  type Situation,
  situationOf,
  type Tactic,
  troubleIn,
  turnsOf,
} from './situation.js';
import { giveUp, noticeEarlyOrder, noticePayment, stopAfterSilentPay } from './tactics/finish.js';
import { retreat, scrollThrough } from './tactics/retreat.js';

/** One button may undo another, and each is then drawn anew. */
const isCircling = (situation: Situation, move: Move) =>
  move.act === 'click' &&
  turnsOf(situation, move.tactic).filter((turn) => controlOf(turn.move)?.ref.name === move.control.ref.name).length >=
    MOST_ALIKE;

/** Something to give a page that has refused or ignored the last press. */
export function remedyFor(situation: Situation): Move | undefined {
  const trouble = troubleIn(situation);
  if (!trouble || (!trouble.press.gains && asksForAccount(situation))) return undefined;
  // A bad card is meant to be refused.
  if (
    situation.goal.hasBadCard &&
    situation.progress.hasCard &&
    trouble.effect === 'disabled' &&
    !trouble.objections.length
  )
    return undefined;
  const isAboutTheFlows = trouble.objections
    .flatMap((objection) => fieldsMeant(objection, situation.scene))
    .some((field) => field.setByFlow || (field.handled && isGiven(situation, field)));
  // What has been filled in since the press was not refused.
  const corrections = lastTurnOf(situation)?.move === trouble.press ? CORRECTIONS : [];
  const remedies = isAboutTheFlows ? corrections : [...corrections, ...ADDITIONS];
  const move = firstOf(remedies, (remedy) => {
    const each = remedy(situation, trouble);
    return each && !isCircling(situation, each) ? each : undefined;
  });
  return move && { ...move, mends: true };
}

const wayOn: Tactic = (situation) => firstOf(tacticsFor(situation), (tactic) => tactic(situation));

function prepared(situation: Situation, move: Move): Move {
  const { goal, progress } = situation;
  if (move.act === 'add') {
    const count = hasGained(situation, 'quantity') ? progress.items[0]?.quantity : 1;
    return firstOf(BEFORE_ADDING, (prepare) => prepare(situation, move.control)) ?? { ...move, count };
  }
  // With a bad card, whichever button follows its fields is the one that should refuse it.
  const isLast = move.act === 'go-on' && !move.gains && goal.hasBadCard && progress.hasCard;
  if (move.act !== 'pay' && !isLast) return move;
  return firstOf(BEFORE_PAYING, (prepare) => prepare(situation, move.control)) ?? { ...move, act: 'pay' };
}

export function plan(situation: Situation): Move {
  if (situation.turns.length >= MOST_TURNS) return giveUp(situation);
  const ending = noticePayment(situation) ?? noticeEarlyOrder(situation) ?? stopAfterSilentPay(situation);
  const move = ending ?? remedyFor(situation) ?? wayOn(situation);
  if (move) return prepared(situation, move);
  return scrollThrough(situation) ?? retreat(situation, wayOn) ?? giveUp(situation);
}

/** The button for a `pay` that no `checkout` came before. */
export function planPayAlone(scene: Scene): MoveOf<'pay'> | undefined {
  const goal = { hasBadCard: false, given: [], labels: [], maySignUp: false, replacesCard: false };
  const start = { ...startWith([]), inCheckout: true, hasCard: true };
  const situation = situationOf({ goal, start, turns: [] }, scene);
  const move = firstOf(PAYING, (tactic) => tactic(situation));
  return move && isPress(move) ? { ...move, act: 'pay' } : undefined;
}
