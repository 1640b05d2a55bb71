#include "persistence/joining.h"

#include <fmt/core.h>

#include <algorithm>

namespace yonder {
namespace {

std::string spoken(Protocols protocols) {
  if (protocols.oldest == protocols.newest) return fmt::format("protocol {}", protocols.newest);
  return fmt::format("protocols {} to {}", protocols.oldest, protocols.newest);
}

// Empty when there is none.
std::string conflict(const ShardIdentity& shard, const WorldIdentity& world,
                     const RunningShard& other) {
  if (!shard.protocols.overlap(other.identity.protocols))
    return fmt::format(
        "version {} speaks {} here, and version {} speaks {} there; upgrade by way of a version "
        "that speaks both, or stop every shard first",
        shard.version, spoken(shard.protocols), other.identity.version,
        spoken(other.identity.protocols));

  const WorldIdentity& theirs = other.generation.world;
  if (world.calendar.rate != theirs.calendar.rate)
    return fmt::format(
        "the calendar's rate is {} here and {} there; keep the rate, or stop every shard first",
        world.calendar.rate, theirs.calendar.rate);

  for (const auto& [map, sector] : world.sector_of_map) {
    const auto there = theirs.sector_of_map.find(map);
    if (there != theirs.sector_of_map.end() && there->second != sector)
      return fmt::format(
          "map '{}' is in sector '{}' here and in '{}' there; leave the map where it was, or stop "
          "every shard first",
          map, sector, there->second);
  }
  return "";
}

bool is_of(const GenerationEntry& generation, const ShardIdentity& shard,
           const WorldIdentity& world) {
  const WorldIdentity& known = generation.world;
  return generation.version == shard.version && known.fingerprint == world.fingerprint &&
         known.calendar.rate == world.calendar.rate && known.sectors == world.sectors &&
         known.sector_of_map == world.sector_of_map;
}

}  // namespace

void require_same_world(const std::string& stored, const WorldIdentity& world) {
  if (stored != world.name)
    throw StoreRefused(fmt::format(
        "the database holds the world '{}', not '{}'; give each world a database of its own",
        stored, world.name));
}

void require_compatible(const ShardIdentity& shard, const WorldIdentity& world,
                        std::span<const RunningShard> running) {
  for (const RunningShard& other : running)
    if (const std::string why = conflict(shard, world, other); !why.empty())
      throw StoreRefused(fmt::format("shard '{}' cannot run beside shard '{}': {}", shard.name,
                                     other.identity.name, why));
}

std::optional<Generation> known_generation(const ShardIdentity& shard, const WorldIdentity& world,
                                           const std::optional<GenerationEntry>& latest,
                                           std::span<const RunningShard> running) {
  if (latest && is_of(*latest, shard, world)) return latest->number;
  std::optional<Generation> found;
  for (const RunningShard& other : running)
    if (is_of(other.generation, shard, world))
      found = std::max(found.value_or(0), other.generation.number);
  return found;
}

}  // namespace yonder
