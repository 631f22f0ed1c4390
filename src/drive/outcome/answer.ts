// Describes how the page stands after a press of Pay. What that means is for diagnose/ to say.
import { meaningOf } from '../../diagnose/outcome/meaning.js';
import type { Answer } from '../../diagnose/outcome/signs.js';
import { isNotice, keyOfText, type TextBlock } from '../../model/descriptions.js';
import type { Outcome } from '../../model/timeline.js';
import { says } from '../../recognize/cues.js';
import { all, countInCart, inBody, inFront, meaning } from '../../route/scene/traits.js';
import { nameOfCard } from '../form/buyer.js';
import type { Appearance } from '../observe/observer.js';
import { busyMark, hintsOn, messagesSince, readPage, type Shown, standingNotices } from '../reading.js';
import type { Session } from '../session.js';
import { GLIMPSE_MS } from '../thresholds.js';
import { look } from '../view.js';

/** Of a whole new page, this many lines with no known meaning are kept. */
const MOST_PLAIN_LINES = 60;
const MOST_LINES = 300;

const fleeting = new WeakSet<Appearance>();

function linesOf({ observer, lastAction, recording }: Session, shown: Shown): Answer['lines'] {
  const { t, before } = lastAction;
  const since = new Map(observer.appearances.filter((line) => line.t >= t).map((line) => [keyOfText(line), line]));
  const earlier = new Set(observer.appearances.filter((line) => line.t < t).map(keyOfText));
  const hints = hintsOn(observer);
  const visible = new Set(shown.texts.map(keyOfText));
  const telling = new Set([...messagesSince(observer, lastAction), ...standingNotices(shown)].map(keyOfText));
  // A line that answered an earlier press may stand for this one too.
  const replies = new Set(
    recording.timeline.flatMap((fact) =>
      fact.type === 'answer' ? fact.lines.filter(({ reply }) => reply).map(keyOfText) : [],
    ),
  );
  let plain = 0;
  const isKept = (line: TextBlock) =>
    telling.has(keyOfText(line)) ||
    replies.has(keyOfText(line)) ||
    isNotice(line) ||
    (!before.texts.has(keyOfText(line)) && line.role !== 'control' && plain++ < MOST_PLAIN_LINES);
  const gone = [...since.values()].filter((line) => !visible.has(keyOfText(line)));
  // What another tab shows has not gone.
  const wasHere = ({ source, frame }: Appearance) => source === 'page' && frame === observer.page.mainFrame();
  for (const line of gone) if (wasHere(line) && recording.now() - line.t < GLIMPSE_MS) fleeting.add(line);
  return [...shown.texts, ...gone]
    .filter(isKept)
    .slice(0, MOST_LINES)
    .map(({ text, role, red }) => {
      const key = keyOfText({ text, role });
      const appeared = since.get(key);
      const isOld = before.texts.has(key);
      const age = isOld ? (hints.has(key) && !appeared ? 'hint' : 'standing') : earlier.has(key) ? 'back' : 'novel';
      const isReply = !isOld && appeared && appeared.cause >= t && (appeared.alone || isNotice(appeared));
      return {
        text: recording.redactor.text(text),
        role,
        red,
        age,
        reply: isReply || undefined,
        shownAt: isReply ? appeared.t : undefined,
        gone: !visible.has(key) || undefined,
        fleeting: (!visible.has(key) && appeared && fleeting.has(appeared)) || undefined,
      };
    });
}

function answerFrom(session: Session, shown: Shown, page: Answer['page'], wanted: readonly Outcome[]): Answer {
  const { observer, recording, lastAction, buyer, purchase } = session;
  const pressed = lastAction.target?.ref.name;
  return {
    type: 'answer',
    lines: linesOf(session, shown),
    t: recording.now(),
    since: lastAction.t,
    page,
    url: observer.page.url(),
    before: { url: lastAction.before.url },
    showsPressed: shown.texts.some(({ text, role }) => role === 'control' && pressed?.startsWith(text)),
    busy: busyMark(shown, lastAction),
    card: nameOfCard(buyer.card),
    expectsWait: wanted.includes('pending') || purchase?.goal.method !== undefined || undefined,
  };
}

/** Once the page will say no more, its controls are described too. */
export async function readAnswer(session: Session, page: Answer['page'], wanted: readonly Outcome[]): Promise<Answer> {
  const view = page === 'over' ? await look(session.observer) : undefined;
  const shown = await readPage(session.observer);
  const answer = answerFrom(session, shown, page, wanted);
  if (!view) return answer;
  const hadCount = session.purchase?.turns.some(({ scene }) => countInCart(scene) > 0);
  const saysEmpty = shown.texts.some(({ text, role }) => role !== 'control' && says('empty-cart', text));
  const hasCart = view.actions.some(({ intents }) => intents.cart);
  return {
    ...answer,
    marked: view.fields.find(({ invalid, behind }) => invalid && !behind)?.ref,
    offersPay: view.actions.some(all(meaning('pay'), inBody, inFront)),
    cartEmptied: saysEmpty || (hadCount && hasCart && countInCart(view) === 0),
  };
}

/** From what has been said alone, for when the page may be gone before it could be read. */
export function answerOfMessages(session: Session): Answer {
  const said = messagesSince(session.observer, session.lastAction).filter((line) => meaningOf(line).meaning !== 'busy');
  return answerFrom(session, { texts: said, busy: [] }, 'working', []);
}
