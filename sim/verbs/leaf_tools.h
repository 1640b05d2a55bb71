// For writing facts and leaves.
#pragma once

#include <algorithm>

#include "sim/state/mind.h"

namespace yonder::verbs {

inline Mind& mind_of(graph::Agent& agent) {
  return static_cast<Mind&>(agent);
}

// Makes a graph's fact of a function of the mind.
template <auto Read>
float fact(const graph::Agent& agent, std::span<const float>) {
  return static_cast<float>(Read(static_cast<const Mind&>(agent)));
}

// The definition that an argument of Type::name stands for.
template <class Reference>
Reference named(float argument) {
  return argument >= 0 ? Reference{static_cast<std::uint32_t>(argument)} : Reference{};
}

// The same for an enumeration that a set of names spells.
template <class Enumeration>
Enumeration chosen(float argument) {
  return static_cast<Enumeration>(std::max(static_cast<int>(argument), 0));
}

inline graph::Parameter pace_parameter(Pace fallback) {
  return {.name = "pace",
          .type = graph::Type::name,
          .fallback = static_cast<float>(fallback),
          .names = "pace"};
}

inline graph::Parameter distance_parameter(std::string name, float fallback_m) {
  return {.name = std::move(name), .fallback = fallback_m, .never_negative = true};
}

// Of the last intent that the body took or refused.
inline graph::Status outcome_of(const Body& self) {
  return self.refusal == Refusal::none ? graph::Status::success : graph::Status::failure;
}

// Keeps the body on its way there, through whatever stops it. False once it has found no way.
inline bool head_for(const graph::Call& call, Vec3 goal, Pace pace) {
  Body& self = mind_of(call.agent).self;
  if (!call.starting && !self.intent && self.refusal == Refusal::unreachable) return false;
  if (call.starting || self.state != BodyState::moving ||
      !within(self.motion.goal, goal, Space::tolerance_m))
    self.intent = intent::GoTo{goal, pace};
  return true;
}

// For a leaf that is interrupted on its way somewhere, and that moves by intents of the type `Own`.
// A cast is left to land. So is the intent of a leaf that displaced it, which may have gone first.
template <class Own>
void stop_moving(graph::Agent& agent) {
  Body& self = mind_of(agent).self;
  if (self.intent && !std::holds_alternative<Own>(*self.intent)) return;
  self.intent.reset();
  if (self.state == BodyState::moving) self.intent = intent::Halt{};
}

// Heads for where the target was last seen, to get within `range_m` of it.
inline void chase(Mind& mind, const Percept& target, float range_m, bool afresh) {
  // Well inside the range, since the target moves on between a brain's turns.
  constexpr float closest_m = 0.75F;
  constexpr float stale_goal_m = 0.5F;
  Body& self = mind.self;
  const float scale = mind.now.world.atlas.maps[self.location.map].scale;
  if (afresh || self.state != BodyState::moving ||
      !within(self.motion.goal, target.position, stale_goal_m * scale))
    self.intent =
        intent::Approach{target.position, std::clamp(range_m / 2, 0.0F, closest_m * scale)};
}

}  // namespace yonder::verbs
