about: At its cruising speed it would cross the ford's 20 m in 3 s.
actors:
  coach: {spawn: mail_coach}
steps:
  - {pin: meadow, as: near}
  - expect: {actor: coach, place: ford}
    within: 1min
  - wait: 4500ms
  - expect: {actor: coach, place: ford}
    within: 50ms
