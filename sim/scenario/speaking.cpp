// A scenario's dealings with players: words, questions, gifts and tolls.
#include "sim/verbs/speaking.h"

#include <fmt/core.h>

#include <array>

#include "sim/scenario/verbs.h"
#include "sim/verbs/rewarding.h"

namespace yonder::scenario {
namespace {

using verbs::Audience;

Audience audience_argument(lua_State* lua) {
  if (lua_islightuserdata(lua, 3)) return {Audience::Reach::player, player_argument(lua, 3)};
  if (lua_type(lua, 3) == LUA_TNUMBER)
    return {Audience::Reach::radius, {}, radius_argument(lua, 3)};
  if (lua_type(lua, 3) == LUA_TSTRING && std::string_view(lua_tostring(lua, 3)) == "sector")
    return {Audience::Reach::sector};
  throw std::invalid_argument("a line is said to a player, a radius or 'sector'");
}

verbs::Speech speech_argument(lua_State* lua, const Slice& slice, int values) {
  const Catalog<LineDef>& lines = slice.state.now.world.lines;
  verbs::Speech speech{ref_argument(lua, 2, lines, "line"), parameters_argument(lua, values),
                       audience_argument(lua)};
  verbs::check_parameters(lines[speech.line], speech.parameters);
  return speech;
}

int say(lua_State* lua, Slice& slice) {
  verbs::Speech speech = speech_argument(lua, slice, 4);
  const bool to_one = speech.audience.reach == Audience::Reach::player;
  slice.defer(lua, to_one ? light_steps : heavy_steps, [&slice, speech = std::move(speech)] {
    const Body* self = slice.state.bodies.find(slice.self);
    std::vector<Ruling>& rulings = slice.state.events.rulings;
    const std::size_t earlier = rulings.size();
    const int suppressed = self ? verbs::say(slice.state, *self, speech).suppressed : 0;
    if (suppressed == 0) return;
    for (Ruling& ruling : std::span(rulings).subspan(earlier))
      ruling.scenario = slice.troupe.scenario.name;
    slice.troupe.limits.tally("chatter",
                              fmt::format("'{}' by {} found its listener hearing another line",
                                          slice.state.now.world.lines[speech.line].name,
                                          label_of(slice.state, slice.self)),
                              suppressed);
  });
  return 0;
}

int ask(lua_State* lua, Slice& slice) {
  player_argument(lua, 3);
  verbs::Speech speech = speech_argument(lua, slice, 5);
  const LineDef& line = slice.state.now.world.lines[speech.line];
  if (line.answers.empty())
    throw std::invalid_argument(fmt::format("line '{}' has no answers", line.name));
  const Tick deadline = slice.state.now.tick + ticks_argument(lua, 4);
  slice.defer(lua, light_steps, [&slice, deadline, speech = std::move(speech)] {
    if (const Body* self = slice.state.bodies.find(slice.self))
      slice.wait.value().question = verbs::ask(slice.state, *self, speech, deadline);
  });
  return suspend(lua, slice, {});
}

int stop_asking(lua_State* lua, Slice& slice) {
  slice.defer(lua, light_steps, [&slice] {
    for (const WaitId& id : slice.troupe.waits.of(slice.self)) {
      const std::int64_t question = slice.troupe.waits[id].question;
      if (question == 0) continue;
      verbs::withdraw(slice.state, question);
      slice.state.events.replied.push_back({question, ""});
    }
  });
  return 0;
}

int hand_out(lua_State* lua, Slice& slice, ItemRef item, std::int64_t count) {
  const RecordId player = player_argument(lua, 2);
  const Reward reward{{slice.state.now.world.items[item].name, count},
                      slice.troupe.scenario.ledger};
  if (count > 0)
    slice.defer(lua, light_steps,
                [&slice, player, reward] { verbs::reward(slice.state, player, reward); });
  return 0;
}

int pay(lua_State* lua, Slice& slice) {
  if (!slice.troupe.scenario.money)
    throw std::invalid_argument("the scenario has no 'money' in scenarios.yaml");
  return hand_out(lua, slice, slice.troupe.scenario.money, whole_argument(lua, 3, 0));
}

std::int64_t amount_argument(lua_State* lua) {
  return lua_isnoneornil(lua, 4) ? 1 : whole_argument(lua, 4, 0);
}

int give(lua_State* lua, Slice& slice) {
  return hand_out(lua, slice, ref_argument(lua, 3, slice.state.now.world.items, "item"),
                  amount_argument(lua));
}

int take(lua_State* lua, Slice& slice) {
  const Catalog<ItemDef>& items = slice.state.now.world.items;
  const RecordId player = player_argument(lua, 2);
  const Stack stack{items[ref_argument(lua, 3, items, "item")].name, amount_argument(lua)};
  const bool has_it = stack.count <= count_held(slice, player, stack.item);
  if (has_it && stack.count > 0) {
    slice.taken[{player, stack.item}] += stack.count;
    slice.defer(lua, light_steps, [&slice, player, stack] {
      verbs::exact(slice.state, player, slice.self, stack, slice.troupe.scenario.ledger);
    });
  }
  lua_pushboolean(lua, has_it);
  return 1;
}

constexpr std::array<Method, 6> speaking_table{{{"say", say},
                                                {"ask", ask},
                                                {"stop_asking", stop_asking},
                                                {"pay", pay},
                                                {"give", give},
                                                {"take", take}}};

}  // namespace

std::span<const Method> speaking_methods() {
  return speaking_table;
}

}  // namespace yonder::scenario
