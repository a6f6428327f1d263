// Loaded in place of the canvas library's binary. It holds the picture thread until the test makes a file, `open` or
// `broken`, in the bot's folder, and then loads the real binary or fails.
const { existsSync, writeFileSync } = require('node:fs');
const { getPriority } = require('node:os');
const { env } = require('node:process');

writeFileSync('priority', String(getPriority()));
while (!existsSync('open') && !existsSync('broken')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
if (existsSync('broken')) throw new Error('The canvas binary is broken.');

const loader = require.resolve('@napi-rs/canvas/js-binding.js');
delete env.NAPI_RS_NATIVE_LIBRARY_PATH;
delete require.cache[loader];
module.exports = require(loader);
