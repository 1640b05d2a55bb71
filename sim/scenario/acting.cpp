// What a scenario can make its carrier, and others, do.
#include <fmt/core.h>

#include <array>

#include "sim/combat/threat.h"
#include "sim/far/assigning.h"
#include "sim/scenario/keys.h"
#include "sim/scenario/locking.h"
#include "sim/scenario/verbs.h"
#include "sim/verbs/directing.h"
#include "sim/verbs/engaging.h"
#include "sim/verbs/summoning.h"

namespace yonder::scenario {
namespace {

constexpr double max_spawned = 16;
constexpr double default_life_s = 300;

// For an effect that needs the carrier alive, and another body too.
void with_both(lua_State* lua, Slice& slice, std::int64_t steps,
               std::function<void(Body&, const Body&)> effect) {
  slice.defer(lua, steps, [&slice, id = entity_at(lua, 2), effect = std::move(effect)] {
    Body* self = slice.state.bodies.find(slice.self);
    const Body* other = slice.state.bodies.find(id);
    if (self && other && self->alive() && other->alive()) effect(*self, *other);
  });
}

int attack(lua_State* lua, Slice& slice) {
  with_both(lua, slice, light_steps, [&slice](Body& self, const Body& enemy) {
    verbs::set_target(slice.state, self, enemy);
  });
  return 0;
}

int calm_down(lua_State* lua, Slice& slice) {
  slice.defer(lua, light_steps, [&slice] {
    if (Body* self = slice.state.bodies.find(slice.self)) combat::calm_down(*self);
  });
  return 0;
}

int rally(lua_State* lua, Slice& slice) {
  with_both(lua, slice, heavy_steps,
            [&slice, radius_m = radius_argument(lua, 3)](Body& self, const Body& enemy) {
              verbs::rally(slice.state, self, enemy, radius_m);
            });
  return 0;
}

// The brain is not touched until the slice is over, so a refusal can only be reported.
void direct(lua_State* lua, Slice& slice, std::string_view verb,
            std::function<graph::Objection()> order) {
  slice.defer(lua, 10 * light_steps, [&slice, verb, order = std::move(order)] {
    const Body* self = slice.state.bodies.find(slice.self);
    if (const graph::Objection objection = self && self->alive() ? order() : std::nullopt) {
      slice.state.reports.push_back(fmt::format("scenario '{}' could not {}: {}",
                                                slice.troupe.scenario.name, verb, *objection));
    }
  });
}

int interrupt(lua_State* lua, Slice& slice) {
  std::vector<GraphArgument> arguments;
  for (const auto& [name, value] : parameters_argument(lua, 3)) arguments.push_back({name, value});
  direct(lua, slice, "interrupt", [&slice, graph = name_argument(lua, 2), arguments] {
    return verbs::interrupt(slice.state, slice.self, graph, arguments);
  });
  return 0;
}

int signal(lua_State* lua, Slice& slice) {
  direct(lua, slice, "signal", [&slice, name = name_argument(lua, 2)] {
    return verbs::signal(slice.state, slice.self, name);
  });
  return 0;
}

int lock(lua_State* lua, Slice& slice) {
  slice.defer(lua, heavy_steps, locking(lua, slice.state, slice.self, 2));
  return 0;
}

int spawn(lua_State* lua, Slice& slice) {
  verbs::Visitors visitors{.kind = ref_argument(lua, 2, slice.state.now.world.kinds, "kind")};
  lua_settop(lua, 3);
  if (lua_isnil(lua, 3)) {
    lua_newtable(lua);
    lua_replace(lua, 3);
  }
  Keys keys(lua, 3);
  visitors.count = std::max(static_cast<std::int32_t>(keys.number("count", max_spawned)), 1);
  visitors.distance_m = static_cast<float>(keys.number("distance", max_radius_m));
  const double life_s = keys.number("seconds", max_seconds);
  visitors.lasts_ticks = std::max<Tick>(ticks_in(life_s > 0 ? life_s : default_life_s), 1);
  visitors.enemy = keys.id("attack");
  keys.refuse_others();
  slice.defer(lua, heavy_steps * visitors.count, [&slice, visitors] {
    const auto missing = static_cast<std::int32_t>(
        visitors.count - std::ssize(verbs::bring_visitors(slice.state, slice.self, visitors)));
    if (missing == 0) return;
    slice.troupe.limits.count(
        {.what = "crowd",
         .explanation =
             fmt::format("{} had no room to spawn '{}'", label_of(slice.state, slice.self),
                         slice.state.now.world.kinds[visitors.kind].name),
         .actor = slice.self,
         .times = missing});
  });
  return 0;
}

template <bool Assigned>
int assign(lua_State* lua, Slice& slice) {
  const Catalog<RoleDef>& roles = slice.state.now.world.roles;
  const RecordId person = entity_at(lua, 2);
  const RoleRef role = ref_argument(lua, 3, roles, "role");
  if (roles[role].home)
    throw std::invalid_argument(
        fmt::format("role '{}' has posts, which only succession fills", roles[role].name));
  slice.defer(lua, heavy_steps, [&slice, person, role] {
    (Assigned ? far::assign_role : far::revoke_role)(slice.state, person, role);
  });
  return 0;
}

constexpr std::array<Method, 9> acting_table{{{"attack", attack},
                                              {"calm_down", calm_down},
                                              {"rally", rally},
                                              {"interrupt", interrupt},
                                              {"signal", signal},
                                              {"lock", lock},
                                              {"spawn", spawn},
                                              {"assign_role", assign<true>},
                                              {"revoke_role", assign<false>}}};

}  // namespace

std::span<const Method> acting_methods() {
  return acting_table;
}

}  // namespace yonder::scenario
