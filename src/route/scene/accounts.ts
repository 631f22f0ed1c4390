// The form in front that logs in or signs up.

import type { Action, Control, Controls, Field, Scene } from '../../model/scene.js';
import { intentsOfText, means } from '../../recognize/actions.js';
import { says } from '../../recognize/cues.js';
import {
  all,
  either,
  inBody,
  inFront,
  isBuyersField,
  isCardField,
  isLink,
  isTab,
  isWordless,
  meaning,
  not,
  saying,
  submits,
  type Trait,
} from './traits.js';

export interface AccountForm {
  kind: 'login' | 'sign-up';
  fields: Field[];
  submit: Action | undefined;
}

export const signsUp = saying('sign-up');
/** "No account yet? Sign up" only turns the form over. */
const asks: Trait = ({ ref }) => /[?？]/.test(ref.name);

function isSignUp(fields: Field[], submit: Action | undefined): boolean {
  const asksName = fields.some(({ field }) => field?.startsWith('name'));
  // A form that is turned over may keep its button's words, but no login wants a name beside the email.
  if (submit && either(signsUp, meaning('login'))(submit))
    return signsUp(submit) || (asksName && fields.some(({ field }) => field === 'email'));
  const passwords = fields.filter(({ purpose }) => purpose === 'password');
  return (
    passwords.length > 1 ||
    passwords.some(
      ({ description }) =>
        description.attributes.autocomplete === 'new-password' || says('sign-up', description.section),
    ) ||
    asksName
  );
}

const mayBeSubmit = all(inBody, not(either(isLink, isTab, isWordless, asks)));

/** With no password, a shop knows its member by a code that it sends. Anyone may ask for one, so that is a sign-up. */
function formWithoutPassword({ fields: shown, actions }: Controls): AccountForm | undefined {
  const offersLogin = actions.some(all(inBody, inFront, meaning('login'), not(signsUp)));
  const forms = actions.filter(all(mayBeSubmit, inFront, either(saying('send-code'), signsUp))).flatMap((submit) => {
    const isBeside = ({ frameId, region }: Control) => frameId === submit.frameId && region === submit.region;
    const fields = shown.filter(isBeside);
    const has = (names: RegExp) => fields.some(({ field, purpose }) => names.test(`${field} ${purpose}`));
    const sells = has(/address|card/) || actions.some(all(isBeside, meaning('pay', 'continue', 'checkout')));
    // A newsletter's button says "Sign up" too.
    const joins = saying('send-code')(submit) || (offersLogin && has(/^name/) && !has(/newsletter|note/));
    return has(/^(email|phone)/) && joins && !sells ? { kind: 'sign-up' as const, fields, submit } : [];
  });
  return forms.at(-1);
}

function formAround(password: Field, scene: Controls): AccountForm | undefined {
  const isBeside = ({ frameId, form, layer, behind }: Control) =>
    frameId === password.frameId && form === password.form && layer === password.layer && !behind;
  const fields = scene.fields.filter(isBeside).filter(({ purpose }) => !/^(search|newsletter)$/.test(purpose ?? ''));
  const buttons = scene.actions.filter(all(isBeside, mayBeSubmit));
  // A checkout may offer to keep the buyer's details under a password.
  const hasAddress = fields.some(({ field }) => field?.startsWith('address.'));
  if (fields.some(isCardField) || buttons.some(hasAddress ? meaning('pay', 'continue', 'checkout') : meaning('pay')))
    return undefined;
  const fitting = buttons.filter(all(either(signsUp, meaning('login', 'submit', 'continue')), not(meaning('guest'))));
  const submitted = fitting.find(submits) ?? buttons.find(submits);
  const kind = isSignUp(fields, submitted) ? 'sign-up' : 'login';
  if (kind === 'login' && password.form === undefined && fields.filter(isBuyersField).length > 1) return undefined;
  // Tabs with the same words stand above the button.
  const submit = submitted ?? fitting.findLast(kind === 'sign-up' ? signsUp : not(signsUp)) ?? fitting[0];
  return { kind, fields, submit };
}

/** A login and a sign-up may stand side by side. */
export function accountFormsIn(scene: Controls): AccountForm[] {
  const passwords = scene.fields.filter((field) => field.purpose === 'password' && inFront(field));
  const firsts = passwords.filter(({ form }, index) => passwords.findIndex((other) => other.form === form) === index);
  const forms = passwords.length > 0 ? firsts.map((each) => formAround(each, scene)) : [formWithoutPassword(scene)];
  return forms.flatMap((form) => form ?? []);
}

export const accountFormIn = (scene: Controls, preferred?: AccountForm['kind']): AccountForm | undefined => {
  const forms = accountFormsIn(scene);
  return forms.find(({ kind }) => kind === preferred) ?? forms[0];
};

/** "Please log in first", but not "Login successful". */
const isDemand = (text: string) =>
  says('login-needed', text) || (means(intentsOfText(text), 'login') && !says('welcome', text));

export const demandsLogin = ({ messages }: Pick<Scene, 'messages'>) =>
  messages.some(({ role, text }) => role === 'alert' && isDemand(text));
