// Makes one try at showing a card, and falls back on simpler versions of it if Discord refuses its words or its layout.
import type { Monitor } from '../../platform/monitor.ts';
import type { LocalizedCard } from '../../view/card.ts';
import { render, usualForm, type Form, type MessageBody, type Sending } from '../render/render.ts';
import type { Outcome } from '../rest/api.ts';
import type { Call } from '../rest/call.ts';
import { isMalformed } from '../rest/failure.ts';
import { fallbacksFor, isFiltered } from './automod.ts';

/**
 * What to try if Discord refuses a card's layout. A Components V2 message cannot be edited into a plain one, and the bot
 * does not know which kind it is editing. So an edit tries a bare container first, and plain text after that.
 */
const SIMPLER_FORMS: Record<Sending['as'], Form[]> = { new: ['plain'], edit: ['bare', 'plain'] };

type Send<Body> = (body: MessageBody, files: Call['files']) => Promise<Outcome<Body>>;

/** `send` is called again only after a refusal, so at most one of its requests takes effect. */
export async function sendCard<Body>(
  card: LocalizedCard,
  sending: Sending,
  send: Send<Body>,
  monitor: Monitor,
): Promise<Outcome<Body>> {
  const files = sending.file && [{ name: sending.file.name, data: sending.file.data }];

  async function sendAs(form: Form): Promise<Outcome<Body>> {
    let outcome = await send(render(card, sending, form), files);
    if (!isFiltered(outcome)) return outcome;
    for (const fallback of fallbacksFor(card)) {
      outcome = await send(render(fallback, sending, form), files);
      if (!isFiltered(outcome)) break;
    }
    return outcome;
  }

  const usual = usualForm(card, sending);
  let outcome = await sendAs(usual);
  if (!outcome.failed || !isMalformed(outcome) || usual === 'plain') return outcome;
  monitor.fault('internal', "Discord refused a card's layout, which is a bug in Hunch", outcome.error);
  for (const form of SIMPLER_FORMS[sending.as]) if (isMalformed(outcome)) outcome = await sendAs(form);
  return outcome;
}
