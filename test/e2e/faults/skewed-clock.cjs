// Loaded before the bot. Its machine's clock is off by SKEW_MS, or by what a test has written to the file `skew`.
const { existsSync, readFileSync } = require('node:fs');
const { env } = require('node:process');
const { setInterval } = require('node:timers');

const RealDate = Date;
let skewMs = Number(env.SKEW_MS ?? 0);
const readSkew = () => (skewMs = Number((existsSync('skew') && readFileSync('skew', 'utf8')) || skewMs));
readSkew();
setInterval(readSkew, 20).unref();

globalThis.Date = class extends RealDate {
  constructor(...parts) {
    super(...(parts.length > 0 ? parts : [Date.now()]));
  }

  static now() {
    return RealDate.now() + skewMs;
  }
};
