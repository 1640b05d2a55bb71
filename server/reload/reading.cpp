#include "server/reload/reading.h"

#include <fmt/core.h>

#include "formats/fingerprint.h"
#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"

namespace yonder {
namespace {

// Processes take new content up one after another, and must agree on these meanwhile.
std::string conflict(const World& running, const World& next) {
  if (next.name != running.name)
    return fmt::format("the world's name is '{}', and was '{}'; a database holds one world",
                       next.name, running.name);
  if (next.calendar.rate != running.calendar.rate)
    return "the length of the day has changed, which needs every shard to be stopped first";
  for (const MapDef& map : next.atlas.maps) {
    const MapRef before = running.atlas.maps.find(map.name);
    if (!before) continue;
    const std::string& was_in = running.atlas.sectors[running.atlas.sector_of(before)].name;
    if (const std::string& is_in = next.atlas.sectors[map.sector].name; is_in != was_in)
      return fmt::format(
          "the map '{}' has gone from the sector '{}' to '{}', which needs every shard to be "
          "stopped first",
          map.name, was_in, is_in);
  }
  return {};
}

// Those sorts that stored records name.
std::vector<std::string> removals(const World& running, const World& next) {
  std::vector<std::string> removed;
  const auto compare = [&](const char* sort, const auto& before, const auto& after) {
    for (const std::string& name : before.names())
      if (!after.find(name) && removed.size() < max_removals_listed)
        removed.push_back(fmt::format("{} '{}'", sort, name));
  };
  compare("map", running.atlas.maps, next.atlas.maps);
  compare("kind", running.kinds, next.kinds);
  compare("role", running.roles, next.roles);
  compare("pool", running.pools, next.pools);
  compare("item", running.items, next.items);
  compare("scenario", running.scenarios, next.scenarios);
  compare("event", running.events, next.events);
  compare("skill", running.skills, next.skills);
  compare("status", running.statuses, next.statuses);
  compare("container", running.containers, next.containers);
  compare("spawn", running.spawns, next.spawns);
  compare("place", running.atlas.places, next.atlas.places);
  return removed;
}

void read_into(FolderReading& reading, const std::filesystem::path& folder, const World& running) {
  reading.content.fingerprint = formats::fingerprint_of(folder);
  formats::LoadedWorld loaded = formats::load_world(folder, brain::make_vocabulary());
  reading.errors = std::move(loaded.errors);
  reading.warnings = std::move(loaded.warnings);
  reading.is_torn = formats::fingerprint_of(folder) != reading.content.fingerprint;
  if (reading.is_torn)
    reading.objection = "the folder changed while it was being read";
  else if (!loaded.world)
    reading.objection = fmt::format("the content has {} error{}", reading.errors.size(),
                                    reading.errors.size() == 1 ? "" : "s");
  else
    reading.objection = conflict(running, *loaded.world);
  if (!reading.objection.empty()) return;
  reading.removed = removals(running, *loaded.world);
  reading.content.world = std::move(loaded.world);
}

}  // namespace

FolderReading read_again(const std::filesystem::path& folder, const World& running) {
  FolderReading reading;
  try {
    read_into(reading, folder, running);
  } catch (const std::exception& error) {
    reading.objection = fmt::format("the folder cannot be read: {}", error.what());
  }
  return reading;
}

}  // namespace yonder
