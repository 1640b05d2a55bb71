# From the top of the checkout: docker build -f deploy/Dockerfile -t yonder .
# docs/containers.md says how to run the image, and how to add a world to it.

FROM debian:bookworm-slim AS build
WORKDIR /src
COPY tools/install-packages tools/packages.txt tools/
RUN tools/install-packages build
COPY . .
ENV LANG=C.UTF-8
ARG YONDER_JOBS
ARG YONDER_WERROR=OFF
RUN --mount=type=cache,id=yonder-ccache,target=/root/.cache/ccache \
    cmake -S . -B build -G Ninja -DYONDER_TESTS=OFF -DYONDER_WERROR="$YONDER_WERROR" \
 && cmake --build build --target yonder --parallel "${YONDER_JOBS:-$(nproc)}" \
 && install -D build/bin/yonder /out/yonder \
 && strip --strip-debug /out/yonder \
 && rm -r build
# The packages to run with follow from the libraries that the program names: no second list.
SHELL ["/bin/bash", "-o", "pipefail", "-c"]
RUN objdump -p /out/yonder | awk '$1 == "NEEDED" { print "*-linux-gnu/" $2 }' \
  | xargs dpkg-query --search | cut -d: -f1 | sort -u > /out/packages.txt

FROM debian:bookworm-slim AS console
WORKDIR /src
COPY tools/install-packages tools/packages.txt tools/
RUN tools/install-packages console
COPY proto proto
COPY tools/build-console tools/
COPY tools/console tools/console
RUN tools/build-console /out/console

# To serve another, replace this stage: --build-context world=FOLDER
FROM scratch AS world
COPY worlds/vale /

FROM debian:bookworm-slim
COPY --from=build /out/packages.txt /usr/share/yonder/
# A new volume takes its owner from the folder that it covers, so the user can write in these.
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive xargs -a /usr/share/yonder/packages.txt \
      apt-get install -y --no-install-recommends ca-certificates tini \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/* \
 && groupadd --gid 10001 yonder \
 && useradd --uid 10001 --gid 10001 --no-log-init --home-dir /nonexistent \
      --shell /usr/sbin/nologin yonder \
 && install -d -o yonder -g yonder /keys/gateway /keys/shard /keys/bots /keys/database \
      /recordings
COPY --from=build /out/yonder /usr/local/bin/
COPY --from=console /out/console /usr/local/share/yonder/console
COPY --from=world / /world
USER 10001:10001
# A world that is wrong, or that the user cannot read, fails here and not in the cluster.
RUN yonder check /world
ENV YONDER_WORLD=/world
EXPOSE 7400 7401 7402 7403 7404
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s CMD ["yonder", "probe"]
# Process 1 ignores a signal that it has no handler for, as `serve` has none while it loads content.
ENTRYPOINT ["tini", "--", "yonder"]
CMD ["serve"]
