// The checks of `hunch doctor --channel` for cards: drawing a picture, and posting, editing and reading back a message
// with Components V2. The bot can play without any of these, so each problem is a warning that says what is lost.
import { RESTJSONErrorCodes as Codes, type APIMessage } from 'discord.js';
import { textOn } from '../../discord/messages/own-message.ts';
import { renderText } from '../../discord/render/markdown.ts';
import type { Form } from '../../discord/render/render.ts';
import { hasCode, isMalformed, isRetryable } from '../../discord/rest/failure.ts';
import type { Clock } from '../../platform/clock.ts';
import { describeError } from '../../platform/host-error.ts';
import { createMonitor, type Monitor } from '../../platform/monitor.ts';
import type { Attachment, LocalizedCard } from '../../view/card.ts';
import { drawPicture } from '../../view/pictures/attachment.ts';
import { createPainter } from '../../view/pictures/painter.ts';
import { ok, skip, warn, type Finding, type Report } from './finding.ts';
import { answered, explain, measures, type Answer, type Timed } from './requests.ts';
import type { TestMessages } from './test-messages.ts';

interface Needs {
  botId: string;
  clock: Clock;
  messages: TestMessages;
  report: Report;
  /** Names the check that starts, under which an exception is reported. Throws after Ctrl+C. */
  begin: (topic: string) => void;
}

const NO_HISTORY = 'So an event misses guesses typed while the bot is away, and a crash can leave numbers showing.';

async function draw({ botId, clock, messages }: Needs): Promise<{ file?: Attachment; finding: Finding }> {
  // The painter tells only its monitor why there is no picture.
  let cause = 'it took too long';
  const fault: Monitor['fault'] = (_source, _what, error) => void (cause = describeError(error));
  const painter = createPainter({ monitor: { ...createMonitor('silent'), fault }, clock });
  const startedAt = clock.monotonic();
  const file = await drawPicture(painter, messages.cards.sent, botId);
  const ms = Math.round(clock.monotonic() - startedAt);
  const finding = file
    ? ok(`It works (${ms} ms, with loading the library).`)
    : warn(
        `It failed (${cause}), so cards come without pictures. If @napi-rs/canvas does not load, run npm ci on this machine.`,
      );
  return { file, finding };
}

function checkUpload(upload: Timed<APIMessage> | undefined): Finding {
  if (!upload) return skip('It needs a picture.');
  if (!upload.failed) return ok('Discord took the picture.');
  if (!hasCode(upload, Codes.MissingPermissions)) return warn(`${explain(upload)} Cards may come without pictures.`);
  return warn('The bot lacks Attach Files, so the card went without its picture. What it posts by itself will too.');
}

function checkCardEdit(edited: Timed<APIMessage>): Finding {
  if (isMalformed(edited))
    return warn(`${explain(edited)} A card will lose its layout or its picture when it changes. Please report this.`);
  const answer = answered(edited);
  return answer.body.edited_timestamp
    ? ok(`It works, and Discord dates it ${measures(answer)}.`)
    : warn(
        `It works, but Discord does not date it ${measures(answer)}, so an answer typed just as a card changes may count as too early. Please report this.`,
      );
}

function checkReadBack(page: Answer<APIMessage[]>, id: string, card: LocalizedCard): Finding {
  const found = page.body.find((message) => message.id === id);
  if (!found) return warn(`The card is not in it. ${NO_HISTORY} Give the bot Read Message History.`);
  return textOn(found) === renderText(card)
    ? ok(`The card reads as it was written ${measures(page)}.`)
    : warn(
        "The card's text differs from what was sent, so a lost answer or a crash can double a card. Please report this.",
      );
}

/** Discord is reported to answer 500 for a history with a container. Reading a plain message tells that from an outage. */
async function checkHistory({ messages }: Needs, id: string, card: LocalizedCard, plainId: string): Promise<Finding> {
  const page = await messages.readFromHistory(id);
  if (!page.failed) return checkReadBack(page, id, card);
  if (!isRetryable(page)) return warn(`${explain(page)} ${NO_HISTORY}`);
  answered(await messages.readFromHistory(plainId));
  const again = await messages.readFromHistory(id);
  if (!again.failed) return checkReadBack(again, id, card);
  return warn(
    `Discord can list a plain message, but not a card (${describeError(again.error)}). ${NO_HISTORY} Please report this.`,
  );
}

function checkConversion(edited: Timed<APIMessage>): Finding {
  return isMalformed(edited)
    ? warn(`${explain(edited)} A card that began with a ping will stay plain text. Please report this.`)
    : ok(`An edit turns a plain message into a card ${measures(answered(edited))}.`);
}

/** Runs the checks, given the id of a plain test message. Returns the form in which the bot's cards would be posted. */
export async function tryCards(needs: Needs, plainId: string): Promise<Form> {
  const { messages, report, begin } = needs;
  begin('Drawing');
  const { file, finding } = await draw(needs);
  report('Drawing', finding);

  begin('Card');
  const upload = file && (await messages.send('picture', 'container', file));
  const posted = upload && !upload.failed ? upload : await messages.send('card', 'container');
  if (isMalformed(posted)) {
    report('Card', warn(`${explain(posted)} Cards will be plain text with buttons. Please report this.`));
    return 'plain';
  }
  const sent = answered(posted);
  report('Card', ok(`Discord took its layout ${measures(sent)}.`));
  report('Upload', checkUpload(upload));

  begin('Card edit');
  const edited = await messages.edit(sent.body.id, 'container', posted === upload ? file : undefined);
  report('Card edit', checkCardEdit(edited));

  begin('History');
  const shown = edited.failed ? messages.cards.sent : messages.cards.edited;
  report('History', await checkHistory(needs, sent.body.id, shown, plainId));

  begin('Plain to card');
  report('Plain to card', checkConversion(await messages.edit(plainId, 'container')));
  return 'container';
}
