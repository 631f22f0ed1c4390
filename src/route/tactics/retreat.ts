// From a dead end, goes to the nearest scene that has an untried move.
import { MOST_RETREATS } from '../limits.js';
import { firstEdgeTo, mapOf } from '../map.js';
import { isPress, type Move } from '../move.js';
import { keyOfScene } from '../scene/key.js';
import { all, either, inBody, inLayer, isReady, meaning } from '../scene/traits.js';
import {
  firstOf,
  hasGained,
  lastTurnOf,
  onceOnly,
  type Situation,
  situationOf,
  type Tactic,
  turnsOf,
} from '../situation.js';

const move = onceOnly('retreat');
const REASON = 'This is a dead end, and an earlier page has a move that was not tried.';

/** The way forward was the right one, even if it ends in a broken page or a form that was filled in. */
function isCommitted(situation: Situation): boolean {
  const { whole, goal, progress, turns } = situation;
  if (goal.replacesCard && !progress.hasCard) return false;
  if (hasGained(situation, 'form') || turns.some((turn) => turn.move.act === 'pay' && turn.result.changedServer))
    return true;
  const last = lastTurnOf(situation)?.move;
  const isBroken = whole.actions.length === 0 || whole.messages.some((message) => message.meaning === 'error');
  return last !== undefined && isPress(last) && last.confidence === 'sure' && isBroken;
}

export function retreat(situation: Situation, nextMove: Tactic): Move | undefined {
  const { whole, progress, turns, goal } = situation;
  const retreats = turnsOf(situation, 'retreat').length;
  if (retreats >= MOST_RETREATS || isCommitted(situation)) return undefined;
  const key = String(retreats);
  if (goal.replacesCard && !progress.hasCard)
    return move(situation, 'likely', 'The card’s page may lie behind.', { act: 'back' });
  const map = mapOf(situation, whole);
  const here = keyOfScene(whole);
  const open = [...map.scenes].filter(
    ([each, scene]) =>
      each !== here && nextMove(situationOf(situation, { ...scene, messages: [] }, { ...progress, inCheckout: false })),
  );
  if (open.length === 0) return undefined;
  const edge = firstEdgeTo(map, here, new Set(open.map(([each]) => each)));
  const known = whole.actions.filter(
    ({ ref, description }) => ref.name === edge?.control.ref.name && description.href === edge.control.description.href,
  );
  const closers = whole.actions.filter(
    all(
      isReady,
      either(
        all(inLayer, meaning('dismiss')),
        all(inBody, meaning('back'), () => map.depth === 0),
      ),
    ),
  );
  const click = firstOf([...known.filter(isReady), ...closers], (control) =>
    move(situation, 'likely', REASON, {
      act: 'click',
      control,
      ifClear: true,
      key: `${here} ${control.ref.name} ${open.length}`,
    }),
  );
  if (click || map.depth > 0) return click ?? move(situation, 'likely', REASON, { act: 'back', key });
  // Opening the shop again would empty a cart that is kept in memory.
  const url = turns[0]?.scene.url;
  return url &&
    progress.added === 0 &&
    !hasGained(situation, 'account') &&
    turns[0] &&
    keyOfScene(turns[0].scene) !== here
    ? move(situation, 'likely', REASON, { act: 'reopen', url, key })
    : undefined;
}

/** Before the buyer leaves a page that a card has led to. */
export const scrollOpenedPage: Tactic = (situation) => {
  const last = lastTurnOf(situation);
  const wasOpened = last?.move.tactic === 'open-product' && last.scene.url !== situation.whole.url;
  return wasOpened ? scrollThrough(situation) : undefined;
};

export const scrollThrough: Tactic = (situation) =>
  onceOnly('look-around')(situation, 'likely', 'Some pages draw a section only once it has been scrolled to.', {
    act: 'scroll',
    to: 'end',
    key: situation.scene.url,
  });
