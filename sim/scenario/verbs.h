// The methods of entities. Most are verbs, which only `self` has.
#pragma once

#include <cstdint>
#include <span>

#include "sim/scenario/slice.h"

namespace yonder::scenario {

// What a verb costs of a script's steps, by what its effect has to look at.
constexpr std::int64_t light_steps = 20;     // one or two entities
constexpr std::int64_t heavy_steps = 2'000;  // all who are around

constexpr double max_seconds = 86'400;

struct Method {
  const char* name;
  int (*call)(lua_State*, Slice&);
  bool for_anybody = false;
};

std::span<const Method> sensing_methods();
std::span<const Method> listening_methods();
std::span<const Method> claiming_methods();
std::span<const Method> speaking_methods();
std::span<const Method> acting_methods();

// At least one tick.
Tick ticks_argument(lua_State* lua, int index);
RecordId player_argument(lua_State* lua, int index);

// Less what this slice has taken of it.
std::int64_t count_held(const Slice& slice, RecordId holder, const std::string& item);

// Throws when the carrier waits for as much as it may.
void check_room_to_wait(const Slice& slice);
// A verb returns this to suspend its handler until `slice.wait` is over.
int suspend(lua_State* lua, Slice& slice, Wait wait);

}  // namespace yonder::scenario
