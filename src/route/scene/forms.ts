// Tells the checkout from the other forms on a page: a newsletter, a message, a review, a search, a login.
import { type Control, type Controls, contentsOf, type Region, type Scene } from '../../model/scene.js';
import { says } from '../../recognize/cues.js';
import type { Progress } from '../move.js';
import { accountFormsIn } from './accounts.js';
import { inBody, inFront, isAdd, isBuyersField, isCardField, isWordless, meaning, saying, submits } from './traits.js';

const sells = meaning('pay', 'continue', 'checkout', 'guest', 'add-to-cart');

function isSideForm(scene: Scene, region: Region, inCheckout: boolean): boolean {
  if (region.kind !== 'form' && region.kind !== 'group' && region.kind !== 'banner') return false;
  const { fields, actions, lines } = contentsOf(scene, region);
  if (actions.length === 0 || actions.some(sells)) return false;
  // A chat floats over the page, with one box and icons for buttons.
  if (region.kind === 'banner') return fields.length === 1 && !fields.some(isCardField) && actions.every(isWordless);
  // An enquiry may ask for a city, but for no street.
  const ofOrder = actions.some(saying('side-form')) ? /^(card|address\.(line|postal))/ : /^(card|address)/;
  if (fields.some(({ field }) => ofOrder.test(field ?? ''))) return false;
  const has = (purposes: RegExp) => fields.some(({ purpose }) => purposes.test(purpose ?? ''));
  const showsPrice = lines.some(({ price }) => price);
  const isForNews = fields.length === 1 && fields[0]?.field === 'email';
  const saysSo =
    actions.some(saying('side-form')) || lines.some(({ role, text }) => role === 'heading' && says('side-form', text));
  if (saysSo && !showsPrice) return true;
  // Outside a form, the button near a search box may be anything.
  if (region.kind === 'group') {
    const isBare = isForNews && !showsPrice && !scene.total && !inCheckout && actions.every(meaning('submit'));
    return (has(/^newsletter$/) || isBare) && fields.length === 1 && actions.length === 1;
  }
  if (has(/^(newsletter|search|login)$/)) return true;
  // "Subscribe" buys a plan, but not under shelves whose goods go into a cart.
  if (showsPrice || (actions.some(meaning('buy-now')) && !(isForNews && scene.actions.some(isAdd)))) return false;
  const hasRival = scene.fields.some((field) => isBuyersField(field) && inFront(field) && !fields.includes(field));
  // The form that a checkout move led to is the checkout, though it takes a note or only an email.
  const isLedTo = inCheckout && !hasRival && scene.total !== undefined;
  return !isLedTo && (has(/^note$/) || (isForNews && (!inCheckout || hasRival)));
}

/** The scene without the forms that serve something else. What those say afterwards is no outcome, so none is used. */
export function withoutSideForms(scene: Scene, inCheckout: boolean): Scene {
  const aside = scene.regions.filter((region) => isSideForm(scene, region, inCheckout));
  const ofAccount = new Set<Control | undefined>(
    accountFormsIn(scene).flatMap(({ fields, submit }) => [...fields, submit]),
  );
  const isMain = (control: Control) =>
    !ofAccount.has(control) && !aside.some(({ frameId, id }) => frameId === control.frameId && id === control.region);
  return { ...scene, fields: scene.fields.filter(isMain), actions: scene.actions.filter(isMain) };
}

export const showsBuyersFields = ({ fields }: Controls) => fields.filter(inFront).some(isBuyersField);

/** For a scene without its side forms. */
export function isCheckoutForm(scene: Controls, { inCheckout, added }: Progress): boolean {
  const known = scene.fields.filter(isBuyersField);
  if (known.some(isCardField)) return true;
  if (inCheckout) return scene.fields.length > 0;
  // A header may offer a country or a region.
  const isAddress = ({ field }: (typeof known)[number]) =>
    (known.length > 2 ? /^address\./ : /^address\.(?!region|country)/).test(field ?? '');
  // A city and a state alone are as likely to filter the shelves.
  const namesBuyer = known.some(({ field }) => !/^address\.(city|region|country|postalCode)$/.test(field ?? ''));
  if (known.length > 1 && namesBuyer && known.some(isAddress)) return true;
  const buttons = scene.actions.filter(inBody);
  // A cart may ask who the buyer is above its Checkout, with no form around the two.
  const isAskedInCart = known.some(({ required }) => required) && buttons.some(meaning('checkout'));
  const followsShopping = added > 0 && known.length > 1 && namesBuyer && (isAskedInCart || buttons.some(submits));
  const asksHowToPay =
    known.length > 1 && namesBuyer && buttons.some(meaning('method-card')) && buttons.some(meaning('method-other'));
  return known.some(inFront) && (followsShopping || asksHowToPay || buttons.some(meaning('pay', 'continue', 'guest')));
}
