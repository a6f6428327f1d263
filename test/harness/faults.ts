// Faults that tests inject into the sandbox.
export const BAD_GATEWAY = { kind: 'status', status: 502 };
export const BLOCKING_PAGE = { kind: 'page', status: 403 };
/** The routes by which the bot can hide a flash. */
export const HIDES = ['editMessage', 'editByToken', 'deleteMessage', 'deleteByToken'];

/** Injects a fault into these routes in one channel. Returns a function that lifts the fault, and counts its `hits`. */
export function strike({ discord }, channel, routes, fault, times = Infinity) {
  const match = ({ route, channelId }) => {
    const isHit = channelId === channel.id && [routes].flat().includes(route);
    lift.hits += Number(isHit);
    return isHit;
  };
  const lift = Object.assign(discord.inject({ match, fault, times }), { hits: 0 });
  return lift;
}
