// Works out what a message of the bot's shows after a request to create or edit it, as a classic message or with
// Components V2.
import { controlsIn, type Controls } from '../controls.ts';
import { ApiError, InjectedError, invalid } from '../errors.ts';
import { COMPONENT_TYPES, flatten, mediaIn, numbered, textsIn, uploadNameIn } from '../layout.ts';
import type { Component } from '../layout.ts';
import { pingsIn, type AllowedMentions } from '../mentions.ts';
import { EMPTY_BODY } from '../messages.ts';
import type { Attachment, Body } from '../model.ts';
import type { Upload } from '../request-body.ts';
import type { State } from '../state.ts';
import { hasLayoutFlag, type MessageRequest } from './message-schema.ts';

const MAX_LAYOUT_CHARACTERS = 4000;

/** A validated request to create or edit a message. */
export interface Draft extends MessageRequest {
  uploads: Upload[];
  mentions: AllowedMentions;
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
  const { buttons, menus } = draft.components === undefined ? earlier : controlsIn(draft.components ?? []);
  const body = {
    content,
    pings: draft.content === undefined ? earlier.pings : pingsIn(content, draft.mentions),
    buttons,
    menus,
    embeds: draft.embeds === undefined ? earlier.embeds : (draft.embeds ?? []),
    attachments: attachmentsOf(state, draft, earlier.attachments),
  };
  if ([content, buttons, menus, body.embeds, body.attachments].every(({ length }) => length === 0)) {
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

/**
 * Checks the total of a layout's text, which Discord does not document. Counting the words on buttons and menus too is
 * the harsher of the readings that are reported.
 */
function checkCharacters(texts: string[], { buttons, menus }: Controls): void {
  const { length } = [
    ...texts,
    ...buttons.map(({ label }) => label),
    ...menus.map(({ placeholder }) => placeholder),
    ...menus.flatMap(({ options }) => options).flatMap(({ label, description }) => [label, description]),
  ].join('');
  if (length > MAX_LAYOUT_CHARACTERS) {
    throw invalid(`components: a layout holds at most ${MAX_LAYOUT_CHARACTERS} characters, not ${length}`);
  }
}

function layoutBody(state: State, draft: Draft, earlier: Body): Body {
  checkNoClassicFields(draft, earlier);
  const layout = draft.components === undefined ? earlier.layout : numbered(draft.components ?? []);
  if (!layout?.length) throw new ApiError(50006);
  const texts = textsIn(layout);
  const controls = controlsIn(layout);
  checkCharacters(texts, controls);
  const content = texts.join('\n');
  return {
    layout,
    accent: layout.find((component) => component.type === COMPONENT_TYPES.container)?.accent_color ?? undefined,
    content,
    pings: draft.components === undefined ? earlier.pings : pingsIn(content, draft.mentions),
    ...controls,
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
