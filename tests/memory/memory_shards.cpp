// Shards that join, beat and leave, the calendar, and hints.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "tests/memory/memory_database.h"

namespace yonder::test {

Membership MemoryDatabase::join(const ShardIdentity& shard, const WorldIdentity& world) {
  if (!tables_.world)
    tables_.world = {world.name,           world.seed, clock_(),
                     world.calendar.start, 0,          world.calendar.start};
  require_same_world(tables_.world->name, world);
  const std::vector<RunningShard> running = running_shards();
  require_compatible(shard, world, running);

  std::optional<GenerationEntry> latest;
  if (!tables_.generations.empty()) latest = tables_.generations.back();
  const std::optional<Generation> known = known_generation(shard, world, latest, running);
  if (!known) begin_generation(shard, world);
  const Membership member{.shard = ++last_shard_,
                          .seed = tables_.world->seed,
                          .now = resume_calendar(world.calendar.rate, !running.empty()),
                          .generation = known.value_or(std::ssize(tables_.generations))};
  const ShardEntry entry{
      .pulse = {member.shard}, .identity = shard, .generation = member.generation};
  joined_[member.shard] = entry;
  tables_.shards[member.shard] = {entry, clock_(), member.now};
  hint_placement();
  return member;
}

Generation MemoryDatabase::adopt(ShardId shard, const WorldIdentity& world) {
  ShardEntry& own = own_entry(shard);
  require_same_world(tables_.world->name, world);
  require_compatible(own.identity, world, running_shards());
  if (!known_generation(own.identity, world, tables_.generations.back(), {}))
    begin_generation(own.identity, world);
  own.generation = std::ssize(tables_.generations);
  if (const auto row = tables_.shards.find(shard); row != tables_.shards.end())
    row->second.entry.generation = own.generation;
  return own.generation;
}

std::vector<RunningShard> MemoryDatabase::running_shards() const {
  std::vector<RunningShard> running;
  for (const auto& [id, row] : tables_.shards)
    if (clock_() - row.beat_at < lease_duration)
      running.push_back({row.entry.identity, tables_.generations.at(row.entry.generation - 1)});
  return running;
}

ShardEntry& MemoryDatabase::own_entry(ShardId shard) {
  const auto own = joined_.find(shard);
  if (own == joined_.end())
    throw StoreRefused(fmt::format("shard {} has left, or never joined", shard));
  return own->second;
}

void MemoryDatabase::begin_generation(const ShardIdentity& shard, const WorldIdentity& world) {
  const Generation number = std::ssize(tables_.generations) + 1;
  std::set<std::string> brought(world.sectors.begin(), world.sectors.end());
  if (number > 1)
    for (const std::string& name : tables_.generations.back().world.sectors) brought.erase(name);
  tables_.generations.push_back({number, shard.version, world});
  for (const std::string& name : brought) {
    Ownership& ownership = tables_.sectors[name].ownership;
    ownership.sector = name;
    ownership.generation = number;
  }
  for (auto& [name, sector] : tables_.sectors) {
    if (sector.ownership.quarantine.empty()) continue;
    sector.ownership.quarantine.clear();
    sector.strikes = 0;
  }
}

GameTime MemoryDatabase::resume_calendar(double rate, bool running) {
  MemoryTables::WorldRow& world = *tables_.world;
  GameTime now = std::max(world.origin_time, world.high_water);
  if (running) now = std::max(now, calendar_now());
  for (const auto& [id, shard] : tables_.shards) now = std::max(now, shard.high_water);
  for (const auto& [name, sector] : tables_.sectors) now = std::max(now, sector.time.value_or(now));
  world.origin_time = now;
  world.origin_at = clock_();
  world.rate = rate;
  return now;
}

GameTime MemoryDatabase::calendar_now() const {
  const MemoryTables::WorldRow& world = *tables_.world;
  const auto passed_ms = static_cast<double>((clock_() - world.origin_at).count());
  return world.origin_time +
         GameSpan{static_cast<std::int64_t>(std::floor(passed_ms * world.rate))};
}

GameTime MemoryDatabase::beat(ShardId shard, GameTime shard_time, const ShardReport& report) {
  ShardEntry& own = own_entry(shard);
  if (calendar_now() < shard_time) {
    tables_.world->origin_time = shard_time;
    tables_.world->origin_at = clock_();
  }
  const auto [found, forgotten] = tables_.shards.try_emplace(shard);
  MemoryTables::ShardRow& row = found->second;
  if (forgotten) row.entry = own;
  own.drain = row.entry.drain;
  row.entry.pulse.beats = ++own.pulse.beats;
  row.entry.report = report;
  row.beat_at = clock_();
  row.high_water = std::max(row.high_water, calendar_now());
  forget_silent_shards();
  return row.high_water;
}

void MemoryDatabase::forget_silent_shards() {
  std::erase_if(tables_.shards, [&](const auto& shard) {
    const auto owns = [&](const auto& sector) {
      return sector.second.ownership.owner == shard.first;
    };
    return clock_() - shard.second.beat_at > forgotten_after &&
           std::ranges::none_of(tables_.sectors, owns);
  });
}

void MemoryDatabase::leave(ShardId shard) {
  joined_.erase(shard);
  const auto gone = tables_.shards.extract(shard);
  if (gone.empty()) return;
  tables_.world->high_water = std::max(tables_.world->high_water, gone.mapped().high_water);
  for (auto& [name, sector] : tables_.sectors)
    if (sector.ownership.owner == shard) sector.ownership.owner = 0;
  hint_placement();
}

std::vector<ShardEntry> MemoryDatabase::shards() {
  std::vector<ShardEntry> entries;
  entries.reserve(tables_.shards.size());
  for (const auto& [id, row] : tables_.shards)
    entries.emplace_back(row.entry).silence = std::max(clock_() - row.beat_at, {});
  return entries;
}

bool MemoryDatabase::drain(const std::string& shard_name, std::optional<FightWait> wait) {
  bool found = false;
  for (auto& [id, row] : tables_.shards) {
    if (row.entry.identity.name != shard_name) continue;
    row.entry.drain = wait;
    found = true;
  }
  if (found) hint_placement();
  return found;
}

void MemoryDatabase::listen(ShardId shard, std::function<void(Hint)> heard) {
  if (heard)
    listeners_[shard] = std::move(heard);
  else
    listeners_.erase(shard);
}

void MemoryDatabase::announce_mail() {
  std::set<ShardId> owners;
  for (const auto& [id, mail] : tables_.mail)
    if (const std::string* sector = reader(mail))
      owners.insert(tables_.sectors.at(*sector).ownership.owner);
  for (const ShardId owner : owners) hint(owner, Hint::mail);
}

void MemoryDatabase::hint(ShardId shard, Hint what) {
  if (const auto found = listeners_.find(shard); found != listeners_.end()) found->second(what);
}

void MemoryDatabase::hint_mail(const MailRow& mail) {
  hint(tables_.sectors.at(*destination(mail)).ownership.owner, Hint::mail);
}

void MemoryDatabase::hint_placement() {
  for (const auto& [shard, heard] : listeners_) heard(Hint::placement);
}

}  // namespace yonder::test
