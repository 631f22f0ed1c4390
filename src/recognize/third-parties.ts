// What a page loads from elsewhere, told from its address.

const PROVIDERS =
  /stripe|alipay|paypal|braintree|adyen|squareup|squarecdn|razorpay|klarna|mollie|paystack|flutterwave|mercadopago|recurly|chargebee|paddle|lemonsqueezy|authorize\.net|worldpay|cybersource|midtrans|xendit|cashfree|paytm|tosspayments|iyzi|yookassa|redsys|sumup|gocardless|airwallex|omise|cardinalcommerce/i;
const PAYMENT_WORDS = /pay(?!load)|checkout|billing|cashier|(?<![a-z])(cards?|psp|3ds|acs)(?![a-z])|3d-?secure/i;
/** Pictures and styles of payment are not the means of it. */
const DECORATION = /icon|logo|badge|banner|font|messag(es|ing)/i;
/** A module whose import fails runs none of its code, and throws nothing. */
const MODULE =
  /\/\/(esm\.(sh|run)|cdn\.skypack\.dev|[\w.]*jspm\.(io|dev))\/|\.mjs(\?|$)|\/\+esm|[?&]module\b|\/firebasejs\//;

/** The provider that a text or an address names, in lower case. */
export const providerIn = (text: string) => PROVIDERS.exec(text)?.[0].toLowerCase();

export const speaksOfPayment = (words: string) => PROVIDERS.test(words) || PAYMENT_WORDS.test(words);

/** The query is left out: a tracker's often holds the address of the checkout that loads it. */
export function isForPayment(url: string): boolean {
  const { hostname, pathname } = new URL(url);
  return speaksOfPayment(hostname + pathname) && !DECORATION.test(pathname);
}

export const isModule = (url: string) => MODULE.test(url);

/** Tailwind's settings are by custom in a script element of their own, which takes nothing else down. */
export const missesOnlyStyles = (exception: string) => /\btailwind is not defined/.test(exception);

/** Whether the script at an address is one that would define this global. */
export function mayDefine(url: string, name: string): boolean {
  const letters = (text: string) => text.toLowerCase().replace(/[^a-z]/g, '');
  const wanted = { $: 'jquery', _: 'lodash', Swal: 'sweetalert' }[name] ?? letters(name);
  if (wanted.length < 3) return false;
  const { hostname, pathname } = new URL(url);
  return (
    letters(hostname + pathname).includes(wanted) || (isForPayment(url) && /^[A-Z]/.test(name) && speaksOfPayment(name))
  );
}

/** Whether words or a path name what a shop's server has a provider make. */
export const startsPayment = (words: string) =>
  PROVIDERS.test(words) || /checkout.?session|payment.?intent/i.test(words);
