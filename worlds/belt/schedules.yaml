# Miners work by day. Traders and constables have no rows, so their tasks run at all hours.
- {role: miner, from: "06:00", to: "22:00", place: my.task}
- {role: miner, from: "22:00", to: "06:00", place: my.home, activity: dock}
