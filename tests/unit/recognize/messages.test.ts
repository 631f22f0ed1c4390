import { describe, expect, test } from 'vitest';
import type { TextBlock } from '../../../src/model/descriptions.js';
import { fieldNamedIn, lastFourIn, recognizeMessage } from '../../../src/recognize/messages.js';

const lines = (table: string) => table.trim().split(/\s*\n\s*/);
const read = (text: string, role: TextBlock['role'] = 'text') => recognizeMessage({ text, role });

const STRONG = {
  success: `
    Order Confirmed!
    🎉 Order placed successfully!
    Thank you for your purchase, Ada.
    Thank you for your order! You will receive a confirmation email shortly.
    Your order #ORD-1735123456-AB12CD has been placed.
    Order no. 1042 is confirmed
    Your order for Wireless Noise Cancelling Studio Headphones has been placed
    Payment Successful
    Your payment of $1,259.00 was processed successfully.
    We've received your order and will be in touch.
    We've got your order!
    Your order is on its way
    Purchase complete
    Checkout: Complete!
    Transaction approved
    Booking confirmed for May 3
    Your subscription is now active
    Demo payment successful. No real payment was processed.
    Order placed! If anything is incorrect, contact us.
    Don't worry, your order is confirmed
    Do not refresh: payment received
    Vielen Dank für Ihre Bestellung!
    Merci pour votre commande
    Paiement effectué avec succès
    ¡Gracias por tu compra!
    Tu pedido se ha realizado con éxito
    Pagamento aprovado
    Grazie per il tuo ordine
    Bedankt voor je bestelling
    Tak for din ordre
    Tack för ditt köp
    Kiitos tilauksestasi
    Dziękujemy za zamówienie
    Děkujeme za vaši objednávku
    Ďakujeme za objednávku
    Köszönjük a rendelését
    Comanda a fost plasată
    Η παραγγελία σας ολοκληρώθηκε
    Заказ №1042 успешно оформлен
    Дякуємо за замовлення
    Поръчката е приета
    Hvala na kupovini
    Siparişiniz alındı
    Pembayaran berhasil
    تم تأكيد طلبك
    ご注文ありがとうございます
    支付成功
    訂單已成立`,
  declined: `
    Your card was declined.
    card_declined
    Payment failed. Please try again.
    Order Confirmation: payment declined
    Thank you for your order. Unfortunately your payment was unsuccessful.
    Your payment was not successful
    Your order has not been placed
    The payment wasn't completed
    We couldn't process your payment
    We were unable to complete your purchase
    Your payment didn't go through
    Your card has insufficient funds.
    Payment failed, no charge was made
    Transaction rejected by the issuer
    We are unable to authenticate your payment method.
    Die Zahlung war nicht erfolgreich
    Votre carte a été refusée
    Tarjeta rechazada
    Pagamento non riuscito
    Оплата не прошла
    決済に失敗しました
    支付失败，请重试
    付款未成功`,
  invalid: `
    Your card number is incomplete.
    Your card's security code is incorrect.
    Your card's expiration year is in the past.
    Invalid card number
    Card has expired
    Email is required
    This field is required
    Required
    Please enter a valid ZIP code
    Please fill in all required fields
    Please fill out this field.
    CVV must be 3 digits
    String must contain at least 2 character(s)
    You must accept the terms
    Missing information
    Ungültige Kartennummer
    Le numéro de carte est invalide
    El correo es obligatorio
    卡号无效`,
  pending: `
    Awaiting payment
    Waiting for your payment…
    Order created. Scan the QR code to pay.
    Payment status: pending
    Payment not yet received
    En attente de paiement
    等待支付
    請掃碼付款`,
  error: `
    Something went wrong
    Internal Server Error
    Failed to fetch
    Invalid API Key provided
    Unexpected token '<', "<!DOCTYPE " is not valid JSON
    Edge Function returned a non-2xx status code
    Une erreur est survenue
    系统繁忙`,
  busy: `
    Processing...
    Placing your order…
    Please wait while we confirm your payment
    Your payment is being processed
    Traitement en cours
    处理中`,
};

describe.each(Object.entries(STRONG))('%s', (meaning, table) => {
  test.each(lines(table))('%s', (text) => expect(read(text)).toMatchObject({ meaning, strong: true }));
});

const PROVE_NOTHING = `
  Added to cart successfully!
  Success! Headphones added to your cart.
  Coupon applied
  Address saved
  Payment method added successfully
  Payment details saved successfully
  Payment initiated successfully
  Order cancelled successfully
  Order ID copied successfully
  Logged in successfully
  Thanks for subscribing!
  Thank you for your patience
  Confirmation
  Review and confirm
  Complete your order
  You will receive a confirmation email
  You will receive an email once your order is confirmed.
  Your order will be placed when you press Pay
  Your order is almost complete
  Your order has not been placed yet
  Your order is not complete until you pay
  No real payment was processed.
  This is a demo, so your payment was not processed
  Your card will not be charged
  What if my payment is declined?
  If your card is declined, contact your bank.
  Use 4000 0000 0000 0002 for a declined payment
  Declined: 4000 0000 0000 0002
  Cards ending in 0002 will be declined
  Orders placed before 2pm ship the same day
  10,000+ orders completed
  All payments are processed securely
  Secure payment processing by Stripe
  Payments accepted: Visa, Mastercard
  Processing fee
  Items must be returned within 30 days
  A signature is required upon delivery
  Phone is required for delivery updates
  A confirmation email should be in your inbox
  Fields marked with * are required
  No account required
  Please enter your shipping details
  Please fill in your details below
  By placing your order you agree that the purchase is complete and final
  Ajouté au panier avec succès
  Sobald Ihre Zahlung erfolgreich war, versenden wir
  已成功加入购物车
  支付成功后将自动跳转`;

test.each(lines(PROVE_NOTHING))('proves nothing: %s', (text) => {
  expect(read(text)).toBeUndefined();
  expect(read(text, 'heading')).toBeUndefined();
});

test.each([
  'Thank you!',
  'Success',
  'Order Confirmation',
  "You're all set",
  'Status: paid',
  'You’re subscribed.',
  'Merci !',
])('%s needs other evidence', (text) => expect(read(text, 'heading')).toEqual({ meaning: 'success', strong: false }));

test.each([
  ['Please enter your city', 'field', { meaning: 'invalid', strong: true, about: 'customer' }],
  ['Please select a size', 'alert', { meaning: 'invalid', strong: false }],
  ['请先填写手机号', 'alert', { meaning: 'invalid', strong: false, about: 'customer' }],
  ['請先選擇尺寸', 'alert', { meaning: 'invalid', strong: false }],
  ['Must be 16 digits', 'field', { meaning: 'invalid', strong: true }],
  ['Card declined, use test card 4242 4242 4242 4242', 'alert', { meaning: 'declined', strong: true, about: 'card' }],
  ['Error when paying: card declined', 'alert', { meaning: 'declined', strong: true, about: 'card' }],
  ['Added to cart successfully!', 'alert', undefined],
  ['Simulate successful payment', 'control', undefined],
  ['Declined card', 'control', undefined],
  ['Processing…', 'control', { meaning: 'busy', strong: true }],
] as const)('%s, shown as %s', (text, role, meaning) => expect(read(text, role)).toEqual(meaning));

test.each([
  ['Phone must be 10 digits', 'phone'],
  ['Enter a valid email address', 'email'],
  ['PIN code must be 6 digits', 'address.postalCode'],
  ['Name is required', 'name'],
  ['Name on card is required', 'card.name'],
  ['Address is too short', 'address.line1'],
  ['Code postal invalide', 'address.postalCode'],
  ['Something went wrong', undefined],
])('%s names %s', (text, field) => expect(fieldNamedIn(text)).toBe(field));

test.each([
  ['Visa ending in 4242', '4242'],
  ['•••• •••• •••• 1881', '1881'],
  ['Mastercard 4444', '4444'],
  ['尾号4242', '4242'],
  ['We texted the phone ending in 0123', undefined],
  ['Order 4242', undefined],
])('the last four digits in %s', (text, digits) => expect(lastFourIn(text)).toBe(digits));

test.each([
  'Будь ласка, оберіть розмір',
  'Пожалуйста, выберите размер',
  'Lütfen bir beden seçin',
  'Por favor, selecione um tamanho',
  'Pilih ukuran terlebih dahulu',
  'يرجى اختيار المقاس',
  'Wypełnij wszystkie wymagane pola',
  'Devi accettare i termini',
  '请同意服务条款',
])('“%s” refuses as a notice, and only instructs as plain text', (text) => {
  expect(read(text, 'alert')).toMatchObject({ meaning: 'invalid', strong: false });
  expect(read(text)).toBeUndefined();
});
