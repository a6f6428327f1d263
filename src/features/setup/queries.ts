// A server's rules on where public games may start. Its other settings are in store/queries/settings.ts.
import type { Sql } from '../../store/tables.ts';
import type { ChannelRules } from './channel-rules.ts';

export async function channelRulesOf(db: Sql, guildId: string): Promise<ChannelRules> {
  const rows = await db
    .selectFrom('game_channels')
    .selectAll()
    .where('guild_id', '=', guildId)
    .orderBy('channel_id')
    .execute();
  return new Map(rows.map(({ channel_id, is_allowed }) => [channel_id, is_allowed === 1]));
}

export async function saveChannelRules(db: Sql, guild_id: string, rules: ChannelRules): Promise<void> {
  await db.deleteFrom('game_channels').where('guild_id', '=', guild_id).execute();
  if (rules.size === 0) return;
  await db
    .insertInto('game_channels')
    .values([...rules].map(([channel_id, isAllowed]) => ({ guild_id, channel_id, is_allowed: Number(isAllowed) })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
