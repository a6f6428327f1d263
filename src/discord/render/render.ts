// Turns a card into the body of a Discord message.
import { AllowedMentionsTypes, ButtonStyle, ComponentType, MessageFlags } from 'discord.js';
import type { APIActionRowComponent, APIAllowedMentions, APIButtonComponentWithCustomId } from 'discord.js';
import type { APIComponentInContainer, APIMessageTopLevelComponent, APITextDisplayComponent } from 'discord.js';
import type { Attachment, Button, Card } from '../../view/card.ts';
import { COLOURS } from '../../view/colours.ts';
import { EVERYONE } from '../../view/text.ts';
import { encodeButtonId, fitsButtonId } from './button-id.ts';
import { joinBlocks, renderBlocks, type Block } from './markdown.ts';
import { renderMenu } from './menu.ts';

const BUTTONS_PER_ROW = 5;

const STYLES = { primary: ButtonStyle.Primary, good: ButtonStyle.Success, bad: ButtonStyle.Danger } as const;

/**
 * The forms that a message can take. An edit can turn `plain` into either of the others, but never back.
 * - `container`: Components V2, with the card's whole layout.
 * - `bare`: Components V2, with only the text and the buttons.
 * - `plain`: a classic message, with the text as its content.
 */
export type Form = 'container' | 'bare' | 'plain';

/** How a card is being sent. Filling in a deferred reply counts as an edit. */
export interface Sending {
  as: 'new' | 'edit';
  isEphemeral?: boolean;
  file?: Attachment;
}

export interface MessageBody {
  flags: number;
  content?: string | null;
  embeds?: [];
  components: APIMessageTopLevelComponent[];
  attachments: { id: number; filename: string; description: string }[];
  allowed_mentions: APIAllowedMentions;
}

const renderButton = ({ label, icon, action, tone, disabled }: Button<never>): APIButtonComponentWithCustomId => ({
  type: ComponentType.Button,
  style: tone ? STYLES[tone] : ButtonStyle.Secondary,
  custom_id: encodeButtonId(action),
  label,
  emoji: icon === undefined ? undefined : { name: icon },
  disabled,
});

/** A button whose id is too long is left out. */
function renderRows(buttons: Button<never>[]): APIActionRowComponent<APIButtonComponentWithCustomId>[] {
  const rows: Button<never>[][] = [];
  for (const button of buttons.filter(({ action }) => fitsButtonId(action))) {
    const row = rows.at(-1);
    if (row && row.length < BUTTONS_PER_ROW && !button.startsRow) row.push(button);
    else rows.push([button]);
  }
  return rows.map((row) => ({ type: ComponentType.ActionRow, components: row.map(renderButton) }));
}

const textDisplay = (content: string): APITextDisplayComponent => ({ type: ComponentType.TextDisplay, content });

/** Lines that follow each other share a Text Display, since Discord leaves a gap between two of those. */
function renderLayout(blocks: Block[]): APIComponentInContainer[] {
  const layout: APIComponentInContainer[] = [];
  for (const block of blocks) {
    const last = layout.at(-1);
    if (block.text === undefined) {
      if (block.menu) layout.push(renderMenu(block.menu));
      else if (last && last.type !== ComponentType.Separator) layout.push({ type: ComponentType.Separator });
    } else if (block.button) {
      const accessory = renderButton(block.button);
      layout.push({ type: ComponentType.Section, components: [textDisplay(block.text)], accessory });
    } else if (last?.type === ComponentType.TextDisplay) last.content += `\n${block.text}`;
    else layout.push(textDisplay(block.text));
  }
  return layout.at(-1)?.type === ComponentType.Separator ? layout.slice(0, -1) : layout;
}

/** With Components V2, an upload shows only if a component points to it. */
function renderFile({ picture }: Card<never>, file?: Attachment): APIComponentInContainer[] {
  if (!file) return [];
  const media = { url: `attachment://${file.name}` };
  return picture
    ? [{ type: ComponentType.MediaGallery, items: [{ media, description: file.description }] }]
    : [{ type: ComponentType.File, file: media }];
}

function componentsOf(card: Card<never>, blocks: Block[], form: Form, file?: Attachment): MessageBody['components'] {
  const { accent, menus = [], buttons = [] } = card;
  if (form !== 'container') {
    const controls = [...menus.map(renderMenu), ...renderRows(buttons)];
    return form === 'plain' ? controls : [textDisplay(joinBlocks(blocks)), ...renderFile(card, file), ...controls];
  }
  const rows = renderRows(buttons.filter(({ beside }) => !beside));
  const components = [...renderLayout(blocks), ...renderFile(card, file), ...rows];
  return [{ type: ComponentType.Container, accent_color: accent && COLOURS[accent], components }];
}

/** The push notification for a Components V2 message has no words, so a new message that pings is plain. */
export const usualForm = ({ delivery }: Card<never>, { as }: Sending): Form =>
  as === 'new' && (delivery?.pings?.length || delivery?.pingsRole) ? 'plain' : 'container';

/** A flash is sent silently, because a push notification cannot be edited away. */
const flagsFor = ({ delivery }: Card<never>, { as, isEphemeral }: Sending, form: Form): number =>
  (form === 'plain' ? 0 : MessageFlags.IsComponentsV2) |
  (as === 'new' && delivery?.flash ? MessageFlags.SuppressNotifications : 0) |
  (as === 'new' && isEphemeral ? MessageFlags.Ephemeral : 0);

function allowedMentions({ delivery: { pings: users, pingsRole } = {} }: Card<never>): APIAllowedMentions {
  if (pingsRole === EVERYONE) return { parse: [AllowedMentionsTypes.Everyone], users };
  return { parse: [], users, roles: pingsRole === undefined ? undefined : [pingsRole] };
}

/** The body of a whole message. An edit sets every field, so that it leaves nothing of the card before it. */
export function render(card: Card<never>, sending: Sending, form = usualForm(card, sending)): MessageBody {
  const { as, file } = sending;
  const blocks = renderBlocks(card);
  return {
    flags: flagsFor(card, sending, form),
    // A plain message turns into Components V2 only by an edit that empties these two fields.
    ...(form === 'plain' ? { content: joinBlocks(blocks) } : as === 'edit' && { content: null, embeds: [] }),
    components: componentsOf(card, blocks, form, file),
    attachments: file ? [{ id: 0, filename: file.name, description: file.description }] : [],
    allowed_mentions: allowedMentions(card),
  };
}
