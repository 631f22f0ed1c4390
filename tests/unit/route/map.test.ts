import { expect, test } from 'vitest';
import { isStillLeaving, mapOf } from '../../../src/route/map.js';
import { Buyer, heading, link, scene } from './scenes.js';

function afterClickOn(href, effect = 'done') {
  const page = scene('/', heading('Ways to pay'), link('Card', href), link('PayPal', '/paypal'));
  const buyer = new Buyer();
  expect(buyer.does(page, effect)).toBe('click Card');
  return (now = page) => isStillLeaving(buyer.journey, now);
}

test.each(['/card', 'card.html', '#/card'])('a link to %s is awaited until the page is another', (href) => {
  expect(afterClickOn(href)()).toBe(true);
  expect(afterClickOn(href)(scene('/', heading('Your card')))).toBe(false);
});

test.each(['', '#card', '/?tab=card', 'javascript:void(0)'])('a link to "%s" promises no other page', (href) => {
  expect(afterClickOn(href)()).toBe(false);
});

test('a link that could not be clicked is not awaited', () => {
  expect(afterClickOn('/card', 'covered')()).toBe(false);
});

test('a Back that had no page behind it shows that none is left', () => {
  const turn = (path, act, effect = 'done') => ({ scene: scene(path), move: { act }, result: { effect } });
  const depthAfter = (effect) =>
    mapOf({ turns: [turn('/', 'go-on'), turn('/a', 'go-on'), turn('/b', 'back', effect)] }, scene('/b')).depth;
  expect([depthAfter('done'), depthAfter('skipped')]).toEqual([1, 0]);
});
