// Every kind of finding, for people. docs/failures.md is generated from this.
import type { Category } from '../model/findings.js';

export interface CatalogueEntry {
  /** What the buyer meets. */
  meets: string;
  /** The usual cause in code. */
  cause: string;
  fix: string;
}

const entry = (meets: string, cause: string, fix: string): CatalogueEntry => ({ meets, cause, fix });

export const CATALOGUE = {
  'focus-loss/remounted': entry(
    'The field is replaced as they type, and the next keys go nowhere.',
    'A component defined inside its parent, a `key` that changes with the value, `innerHTML` rewritten on input, or a payment frame mounted again.',
    'Define components at module level, keep keys stable, and update the field in place.',
  ),
  'focus-loss/stolen': entry(
    'Focus jumps to another control in the middle of a value.',
    'A timer, a late response or a frame calls `focus()`, or a field advances before it is complete.',
    'Move focus only when the value is complete, or when nothing else has it.',
  ),
  'focus-loss/dropped': entry(
    'Focus falls to the page in the middle of a value.',
    'The field is disabled, hidden or moved while it is checked or saved, or code calls `blur()`.',
    'Leave the field enabled and in place while it has focus.',
  ),
  'focus-loss/trapped': entry(
    'Focus is pulled back, so the next field or a challenge cannot be used.',
    "A blur handler calls `focus()`, or a dialog's focus trap does not include the provider's frame.",
    'Show the error without holding focus, and release the trap while a challenge is open.',
  ),
  'focus-loss/unfocused': entry(
    'Nothing: the driver typed with no field focused. Only `watch` reports it.',
    'An agent clicked away from the field and went on typing.',
    'Click the field again and type the rest.',
  ),
  'focus-loss/keyboard-trap': entry(
    'By keyboard: Tab, Shift+Tab and Escape never get them out of a field or a widget.',
    'A key handler cancels Tab, a blur handler calls `focus()`, or a focus trap has no way out but the mouse.',
    'Let Tab through, and close every dialog on Escape.',
  ),
  'focus-loss/after-step': entry(
    'By keyboard: the next step appears with focus on nothing, and Tab starts over above it or skips it.',
    'The button that had focus is removed with the old step, and the new one is drawn elsewhere or the whole page anew.',
    'Give the new step\'s heading `tabindex="-1"` and focus it, or focus its first field.',
  ),
  'focus-loss/after-error': entry(
    'By keyboard: an error appears with focus on nothing, and Tab starts over above the form.',
    'The page is drawn anew to show the error.',
    'Focus the error, or the field that it concerns.',
  ),
  'stuck/unreachable': entry(
    'By keyboard: neither Tab nor an arrow key gets to a control that they need.',
    'A `div` with a click handler, a link with no `href`, `tabindex="-1"`, or a box hidden with `display: none` behind its label.',
    'Use a button, a link or an input, and hide a styled input with `opacity: 0`.',
  ),
  'stuck/keys-ignored': entry(
    'By keyboard: a control takes focus, but Enter and Space do nothing.',
    'A `div` with `tabindex` and a click handler, and no key handler.',
    'Use a button.',
  ),
  'stuck/dead-click': entry(
    'Pay or Continue does nothing.',
    'No handler, a button outside its form, a hidden required input, or a refusal that is never shown.',
    'Connect the handler, take `required` off hidden inputs, and show every refusal.',
  ),
  'stuck/disabled-control': entry(
    'Pay never enables, or stays disabled after a decline.',
    'Validity is computed from stale state, or a `submitting` flag is not reset on failure.',
    'Derive validity from the current values, and reset the flag in `finally`.',
  ),
  'stuck/blocked': entry(
    'Something, perhaps invisible, covers the control and cannot be dismissed.',
    'A backdrop or loading layer left in place, or `pointer-events: none` left on the page.',
    'Remove the layer when its dialog closes or its work ends.',
  ),
  'stuck/spinner': entry(
    'The page looks busy with nothing left to wait for.',
    'An error reply or a rejected promise skips the code that ends the busy state.',
    'End the busy state in `finally`, and show the error.',
  ),
  'stuck/hung-request': entry(
    'The payment request never ends.',
    'A path through the handler sends no response, or awaits something that never settles.',
    'Answer on every path, and abort the request in the page after a while.',
  ),
  'stuck/frozen': entry(
    'The page, or a frame in it, stops answering.',
    'An endless loop on the main thread, such as a busy wait for a response.',
    'Await the result, and bound every loop.',
  ),
  'stuck/redirect-loop': entry(
    'Navigation goes round in circles.',
    'Two pages each redirect to the other, as when one sees the cart or session and the other does not.',
    'Decide in one place where the buyer belongs.',
  ),
  'stuck/unseen-message': entry(
    'Pay seems to do nothing: its answer is under a dialog, far off screen or transparent.',
    'The message goes to the top of the page or behind the payment window, or a loading layer is left over it.',
    'Show the message beside the button, or scroll to it.',
  ),
  'input-lost/garbled': entry(
    'The value differs from what they typed.',
    'A mask rewrites the value and misplaces the caret, or state that arrives late overwrites newer keys.',
    'Restore the caret after formatting, and update a controlled value at once.',
  ),
  'input-lost/cleared': entry(
    'A field stays empty, or a later action empties it.',
    'The change handler writes to other state, or the form is drawn again without its values.',
    'Keep values in state that outlives the redraw.',
  ),
  'false-success/declined-card': entry(
    'They are thanked, though the card was declined.',
    'The result of the payment is not awaited or not read, or no payment is made at all.',
    'Await the payment, and confirm only when it succeeded.',
  ),
  'false-success/invalid-card': entry(
    'They are thanked for a mistyped, expired or empty card.',
    'The card is never checked.',
    'Check the number and expiry, and let the provider have the last word.',
  ),
  'false-success/failed-request': entry(
    'They are thanked, though the payment request failed.',
    '`fetch` does not reject on a 400 or 500, and `response.ok` is not checked.',
    'Check the status and the body before confirming.',
  ),
  'false-success/no-charge': entry(
    'They are thanked, and nothing was charged.',
    'The payment is created but never confirmed, or success is shown by a timer or an address alone.',
    "Confirm from the payment's status on the server.",
  ),
  'false-success/forged-notification': entry(
    'An order counts as paid after a forged or stale notification.',
    'The signature or its timestamp is not verified.',
    "Verify the raw body with the provider's library before acting on it.",
  ),
  'false-decline/good-card': entry(
    'A good card is refused, and nothing is charged.',
    "A retry sends the first card's token, or a card in its last month counts as expired.",
    'Make a new token for each try, and accept a card until its month ends.',
  ),
  'unexpected-charge/unconfirmed': entry(
    'They are charged, and the page does not confirm it.',
    'Work after the charge fails, and is reported as a failed payment.',
    'Once the charge succeeds, confirm it or refund it.',
  ),
  'unexpected-charge/early': entry(
    'They are charged before pressing Pay.',
    'Enter in a coupon field submits the payment form, or an earlier step confirms the payment.',
    'Give the coupon its own form, and charge only from Pay.',
  ),
  'duplicate-charge/double-click': entry(
    'A double click on Pay charges twice.',
    'Pay stays enabled while paying, and each request is a new payment.',
    'Disable Pay at once, and send one idempotency key for the order.',
  ),
  'duplicate-charge/reload': entry(
    'A reload or Back after paying charges again.',
    'The confirmation is the answer to a POST, or pays as it loads.',
    'Redirect after the POST, and make paying an order a second time do nothing.',
  ),
  'duplicate-charge/retry': entry(
    'Pressing Pay again after a lost answer charges again.',
    'Each try has a new idempotency key, or none.',
    'Keep the key until the outcome is known.',
  ),
  'duplicate-charge/repeated': entry(
    'One order is charged more than once.',
    'Two handlers or a repeated effect send the payment, or a repeated notification is acted on again.',
    'Send one idempotency key for the order, and remember which notifications were handled.',
  ),
  'duplicate-charge/lost-provider-answer': entry(
    "They are charged twice after the provider's answer to the shop was lost.",
    'The call is made again with no idempotency key, or with a new one.',
    'Derive the key from the order.',
  ),
  'wrong-amount/amount': entry(
    'The charge differs from the total last shown.',
    'The payment was created before shipping or a coupon changed the total, or minor units are miscounted.',
    'Compute the total once, on the server, and update the payment when it changes.',
  ),
  'wrong-amount/currency': entry(
    'The charge is in another currency than the total shown.',
    'The currency of the payment is a constant.',
    'Take the amount and the currency from the same order.',
  ),
  'wrong-amount/sum': entry(
    'The total does not follow from the lines above it.',
    'A line is left out or counted twice, a price is not multiplied by its quantity, or the total is stale.',
    'Work out the lines and the total together, from the same cart.',
  ),
  'wrong-amount/coupon': entry(
    'A coupon is announced as applied, and they pay the full price.',
    'The discount is shown but not subtracted, or is kept in the cart page alone.',
    'Keep the coupon with the order, and take it off where the total is worked out.',
  ),
  'wrong-order/goods': entry(
    'The order is for another product than they chose, or lacks one.',
    'A handler that closes over the wrong item, an index used as an id, a cart that is overwritten, or sample data.',
    "Add by the product's id, and build the order and its confirmation from the cart.",
  ),
  'wrong-order/quantity': entry(
    'The order is for more or fewer than they chose.',
    'Add ignores the quantity or runs twice, or the request has a constant quantity.',
    'Carry the quantity from its control to the cart, the request and the provider.',
  ),
  'wrong-order/option': entry(
    'The order is for another size, colour or kind than they chose.',
    'Add reads the default variant, or stale state.',
    'Keep the chosen variant with the line of the cart.',
  ),
  'wrong-order/recipient': entry(
    'The order goes to another name, address or email than they typed.',
    'Sample data left in the request or the confirmation, or a field that is read under the wrong name.',
    'Build the request and the confirmation from the values of the form.',
  ),
  'unsafe/missed-notice': entry(
    'They have paid, and the shop may never learn of it.',
    'No webhook, a body parser that runs before the signature is checked, or an error in the handler.',
    'Check the signature against the raw body, store the order, and give the receipt that the provider wants.',
  ),
  'unsafe/false-notice': entry(
    'Nothing: a stranger can have an order marked paid.',
    "The notice's signature, age, amount, merchant or status is not checked.",
    "Check the signature with the provider's library, then compare the notice with the order.",
  ),
  'unsafe/repeated-notice': entry(
    'One payment is fulfilled twice.',
    'Each notice is acted on, though providers send some more than once.',
    'Act only on an order that is still unpaid, and receipt the rest.',
  ),
  'unsafe/paid-too-soon': entry(
    'An order that is not paid, or not yet, is shown as paid.',
    'The return page trusts its own address, or a completed checkout is taken for a completed payment.',
    'Show an order as paid only once the provider says so.',
  ),
  'unsafe/cancelled': entry(
    'They back out of paying, and are charged, thanked or left on a broken page.',
    'The cancel address is not served, or leads to the confirmation.',
    'Return them to their cart.',
  ),
  'unsafe/changed-price': entry(
    'Nothing: a buyer can choose their own price.',
    'The server charges the amount that the page sends.',
    'Send ids and quantities, and look the prices up on the server.',
  ),
  'unsafe/exposed-secret': entry(
    "Nothing: anyone can read the shop's secret key.",
    'A secret behind a public prefix, in a settings endpoint, or in a folder that is served whole.',
    'Keep it on the server, and replace it.',
  ),
  'app-error/exception': entry(
    'The page breaks, says that something went wrong, or leads to "Page not found".',
    'A handler or a render throws, or a link names a page that was never made.',
    'Mend the exception or the link that the message names.',
  ),
  'app-error/server-error': entry(
    'A failed request ends the purchase.',
    "The server's handler throws, or refuses what the page sends.",
    "Read the server's log for the request that the message names.",
  ),
  'app-error/provider-refusal': entry(
    'The purchase ends, because the provider refused a call of the shop as wrong.',
    'An amount that is not a whole number of minor units, a missing parameter, or an id that is undefined.',
    "Read the provider's message. The replay has the whole call.",
  ),
  'app-error/no-handover': entry(
    "They never reach the provider's page, or are told of a decline though the provider never tried their card.",
    'The call is not awaited, the server refuses the order, or the page reads another property than the server sends.',
    "Follow the order to the server, and the session's url or client secret back to the page.",
  ),
  'app-error/crash': entry('The tab crashes.', 'Memory grows without end.', 'Find the loop that allocates.'),
  'missing-target/not-found': entry(
    'The page offers nothing that fits the step.',
    'The control is missing, or recognition missed it.',
    'Look at the replay. If the control is there, `pin` it in the flow.',
  ),
  'missing-target/no-outcome': entry(
    'The page changes after Pay, but does not say how the payment went.',
    'There is no confirmation, or recognition does not know its words.',
    'Look at the replay. Say plainly that the order is confirmed, or why it is not.',
  ),
  'assertion/expect': entry(
    'Something that the flow expects does not hold, and no other kind explains it.',
    'The page behaves otherwise than the reference.',
    'Compare the run with the reference recording.',
  ),
  'warning/other-card': entry(
    'The confirmation names another card than they typed.',
    'Sample data left in the confirmation.',
    "Show the payment's own last four digits.",
  ),
  'warning/other-total': entry(
    'The Pay button or the confirmation shows another total than the summary.',
    'The total is computed in two places, or again after the cart was emptied, or is sample data.',
    "Work the total out once, and show the order's stored total afterwards.",
  ),
  'warning/other-price': entry(
    'A product has another price in the order than it had beside its Add.',
    'The list and the cart take prices from different places, or only one of them applies a sale or tax.',
    'Show the price that will be charged, or say what is still to be added.',
  ),
  'warning/ambiguous': entry(
    'Nothing: two controls fitted a step equally, and the first was used.',
    'Two controls have the same name.',
    'Name the control with an explicit target.',
  ),
  'warning/dead-control': entry(
    'A button that should lead on does nothing, though another way, or another press, does.',
    'One of two buttons has no handler, or the first click is lost to a redraw.',
    'Connect it, or take it away.',
  ),
  'warning/mouse-only': entry(
    'By keyboard: a control cannot be reached or used, though another way leads on.',
    'A `div` with a click handler beside a real link or button.',
    'Use a button or a link.',
  ),
  'warning/focus-fell': entry(
    'By keyboard: after a step or an error nothing has focus, though Tab goes on from the right place.',
    'The button that had focus is removed or disabled, and focus is not moved.',
    'Focus the new heading or the error.',
  ),
  'warning/unworded-confirmation': entry(
    'The order seems to have gone through, but no words that recognition knows say so.',
    'A confirmation in words of its own, with no order number.',
    'Look at the replay. Say plainly that the order is confirmed.',
  ),
} satisfies Record<`${Category}/${string}`, CatalogueEntry>;

/** `category/kind`. */
export type Kind = keyof typeof CATALOGUE;

export function catalogueEntry(finding: { category: string; kind: string }): CatalogueEntry | undefined {
  const entries: Record<string, CatalogueEntry> = CATALOGUE;
  return entries[`${finding.category}/${finding.kind}`];
}
