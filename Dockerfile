# Unseen's server and CLI. See docs/operations.md.
FROM node:26-trixie AS build
WORKDIR /app
COPY . .
# ONNX Runtime, which only the tests need here, would download GPU libraries.
RUN ONNXRUNTIME_NODE_INSTALL=skip npm ci --include=dev && npm prune --omit=dev

FROM node:26-trixie-slim
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ffmpeg \
  && rm -rf /var/lib/apt/lists/* \
  && install --directory --owner=node --group=node /data \
  && ln -s /app/dist/cli/main.js /usr/local/bin/unseen
COPY --from=build /app/package.json /app/LICENSE /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/schema /app/schema
COPY --from=build /app/dist /app/dist

USER node
# The catalog's folder is /data/.unseen unless --catalog names another.
WORKDIR /data
VOLUME /data
EXPOSE 4000
HEALTHCHECK --interval=10s --start-period=30s \
  CMD ["node", "--eval", "fetch('http://127.0.0.1:4000/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["unseen"]
CMD ["serve", "--host", "0.0.0.0", "--media-root", "/media"]
