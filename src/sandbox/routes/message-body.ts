// Works out what a message of the bot's shows after a request to create or edit it, as a classic message or with
// Components V2.
import { ApiError, InjectedError, invalid } from '../errors.ts';
import { childrenOf, COMPONENT_TYPES, flatten, isButton, mediaIn, numbered, textsIn, uploadNameIn } from '../layout.ts';
import type { Component } from '../layout.ts';
import { pingsIn, type AllowedMentions } from '../mentions.ts';
import { EMPTY_BODY } from '../messages.ts';
import type { Attachment, Body, Button } from '../model.ts';
import type { Upload } from '../request-body.ts';
import type { State } from '../state.ts';
import { hasLayoutFlag, type MessageRequest } from './message-schema.ts';

/** A validated request to create or edit a message. */
export interface Draft extends MessageRequest {
  uploads: Upload[];
  mentions: AllowedMentions;
}

function buttonsIn(components: Component[]): Button[] {
  const rows = flatten(components).map((parent) => childrenOf(parent).filter(isButton));
  return rows
    .filter(({ length }) => length > 0)
    .flatMap((buttons, row) =>
      buttons.map(({ label, emoji, style, custom_id: customId, url, disabled = false }) => ({
        label: label ?? '',
        emoji: emoji?.name,
        style,
        customId,
        url,
        disabled,
        row,
      })),
    );
}

/**
 * A message's attachments after a draft. Uploads are added, and a list of `attachments` drops those that it leaves out.
 */
function attachmentsOf(state: State, { attachments, uploads }: Draft, earlier: Attachment[]): Attachment[] {
  const kept = earlier.filter(({ id }) => attachments === undefined || attachments?.some((entry) => entry.id === id));
  const added = uploads.map(({ index, name, contentType, bytes }) => {
    const entry = attachments?.find(({ id }) => id === index);
    const description = entry?.description ?? undefined;
    return { id: state.nextId(), name: entry?.filename ?? name, description, contentType, bytes };
  });
  return [...kept, ...added];
}

/** The attachments that the layout points to, each with the alt text that it has there. No other is visible. */
function shownIn(layout: Component[], attachments: Attachment[]): Attachment[] {
  const shown = new Map<string, Attachment>();
  for (const { media, description } of mediaIn(layout)) {
    const name = uploadNameIn(media.url);
    if (name === undefined) continue;
    const attachment = attachments.findLast((candidate) => candidate.name === name);
    if (!attachment) throw invalid(`components: the message has no attachment named ${name}`);
    shown.set(name, { ...attachment, description: description ?? attachment.description });
  }
  return [...shown.values()];
}

function classicBody(state: State, draft: Draft, earlier: Body): Body {
  const content = draft.content === undefined ? earlier.content : (draft.content ?? '').trim();
  const body = {
    content,
    pings: draft.content === undefined ? earlier.pings : pingsIn(content, draft.mentions),
    buttons: draft.components === undefined ? earlier.buttons : buttonsIn(draft.components ?? []),
    embeds: draft.embeds === undefined ? earlier.embeds : (draft.embeds ?? []),
    attachments: attachmentsOf(state, draft, earlier.attachments),
  };
  if ([content, body.buttons, body.embeds, body.attachments].every(({ length }) => length === 0)) {
    throw new ApiError(50006);
  }
  return body;
}

function checkNoClassicFields({ content, embeds }: Draft, earlier: Body): void {
  if (content || embeds?.length) throw invalid('flags: a message with Components V2 never becomes classic again');
  if (earlier.layout) return;
  if (earlier.content && content === undefined) throw invalid('content: must be emptied to switch to Components V2');
  // Null does not do for embeds, although Discord's documentation of webhooks says that it does.
  if (earlier.embeds.length > 0 && !embeds) throw invalid('embeds: must be [] to switch to Components V2');
}

function layoutBody(state: State, draft: Draft, earlier: Body): Body {
  checkNoClassicFields(draft, earlier);
  const layout = draft.components === undefined ? earlier.layout : numbered(draft.components ?? []);
  if (!layout?.length) throw new ApiError(50006);
  const content = textsIn(layout).join('\n');
  return {
    layout,
    accent: layout.find((component) => component.type === COMPONENT_TYPES.container)?.accent_color ?? undefined,
    content,
    pings: draft.components === undefined ? earlier.pings : pingsIn(content, draft.mentions),
    buttons: buttonsIn(layout),
    embeds: [],
    attachments: shownIn(layout, attachmentsOf(state, draft, earlier.attachments)),
  };
}

/** A message's body after a draft. A field that the draft leaves out stays as it was. */
export function bodyOf(state: State, draft: Draft, earlier: Body = EMPTY_BODY): Body {
  const body = (hasLayoutFlag(draft) || earlier.layout ? layoutBody : classicBody)(state, draft, earlier);
  const refused = flatten(draft.components ?? []).find(({ type }) => state.refusedComponents.includes(type));
  if (refused) throw new InjectedError(50035, `components: type ${refused.type} is not allowed`);
  return body;
}
