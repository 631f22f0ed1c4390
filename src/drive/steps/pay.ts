// Presses Pay, follows a provider's page, a review or a challenge, and waits for the outcome.
import type { PayOptions } from '../../flow/browser-steps.js';
import { partsOf } from '../../flow/schema.js';
import { factsOf, type Outcome } from '../../model/timeline.js';
import type { MoveOf } from '../../route/move.js';
import { planPayAlone } from '../../route/plan.js';
import { all, inFront, meaning, offersToPay } from '../../route/scene/traits.js';
import { click } from '../act/click.js';
import { goBack } from '../act/navigation.js';
import { readLedger } from '../charges.js';
import { type Decision, endTurn, recordMove } from '../moves/decision.js';
import { followRoute } from '../moves/follow-route.js';
import { changedServerSince } from '../moves/press.js';
import { readAnswer } from '../outcome/answer.js';
import { awaitOutcome, type OutcomeWait } from '../outcome/await.js';
import { recordAnswer } from '../outcome/record.js';
import { answerPrompt } from '../pay/challenge.js';
import { endDisabled, endInSilence, endWithOutcome } from '../pay/ending.js';
import { dropChargingResponse, type ResponseDropper } from '../pay/lost-response.js';
import { prepareToPay, recordPay } from '../pay/press.js';
import { findStage, hasYetToPay, type Stage } from '../pay/stages.js';
import { messagesSince } from '../reading.js';
import { inFrame, readScene } from '../scene.js';
import { showsOnlyCode } from '../screen-codes.js';
import type { LastAction, Session } from '../session.js';
import { awaitMatch, lookWithPins, noteDoubt } from '../targets.js';
import { MOST_PRESSES } from '../thresholds.js';
import type { Action, View } from '../view.js';
import { haltAsMissing, settle } from '../wait.js';

/** The outcomes that the next `expect` accepts, unless the flow first does something that could change them. */
function wantedNext({ upcoming }: Session): Outcome[] {
  for (const step of upcoming) {
    if (typeof step === 'object' && 'expect' in step && step.expect.outcome) return [step.expect.outcome].flat();
    const { name } = partsOf(step);
    if (name === 'notify') return ['pending'];
    if (typeof step === 'object' && 'sandbox' in step && (step.sandbox.scan ?? step.sandbox.settle))
      return ['pending', 'success'];
    if (name === 'pay' || name === 'checkout') break;
  }
  return [];
}

class Payment {
  private dropper: ResponseDropper | undefined;
  private readonly wanted: Outcome[];
  /** The planner's move for the press in hand. It bounds its own tries. */
  private planned: Decision | undefined;
  private pages = 0;

  constructor(
    private readonly session: Session,
    private readonly options: PayOptions,
  ) {
    this.wanted = wantedNext(session);
  }

  async make(): Promise<void> {
    const { session, options } = this;
    // A form whose answer was lost leaves the browser's own error page.
    if (session.observer.page.url().startsWith('chrome-error:')) await goBack(session);
    if (await (options.optional ? this.isNeedless() : this.isOrderPlaced())) return;
    this.dropper = options.response === 'dropped' ? await dropChargingResponse(session) : undefined;
    try {
      while (!(await this.findAndPress())) {
        if (!this.planned) this.pages++;
        if (this.pages >= MOST_PRESSES)
          await haltAsMissing(
            session,
            'the last Pay, since each press leads to another',
            [],
            factsOf(session.recording.timeline, 'setback').length > 0,
          );
      }
    } finally {
      await this.dropper?.stop();
    }
    if (this.dropper?.hasDropped === false) session.recording.add({ type: 'unchecked', what: 'lost-response' });
  }

  private get isConfirmed(): boolean {
    const { observer, lastAction } = this.session;
    return messagesSince(observer, lastAction).some(({ meaning, strong }) => strong && meaning === 'success');
  }

  private async isNeedless(): Promise<boolean> {
    const { actions } = await lookWithPins(this.session);
    const pressed = this.session.lastAction.target?.ref.name;
    const isOffered = actions.some(meaning('pay', 'retry')) || actions.some(({ ref }) => ref.name === pressed);
    return this.isConfirmed || !isOffered;
  }

  /** Whether one of the flow's earlier steps has placed the order, which is then put on record. */
  private async isOrderPlaced(): Promise<boolean> {
    const { session } = this;
    const planned = session.purchase?.planned;
    if (!this.isConfirmed || session.lastAction.paid || (planned?.act === 'paid' && !planned.unasked)) return false;
    if ((await lookWithPins(session)).actions.some(offersToPay)) return false;
    await readLedger(session, 'before-pay');
    await recordAnswer(session, await readAnswer(session, 'working', this.wanted));
    return true;
  }

  /** Resolves to false when there is more to do before the outcome. */
  private async findAndPress(): Promise<boolean> {
    const { session, options } = this;
    this.planned = undefined;
    const retry = options.optional && (await lookWithPins(session)).actions.find(all(meaning('retry'), inFront));
    if (retry && retry.ref.name !== session.lastAction.target?.ref.name) return this.press(retry, []);
    if (!session.purchase) {
      const { scene, move } = await awaitMatch(session, 'a button that pays', 'actions', async () => {
        const each = await readScene(session);
        const found = planPayAlone(each);
        return found && { scene: each, move: found };
      });
      return this.pressAsPlanned(scene, move);
    }
    const planned = await followRoute(session, session.purchase);
    this.planned = planned;
    recordMove(session, planned);
    if (planned.move.act === 'pay') return this.pressAsPlanned(planned.scene, planned.move);
    recordPay(session, session.lastAction);
    return this.follow(planned.scene);
  }

  private pressAsPlanned(view: View, { control, rivals = [] }: MoveOf<'pay'>): Promise<boolean> {
    return this.press(inFrame(view, control), rivals);
  }

  private async press(button: Action, rivals: Pick<Action, 'ref'>[]): Promise<boolean> {
    const { session, planned } = this;
    if (button.disabled) return endDisabled(session, planned, button, this.wanted);
    const view = await lookWithPins(session);
    await prepareToPay(session, view);
    noteDoubt(session, 'Pay', [button, ...rivals]);
    const onPress = (pressed: LastAction) => recordPay(session, pressed);
    if (await click(session, button, { forward: true, clicks: this.options.clicks, onPress })) return this.follow(view);
    if (planned) endTurn(session, planned, { effect: 'skipped' });
    return false;
  }

  private async follow(before: View, prompts = 0): Promise<boolean> {
    const { session, wanted, options, planned } = this;
    const pressed = session.lastAction;
    const query = { before, challenge: options.challenge, awaitsNotice: wanted.includes('pending') };
    const awaited = await awaitOutcome<Stage>(session, {
      wanted,
      findStage: async ({ changed, pending }) =>
        (changed && prompts < MOST_PRESSES && (await findStage(session, { ...query, pending }))) ||
        (query.awaitsNotice && (await showsOnlyCode(session)) && 'handed-over'),
    });
    const isPending = 'ending' in awaited && awaited.ending.outcome === 'pending';
    const result: OutcomeWait<Stage> = isPending && (await hasYetToPay(session, before)) ? { stage: 'page' } : awaited;
    if ('stall' in result) {
      const maySayNothing = Boolean(this.dropper?.hasDropped || options.optional);
      return endInSilence(session, prompts === 0 ? planned : undefined, result.stall, maySayNothing);
    }
    if ('ending' in result) {
      const wasSpared = result.answer.card === 'challenged' && prompts === 0 && result.ending.outcome === 'success';
      if (wasSpared) session.recording.add({ type: 'unchecked', what: 'challenge' });
      return endWithOutcome(session, planned, result);
    }
    if (typeof result.stage === 'string') {
      await settle(session, pressed.t);
      session.entries.leave();
      this.pages++;
      if (planned) endTurn(session, planned, { effect: 'done', changedServer: changedServerSince(session, pressed.t) });
      return result.stage === 'handed-over';
    }
    const asked = await lookWithPins(session);
    const answered = await answerPrompt(session, result.stage);
    // The outcome is still measured against the page as it was before Pay.
    session.lastAction = answered ? { ...answered, paid: true, before: pressed.before } : pressed;
    return this.follow(asked, prompts + 1);
  }
}

export const pay = (session: Session, options: PayOptions | null) => new Payment(session, options ?? {}).make();
