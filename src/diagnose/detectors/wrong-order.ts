import type { Detector } from '../detector.js';
import { judgeChoices } from '../order/choices.js';
import { drawnForm, otherProductOpened } from '../order/fixed-pages.js';
import { judgeGoods } from '../order/goods.js';
import { ordersIn, sightingsOf } from '../order/placed.js';
import { judgeRecipient } from '../order/recipient.js';

export const wrongOrder: Detector = ({ timeline, attempts }) =>
  ordersIn(timeline, attempts).flatMap((order) =>
    sightingsOf(order, [
      ...judgeGoods(order),
      otherProductOpened(order),
      judgeChoices(order),
      judgeRecipient(order),
      drawnForm(order),
    ]),
  );
