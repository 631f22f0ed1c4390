// The page as the driver sees it: the fields and actions of all its frames, with what each means.

import type { Frame } from '@playwright/test';
import type { Intent } from '../model/meanings.js';
import type * as Scene from '../model/scene.js';
import type { SurveyedAction, SurveyedControl } from '../model/scene.js';
import { intentsOf, means } from '../recognize/actions.js';
import { recognizeFields } from '../recognize/fields.js';
import { fieldNamedIn } from '../recognize/messages.js';
import { withCardIconsAsAdds } from '../route/scene/card-icons.js';
import { addsToSite } from '../route/scene/traits.js';
import type { Observer } from './observe/observer.js';

/** A scene's controls, each with the frame in which it can be used. */
export type Field = Scene.Field & { frame: Frame };
export type Action = Scene.Action & { frame: Frame };

export interface View extends Scene.Controls {
  fields: Field[];
  actions: Action[];
}

export type WholeView = View & Pick<Scene.Scene, 'regions' | 'lines'> & { outOfReach: Action[] };

const MAIN_INTENTS: Intent[] = ['pay', 'continue', 'guest', 'add-to-cart'];

const frameIds = new WeakMap<Frame, number>();
let framesSeen = 0;

export function idOfFrame(frame: Frame): number {
  const id = frameIds.get(frame) ?? framesSeen++;
  frameIds.set(frame, id);
  return id;
}

export interface ShownFrame {
  frame: Frame;
  behind: boolean;
  label: string;
}

/** The frames of the current tab that a buyer can see, parents first. */
export async function shownFrames({ frames, page }: Observer): Promise<ShownFrame[]> {
  const all = frames.of(page);
  const facts = new Map(
    await Promise.all(all.map(async (frame) => [frame, await frames.askParent(frame, 'frameFacts')] as const)),
  );
  const holds = (
    frame: Frame | null,
    test: (each: { visible: boolean; behind: boolean } | undefined) => boolean,
  ): boolean => (frame?.parentFrame() ? test(facts.get(frame)) || holds(frame.parentFrame(), test) : false);
  return all
    .filter((frame) => !holds(frame, (each) => !each?.visible))
    .map((frame) => ({
      frame,
      behind: holds(frame, (each) => each?.behind ?? false),
      label: facts.get(frame)?.label ?? '',
    }));
}

export function toAction(action: SurveyedAction, frame: Frame, layerText = ''): Action {
  const isCard = action.wraps && action.priced;
  const meant = intentsOf(isCard ? { ...action.description, text: '', label: '', hints: '' } : action.description);
  const isButton = /^(button|input)$/.test(action.description.tag) || action.description.role === 'button';
  // A short page has everything at its top, and a wizard may keep its buttons in a nav or a footer.
  const isMain =
    action.place === 'top'
      ? means(meant, ...MAIN_INTENTS, 'buy-now', 'submit', 'product', 'method-card', 'method-other') ||
        ((action.priced || action.expands) && !meant.intent)
      : isButton && means(meant, ...MAIN_INTENTS) && !addsToSite({ ...action, ...meant, layerText });
  const place = isMain ? 'body' : action.place === 'top' ? 'header' : action.place;
  return {
    ...action,
    ...meant,
    place,
    isMarginal: action.place !== 'body',
    frame,
    frameId: idOfFrame(frame),
    layerText,
  };
}

export function toFields({ frames }: Observer, controls: (SurveyedControl & { frame: Frame })[]): Field[] {
  const recognitions = recognizeFields(controls.map(({ description }) => description));
  return controls.map((control, index) => {
    const { field = null, purpose, score = 0 } = recognitions[index] ?? {};
    const { label, attributes } = control.description;
    // Words that stand over several fields name none of them.
    const isShared =
      !label && controls.some((other) => other !== control && other.usable && other.ref.name === control.ref.name);
    const isMisnamed = !label && !fieldNamedIn(control.ref.name) && fieldNamedIn(attributes.placeholder ?? '');
    const name = ((isShared || isMisnamed) && attributes.placeholder) || control.ref.name;
    const ref = { ...control.ref, name, ...(field && { field }) };
    return {
      ...control,
      frameId: idOfFrame(control.frame),
      ref,
      field,
      purpose,
      score,
      uid: `${frames.documentOf(control.frame)}:${control.id}:${field ?? attributes.name ?? attributes.placeholder}`,
    };
  });
}

/** Without `isWhole`, its lines and what is out of reach are left empty. */
export async function look(observer: Observer, isWhole = false): Promise<WholeView> {
  const shown = await shownFrames(observer);
  const surveys = await Promise.all(shown.map(({ frame }) => observer.frames.ask(frame, 'survey', isWhole)));
  const parts = shown.flatMap((each, index) => (surveys[index] ? { ...each, ...surveys[index] } : []));
  const controls = parts.flatMap(({ frame, behind, label, controls }) => {
    const isAlone = controls.filter(({ usable }) => usable).length === 1;
    return controls.map((control) => {
      const { description } = control;
      // A provider's frame holds a bare input, whose label stands in the page around the frame.
      const nearbyText = description.nearbyText || (isAlone && control.usable && !description.label ? label : '');
      return { ...control, frame, behind: behind || control.behind, description: { ...description, nearbyText } };
    });
  });
  return {
    url: observer.page.url(),
    fields: toFields(observer, controls).filter(({ usable }) => usable),
    actions: parts.flatMap(({ frame, behind, actions, layers }) =>
      withCardIconsAsAdds(
        actions.map((action) =>
          toAction(
            { ...action, behind: behind || action.behind },
            frame,
            layers.find(({ id }) => id === action.layer)?.text,
          ),
        ),
      ),
    ),
    headings: parts.flatMap(({ headings }) => headings),
    regions: parts.flatMap(({ frame, regions }) => regions.map((region) => ({ ...region, frameId: idOfFrame(frame) }))),
    lines: parts.flatMap(({ frame, behind, lines }) =>
      lines.map((line) => ({ ...line, frameId: idOfFrame(frame), ...(behind && { behind }) })),
    ),
    outOfReach: parts.flatMap(({ frame, outOfReach }) => outOfReach.map((action) => toAction(action, frame))),
  };
}
