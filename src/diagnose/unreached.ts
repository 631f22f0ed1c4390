// Tells a page that is broken from one that could not get what its payment needs, which is no fault of the page's.
import type { Finding, Verdict } from '../model/findings.js';
import { isForStyles } from '../model/styles.js';
import { type FactOf, factsOf, type Timeline } from '../model/timeline.js';
import { canChangeState, isAnalytics, namesOrder } from '../recognize/requests.js';
import { isForPayment, isModule, mayDefine, providerIn } from '../recognize/third-parties.js';
import { exceptionsIn } from './exceptions.js';
import { neverReachedGoods, wasJoiningAt } from './moves.js';
import { paymentsIn } from './requests.js';
import { isTurnedAway } from './stalls.js';

interface Unreached extends FactOf<'request'> {
  reason: string;
  kind: 'script' | 'frame' | 'page' | 'service';
}

/** No server answered, as opposed to a request that the page gave up or that the server refused. */
const NO_WAY =
  /BLOCKED_BY_CLIENT|NAME_(NOT_RESOLVED|RESOLUTION)|CONNECTION_|DISCONNECTED|UNREACHABLE|TIMED_OUT|EMPTY_RESPONSE|CERT_|SSL_|UNSAFE_PORT/;
const THIS_MACHINE = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/;
/** What the buyer meets when part of the page is absent. Any other failure was done by what is there. */
const FROM_ABSENCE = /^(stuck|app-error|missing-target|false-decline|assertion)$/;
const UNDEFINED_NAME = /([\w$]+) is not (?:defined|a function|a constructor)/;

/** How an exception reads when any absent script may have caused it. A name that is not defined says which would have. */
const OF_ABSENCE = /undefined|not (a function|a constructor)|load|import|module/i;

/** A request that follows a click this closely was made by its handler. */
const SET_OFF_MS = 300;

const hostOf = (url: string) => URL.parse(url)?.host;

const plain = (text: string) => text.replace(/%20|[^\p{L}\p{N}]/gu, '').toLowerCase();

function unreachedIn(timeline: Timeline): Unreached[] {
  const requests = new Map(factsOf(timeline, 'request').map((request) => [request.id, request]));
  const [first] = requests.values();
  const shop = first && URL.canParse(first.url) && new URL(first.url).origin;
  return factsOf(timeline, 'request-failed').flatMap(({ id, reason, dropped, background }) => {
    const request = requests.get(id);
    if (!request || dropped || !NO_WAY.test(reason) || !URL.canParse(request.url)) return [];
    const { origin, hostname } = new URL(request.url);
    const asked = request.resource === 'script' ? 'script' : 'service';
    const kind = request.resource === 'document' ? (background ? 'frame' : 'page') : asked;
    // The shop's own API may listen on another port, and is still the shop's.
    const isOwn = origin === shop || (kind === 'service' && THIS_MACHINE.test(hostname));
    return isOwn || isAnalytics({ ...request, resource: 'fetch' }) ? [] : { ...request, reason, kind };
  });
}

/** How far the buyer had come, and what the page said. */
function situationOf(timeline: Timeline, failure: Finding | undefined) {
  const typed = factsOf(timeline, 'typing');
  const paidAt = factsOf(timeline, 'pay').at(-1)?.since;
  const clicks = factsOf(timeline, 'click');
  const actedAt = clicks.at(-1)?.t ?? 0;
  const isBlank = factsOf(timeline, 'missing').some(
    // A page of few words is not blank if the buyer could fill it in.
    ({ blank, considered }) => blank && (considered.length === 0 || typed.length === 0),
  );
  const isWaiting = /^(spinner|disabled-control)$/.test(failure?.kind ?? '') || failure?.category !== 'stuck';
  const exceptions = exceptionsIn(timeline);
  const moves = factsOf(timeline, 'move');
  const messages = factsOf(timeline, 'message');
  // A login, a captcha or a mail to open stood in the way.
  const wasBarred = factsOf(timeline, 'missing').at(-1)?.exhausted === false;
  const isLost = failure !== undefined && (failure.category !== 'stuck' || failure.kind === 'spinner');
  // Back among the goods, a product's own button may have been taken for Pay.
  const hasSurelyPaid = paidAt !== undefined && moves.findLast(({ act }) => act === 'pay')?.confidence !== 'likely';
  const hasNoGoods = isLost && neverReachedGoods(timeline);
  return {
    /** The shelves stayed empty. */
    hasNoGoods,
    /** The page said that something had failed, and then turned the buyer away with an alert. */
    isClosed: messages.some(({ meaning }) => meaning === 'error') && isTurnedAway(timeline),
    /** A database may be read by POST. One that the page sends by itself, before any click, is no form of the buyer's. */
    isForGoods: (t: number) => hasNoGoods && failure?.kind !== 'server-error' && t < (clicks[0]?.t ?? Infinity),
    /** The buyer got no further than making an account, by a request of this time. */
    isForAccount: (t: number) => isLost && !hasSurelyPaid && wasJoiningAt(moves, t),
    /** The buyer got no further than the cart, which this request of an Add was to fill. */
    isForCart: (request: Unreached) =>
      isLost &&
      moves.every(({ stage, act }) => stage !== 'checkout' && act !== 'pay') &&
      moves.findLast((move) => move.t <= request.t)?.act === 'add' &&
      /cart|basket|bag|graphql/i.test(new URL(request.url).pathname),
    /** A form that would not go on was left waiting for this look-up of what the buyer typed. */
    isLookUp: ({ url, t }: Unreached) =>
      /^(disabled-control|not-found|expect)$/.test(failure?.kind ?? '') &&
      typed.some(
        ({ t: typedAt, control, value = '' }) =>
          typedAt <= t && control.field === 'address.postalCode' && value !== '' && plain(url).includes(plain(value)),
      ),
    /** The press that came to nothing set this off, as nothing but a press ever did. */
    isOfLastPress: ({ url, t }: Unreached) =>
      /^(dead-click|spinner|exception|no-outcome)$/.test(failure?.kind ?? '') &&
      t >= actedAt &&
      factsOf(timeline, 'request')
        .filter((request) => hostOf(request.url) === hostOf(url))
        .every((request) => clicks.some((click) => request.t >= click.t && request.t < click.t + SET_OFF_MS)),
    paidAt: paidAt ?? Infinity,
    actedAt,
    isBlank,
    /** The shop's own code ran, and broke on something that no script would have brought. */
    brokeItself: exceptions.length > 0 && !exceptions.some(({ message }) => OF_ABSENCE.test(message)),
    hasCard: typed.some(({ control }) => control.field === 'card.number'),
    /** It was the payment that the buyer could not get on with, and not a dead button on the way there. */
    isAtPayment:
      paidAt !== undefined || (isWaiting && !wasBarred && !(failure?.category === 'app-error' && failure.needsReview)),
    lastPayment: paymentsIn(timeline.filter(({ t }) => t >= (paidAt ?? actedAt))).at(-1)?.request.id,
    complaints: [
      ...factsOf(timeline, 'error').map(({ t, message }) => ({ t, text: message })),
      ...messages.filter(({ meaning }) => meaning === 'error' || meaning === 'declined'),
    ],
  };
}
type Situation = ReturnType<typeof situationOf>;

function isMissed({ url, t }: Unreached, { complaints, actedAt, hasCard, isAtPayment }: Situation): boolean {
  const provider = providerIn(url);
  return complaints.some((complaint) => {
    const name = UNDEFINED_NAME.exec(complaint.text)?.[1];
    // The script that stumbles over a missing name stops there, with whatever else it was to set up.
    if (name) return mayDefine(url, name);
    const isTimely = complaint.t >= Math.max(t, actedAt) || (isAtPayment && !hasCard);
    return isTimely && provider !== undefined && providerIn(complaint.text) === provider;
  });
}

function isNeeded(part: Unreached, situation: Situation): boolean {
  const { kind, url, t, id, redirectOf } = part;
  const { paidAt, actedAt, isBlank, hasCard, isAtPayment, lastPayment } = situation;
  if (kind === 'service' && canChangeState(part))
    return id === lastPayment || situation.isForAccount(t) || situation.isForCart(part) || situation.isForGoods(t);
  if (kind === 'service' && (situation.isLookUp(part) || situation.isOfLastPress(part))) return true;
  if (kind === 'service')
    return isBlank || ((situation.hasNoGoods || situation.isClosed) && /^(fetch|xhr)$/.test(part.resource));
  if (kind === 'page') return t >= actedAt && (t >= paidAt || redirectOf !== undefined || isForPayment(url) || isBlank);
  // Without its styles a page is plain, not blank.
  if (isForStyles(url)) return false;
  if (isBlank && situation.brokeItself) return kind === 'script' && (isModule(url) || isMissed(part, situation));
  // A form that takes the card by itself may well do without a provider's script that it also loads.
  if (isForPayment(url) && (t >= paidAt || (isAtPayment && !hasCard))) return true;
  return kind === 'script' && (isBlank || isModule(url) || isMissed(part, situation));
}

function errorFor({ kind, url, reason }: Unreached): NonNullable<Verdict['error']> {
  const { host, hostname } = new URL(url);
  const isRefused = reason.includes('BLOCKED_BY_CLIENT');
  const fate = isRefused ? 'this run may not reach it (--loopback-only)' : `it could not be reached (${reason})`;
  const sandbox = /(?:^|\.)(stripe|alipay)(?:dev|objects)?\.com$/.exec(hostname)?.[1];
  const usual = isRefused
    ? 'Let the run reach it, or serve it from this machine.'
    : 'Check the network and the address.';
  const remedy = sandbox
    ? `Use the sandbox: "flowgrade sandbox ${sandbox} -- COMMAND", or "sandbox: ${sandbox}" in a rubric.`
    : usual;
  return {
    message: `The purchase needs a ${kind} from ${host}, but ${fate}. ${remedy}`,
    ...(THIS_MACHINE.test(hostname) && { outage: 'shop' }),
  };
}

/** The page gave thanks, but nothing that Pay sent arrived, and an order was among it. A mail to the shop's owner is none. */
function unsentOrder(timeline: Timeline, unreached: Unreached[], { paidAt }: Situation): Unreached | undefined {
  const isCharged = Boolean(factsOf(timeline, 'ledger').at(-1)?.charges.length);
  if (isCharged || factsOf(timeline, 'outcome').at(-1)?.outcome !== 'success') return undefined;
  const sent = paymentsIn(timeline.filter(({ t }) => t >= paidAt));
  const lost = unreached.filter(({ id }) => sent.some(({ request }) => request.id === id));
  const tellsWhereTo = ({ id, url }: Unreached) =>
    !/mail/i.test(url) &&
    factsOf(timeline, 'sent').some((each) => each.id === id && each.carries.includes('address.line1'));
  const isOrder = (part: Unreached) => namesOrder(part) || isForPayment(part.url) || tellsWhereTo(part);
  // A chat's link carries the order in its address, and the shop has nothing until that page has opened.
  const typed = factsOf(timeline, 'typing').flatMap(({ control, value }) =>
    /^(name|address\.line1)/.test(control.field ?? '') && value ? plain(value) : [],
  );
  const handsOver = ({ kind, t, url }: Unreached) =>
    kind === 'page' &&
    t >= paidAt &&
    [...new URL(url).searchParams.values()].some((text) => typed.some((value) => value && plain(text).includes(value)));
  return lost.length === sent.length ? (lost.find(isOrder) ?? unreached.find(handsOver)) : undefined;
}

/** Why the run cannot be judged, if its ending came about while something that it needs was out of reach. */
export function unreachedNeed(timeline: Timeline, failure: Finding | undefined): Verdict['error'] {
  if (failure && !FROM_ABSENCE.test(failure.category)) return undefined;
  const unreached = unreachedIn(timeline);
  if (unreached.length === 0) return undefined;
  const situation = situationOf(timeline, failure);
  // A flow that wants a decline must not be satisfied by a payment that never left the machine.
  const isRefusal = /^(declined|error)$/.test(factsOf(timeline, 'outcome').at(-1)?.outcome ?? '');
  const isOnlyPayment = ({ id, kind }: Unreached) =>
    kind === 'service' &&
    paymentsIn(timeline).every(({ request, end }) => request.id === id || end?.type !== 'response' || end.status < 400);
  const suspects = failure ? unreached : unreached.filter((part) => isRefusal && isOnlyPayment(part));
  const needed = suspects.filter((part) => isNeeded(part, situation));
  const unsent = failure ? undefined : unsentOrder(timeline, unreached, situation);
  // A buyer who found no goods, or whose order did not arrive, never missed the provider.
  const isFirst = ({ kind, id }: Unreached) =>
    kind === 'page' || (kind === 'service' && (situation.hasNoGoods || id === situation.lastPayment));
  const part = needed.find(isFirst) ?? needed.find(({ url }) => isForPayment(url)) ?? needed[0] ?? unsent;
  return part && errorFor(part);
}
