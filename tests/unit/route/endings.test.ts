import { describe, expect, test } from 'vitest';
import { wasStepOnly } from '../../../src/route/after-pay.js';
import { Buyer, button, buyersForm, dialog, field, form, heading, product, scene, submit, toast } from './scenes.js';
import { cart, shelf } from './walks.js';

test('does not order again when a guess at the next step has placed the order', () => {
  const ways = scene('/pay', 'Total $12.00', button('Online'));
  const thanks = scene('/pay', toast('Order placed successfully', { role: 'heading' }), button('New order'));
  expect(new Buyer().walks(shelf, cart, ways, thanks).slice(2)).toEqual(['click Online', 'paid']);
});

test('takes a second Checkout that empties the cart for the payment', () => {
  const asks = scene('/cart', dialog(heading('Your order'), 'Total $12.00', button('Check out now')));
  const emptied = scene('/cart', 'Your cart is empty');
  expect(new Buyer().walks(shelf, cart, asks, emptied).slice(2)).toEqual(['go-on Check out now', 'paid']);
});

describe('a press that leads to no outcome', () => {
  const wasStep = (earlier, page, after) => {
    const buyer = new Buyer();
    buyer.walks(...earlier, page);
    return wasStepOnly(buyer.situation, buyer.decide(page).control, after);
  };
  const sentBy = (words) => scene('/checkout', form(field('Full name'), field('Address'), submit(words)));
  const methods = scene('/payment', button('Credit card'), button('Cash on delivery'));

  test('was a step, if it did not say Pay and a way to pay has come up', () => {
    expect(wasStep([shelf, shelf, cart], sentBy('Verify'), methods)).toBe(true);
    expect(wasStep([shelf, shelf, cart], sentBy('Place order'), methods)).toBe(false);
    expect(wasStep([shelf, shelf, cart], sentBy('Confirm'), scene('/shelves', product('Cup')))).toBe(false);
  });

  test('was the shop’s door, if nothing was there to pay and goods have come up', () => {
    expect(wasStep([], sentBy('Confirm'), shelf)).toBe(true);
    expect(wasStep([], sentBy('Confirm'), scene('/done', heading('Lovely')))).toBe(false);
  });
});

test('notices an order that was placed while it was still filling in the form', () => {
  const buyer = new Buyer();
  buyer.walks(shelf, shelf, cart, scene('/checkout', buyersForm(submit('Pay'))));
  const thanks = scene('/thanks', { ...heading('Order confirmed!'), isNew: true }, button('Contact support'));
  expect(buyer.decide(thanks)).toMatchObject({ act: 'paid', unasked: true });
});

test('notices a confirmation that was first taken for a further step', () => {
  const page = scene('/checkout', 'Total $12.00', button('Place order'));
  const moveAfter = (words) => {
    const buyer = new Buyer();
    buyer.walks(shelf, shelf, cart, page);
    return buyer.decide(scene('/next', toast(words), button('Continue'))).act;
  };
  expect([moveAfter('Order confirmed'), moveAfter('Scan to pay')]).toEqual(['paid', 'go-on']);
});

test('takes plain thanks after Pay for the payment, though the page had no form', () => {
  const till = scene('/till', 'Total $12.00', submit('Place order'));
  const thanks = scene('/done', toast('Thank you. Your order has been received.', { role: 'text' }), button('Submit'));
  expect(new Buyer().walks(shelf, shelf, till, thanks).slice(-2)).toEqual(['pay Place order', 'paid']);
});
