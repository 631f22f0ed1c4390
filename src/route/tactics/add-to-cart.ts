import type { Scene } from '../../model/scene.js';
import { MOST_ADDS } from '../limits.js';
import { controlOf, isMadeAdd, joinedAt } from '../move.js';
import { addsIn, isList } from '../scene/goods.js';
import { placeOf } from '../scene/key.js';
import {
  either,
  inBody,
  inFront,
  inLayer,
  isAdd,
  isEnabled,
  isFaint,
  isLink,
  isPriced,
  isReady,
  isSame,
  meaning,
  not,
  submits,
  type Trait,
} from '../scene/traits.js';
import { hasMetDeadWay, pressing, type Way } from '../ways.js';

const ADD: Way = ['add', 'sure', 'It puts a product in the cart.', isAdd, isReady, not(isFaint)];
const BUY: Way = [
  'add',
  'sure',
  'It buys the product, plan or ticket beside it.',
  meaning('buy-now'),
  either(isPriced, submits),
  isEnabled,
  not(isFaint),
];

/** A banner and its echo further down are two. More are a list. */
const FEWEST_CARDS = 3;

/** A card may keep its price too far from its button for that to count as priced. */
function standsInEachCard({ actions, lines }: Scene): Trait {
  const prices = lines.filter(({ price }) => price?.currencies.length).length;
  return ({ ref }) => {
    const alike = actions.filter((other) => other.ref.name === ref.name && inBody(other)).length;
    return alike >= FEWEST_CARDS && prices >= alike;
  };
}

export const addToCart = pressing('add-to-cart', (situation) => {
  const { scene, turns } = situation;
  // A list's Add may be dead, and that of the product's own page work. A guest's may fail, and a member's work.
  const tries = turns
    .slice(joinedAt(turns) + 1)
    .filter(isMadeAdd)
    .filter((turn) => isList(turn.scene) === isList(scene));
  const here = tries.filter(
    (turn) => placeOf(turn.scene.url) === placeOf(scene.url) && addsIn(turn.scene).length === addsIn(scene).length,
  );
  if (here.length >= MOST_ADDS || tries.length >= MOST_ADDS * 2) return [];
  // More goods do not mend a dead Checkout, but "Buy now" may lead round it.
  if (hasMetDeadWay(situation)) return [BUY];
  const refused = turns.flatMap(({ move, result }) => (result.effect === 'refused' ? (controlOf(move) ?? []) : []));
  const hasRefused: Trait = (action) => refused.some(isSame(action));
  const hasQuantity = scene.fields.some(({ purpose }) => purpose === 'quantity');
  return [
    ADD,
    BUY,
    ['add', 'sure', 'It buys what it has asked to be chosen.', meaning('buy-now'), hasRefused, isReady],
    ['add', 'sure', 'It puts a product in the cart, once it is shown or enabled.', isAdd],
    [
      'add',
      'sure',
      'Each price on the page has one.',
      meaning('buy-now'),
      inBody,
      isReady,
      not(isLink),
      standsInEachCard(scene),
    ],
    [
      'add',
      'likely',
      'It buys the quantity above it.',
      meaning('buy-now'),
      inBody,
      isReady,
      not(isLink),
      () => hasQuantity,
    ],
    ['add', 'likely', 'It buys, once a choice enables it.', meaning('buy-now'), inBody, not(isEnabled), not(isLink)],
  ];
});

/** The first "Add" may only have opened a dialog with the real one. */
export const addFromDialog = pressing('add-to-cart', ({ progress, turns }) => {
  const last = turns.findLast(({ move }) => move.act === 'add');
  const wasInDialog = last && controlOf(last.move)?.layer !== undefined;
  const onceChosen: Way = ['add', 'sure', 'It puts a product in the cart, once a choice enables it.', isAdd, inFront];
  return progress.added > MOST_ADDS || wasInDialog
    ? []
    : [
        [...ADD, inLayer],
        [...onceChosen, inLayer, not(isFaint)],
      ];
});

export const addByPlus = pressing('add-to-cart', ({ scene }) => [
  [
    'add',
    'likely',
    'On a menu, a dish is added by a bare plus.',
    meaning('increase'),
    isPriced,
    isReady,
    inBody,
    not(isFaint),
  ],
  ['add', 'likely', 'A dish’s plus may show only under the pointer.', meaning('increase'), isPriced, isReady, inBody],
  [
    'add',
    'likely',
    'Each price on the page has a plus.',
    meaning('increase'),
    isReady,
    inBody,
    standsInEachCard(scene),
  ],
]);
