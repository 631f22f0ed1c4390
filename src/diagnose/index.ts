// From a timeline to a verdict. Pure, so that a recording gives the same verdict again with no browser.
import type { Category, Finding, Recovery, Verdict } from '../model/findings.js';
import type { Recording } from '../model/recording.js';
import { factsOf, type Timeline } from '../model/timeline.js';
import { attemptsIn } from './attempts.js';
import { withConclusions } from './conclusions.js';
import type { Detector, Sighting } from './detector.js';
import { appError } from './detectors/app-error.js';
import { askedAmount } from './detectors/asked-amount.js';
import { assertion } from './detectors/assertion.js';
import { blocked } from './detectors/blocked.js';
import { cleared } from './detectors/cleared.js';
import { deadClick } from './detectors/dead-click.js';
import { disabledControl } from './detectors/disabled-control.js';
import { dropped } from './detectors/dropped.js';
import { duplicateCharge } from './detectors/duplicate-charge.js';
import { early } from './detectors/early.js';
import { falseDecline } from './detectors/false-decline.js';
import { falseSuccess } from './detectors/false-success.js';
import { focusFell } from './detectors/focus-fell.js';
import { forgedNotification } from './detectors/forged-notification.js';
import { frozen } from './detectors/frozen.js';
import { garbled } from './detectors/garbled.js';
import { hungRequest } from './detectors/hung-request.js';
import { keysFailed } from './detectors/keys-failed.js';
import { missingTarget, unreadOutcome } from './detectors/missing-target.js';
import { noHandover } from './detectors/no-handover.js';
import { providerRefusal } from './detectors/provider-refusal.js';
import { redirectLoop } from './detectors/redirect-loop.js';
import { remounted } from './detectors/remounted.js';
import { spinner } from './detectors/spinner.js';
import { stolen } from './detectors/stolen.js';
import { trapped } from './detectors/trapped.js';
import { unconfirmed } from './detectors/unconfirmed.js';
import { unfocused } from './detectors/unfocused.js';
import { unseenMessage } from './detectors/unseen-message.js';
import {
  addOfNoEffect,
  ambiguous,
  deadControl,
  otherCard,
  otherSumOnPay,
  otherTotal,
  unwordedConfirmation,
} from './detectors/warnings.js';
import { wrongAmount } from './detectors/wrong-amount.js';
import { wrongOrder } from './detectors/wrong-order.js';
import { wrongSum } from './detectors/wrong-sum.js';
import { doubtingLayout } from './lost-styles.js';
import { uncheckedOfOrder } from './order/unchecked.js';
import { excusingProbes, withoutProbes } from './probes.js';
import { withoutRenewals } from './renewals.js';
import { undecidedIn, unsafeIn } from './safety/judge.js';
import { withoutProvoked } from './safety/record.js';
import { unreachedNeed } from './unreached.js';

/** Of two sightings at one moment, the one listed first is the cause. */
const DETECTORS: Detector[] = [
  remounted,
  stolen,
  dropped,
  trapped,
  unfocused,
  keysFailed,
  focusFell,
  cleared,
  garbled,
  frozen,
  redirectLoop,
  hungRequest,
  spinner,
  blocked,
  disabledControl,
  deadClick,
  early,
  forgedNotification,
  falseSuccess,
  duplicateCharge,
  unconfirmed,
  askedAmount,
  wrongAmount,
  wrongOrder,
  wrongSum,
  providerRefusal,
  noHandover,
  falseDecline,
  appError,
  unseenMessage,
  missingTarget,
  unreadOutcome,
  assertion,
  otherCard,
  otherTotal,
  otherSumOnPay,
  ambiguous,
  deadControl,
  addOfNoEffect,
  unwordedConfirmation,
];

/** These say only that the run could not go on. Any other failure explains them, whenever it was seen. */
const SYMPTOMS: Category[] = ['missing-target', 'assertion'];

export const isFailure = (finding: Finding) => finding.category !== 'warning';

function findingOf(sighting: Sighting, timeline: Timeline): Finding {
  const { kind: fullKind, at, stepAt = at, control, message, hint, blame = 'page', needsReview = false } = sighting;
  const [category, kind] = fullKind.split('/') as [Category, string];
  const step = factsOf(timeline, 'step').findLast(({ t }) => t <= stepAt);
  return {
    category,
    kind,
    blame,
    step: step?.step ?? 1,
    ...(step?.before && { before: step.before }),
    ...(control && { control: control.name }),
    message,
    ...(hint && { hint }),
    needsReview,
    at,
  };
}

/** What recovery does and causes is never held against the page. */
function beforeRecovery(timeline: Timeline): Timeline {
  const start = timeline.findIndex(({ type }) => type === 'recovery');
  return start < 0 ? timeline : timeline.slice(0, start);
}

/** Everything seen, the cause first. With `ended` false, what later facts could still excuse is left out. */
export function findingsIn(facts: Timeline, ended = true): Finding[] {
  const timeline = withoutProvoked(withoutProbes(withConclusions(withoutRenewals(facts))));
  const evidence = { timeline, attempts: attemptsIn(timeline, ended), ended };
  const findings = [...DETECTORS.flatMap((detect) => detect(evidence)), ...unsafeIn(facts)]
    .map((sighting) => doubtingLayout(excusingProbes(sighting, timeline), timeline))
    .sort((a, b) => a.at - b.at)
    .map((sighting) => findingOf(sighting, timeline));
  const hasCause = findings.some((finding) => isFailure(finding) && !SYMPTOMS.includes(finding.category));
  const kept = findings.filter((finding) => !hasCause || !SYMPTOMS.includes(finding.category));
  return [...kept.filter(isFailure), ...kept.filter((finding) => !isFailure(finding))];
}

function recoveryIn(timeline: Timeline): Recovery {
  const ends = factsOf(timeline, 'recovery-end');
  // A try that the run's deadline cut short shows nothing.
  const isFinished = timeline.findLast(({ type }) => type.startsWith('recovery'))?.type === 'recovery-end';
  return ends.find(({ worked }) => worked)?.method ?? (isFinished ? 'none' : 'not-tried');
}

/** The buyer went on from where they stood and bought without the control, so it may not have been in the way. */
function wasBoughtAround({ kind, control }: Finding, timeline: Timeline): boolean {
  if (!/^(dead-click|blocked|disabled-control)$/.test(kind) || recoveryIn(timeline) !== 'refocus') return false;
  const judged = beforeRecovery(timeline);
  const moves = factsOf(timeline.slice(judged.length), 'move');
  const wasRoute = factsOf(judged, 'missing').length > 0;
  return wasRoute && moves.every((move) => move.control?.name !== control);
}

export function diagnose({ timeline, complete }: Pick<Recording, 'timeline' | 'complete'>): Verdict {
  const judged = beforeRecovery(timeline);
  const noted = factsOf(judged, 'unchecked').map(({ what }) => what);
  const unchecked = [...new Set([...noted, ...uncheckedOfOrder(withConclusions(judged))])];
  const [error]: Verdict['error'][] = complete
    ? factsOf(judged, 'abort').map(({ message, outage }) => ({ message, ...(outage && { outage }) }))
    : [{ message: 'The recording is cut off, so the run cannot be judged.' }];
  if (error) return { status: 'error', error, findings: [], unchecked };
  const findings = findingsIn(judged);
  const cause = findings.find(isFailure);
  const lack = unreachedNeed(withConclusions(judged), cause);
  if (lack) return { status: 'error', error: lack, findings: [], unchecked };
  const undecided = cause ? undefined : undecidedIn(judged);
  if (undecided) return { status: 'error', error: { message: undecided, undecided: true }, findings, unchecked };
  if (!cause) return { status: 'passed', findings, unchecked };
  const failure = { ...cause, needsReview: cause.needsReview || wasBoughtAround(cause, timeline) };
  return {
    status: 'failed',
    failure: { ...failure, recovery: recoveryIn(timeline) },
    findings: findings.map((finding) => (finding === cause ? failure : finding)),
    unchecked,
  };
}
