import { expect, test } from 'vitest';
import { Buyer, button, field, form, row, scene, submit, toast } from './scenes.js';

const ways = [
  field('Home delivery', { type: 'radio', group: 'way', checked: true }),
  field('Pick up at the store', { type: 'radio', group: 'way' }),
];
const checkout = (postcode, ...said) =>
  scene('/', form(field('Full name'), ways, field('Postcode', postcode), submit('Pay', { disabled: true })), said);

function heldUpAt(page, goal = {}) {
  const buyer = new Buyer(goal);
  buyer.does(page);
  expect(buyer.does(page, 'disabled')).toBe('pay Pay');
  return buyer.does(page);
}

test('a button that stays disabled gets a postcode as long as the example', () => {
  expect(heldUpAt(checkout({ attributes: { placeholder: '00000-000' } }))).toBe('retype Postcode');
  expect(heldUpAt(checkout({ attributes: { placeholder: 'Your postcode' } }))).toMatch(/^stop/);
});

test.each(['Sorry, we do not deliver to this area', 'Error: unable to look up the postcode'])(
  'collects the order after "%s", unless the flow names the address',
  (text) => {
    expect(heldUpAt(checkout({}, toast(text)))).toBe('tick Pick up at the store');
    expect(heldUpAt(checkout({}, toast(text)), { given: ['address.postalCode'] })).toMatch(/^stop/);
  },
);

test('does not hide a delivery that is broken by collecting', () => {
  expect(heldUpAt(checkout({}))).toMatch(/^stop/);
  expect(heldUpAt(checkout({}, toast('Invalid address')))).toMatch(/^stop/);
});

test('a street that was typed and is still missed is picked from suggestions', () => {
  const page = scene('/', form(field('Full name'), field('Address'), field('City'), submit('Pay')));
  const after = (text) => {
    const buyer = new Buyer();
    buyer.does(page);
    buyer.does(page, 'refused', { objections: [{ text, frameId: 0 }] });
    return buyer.does(page);
  };
  expect(after('Complete shipping address is required')).toBe('suggest Address');
  expect(after('Please accept the terms')).not.toMatch(/^suggest/);
});

test('copies a shown code into the box that "Verify" brought up, and has it verified', () => {
  const page = (...more) =>
    scene('/', form(field('Full name'), field('Address'), field('Phone'), more, submit('Pay', { disabled: true })));
  const asked = page(field('Enter the OTP'), button('Verify OTP'), toast('Your demo OTP is 482913'));
  const buyer = new Buyer();
  buyer.does(page(button('Verify')));
  buyer.does(page(button('Verify')), 'disabled');
  expect(buyer.does(page(button('Verify')))).toBe('click Verify');
  expect(buyer.decide(asked)).toMatchObject({ act: 'type', value: '482913' });
  expect(buyer.walks(asked, asked).at(-1)).toBe('click Verify OTP');
});

test('gives up a remedy whose row is drawn anew each time', () => {
  const buyer = new Buyer();
  const page = (count) =>
    scene('/', form(field('Full name'), field('Address'), row(`row ${count}`, button('Change')), submit('Pay')));
  const moves = Array.from({ length: 30 }, (_, count) => {
    const move = buyer.decide(page(count));
    return buyer.does(page(count), move.act === 'pay' ? 'disabled' : 'done');
  });
  expect(moves.filter((move) => move === 'click Change')).toHaveLength(4);
});
