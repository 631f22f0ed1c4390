// The moves of a purchase, as facts.
import { stalled, step, verdictOf } from './timelines.js';

export const move = (name, rest = {}) => {
  const plan = { tactic: 't', reason: 'r', confidence: 'sure', act: 'go-on', stage: 'cart', scene: 'cart' };
  return [
    { type: 'move', ...plan, control: { name }, ...rest },
    { type: 'click', control: { name }, clicks: 1 },
  ];
};
export const setback = (name, rest = {}) =>
  stalled({ type: 'setback', waitingFor: 'response', control: { name }, ...rest });
export const dead = (name, how = {}, rest = {}) => [move(name, how), setback(name, rest)];
export const twice = (pieces) => [pieces, pieces];
export const scene = (key) => ({
  type: 'scene',
  key,
  url: `http://shop.test/${key}`,
  regions: [{ kind: 'page', controls: [], lines: [{ text: 'Total $9.00', role: 'text' }] }],
});
export const inStep = (key) => ({ stage: 'checkout', scene: key });
export const backFrom = (key) =>
  move('Back', { ...inStep(key), tactic: 'retreat', act: 'click', confidence: 'likely' });
export const exhausted = { type: 'missing', wanted: 'a way', considered: [], exhausted: true };
export const guess = { confidence: 'guess' };
export const toCart = { act: 'click', tactic: 'open-cart' };
export const disabled = { waitingFor: 'enabled' };

export function labelWith(...pieces) {
  const { status, failure } = verdictOf(step(1, 'checkout'), pieces);
  return failure
    ? `${failure.kind}${failure.control ? ` at ${failure.control}` : ''}${failure.needsReview ? '?' : ''}`
    : status;
}
