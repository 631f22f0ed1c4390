import { expect, test } from 'vitest';
import { optionsTaken } from '../../src/drive/order/options.js';
import { button, row, scene } from './route/scenes.js';

const shelves = scene('/', row('Heel', button('Stiletto'), button('Mid')));
const clicked = [{ type: 'click', t: 0, control: { name: 'Mid' }, clicks: 1 }];

test.each([
  [undefined, ['Mid']],
  ['Court shoe Stiletto Mid $129', ['Mid']],
  ['Court shoe $129', []],
])('a choice from a row, where the product’s card says %j', (card, values) => {
  expect(optionsTaken(clicked, shelves, card).map(({ value }) => value)).toEqual(values);
});
