import type { Control } from '../../model/scene.js';
import { addsIn, besideProduct, isItsOwnPage, showsSomethingToPay, steppersIn } from '../scene/goods.js';
import { isAdd, isReady, isSelect, meaning } from '../scene/traits.js';
import { hasGained, onceOnly, type Preparation, type Remedy } from '../situation.js';

const move = onceOnly('set-quantity');

export const setQuantity: Preparation = (situation, button) => {
  const { scene, progress } = situation;
  const { name = '', quantity = 1 } = progress.items[0] ?? {};
  if (quantity === 1 || hasGained(situation, 'quantity') || !(isAdd(button) || meaning('buy-now')(button)))
    return undefined;
  // On a list, each product's card has a control of its own.
  const own = <Each extends Control>(controls: Each[]) => {
    if (isItsOwnPage(scene, button)) return controls[0];
    return controls.length === addsIn(scene).length ? besideProduct(controls, name) : undefined;
  };
  const plus = own(steppersIn(scene).filter(({ layerText }) => layerText === button.layerText));
  const control = own(
    scene.fields.filter((field) => isReady(field) && field.purpose === 'quantity' && !field.readOnly),
  );
  const details = { gains: 'quantity', key: `${scene.url} ${progress.items.length}` } as const;
  const reason = `The flow wants ${quantity}.`;
  const value = String(quantity);
  if (plus) return move(situation, 'sure', reason, { act: 'click', control: plus, times: quantity - 1, ...details });
  if (!control) return undefined;
  return isSelect(control)
    ? move(situation, 'sure', reason, { act: 'choose', control, choice: { name: value }, ...details })
    : move(situation, 'sure', reason, { act: 'type', control, value, ...details });
};

/** An order form lists all goods, each at none. */
export const orderOne: Preparation = (situation, button) => {
  // A plus raises the quantity itself.
  if (meaning('increase')(button)) return undefined;
  const { scene, progress } = situation;
  const { name, quantity = 1 } = progress.items[0] ?? {};
  const boxes = scene.fields.filter((field) => isReady(field) && field.purpose === 'quantity' && !field.readOnly);
  const control = name ? besideProduct(boxes, name) : boxes[0];
  if (!control || control.form !== button.form || boxes.some(({ value }) => parseInt(value, 10) > 0)) return undefined;
  const [reason, value] = ['Every quantity is still none.', String(quantity)];
  const details = { gains: 'quantity', key: `none ${control.uid}` } as const;
  return isSelect(control)
    ? move(situation, 'likely', reason, {
        act: 'choose',
        control,
        choice: { nth: Number(control.value === '0') },
        ...details,
      })
    : move(situation, 'likely', reason, { act: 'type', control, value, ...details });
};

/** Tickets start at none. */
export const raiseFromNone: Remedy = (situation, { effect, objections }) => {
  const control = steppersIn(situation.scene).find(isReady);
  const hasFailed = objections.some(({ meaning }) => meaning === 'error' || meaning === 'declined');
  // A booking fee may make a total of no tickets.
  const hasNone = effect === 'refused' && situation.stage !== 'checkout' && situation.progress.added === 0;
  if (!control || effect === 'ignored' || hasFailed) return undefined;
  if (!hasNone && showsSomethingToPay(situation.scene)) return undefined;
  return move(situation, 'likely', 'The quantity may still be none.', {
    act: 'click',
    control,
    key: situation.scene.url,
  });
};
