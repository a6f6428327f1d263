// Works out whom a message mentions, from its text and its `allowed_mentions`.
export interface AllowedMentions {
  parse?: ('users' | 'roles' | 'everyone')[] | null;
  users?: string[] | null;
  roles?: string[] | null;
}

export const ALL_MENTIONS: AllowedMentions = { parse: ['users', 'roles', 'everyone'] };
export const USER_MENTIONS: AllowedMentions = { parse: ['users'] };

export function pingsIn(content: string, { parse, users, roles }: AllowedMentions): string[] {
  const pings = new Set<string>();
  for (const [, sign, id = ''] of content.matchAll(/<@([!&]?)(\d+)>/g)) {
    const [kind, listed] = sign === '&' ? (['roles', roles] as const) : (['users', users] as const);
    if (parse?.includes(kind) || listed?.includes(id)) pings.add(id);
  }
  if (parse?.includes('everyone') && /@(everyone|here)/.test(content)) pings.add('everyone');
  return [...pings];
}
