import { expect, test } from 'vitest';
import { cardValues, nameOfCard } from '../../src/drive/form/buyer.js';
import { candidatesFor } from '../../src/drive/form/candidates.js';
import { holdsSame, overlay, spell } from '../../src/drive/form/values.js';

const control = (attributes = {}, type = 'text'): any => ({ type, attributes, label: '', nearbyText: '' });
const field = (name, attributes = {}, type = 'text'): any => ({
  field: name,
  ref: { name: 'Field' },
  description: control(attributes, type),
});

test('a whole is split, and parts are joined', () => {
  expect(
    overlay({}, { name: 'Mary Ann Evans', 'address.line1': 'Hauptstraße 5a', 'card.expiry': '3/29' }),
  ).toMatchObject({
    'name.given': 'Mary Ann',
    'name.family': 'Evans',
    'address.street': 'Hauptstraße',
    'address.houseNumber': '5a',
    'card.expiryMonth': '03',
    'card.expiryYear': '2029',
  });
  expect(overlay(overlay({}, { name: 'Ada Tester' }), { 'name.family': 'King' }).name).toBe('Ada King');
});

test.each([
  ['card.expiry', '12/2028', { placeholder: 'MM / YY' }, '12/28'],
  ['card.expiry', '12/28', { placeholder: 'MM/YYYY' }, '12/2028'],
  ['card.expiry', '12/28', { maxlength: '4' }, '1228'],
  ['card.expiryYear', '2028', { maxlength: '2' }, '28'],
  ['card.expiryYear', '28', { placeholder: 'YYYY' }, '2028'],
  ['card.number', '4242 4242 4242 4242', {}, '4242424242424242'],
  ['card.number', '4242424242424242', { pattern: '\\d{4} \\d{4} \\d{4} \\d{4}' }, '4242 4242 4242 4242'],
] as const)('%s %s in a field with %j is typed as %s', (name, value, attributes, typed) => {
  expect(spell(name, value, control(attributes))).toBe(typed);
});

test.each([
  ['card.number', '4242424242424242', '4242 4242 4242 4242', true],
  ['card.number', '4242424242424242', '•••• •••• •••• 4242', true],
  ['card.number', '4242424242424242', '4242 4242 4242 4', false],
  ['card.number', '4242424242424242', '4242 2424 2424 2424', false],
  ['card.expiry', '12/28', '12 / 2028', true],
  ['card.expiry', '12/28', '12/82', false],
  ['phone', '7735550132', '+1 (773) 555-0132', true],
  ['phone', '7735550132', '(773) 555-013', false],
  ['address.postalCode', 'sw1a1aa', 'SW1A 1AA', true],
  ['name', 'Ada Tester', 'retseT adA', false],
  ['name', 'Ada', '', false],
] as const)('%s typed as %s and held as %s is the same: %s', (name, typed, held, same) => {
  expect(holdsSame(name, typed, held)).toBe(same);
});

test('a default gives way to what the field or the refusal asks for', () => {
  expect(candidatesFor(field('address.postalCode'), '60601')[0]).toBe('60601');
  expect(candidatesFor(field('address.postalCode', { pattern: '[0-9]{4}' }), '60601')[0]).toMatch(/^\d{4}$/);
  expect(candidatesFor(field('address.postalCode'), '60601', 'PIN code must be 6 digits')[0]).toMatch(/^\d{6}$/);
  expect(candidatesFor(field('address.region', { maxlength: '2' }), 'Illinois')[0]).toBe('IL');
  expect(candidatesFor(field(null, {}, 'url'), undefined)[0]).toBe('https://example.com');
});

test('a card is named without being given away', () => {
  const today = new Date(2026, 11, 31);
  const name = (choice) => nameOfCard(cardValues(choice, today), today);
  expect(['valid', 'declined', 'mistyped', 'empty', '5555555555554444'].map(name)).toEqual([
    'valid',
    'declined',
    'mistyped',
    'empty',
    'other',
  ]);
  expect([{ expiry: '12/26' }, { expiry: '11/26' }, { cvc: '1' }].map(name)).toEqual(['valid', 'expired', 'other']);
});

test.each([
  ['ej: 1425', '60601'],
  ['Contoh: 12345', '60601'],
  ['z. B. 10115', '60601'],
  ['e.g. SW1A 1AA', 'SW1A 1AA'],
  ['Ej. C1425', 'C1425'],
  ['SW1A 1AA', 'SW1A 1AA'],
])('a postcode whose placeholder is “%s” gets %s', (placeholder, value) => {
  expect(candidatesFor(field('address.postalCode', { placeholder }), '60601')[0]).toBe(value);
});

test.each([
  ['Nomor telepon tidak valid', ['idr'], /^08\d{10}$/],
  ['Use the format 08xxx or +62xxx', [], /^08\d{8,10}$/],
  ['It must start with +255', [], /^\+255\d{9}$/],
  ['Enter 11 digits', ['egp'], /^010\d{8}$/],
])('a phone number that is refused with “%s”, at prices in %j', (refusal, currencies, shape) => {
  expect(candidatesFor(field('phone'), '7735550132', refusal, currencies)[0]).toMatch(shape);
});
