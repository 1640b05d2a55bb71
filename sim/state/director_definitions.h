// What content tells the directors of its sectors.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sim/core/catalog.h"
#include "sim/state/world_events.h"

namespace yonder {

using BulletinRef = Ref<struct BulletinDef>;

constexpr std::int32_t max_wave_size = 16;

// It has a kind, a world event or a topic.
struct Wave {
  std::string name;
  float weight = 1;
  KindRef kind;
  std::int32_t count = 1;
  float distance_m = 20;
  EventRef event;
  TopicRef topic;
};

struct PacingDef {
  std::vector<PlaceRef> places;  // none for the whole sector
  std::vector<Wave> waves;       // while pressure builds up
  std::vector<Wave> peaks;       // one of which begins a peak; may be empty
  Tick every_ticks = 15 * ticks_per_second;
  std::int32_t most = 8;  // of the bodies that it has brought, alive at once
  float peak_at = 0.6F;   // these three are stress: a share of a player's full health
  float calm_below = 0.2F;
  float fade_per_s = 0.05F;
  Tick longest_build_ticks = 180 * ticks_per_second;
  Tick peak_ticks = 10 * ticks_per_second;
  Tick relax_ticks = 30 * ticks_per_second;
};

struct CompanionRules {
  std::int32_t per_player = 2;
  GraphRef rescue;  // none in a world whose companions rescue nobody
  float rescue_below = 0.35F;
  float safe_above = 0.6F;
  float rescue_within_m = 40;
  Tick longest_rescue_ticks = 20 * ticks_per_second;
};

// A piece of world-wide news. It has a kind whose death it tells of, or a topic.
struct BulletinDef {
  std::string name;
  KindRef death_of;
  TopicRef topic;
  std::vector<FactionRef> audience;  // empty is everybody
  GameSpan after;
  GameSpan lasts;
};

struct DirectorRules {
  std::map<SectorRef, PacingDef> pacing;
  CompanionRules companions;
  Catalog<BulletinDef> bulletins;
};

}  // namespace yonder
