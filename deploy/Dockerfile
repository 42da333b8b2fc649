# An image for each service, from the root of the repository:
#
#     docker build -f deploy/Dockerfile --target match -t fracas-match .
#
# BASE is a Debian 12 image to build in. The images hold nothing of it but libraries, certificates and curl.

ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /fracas
COPY scripts/need scripts/
RUN scripts/need build web \
    && apt-get install -y -qq --no-install-recommends curl make
COPY .npmrc package.json package-lock.json ./
# The secret is optional: certificates to trust, where a proxy stands before the npm registry.
RUN --mount=type=secret,id=certificates \
    NODE_EXTRA_CA_CERTS="$(find /run/secrets/certificates 2>/dev/null)" npm ci
COPY . .
RUN make all CFLAGS=-O2 LDFLAGS=-s \
    && for service in match ai trainer; do \
        sh deploy/gather-root "build/bin/fracas-$service" "/roots/$service" || exit; \
    done \
    && mkdir -p /skeleton/data

FROM scratch AS service
COPY --from=build --chown=10001:10001 /skeleton /
USER 10001:10001
ENV PATH=/usr/bin FRACAS_BIND=0.0.0.0 FRACAS_DATA=/data

FROM service AS match
COPY --from=build /roots/match /
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s CMD ["curl", "-fsS", "http://127.0.0.1:8080/healthz"]
ENTRYPOINT ["fracas-match"]

FROM service AS ai
COPY --from=build /roots/ai /
EXPOSE 8081
HEALTHCHECK --interval=10s --timeout=3s CMD ["curl", "-fsS", "http://127.0.0.1:8081/healthz"]
ENTRYPOINT ["fracas-ai"]

FROM service AS trainer
COPY --from=build /roots/trainer /
EXPOSE 8082
HEALTHCHECK --interval=10s --timeout=3s CMD ["curl", "-fsS", "http://127.0.0.1:8082/healthz"]
ENTRYPOINT ["fracas-trainer"]
