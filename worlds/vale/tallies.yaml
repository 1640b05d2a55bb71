# Deaths that every sector keeps count of, for schedules and events to read.
dragon_slain: {kind: dragon}
burnt: {cause: dragon fire, within: 2 game days}
