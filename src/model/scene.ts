// A page as a buyer sees it at one moment. Plain data: the planner needs no browser to read it.
import type { ActionDescription, ControlDescription, TextBlock } from './descriptions.js';
import type { FieldName } from './fields.js';
import type { Intent, Purpose } from './meanings.js';
import type { RegionKind } from './scene-terms.js';
import type { ControlRef, Meaning } from './timeline.js';

interface Surveyed {
  /** Names the element within its document, and its replacement if the page draws it again. */
  id: number;
  ref: ControlRef;
  disabled: boolean;
  /** A dialog or its backdrop lies over it. */
  behind: boolean;
  /** The ids of the form, of the dialog, drawer or banner, and of the innermost region that hold it. */
  form?: number;
  layer?: number;
  region?: number;
}

export interface SurveyedControl extends Surveyed {
  description: ControlDescription;
  /** It can be seen, or has a label that can. */
  usable: boolean;
  value: string;
  checked: boolean;
  readOnly: boolean;
  required: boolean;
  /** The page or the browser marks the value as wrong. */
  invalid: boolean;
  /** Radio buttons of one group share it. */
  group: string;
}

export interface SurveyedAction extends Surveyed {
  description: ActionDescription;
  /** It shows only when the pointer is over its surroundings. */
  faint: boolean;
  selected: boolean;
  /** It holds buttons of its own, as a product's card does, so their words are not its own. */
  wraps: boolean;
  /** It opens a section that is closed. */
  expands: boolean;
  /** `top` is where a header would be, on a page that marks none. */
  place: 'header' | 'top' | 'footer' | 'body';
  /** It is, or sits in, something like a product's card: a picture or a title, and a price. */
  priced: boolean;
  /** Set for one of a row of like buttons, such as sizes. */
  row?: { id: number; label: string };
  /** The words after one that has none of its own, as a box has its label. */
  caption?: string;
}

/** Ids count within a frame. */
export interface InFrame {
  frameId: number;
}

interface NearProduct {
  /** The text of the product's card or page around it. Read only when the flow names a product. */
  surroundings?: string;
}

export interface Field extends SurveyedControl, InFrame, NearProduct {
  /** Names it among all documents of the run. A framework may reuse one element for another step's field. */
  uid: string;
  field: FieldName | null;
  purpose?: Purpose;
  score: number;
  /** This checkout has dealt with it. */
  handled?: boolean;
  /** One of the flow's own steps has set it. */
  setByFlow?: boolean;
}

export interface Action extends SurveyedAction, InFrame, NearProduct {
  intents: Partial<Record<Intent, number>>;
  /** The intent that fits best. */
  intent: Intent | undefined;
  /** The text of the dialog or banner that holds it. */
  layerText: string;
  /** It stands at the page's edge, whatever its `place` is taken to be. */
  isMarginal: boolean;
}

export type Control = Field | Action;

export interface Price {
  /** A decimal such as `59.00`. */
  amount: string;
  /** Every code that the symbol could mean. */
  currencies: string[];
}

export interface Line extends TextBlock, InFrame {
  region?: number;
  /** A dialog or its backdrop lies over it. */
  behind?: boolean;
  /** Shown in the colour of an error. */
  red?: boolean;
  /** The id of the control that it stands beside. */
  near?: number;
  price?: Price;
}

export interface Message extends Line {
  meaning?: Meaning;
  /** False for words that need other evidence, such as a bare "Thank you!". */
  strong?: boolean;
  about?: 'card' | 'customer';
}

/** What is in no region is on the page itself. */
export interface Region extends InFrame {
  id: number;
  kind: RegionKind;
  /** The id of the dialog, drawer or banner that holds it. */
  layer?: number;
  /** The id of the dialog or backdrop that lies over it. */
  coveredBy?: number;
}

/** What can be used on a page. It is cheaper to read than a whole scene. */
export interface Controls {
  url: string;
  fields: Field[];
  actions: Action[];
  /** They tell one step of a checkout from the next. */
  headings: string[];
}

export interface Scene extends Controls {
  regions: Region[];
  /** All its text, in reading order. */
  lines: Line[];
  /** What has been said since the buyer's last action, though it may have gone again. */
  messages: Message[];
  total?: Price;
  /** Buttons that lie beyond the edge of a dialog or drawer that does not scroll. */
  outOfReach: Action[];
}

/** The controls and lines that a region holds itself, and not through a region within it. */
export function contentsOf({ fields, actions, lines }: Scene, { frameId, id }: InFrame & { id?: number }) {
  const isInside = (part: Control | Line) => part.frameId === frameId && part.region === id;
  return { fields: fields.filter(isInside), actions: actions.filter(isInside), lines: lines.filter(isInside) };
}
