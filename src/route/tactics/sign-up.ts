// Signs up with the run's own made-up buyer, and logs in with that. No other password is ever tried.
import type { Action, Scene } from '../../model/scene.js';
import { says } from '../../recognize/cues.js';
import { addsInVain } from '../empty-cart.js';
import { PRESSES } from '../limits.js';
import { type Move, opensCart } from '../move.js';
import { type AccountForm, accountFormIn, signsUp } from '../scene/accounts.js';
import { fieldsToFill } from '../scene/asked.js';
import { asksForAccount } from '../scene/barriers.js';
import { showsEmptyCart, showsSomethingToPay } from '../scene/goods.js';
import { keyOfScene } from '../scene/key.js';
import {
  all,
  either,
  inBody,
  inFooter,
  inFront,
  inHeader,
  isEnabled,
  isReady,
  isSelected,
  leadsAway,
  meaning,
  not,
  saying,
} from '../scene/traits.js';
import { firstOf, hasGained, onceOnly, type Situation, type Tactic } from '../situation.js';
import { isSpent } from '../ways.js';

function send(situation: Situation, { kind, fields, submit }: AccountForm): Move | undefined {
  const tactic = kind === 'login' ? 'log-in' : 'sign-up';
  const reason =
    kind === 'login' ? 'The shop takes the buyer’s own login.' : 'The shop sells to members, and sign-up is open.';
  const open = fieldsToFill(situation, fields, true);
  const key = `${tactic} ${open.map(({ uid }) => uid)}`;
  const fill = open.length > 0 && onceOnly(tactic)(situation, 'sure', reason, { act: 'fill', fields: open, key });
  if (fill) return fill;
  const press = `${tactic} ${keyOfScene(situation.whole)}`;
  if (!submit || isSpent(situation, 'go-on', press)) return undefined;
  const gains = kind === 'login' ? 'login' : 'account';
  return { act: 'go-on', control: submit, tactic, reason, confidence: 'likely', key: press, gains };
}

/** The staff's door is no way to the goods. */
const isForBuyers = ({ intents }: Action) => intents.avoid === undefined;

/** "No account? Make one". The link for a forgotten password is all question. */
const answersQuestion = ({ lines }: Scene) =>
  all(inBody, ({ ref }) => {
    const before = lines[lines.findIndex(({ role, text }) => role === 'control' && text === ref.name) - 1];
    return /[?？]\s*\p{L}/u.test(`${before?.role === 'text' ? before.text.slice(-1) : ''} ${ref.name}`);
  });

function turnTo(situation: Situation, kind: AccountForm['kind'], form: AccountForm | undefined): Move | undefined {
  const { whole } = situation;
  const usable = all(isReady, not(isSelected), not(leadsAway(whole.url)), not(saying('side-form')), isForBuyers);
  const mainForms = new Set(whole.fields.filter((field) => !form?.fields.includes(field)).map((field) => field.form));
  const isOwnButton = (action: Action) =>
    action === form?.submit || (action.description.submits && mainForms.has(action.form));
  const logsIn = all(meaning('login'), not(signsUp));
  // The way to sign up is often on the login's page.
  const wanted = kind === 'login' ? [logsIn] : [signsUp, form ? answersQuestion(whole) : logsIn];
  const links = wanted.flatMap((trait) =>
    whole.actions.filter(all(trait, usable, not(either(isOwnButton, inFooter)))).reverse(),
  );
  // A login's dialog may offer no sign-up, and a cart's drawer no login, though the header behind it does.
  const isCovered = all(not(inFront), isEnabled, inHeader, not(leadsAway(whole.url)), isForBuyers);
  const covered = [...(kind === 'sign-up' ? [signsUp] : []), ...(form ? [] : [logsIn])].flatMap((trait) =>
    whole.actions.filter(all(trait, isCovered)),
  );
  return firstOf([...links, ...covered], (control) =>
    onceOnly(kind === 'login' ? 'log-in' : 'sign-up')(situation, 'likely', `It may lead to the ${kind} form.`, {
      act: 'click',
      control,
      key: `${keyOfScene(whole)} ${control.ref.name}`,
    }),
  );
}

/** For when nothing else leads on: the goods may be shown to members only. */
export const becomeMember: Tactic = (situation) => {
  if (!situation.goal.maySignUp || hasGained(situation, 'login')) return undefined;
  const form = accountFormIn(situation.whole, hasGained(situation, 'account') ? 'login' : 'sign-up');
  const takesAnyone = form?.kind === 'login' && situation.whole.lines.some(({ text }) => says('any-login', text));
  const kind = hasGained(situation, 'account') || takesAnyone ? 'login' : 'sign-up';
  // Many shops log their new member in at once.
  if (kind === 'login' && !form && !asksForAccount(situation)) return undefined;
  return form?.kind === kind ? send(situation, form) : turnTo(situation, kind, form);
};

export const signUpOnDemand: Tactic = (situation) => (asksForAccount(situation) ? becomeMember(situation) : undefined);

/** The cart may be for members alone, though the page does not say so in words that are known. */
export const signUpForCart: Tactic = (situation) => {
  const { turns, whole, progress } = situation;
  const answered = addsInVain(situation).filter(({ result }) => result.effect === 'done');
  const scenes = [whole, ...turns.map(({ scene }) => scene)];
  const hasSeenCart = scenes.some(
    (scene) => showsSomethingToPay(scene) || showsEmptyCart(scene) || scene.actions.some(meaning('checkout')),
  );
  const hasNoLink = progress.added >= PRESSES && !scenes.some(({ actions }) => actions.some(meaning('cart')));
  // A members' cart may send a guest back to the front page.
  const isTurnedAway =
    turns.filter(({ move, result }) => opensCart(move) && result.effect === 'done').length >= PRESSES;
  return answered.length >= PRESSES || (!hasSeenCart && (hasNoLink || isTurnedAway))
    ? becomeMember(situation)
    : undefined;
};
