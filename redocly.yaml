extends:
  - recommended-strict
rules:
  # A stream succeeds with 101.
  operation-2xx-response: off
  # No path mentions the messages of a stream.
  no-unused-components: off
