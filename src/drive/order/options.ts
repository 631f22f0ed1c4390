// What the buyer has chosen from lists, radio buttons and rows of buttons, each with the options beside it.
import { groupBy } from '../../model/group-by.js';
import type { TakenOption } from '../../model/order.js';
import { factsOf, type Timeline } from '../../model/timeline.js';
import { names } from '../../recognize/cues.js';
import { groupOf, isRadio, isSelect } from '../../route/scene/traits.js';
import type { View } from '../view.js';

/** What has happened since the last Add, or the last press that led on. */
export const factsOfStep = (timeline: Timeline) =>
  timeline.slice(
    timeline.findLastIndex((fact) => fact.type === 'goods' || (fact.type === 'bill' && fact.moment === 'press')) + 1,
  );

/** `card` is the text of one product among others. A row of buttons outside it is another's, or a filter. */
export function optionsTaken(facts: Timeline, { fields, actions }: View, card?: string): TakenOption[] {
  const chosen = new Set(factsOf(facts, 'choose').map(({ control }) => control.name));
  const clicked = factsOf(facts, 'click').map(({ control }) => control.name);
  const inFields = fields.flatMap((field) => {
    if (field.field || field.purpose === 'quantity') return [];
    if (isSelect(field) && chosen.has(field.ref.name))
      return { value: field.value, candidates: field.description.options.map(({ text }) => text) };
    const isTaken = isRadio(field) && field.checked && clicked.includes(field.ref.name);
    return isTaken ? { value: field.ref.name, candidates: groupOf(field, fields).map(({ ref }) => ref.name) } : [];
  });
  const rows = groupBy(
    actions.filter(({ row, intent }) => row && !intent),
    ({ row }) => row?.id,
  );
  const inRows = [...rows.values()].flatMap((row) => {
    const candidates = row.map(({ ref }) => ref.name);
    const value = clicked.findLast((name) => candidates.includes(name));
    return value === undefined || (card !== undefined && !names(card, value)) ? [] : { value, candidates };
  });
  return [...inFields, ...inRows];
}
