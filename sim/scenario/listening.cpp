// Subscribing, raising events, and waiting for a time.
#include <fmt/core.h>

#include <array>

#include "sim/far/mortality.h"
#include "sim/scenario/keys.h"
#include "sim/scenario/notes.h"
#include "sim/scenario/verbs.h"

namespace yonder::scenario {
namespace {

constexpr std::size_t max_event_values = 32;

void read_scope(lua_State* lua, const Slice& slice, Subscription& subscription) {
  const TopicDef& topic = slice.state.now.world.topics[subscription.topic];
  if (lua_type(lua, 3) == LUA_TNUMBER) {
    subscription.scope = Scope::radius;
    subscription.radius_m = radius_argument(lua, 3);
    return;
  }
  if (lua_islightuserdata(lua, 3)) {
    subscription.source = entity_at(lua, 3);
    return;
  }
  const std::string_view word = lua_type(lua, 3) == LUA_TSTRING ? lua_tostring(lua, 3) : "";
  if (word == "target") {
    const Body* self = slice.state.bodies.find(slice.self);
    const Body* target = self ? slice.state.bodies.find(self->told_target) : nullptr;
    subscription.scope = Scope::target;
    subscription.source = target ? target->id : RecordId{};
  } else if (word == "sector" || (word == "world" && topic.world_wide)) {
    subscription.scope = word == "world" ? Scope::world : Scope::sector;
  } else if (word == "world") {
    throw std::invalid_argument(
        fmt::format("'{}' is not listed under scenarios.world_wide in world.yaml", topic.name));
  } else {
    throw std::invalid_argument("a scope is an entity, a radius, 'target', 'sector' or 'world'");
  }
}

int subscribe(lua_State* lua, Slice& slice) {
  const Catalog<TopicDef>& topics = slice.state.now.world.topics;
  Subscription subscription{.carrier = slice.self, .topic = ref_argument(lua, 2, topics, "event")};
  if (topic::is_private(subscription.topic))
    throw std::invalid_argument(
        fmt::format("'{}' goes only to the script's own handler", topics[subscription.topic].name));
  read_scope(lua, slice, subscription);
  luaL_checktype(lua, 4, LUA_TFUNCTION);
  if (!lua_isnoneornil(lua, 5)) {
    Keys options(lua, 5);
    subscription.by_players =
        options.has("by_players", LUA_TBOOLEAN) && lua_toboolean(lua, -1) != 0;
    options.refuse_others();
  }
  if (slice.troupe.subscriptions.count_of(slice.self) >= max_subscriptions)
    throw std::invalid_argument(
        fmt::format("a carrier has {} subscriptions at most", max_subscriptions));
  if (subscription.scope == Scope::entity) {
    const Body* body = slice.state.bodies.find(subscription.source);
    if (body ? !body->alive() : !far::is_alive(slice.state, subscription.source)) return 0;
  }
  lua_settop(lua, 4);
  subscription.handler = Kept(lua);
  subscription.lineage = slice.lineage;
  lua_pushinteger(lua, slice.troupe.subscriptions.add(std::move(subscription)));
  return 1;
}

int unsubscribe(lua_State* lua, Slice& slice) {
  // It may have to be found among all of the sector's.
  slice.troupe.sandbox->charge(lua, 10 * light_steps);
  if (!lua_isnoneornil(lua, 2))
    slice.troupe.subscriptions.cancel(slice.self, luaL_checkinteger(lua, 2));
  return 0;
}

int raise(lua_State* lua, Slice& slice) {
  const Catalog<TopicDef>& topics = slice.state.now.world.topics;
  Happening happening{.source = slice.self,
                      .topic = ref_argument(lua, 2, topics, "event"),
                      .links = slice.links + 1};
  const std::string& name = topics[happening.topic].name;
  if (!topic::is_contents_own(happening.topic))
    throw std::invalid_argument(fmt::format("'{}' is built in, and cannot be raised", name));
  if (!lua_isnoneornil(lua, 3)) {
    luaL_checktype(lua, 3, LUA_TTABLE);
    happening.values = flatten(lua, 3);
  }
  if (happening.values.size() > max_event_values)
    throw std::invalid_argument(fmt::format("an event has {} values at most", max_event_values));
  slice.defer(lua, heavy_steps, [&slice, &name, happening = std::move(happening)] {
    if (happening.links <= max_links)
      slice.state.events.raised.push_back(happening);
    else
      slice.troupe.limits.count(
          "chain",
          fmt::format("'{}' would have made a chain of more than {} events", name, max_links));
  });
  return 0;
}

int wait(lua_State* lua, Slice& slice) {
  return suspend(lua, slice, {.until = slice.state.now.tick + ticks_argument(lua, 2)});
}

int cancel_timer(lua_State* lua, Slice& slice) {
  const std::string name = name_argument(lua, 2);
  luaL_argcheck(lua, !name.empty(), 2, "a timer needs a name");
  Waits& waits = slice.troupe.waits;
  for (const WaitId& id : waits.of(slice.self))
    if (waits[id].timer == name) waits.take(id);
  return 0;
}

int set_timer(lua_State* lua, Slice& slice) {
  const Tick ticks = ticks_argument(lua, 3);
  cancel_timer(lua, slice);
  check_room_to_wait(slice);
  slice.troupe.waits.add(slice.self,
                         {.until = slice.state.now.tick + ticks, .timer = name_argument(lua, 2)});
  return 0;
}

constexpr std::array<Method, 6> listening_table{{{"subscribe", subscribe},
                                                 {"unsubscribe", unsubscribe},
                                                 {"raise", raise},
                                                 {"wait", wait},
                                                 {"set_timer", set_timer},
                                                 {"cancel_timer", cancel_timer}}};

}  // namespace

std::span<const Method> listening_methods() {
  return listening_table;
}

}  // namespace yonder::scenario
