// Reads the requests that the bot makes, so that a fault can be aimed at one card.
const textsIn = ({ content, components = [] }) => [content ?? [], ...components.map(textsIn)].flat();

/** The text that a request would put into a message, whether that is plain or has Components V2. */
export const textSent = ({ body }) => textsIn(body?.data ?? body ?? {}).join('\n');

export const hasButtons = ({ body }) => JSON.stringify(body ?? '').includes('"custom_id"');

export const isUpload = ({ body }) => (body?.data ?? body)?.attachments?.length > 0;
