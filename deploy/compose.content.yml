# Laid over docker-compose.yml, it has the servers read the folder WORLD itself, in place of the
# image's copy, so that `yonder ctl reload` sees edits. See docs/containers.md.
x-content: &content
  volumes:
    - type: bind
      source: ${WORLD:-./worlds/vale}
      target: /world
      read_only: true

services:
  gateway: *content
  shard-a: *content
  shard-b: *content
