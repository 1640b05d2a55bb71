# From the top of the checkout: docker build -f deploy/Dockerfile -t yonder .
# The image holds no PostgreSQL, so `serve` needs --db.

FROM debian:bookworm-slim AS build
WORKDIR /src
COPY tools/install-packages tools/packages.txt tools/
RUN tools/install-packages build
COPY . .
RUN cmake -S . -B build -G Ninja -DYONDER_TESTS=OFF \
 && cmake --build build --target yonder --parallel "$(nproc)"
# The packages to run with follow from the libraries that the program names: no second list.
SHELL ["/bin/bash", "-o", "pipefail", "-c"]
RUN objdump -p build/bin/yonder | awk '$1 == "NEEDED" { print "*-linux-gnu/" $2 }' \
  | xargs dpkg-query --search | cut -d: -f1 | sort -u > build/runtime-packages.txt

FROM debian:bookworm-slim
COPY --from=build /src/build/runtime-packages.txt /usr/share/yonder/
RUN apt-get update \
 && xargs -a /usr/share/yonder/runtime-packages.txt \
      apt-get install -y --no-install-recommends ca-certificates \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --create-home --shell /usr/sbin/nologin yonder
COPY --from=build /src/build/bin/yonder /usr/local/bin/
COPY worlds /home/yonder/worlds
USER 10001:10001
WORKDIR /home/yonder
ENTRYPOINT ["yonder"]
CMD ["--help"]
