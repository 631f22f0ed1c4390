import type { Controls, Field, Message } from '../../model/scene.js';
import { fieldNamedIn } from '../../recognize/messages.js';
import { normalize } from '../../recognize/phrases.js';

/** "Enter a valid wallet number" has most of the words of "Wallet phone number". */
function isEchoedIn(text: string, { ref }: Field): boolean {
  const said = new Set(normalize(text).split(' '));
  const words = normalize(ref.name).split(' ');
  return words.length > 1 && words.filter((word) => said.has(word)).length > words.length / 2;
}

/** The fields that a message stands beside, or else names. */
export function fieldsMeant({ near, frameId, text }: Message, { fields }: Controls): Field[] {
  const beside = fields.filter((field) => field.frameId === frameId && field.id === near);
  const name = fieldNamedIn(text);
  const named = fields.filter(
    ({ field, ref }) => (name && field === name) || (!field && text.toLowerCase().includes(ref.name.toLowerCase())),
  );
  // A message for the whole form stands under its last field, whichever it is about.
  const kindOf = (field: string | null | undefined) => field?.split('.')[0];
  const isAboutAnother =
    name && named.length > 0 && beside.every(({ field }) => field && kindOf(field) !== kindOf(name));
  if (beside.length > 0 && !isAboutAnother) return beside;
  return name || named.length > 0 ? named : fields.filter((field) => isEchoedIn(text, field));
}
