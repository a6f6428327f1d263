# The full image has a compiler, for platforms where SQLite has no prebuilt binary.
FROM node:24-bookworm AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
# The build is left to the next stage, so that a change to the source does not install the packages again.
RUN npm pkg delete scripts.prepare && npm ci --omit=dev

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=dependencies /app/node_modules node_modules
COPY package.json ./
COPY bin bin
COPY commands commands
COPY scripts scripts
COPY src src
RUN npm run build
RUN mkdir /data && chown node:node /data

USER node
VOLUME /data
ENV NODE_ENV=production DATABASE_URL=/data/hunch.db METRICS_PORT=9464 METRICS_HOST=0.0.0.0
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.METRICS_PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]

# Not through npm, so that SIGTERM reaches the bot.
ENTRYPOINT ["node", "bin/hunch.js"]
