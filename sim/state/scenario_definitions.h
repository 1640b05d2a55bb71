// Scenarios, and the events that they listen for.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/datum.h"
#include "sim/state/player_definitions.h"
#include "sim/state/refs.h"

namespace yonder {

// A sort of event. A world's catalog has the built-in ones first, and then content's own.
struct TopicDef {
  std::string name;
  bool world_wide = false;  // every sector is told of it
};

namespace topic {

constexpr std::array<std::string_view, 13> built_in{
    "damaged",   "shield_lost", "died",    "entered",  "left",      "target_set", "target_cleared",
    "spoken_to", "timer",       "started", "sleeping", "took_over", "expired"};

consteval TopicRef named(std::string_view name) {
  std::uint32_t index = 0;
  while (built_in.at(index) != name) ++index;
  return {index};
}

constexpr TopicRef damaged = named("damaged");
constexpr TopicRef shield_lost = named("shield_lost");
constexpr TopicRef died = named("died");
constexpr TopicRef entered = named("entered");
constexpr TopicRef left = named("left");
constexpr TopicRef target_set = named("target_set");
constexpr TopicRef target_cleared = named("target_cleared");
constexpr TopicRef spoken_to = named("spoken_to");
// From here on they concern one scenario of one carrier, and nobody can subscribe to them.
constexpr TopicRef timer = named("timer");
constexpr TopicRef started = named("started");
constexpr TopicRef sleeping = named("sleeping");
constexpr TopicRef took_over = named("took_over");
constexpr TopicRef expired = named("expired");

constexpr bool is_contents_own(TopicRef ref) {
  return ref.index >= built_in.size();
}
constexpr bool is_private(TopicRef ref) {
  return ref >= timer && !is_contents_own(ref);
}

}  // namespace topic

// Shared by all of a scenario's carriers in one sector. Zero is no limit.
struct ScenarioLimits {
  RateLimit rate;
  GameSpan cooldown;  // for each subject
  std::int32_t concurrent = 0;
};

// What becomes of a scenario when its carrier's cell would sleep.
enum class OnSleep : std::uint8_t { end, pause, stay_awake };

struct ScenarioDef {
  std::string name;
  std::string file;  // for messages
  std::string source;
  std::map<std::string, Datum> parameters;
  std::map<std::string, Datum> durable;  // each field's first value
  ScenarioLimits limits;
  OnSleep on_sleep = OnSleep::end;
  GameSpan longest;    // that a claim lasts, or a pause
  std::string ledger;  // the source of what it hands out, and the sink of what it takes
  ItemRef money;       // may be none
};

}  // namespace yonder
