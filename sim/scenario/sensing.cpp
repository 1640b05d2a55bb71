// What a scenario can find out.
#include <algorithm>
#include <array>
#include <cmath>

#include "sim/far/presence.h"
#include "sim/items/stacks.h"
#include "sim/scenario/questions.h"
#include "sim/scenario/verbs.h"
#include "sim/society/roles.h"
#include "sim/state/standing.h"

namespace yonder::scenario {
namespace {

constexpr std::int64_t steps_per_neighbour = 2;
constexpr std::size_t max_listed = 256;

int distance_to(lua_State* lua, Slice& slice) {
  const Body* one = slice.state.bodies.find(entity_at(lua, 1));
  const Body* other = slice.state.bodies.find(entity_at(lua, 2));
  lua_pushnumber(lua, one && other && one->location.map == other->location.map
                          ? glm::distance(one->location.position, other->location.position)
                          : INFINITY);
  return 1;
}

int has_role(lua_State* lua, Slice& slice) {
  const RoleRef role = ref_argument(lua, 2, slice.state.now.world.roles, "role");
  const auto* person = slice.state.records.find<PersonRecord>(entity_at(lua, 1));
  push(lua, person != nullptr && society::holds(*person, role));
  return 1;
}

int is_in(lua_State* lua, Slice& slice) {
  const Catalog<PlaceDef>& places = slice.state.now.world.atlas.places;
  const PlaceDef& place = places[ref_argument(lua, 2, places, "place")];
  const Body* body = slice.state.bodies.find(entity_at(lua, 1));
  push(lua,
       body != nullptr && place.map == body->location.map && place.covers(body->location.position));
  return 1;
}

int count(lua_State* lua, Slice& slice) {
  const Catalog<ItemDef>& known = slice.state.now.world.items;
  push(lua, count_held(slice, entity_at(lua, 1), known[ref_argument(lua, 2, known, "item")].name));
  return 1;
}

// The living whom the carrier could see within the radius, walls aside, nearest first.
template <bool OnlyEnemies>
int list_within(lua_State* lua, Slice& slice) {
  const SectorState& state = slice.state;
  const float radius_m = radius_argument(lua, 2);
  std::vector<std::pair<float, RecordId>> found;
  std::int64_t steps = 5 * light_steps;
  if (const Body* self = state.bodies.find(slice.self)) {
    state.neighbours.for_each_within(
        state.now.world.atlas, state.bodies, self->location, radius_m, [&](const Body& other) {
          steps += steps_per_neighbour;
          if (&other != self && other.alive() && !other.has(Trait::stealthed) &&
              (!OnlyEnemies || are_enemies(state.now.world, *self, other)))
            found.emplace_back(glm::distance(self->location.position, other.location.position),
                               other.id);
        });
  }
  // A crowd is not the script's fault.
  slice.troupe.sandbox->charge(lua, std::min(steps, max_steps / 10));
  std::ranges::sort(found);
  found.resize(std::min(found.size(), max_listed));
  lua_createtable(lua, static_cast<int>(found.size()), 0);
  lua_Integer place = 0;
  for (const auto& [distance_m, id] : found) {
    push_entity(lua, id);
    lua_rawseti(lua, -2, ++place);
  }
  return 1;
}

int now(lua_State* lua, Slice& slice) {
  const Moment& moment = slice.state.now;
  lua_pushinteger(lua,
                  std::llround(static_cast<double>(moment.time.ms) / moment.world.calendar.rate));
  return 1;
}

int hour(lua_State* lua, Slice& slice) {
  lua_pushnumber(lua, static_cast<double>(since_midnight(slice.state.now.time).ms) /
                          static_cast<double>(game_hour.ms));
  return 1;
}

int day(lua_State* lua, Slice& slice) {
  lua_pushinteger(lua, slice.state.now.time.ms / game_day.ms + 1);
  return 1;
}

int roll(lua_State* lua, Slice& slice) {
  const std::int64_t low = whole_argument(lua, 2, -max_whole);
  push(lua, slice.state.random.between(low, whole_argument(lua, 3, low)));
  return 1;
}

int ask_deaths(lua_State* lua, Slice& slice) {
  DeathQuery query = query_argument(lua, 2, slice.state.now);
  if (slice.troupe.waits.inquiries() >= max_inquiries) {
    push_answer(lua, {.failed = true}, slice.state.now.time);
    return 1;
  }
  slice.defer(lua, heavy_steps, [&slice, query = std::move(query)] {
    slice.wait.value().inquiry = ++slice.troupe.last_inquiry;
    slice.wait.value().query = std::make_unique<DeathQuery>(query);
    slice.state.changes.questions.push_back({slice.troupe.last_inquiry, query});
  });
  return suspend(lua, slice, {});
}

constexpr std::array<Method, 11> sensing_table{{{"distance_to", distance_to, true},
                                                {"has_role", has_role, true},
                                                {"is_in", is_in, true},
                                                {"count", count, true},
                                                {"others_within", list_within<false>},
                                                {"enemies_within", list_within<true>},
                                                {"now", now},
                                                {"hour", hour},
                                                {"day", day},
                                                {"roll", roll},
                                                {"ask_deaths", ask_deaths}}};

}  // namespace

std::int64_t count_held(const Slice& slice, RecordId holder, const std::string& item) {
  const Belongings* belongings = far::belongings_of(slice.state, holder);
  const auto taken = slice.taken.find({holder, item});
  return (belongings ? items::count_of(belongings->items, item) : 0) -
         (taken == slice.taken.end() ? 0 : taken->second);
}

std::span<const Method> sensing_methods() {
  return sensing_table;
}

}  // namespace yonder::scenario
