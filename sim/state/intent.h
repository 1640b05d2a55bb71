// What a body is asked to do. Brains and players write the same intents, and the body's state
// machine accepts, defers or refuses them.
#pragma once

#include <cmath>
#include <cstdint>
#include <variant>

#include "sim/state/definitions.h"
#include "sim/state/frame.h"
#include "sim/state/handle.h"

namespace yonder {

enum class Pace : std::uint8_t { walk, run };

namespace intent {

struct Halt {};
struct GoTo {
  Vec3 goal{};
  Pace pace = Pace::run;
  float most_m_per_s = INFINITY;  // to go slower than the pace
};
// Like GoTo, but it stops short, and settles for as close as it can get.
struct Approach {
  Vec3 goal{};
  float within_m = 0;
};
struct Steer {
  Vec3 direction{};
  Pace pace = Pace::run;
  bool on_course = false;  // a vehicle follows its patrol's course from there on
  float due_s = 0;         // how far into a lap of that it should be
};
// Stands, and turns that way.
struct Face {
  Vec3 direction{};
};
// Walks to a spot of a place on any map, as far as the next portal and through it.
struct Travel {
  PlaceRef place;
  Vec3 spot{};
  Pace pace = Pace::walk;
};
struct Pass {
  PortalRef portal;
};
struct Cast {
  SkillRef skill;
  BodyHandle target;
  ItemRef item;  // which lends the skill to a body that lacks it; may be none
};
struct Evade {};

}  // namespace intent

using Intent =
    std::variant<intent::Halt, intent::GoTo, intent::Approach, intent::Steer, intent::Face,
                 intent::Travel, intent::Pass, intent::Cast, intent::Evade>;

// The state machine's table: whether a body in this state takes that intent at all.
Refusal admits(BodyState state, const Intent& intent);
// Whether a brain's intent waits for a later state, in place of being refused in this one.
bool defers(BodyState state, const Intent& intent);
// The same table for traits. What a silence or a root does to a cast depends on the skill.
Refusal permits(Traits traits, const Intent& intent);

}  // namespace yonder
