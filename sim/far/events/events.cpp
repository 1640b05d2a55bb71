#include "sim/far/events/events.h"

#include <algorithm>
#include <cmath>

#include "sim/far/events/raiders.h"
#include "sim/far/events/victims.h"
#include "sim/far/hearing.h"
#include "sim/far/incidents.h"
#include "sim/far/mortality.h"
#include "sim/far/presence.h"
#include "sim/far/thinking.h"
#include "sim/society/flags.h"

namespace yonder::far {
namespace {

constexpr std::int32_t max_waves = 32;  // each looks at everyone in the sector
constexpr GameSpan look_at_raiders_every = 5 * game_minute;

const EventDef& definition_of(const SectorState& state, const EventRecord& event) {
  return state.now.world.events[event.event];
}

Random dice_for(const Moment& now, const EventRecord& event, std::string_view purpose) {
  return {hash_of(now.seed, event.id.value, event.tries, purpose)};
}

bool comes_by_itself(const EventTiming& timing) {
  return timing.at || timing.longest_wait > GameSpan{};
}

GameTime next_try(const Moment& now, const EventRecord& event) {
  const EventTiming& timing = now.world.events[event.event].timing;
  if (!comes_by_itself(timing)) return never;
  const GameSpan wait{
      dice_for(now, event, "wait").between(timing.shortest_wait.ms, timing.longest_wait.ms)};
  const GameTime earliest = now.time + std::max(wait, GameSpan{1});
  return timing.at ? next_occasion(now.world.dates, timing.days, *timing.at, earliest) : earliest;
}

void set_flags(SectorState& state, const EventDef& definition, bool holds) {
  if (definition.flags.empty()) return;
  auto& copy = state.records.change<FlagsRecord>(flags_of(state));
  for (const EventFlag& flag : definition.flags) {
    if (holds)
      society::hold_flag(state.now, copy, definition, flag);
    else
      society::release_flag(state.now, copy, definition, flag);
  }
  settle_in(state, copy.id, state.now.time);
}

void announce(SectorState& state, const EventDef& definition, LineRef line) {
  if (!line) return;
  const World& world = state.now.world;
  for (Body& body : state.bodies) {
    const auto is_on_its_map = [&](PlaceRef place) {
      return world.atlas.places[place].map == body.location.map;
    };
    if (can_hear(state, body) &&
        (definition.places.empty() || std::ranges::any_of(definition.places, is_on_its_map)))
      hear(state, body, {line, {}});
  }
}

std::int32_t roll_strikes(const SectorState& state, const EventRecord& event) {
  const EventDef& definition = definition_of(state, event);
  const EventStrikes& strikes = definition.strikes;
  Random dice = dice_for(state.now, event, "strikes");
  if (strikes.share == 0)
    return static_cast<std::int32_t>(dice.between(std::int64_t{strikes.least}, strikes.most));
  // A fraction of a person is a chance of one, so that a small share of a hamlet is not always
  // none.
  const double due = strikes.share * static_cast<double>(exposed_to(state, definition).size());
  return static_cast<std::int32_t>(
      std::min<double>(std::floor(due + dice.unit()), max_event_strikes));
}

std::int32_t waves_of(const EventRecord& event) {
  return std::min(event.strikes, max_waves);
}

GameTime next_wave(const EventRecord& event) {
  if (event.waves == waves_of(event)) return never;
  const GameSpan apart{(event.ends_at - event.began_at).ms / (waves_of(event) + 1)};
  return event.began_at + (event.waves + 1) * apart;
}

void strike(SectorState& state, EventRecord& event) {
  const EventDef& definition = definition_of(state, event);
  const auto due_by = [&](std::int32_t waves) { return event.strikes * waves / waves_of(event); };
  const std::int32_t count = due_by(event.waves + 1) - due_by(event.waves);
  const std::uint64_t lot = hash_of(dice_for(state.now, event, "victims").next(), ++event.waves);
  for (const RecordId victim : draw(exposed_to(state, definition), count, lot)) {
    kill_without_spoils(state, victim, {}, definition.strikes.cause);
    ++event.struck;
  }
}

void end(SectorState& state, EventRecord& event) {
  const EventDef& definition = definition_of(state, event);
  note(state, {.type = IncidentType::world_event, .name = definition.name, .detail = "ended"});
  recall_raiders(state, definition.monsters);
  set_flags(state, definition, /*holds=*/false);
  announce(state, definition, definition.end_line);
  event.going_on = false;
  event.ends_at = state.now.time;
  event.quarry.clear();
  event.next_at = next_try(state.now, event);
}

void go_on(SectorState& state, EventRecord& event) {
  const EventMonsters& monsters = definition_of(state, event).monsters;
  const GameTime now = state.now.time;
  const bool beaten = monsters.spawn && living_raiders(state, monsters).empty();
  if (!beaten && next_wave(event) <= now) strike(state, event);
  const bool is_over = event.ends_at <= now && next_wave(event) == never;
  if (beaten || (is_over && !raiders_fight_a_player(state, monsters))) {
    end(state, event);
    return;
  }
  event.next_at = is_over ? never : std::min(next_wave(event), event.ends_at);
  if (!monsters.spawn) return;
  if (!is_over) hunt(state, monsters, event.quarry);
  event.next_at = std::min(event.next_at, now + look_at_raiders_every);
}

void begin(SectorState& state, EventRecord& event) {
  const EventDef& definition = definition_of(state, event);
  note(state, {.type = IncidentType::world_event, .name = definition.name, .detail = "began"});
  ++event.occurrences;
  event.going_on = true;
  event.began_at = event.next_at = state.now.time;
  event.ends_at = state.now.time + definition.lasts;
  event.waves = event.struck = 0;
  set_flags(state, definition, /*holds=*/true);
  event.strikes = roll_strikes(state, event);
  announce(state, definition, definition.line);
  bring_raiders(state, definition.monsters);
}

void make_a_try(SectorState& state, EventRecord& event) {
  const EventTiming& timing = definition_of(state, event).timing;
  ++event.tries;
  if (comes_by_itself(timing) && suits(state, timing.when.get(), nullptr) &&
      dice_for(state.now, event, "chance").unit() < timing.chance)
    begin(state, event);
  else
    event.next_at = next_try(state.now, event);
}

}  // namespace

void found_events(const Moment& now, std::vector<Record>& records) {
  for (const EventRef ref : now.world.events.refs()) {
    const EventDef& definition = now.world.events[ref];
    if (definition.sector == now.sector)
      records.emplace_back(EventRecord{.id = event_id(definition), .event = ref});
  }
}

void place_event(SectorState& state, RecordId id) {
  const auto& event = state.records.get<EventRecord>(id);
  if (event.next_at == never && comes_by_itself(definition_of(state, event).timing))
    state.records.change<EventRecord>(id).next_at = next_try(state.now, event);
  state.due.set(id, event.next_at);
}

void attend_to_event(SectorState& state, RecordId id) {
  auto& event = state.records.change<EventRecord>(id);
  if (event.going_on)
    go_on(state, event);
  else
    make_a_try(state, event);
  state.due.set(id, event.next_at);
}

bool start_event(SectorState& state, RecordId id) {
  if (state.records.get<EventRecord>(id).going_on) return false;
  auto& event = state.records.change<EventRecord>(id);
  ++event.tries;
  begin(state, event);
  state.due.set(id, event.next_at);
  return true;
}

}  // namespace yonder::far
