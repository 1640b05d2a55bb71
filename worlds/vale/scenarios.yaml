call_for_help:
  script: scenarios/call_for_help.lua
  parameters: {radius: 40}
  limit: {every: 20s, burst: 1}

take_fright:
  script: scenarios/take_fright.lua
  parameters: {below: 0.5, distance: 12}

name_the_murderer:
  script: scenarios/name_the_murderer.lua
  parameters: {radius: 40, hours: 72}
  limit: {every: 20s, burst: 1}
