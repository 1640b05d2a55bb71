call_for_help:
  parameters: {below: 70%, radius: 5000, rally: 0, clear: 3000, per_second: 8, cap: 30000}
  money: credits
  source: bounty_fund
  limit: {every: 10s, burst: 3, cooldown: 1min, concurrent: 4}
  on_sleep: stay_awake # so that a helper who logs out is still paid
  longest: 2h

shakedown:
  parameters:
    {range: 2000, flight: 3500, rally: 3000, deadline: 20, money: credits, toll: 500, cargo: ore, load: 10}
  source: pirate_hoard
  limit: {cooldown: 30min, concurrent: 2}

escort:
  parameters:
    {range: 2500, deadline: 15, patience: 60, fee: 600, bonus: repair_kit, raider: pirate, ambush: 30%, ambush_after: 40}
  durable: {escort: false, seen_at: 0}
  money: credits
  source: traders_guild
  limit: {cooldown: 5min, concurrent: 5}
  on_sleep: stay_awake # so that it hears itself dock
  longest: 30min

rumour:
  parameters: {hours: 48, memory: 8}
  durable: {told: {}}
  limit: {every: 1s, burst: 5}

greeting:
  parameters: {range: 1200, pause: 1}
  limit: {every: 2s, burst: 2, cooldown: 3min}

mayday:
  parameters: {shaken_for: 600}
  limit: {every: 30s, cooldown: 10min}
  on_sleep: pause
  longest: 1h

relay:
  limit: {cooldown: 1min}
