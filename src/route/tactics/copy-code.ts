// A shop that can send no mail prints the code that it has "sent". The buyer copies it, and never guesses one.
import type { Field, Scene } from '../../model/scene.js';
import { codeShownIn, says } from '../../recognize/cues.js';
import { all, inBody, isBox, isReady, isSelect, isTab, meaning, not, saying, submits } from '../scene/traits.js';
import { firstOf, hasGained, onceOnly, type Situation, type Tactic, turnsOf } from '../situation.js';

const move = onceOnly('copy-code');
const REASON = 'The page shows the code that it asks for.';

/** The buyer's own address may hold a run of digits. */
const codesIn = ({ lines, messages }: Scene) =>
  [...messages, ...lines].flatMap(({ text }) =>
    says('one-time-code', text) ? (codeShownIn(text.replace(/\S+@\S+/g, '')) ?? []) : [],
  );

const mayTakeCode = (each: Field) =>
  isReady(each) && !isBox(each) && !isSelect(each) && !each.purpose && (!each.field || each.field === 'card.cvc');

/** The boxes that the last click has brought, as "Verify" does beside a phone number. */
function boxesBroughtUp({ whole, turns }: Situation): Field[] {
  const click = turns.findLast(({ move, result }) => move.act === 'click' && result.effect === 'done');
  const isNew = (box: Field) => click !== undefined && !click.scene.fields.some(({ uid }) => uid === box.uid);
  const asksForCode = ({ ref, description }: Field) =>
    says('one-time-code', `${ref.name} ${description.attributes.placeholder}`);
  return whole.fields.filter((each) => mayTakeCode(each) && !each.field && isNew(each) && asksForCode(each));
}

export const copyCode: Tactic = (situation) => {
  const { whole, turns } = situation;
  const before = turns.findLast((turn) => turn.move.tactic !== 'copy-code')?.move;
  const isLogin = before?.gains === 'account' && hasGained(situation, 'account') && !hasGained(situation, 'login');
  // A toast with the code may have gone before the last box is filled.
  const [code] = [...turnsOf(situation, 'copy-code').map(({ scene }) => scene), whole].flatMap(codesIn);
  const boxes = isLogin ? whole.fields.filter(mayTakeCode) : boxesBroughtUp(situation);
  if (!code || (boxes.length !== 1 && boxes.length !== code.length)) return undefined;
  const type = firstOf(boxes, (control) => {
    const value = boxes.length === 1 ? code : code.charAt(boxes.indexOf(control));
    return move(situation, 'likely', REASON, { act: 'type', control, value, key: control.uid });
  });
  if (type) return type;
  const buttons = whole.actions.filter(all(inBody, isReady, not(isTab), ({ form }) => form === boxes[0]?.form));
  const verifies = buttons.findLast(all(meaning('submit'), saying('one-time-code')));
  if (!isLogin) return verifies && move(situation, 'likely', REASON, { act: 'click', control: verifies });
  const control = buttons.find(submits) ?? buttons.find(meaning('submit', 'continue', 'login'));
  return control && move(situation, 'likely', REASON, { act: 'go-on', control, gains: 'login' });
};
