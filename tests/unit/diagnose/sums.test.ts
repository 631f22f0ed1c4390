import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readBill } from '../../../src/diagnose/order/bill.js';
import { bill, linesOf, paid } from './orders.js';
import { labelOf, pay, said, total, verdictOf } from './timelines.js';

const plain = { products: [], wasReduced: false, hasCoupon: false, earlier: [] };
function read(rows: string, context = {}) {
  const reading = readBill(linesOf(rows), { ...plain, ...context });
  return typeof reading === 'string' ? reading : 'wrong';
}
const mug = { products: [{ names: ['Mug'], prices: [12], packs: [] }] };

describe('a summary', () => {
  it.each([
    'Subtotal|$40.00; Shipping|$5.00; Tax|$3.20; Total|$48.20',
    'Subtotal: $40.00; Discount: -$4.00; Shipping: Free; Total: $36.00',
    'Mug|Qty: 2|$12.00; Plate|Qty: 1|$20.00; Subtotal|$44.00; Total|$44.00',
    'Mug|2 × $12.00|$24.00; Shipping|$5.00; Total|$29.00',
    '1× Mug|$12.00; Mug|×1|$12.00; Subtotal|$12.00; Total|$12.00',
    'Mug × 2|$24.00; Extra glaze|+$3.00; Subtotal|$27.00; Total|$27.00',
    'Mug|−|3|+|$12.00; Subtotal (3 items)|$36.00; Total|$36.00',
    'Room|$120.00; Cleaning fee|$30.00; Total|$390.00',
    'Zwischensumme|40,00 €; Versand|4,90 €; MwSt. 19%|7,17 €; Gesamt|44,90 €',
    'Lamp × 1|£48.00; Subtotal|£40.00; VAT|£8.00; Total|£48.00',
    'Subtotal|$44.00; GST|$4.00; Total|$44.00',
    'Subtotal|₹1,000; GST (18%)|₹180; CGST|₹90; SGST|₹90; Total|₹1,180',
    'Subtotal|$40.00; Standard shipping|$5.00; Express shipping|$15.00; Total|$45.00',
    'Subtotal|$40.00; Delivery 3 - 5 days $5.00; Total|$45.00',
    'Subtotal|$80.00; Shipping|$5.00; Free shipping applied; Total|$80.00',
    'Subtotal|$80.00; Shipping|$5.00; Shipping discount|−$5.00; Total|$80.00',
    'Subtotal|$40.00; Add $10.00 more for free shipping; Shipping|$5.00; Total|$45.00',
    'Subtotal|$40.00; You save|$10.00; Total|$40.00',
    'Subtotal|$40.00; SAVE10|−$4.00; Gift card|($6.00); Total|$30.00',
    'Subtotal|$40.00; Discount|−$4.00; Coupon SAVE10|−$4.00; Total|$36.00',
    'Subtotal|$40.00; Tax 8%; Total|$43.20',
    'Subtotal|$40.00; >Tip $2.00|>Tip $4.00; Tip|$4.00; Total|$44.00',
    'Subtotal|$19.99; Tax (8.25%)|$1.65; Total|$21.63',
    'Subtotal|CHF 19.92; Total|CHF 19.90',
    'Subtotal|₹499.50; Tax (5%)|₹24.98; Total|₹524',
    'Subtotal|Rp 125.300; PPN 11%|Rp 13.783; Total|Rp 139.000',
    'Subtotal|$5.00; Discount|−$10.00; Total|$0.00',
    'Subtotal|$40.00 (€37.00); Shipping|$5.00 (€4.60); Total|$45.00 (€41.60)',
    'Items|$40.00; Shipping|$5.00; Total before tax|$45.00; Estimated tax|$3.60; Order total|$48.60',
    'Subtotal|$40.00; Total|$40.00; Store credit|−$15.00; Amount due|$25.00',
    'Mug × 1|$10.00; Gift voucher × 1|$20.00; Total|$30.00',
    'Mug|Subtotal: $12.00; Plate|Subtotal: $20.00; Total|$32.00',
    '>Post $7.00; >Bike $12.00; Subtotal|$40.00; Total|$47.00',
    '商品总价|¥80.00; 运费|¥10.00; 优惠|-¥5.00; 合计|¥85.00',
  ])('adds up: %s', (rows) => expect(read(rows)).toBe('adds'));

  it.each([
    'Subtotal|$40.00; Shipping|$5.00; Total|$40.00',
    'Subtotal|$40.00; Shipping|$5.00; Total|$50.00',
    'Subtotal|$40.00; Shipping|Free; Total|$45.00',
    'Subtotal|$40.00; Discount|−$4.00; Total|$40.00',
    'Subtotal|$40.00; Discount (SAVE10)|−$4.00; Total|$40.00',
    'Subtotal|$40.00; Discount|−$4.00; Total|$44.00',
    'Subtotal|$40.00; Discount|−$4.00; Total|$32.00',
    'Subtotal|$40.00; Tax (8%)|$3.20; Total|$40.00',
    'Subtotal|$40.00; Tax|$3.20; Total|$40.00',
    'Subtotal|$40; Shipping|$5; Total|$405',
    'Free shipping over $50.00; Subtotal|$40.00; Shipping|$5.00; Total|$40.00; >Pay $40.00',
    'Mug × 1|$12.00; Plate × 1|$20.00; Subtotal|$12.00; Total|$12.00',
    'Mug|Qty: 1|$12.00; Plate|Qty: 1|$12.00; Subtotal|$12.00; Total|$12.00',
    'Mug|Qty: 3|$12.00 each; Total|$12.00',
    'Lamp|$54.00; Shipping|$5.00; Total|$54.00',
    'Sous-total|98,29 €; Livraison|6,90 €; Total|10,51 € (dont 1,75 € TVA)',
  ])('is wrong: %s', (rows) => expect(read(rows)).toBe('wrong'));

  it.each([
    'Subtotal|$40.00; Shipping|Calculated at the next step; Total|$45.00',
    'Subtotal|$40.00; Total (incl. delivery)|$45.00',
    'Subtotal|$40.00; Total|$43.20; Including taxes',
    'Subtotal|$400.00; Due today|$100.00',
    'Subtotal|$40.00; Loyalty|−200 points; Total|$38.00',
    'Subtotal|$40.00; Guests: 3; Total|$120.00',
    'Subtotal|€40.00; Shipping|€5.00; Total|$48.60',
    'Subtotal|•••; Subtotal|$40.00; Shipping|••• kr; Total|$777.00',
    'Mug × 1|$12.00; and 2 more; Subtotal|$52.00; Total|$52.00',
    'Subtotal|450 shells; Total|570 shells',
    'Pro plan|$29.00; Team plan|$99.00; Total|$278.40',
    'Subtotal|$40.00; Shipping|$5.00; >Pay $52.00',
  ])('cannot be read for sure: %s', (rows) => expect(read(rows)).toBe('unsure'));

  it('has nothing to add up when it shows only a total', () =>
    expect(read('Total|$40.00; Free returns; >Pay $40.00')).toBe('bare'));

  it('knows a price from the shelf for that of one', () => {
    const rows = 'Mug|Qty: 3|$12.00; Subtotal|$12.00; Total|$12.00';
    expect([read(rows), read(rows, mug)]).toEqual(['adds', 'wrong']);
  });

  it('multiplies by the number in a stepper', () =>
    expect(read('Mug|>−|3|>+|$12.00; Subtotal|$12.00; Total|$12.00', mug)).toBe('wrong'));

  it('takes no count that describes a product for its quantity', () => {
    const box = { products: [{ names: ['Wing box'], prices: [12], packs: [6] }] };
    expect(read('Wing box|6x wings|$12.00; Subtotal|$12.00; Total|$12.00', box)).toBe('adds');
  });

  it('may repeat a sale as a discount, but not a coupon', () => {
    const rows = 'Subtotal|$40.00; Discount|−$10.00; Total|$40.00';
    expect(read(rows, { wasReduced: true })).toBe('adds');
    expect(read(rows, { wasReduced: true, hasCoupon: true })).toBe('wrong');
  });

  it('is never wrong when its total is worked out from its lines', () => {
    const cents = fc.integer({ min: 1, max: 30_000 });
    const usd = (amount: number) => (amount / 100).toLocaleString('en-US', { style: 'currency', currency: 'USD' });
    const goods = fc.array(fc.tuple(cents, fc.integer({ min: 1, max: 9 })), { minLength: 1, maxLength: 4 });
    const shop = fc.record({
      goods,
      off: fc.nat(50),
      rate: fc.nat(25),
      shipping: cents,
      byUnit: fc.boolean(),
      included: fc.boolean(),
    });
    const holds = fc.property(shop, ({ goods, off, rate, shipping, byUnit, included }) => {
      const subtotal = goods.reduce((sum, [price, count]) => sum + price * count, 0);
      const net = subtotal * (1 - off / 100);
      const tax = (net * rate) / (100 + (included ? rate : 0));
      const rows = [
        ...goods.map(([price, count]) => `Thing|Qty: ${count}|${usd(byUnit ? price : price * count)}`),
        `Subtotal|${usd(subtotal)}; Discount|−${usd(subtotal - net)}; Shipping|${usd(shipping)}`,
        `Tax (${rate}%)|${usd(tax)}; Total|${usd(net + shipping + (included ? 0 : tax))}`,
      ];
      expect(read(rows.join('; '))).not.toBe('wrong');
    });
    fc.assert(holds, { seed: 20270101, numRuns: 150 });
  });
});

describe('the verdict on a sum', () => {
  const short = bill('Subtotal|$40.00; Shipping|$5.00; Total|$40.00');

  it('names the line that is left out', () =>
    expect(verdictOf(short, paid()).failure).toMatchObject({
      category: 'wrong-amount',
      kind: 'sum',
      message: expect.stringContaining('“Shipping $5.00” is left out'),
    }));

  it('fails no flow that places no order', () => expect(labelOf(short, pay('declined'))).toBe('passed'));

  it('goes back to the cart when the last page shows only the same total', () =>
    expect(labelOf(short, bill('Total|$40.00'), paid())).toBe('wrong-amount/sum'));

  it('goes by the last summary', () =>
    expect(labelOf(short, bill('Subtotal|$40.00; Shipping|$5.00; Total|$45.00'), paid())).toBe('passed'));

  it('counts a line that only an earlier page showed', () =>
    expect(
      labelOf(
        bill('Subtotal|$40.00; Tax|$3.20; Total|$43.20'),
        bill('Subtotal|$40.00; Shipping|Free; Total|$43.20'),
        paid(),
      ),
    ).toBe('passed'));

  it('fails a total that is no number', () =>
    expect(labelOf(bill('Subtotal|$40.00; Total|$NaN'), paid())).toBe('wrong-amount/sum'));

  it('lists what it could not read', () =>
    expect(verdictOf(bill('Subtotal|$400.00; Due today|$100.00'), paid())).toMatchObject({
      status: 'passed',
      unchecked: ['sum'],
    }));
});

describe('a coupon', () => {
  const full = 'Subtotal|$40.00; Total|$40.00';
  function after(words: string, ...pages: string[]) {
    const typed = { type: 'typing', control: { name: 'Code' }, length: 5, value: 'HELLO' };
    const amount = /[\d.]+$/.exec(pages.at(-1))[0];
    const facts = [typed, bill(full, 'coupon'), said(words), pages.map((each) => bill(each)), total(amount), paid()];
    return verdictOf(facts).unchecked[0] ?? labelOf(facts);
  }

  it.each([
    ['Coupon applied', [full], 'wrong-amount/coupon'],
    ['HELLO applied!', ['Subtotal|$40.00; Shipping|$5.00; Total|$45.00'], 'wrong-amount/coupon'],
    ['', ['Subtotal|$40.00; Discount|−$4.00; Total|$40.00'], 'wrong-amount/coupon'],
    ['', ['Subtotal|$40.00; Discount|−$4.00; Total|$36.00', 'Total|$40.00'], 'wrong-amount/coupon'],
    ['Coupon applied', ['Subtotal|$40.00; Total|$36.00'], 'sum'],
    ['Coupon applied', ['Subtotal|$40.00; HELLO|$4.00; Shipping|$9.00; Total|$45.00'], 'passed'],
    ['Coupon applied', ['Subtotal|$36.00; Shipping|$9.00; Total|$45.00'], 'passed'],
    ['Coupon applied', ['Subtotal|$40.00; Discount|−$5.00; Shipping|$5.00; Total|$40.00', 'Total|$40.00'], 'passed'],
    ['This coupon cannot be applied', [full], 'passed'],
    ['Coupon applied: free shipping', [full], 'coupon'],
    ['Coupon applied', ['Total|$45.00'], 'coupon'],
  ])('"%s", then %j: %s', (words, pages, verdict) => expect(after(words, ...pages)).toBe(verdict));
});
