#include "sim/scene/witness.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/far/mortality.h"
#include "sim/far/presence.h"
#include "sim/inspect/brains.h"

namespace yonder::scene {
namespace {

bool has_all(const std::vector<Detail>& found, const std::vector<Detail>& wanted) {
  return std::ranges::all_of(wanted, [&](const Detail& one) {
    return std::ranges::any_of(found, [&](const Detail& it) {
      // A node is running when it lies on the path to one that is.
      if (one.key == "running" && it.key == one.key)
        return ("/" + it.value + "/").find("/" + one.value + "/") != std::string::npos;
      return it == one;
    });
  });
}

bool in_range(float value, Range range) {
  return value >= range.least && value <= range.most;
}

std::string spell(const std::vector<Detail>& details) {
  std::string text;
  for (const auto& [key, value] : details)
    text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", key, value);
  return text;
}

template <class Definition>
std::string name_or_none(const Catalog<Definition>& catalog, Ref<Definition> ref) {
  return ref ? catalog[ref].name : "none";
}

// What is running, and what began and ended within the last turn.
void add_last_turn(const graph::Explanation& brain, std::vector<Detail>& details) {
  for (const std::string& path : brain.active) details.push_back({"running", path});
  Tick last = 0;
  for (const auto& [path, trace] : brain.nodes) last = std::max(last, trace.tick);
  for (const auto& [path, trace] : brain.nodes) {
    const bool ended = trace.status && *trace.status != graph::Status::running;
    if (ended && trace.tick == last && trace.condition.value_or(true))
      details.push_back({"running", path});
  }
}

void add_body(const Set& set, const SectorState& state, const Body& body,
              std::vector<Detail>& details) {
  const World& world = set.world;
  const std::string& intention = world.commons().intentions[graph::intention_of(body.brain)];
  details.push_back({"state", state_names().at(static_cast<std::size_t>(body.state))});
  details.push_back({"in_combat", body.in_combat ? "true" : "false"});
  details.push_back({"activity", name_or_none(world.activities, body.activity)});
  details.push_back({"intention", intention.empty() ? "none" : intention});
  const Body* target = state.bodies.find(body.target);
  for (std::string& name : target ? set.names_of(target->id) : std::vector<std::string>{"none"})
    details.push_back({"target", std::move(name)});
}

}  // namespace

void Witness::see(const Outputs& outputs, const Changes& changes) {
  const World& world = set_.world;
  for (const CellChanges& cell : outputs.frame.cells) {
    for (const Strike& strike : cell.strikes) {
      happened(
          "hit", strike.attacker, strike.target,
          {{"skill", world.skills[strike.skill].name}, {"damage", std::to_string(strike.damage)}});
    }
  }
  for (const Death& death : changes.deaths) {
    happened("death", death.killer, death.victim, {{"cause", death.cause}});
    // The trace goes with the corpse.
    if (const SectorState* state = set_.state_of(death.victim);
        state && state->traces.contains(death.victim))
      if (const auto brain = inspect::explain_brain(*state, death.victim))
        last_thoughts_[death.victim] = to_string(*brain);
  }
  for (const HeardLine& line : outputs.frame.lines) {
    happened("line", line.speaker, line.player,
             {{"line", world.lines[line.line].name}, {"text", line.text}});
  }
}

void Witness::happened(const std::string& event, RecordId by, RecordId on, Details more) {
  Details details{{"event", event}};
  for (std::string& name : set_.names_of(by)) details.push_back({"by", std::move(name)});
  for (std::string& name : set_.names_of(on)) details.push_back({"on", std::move(name)});
  details.insert(details.end(), more.begin(), more.end());
  note(spell(details));
  if (events_.size() == max_unclaimed_events) events_.pop_front();
  events_.push_back(std::move(details));
}

void Witness::look() {
  for (const ActorRef actor : set_.scene.actors.refs()) {
    const Details details = outward_details(set_.id_of(actor));
    Details news;
    for (const Detail& detail : details)
      if (!has_all(last_seen_[actor.index], {detail})) news.push_back(detail);
    if (!news.empty()) note(set_.scene.actors[actor].name + " now has " + spell(news));
    last_seen_[actor.index] = details;
  }
}

void Witness::note(const std::string& text) {
  const double seconds = set_.world.calendar.real_seconds_in(set_.driver.time() - set_.scene.start);
  if (timeline_.size() == max_timeline_lines) timeline_.pop_front();
  timeline_.push_back(fmt::format("{:9.2f}s  {}", seconds, text));
}

Witness::Details Witness::outward_details(RecordId id) const {
  const SectorState* state = set_.state_of(id);
  if (!state) return id ? Details{} : Details{{"alive", "false"}};
  const Atlas& atlas = set_.world.atlas;
  const Body* body = state->bodies.find(id);
  const Location here = far::location_of(*state, id, set_.driver.time());
  Details details{{"alive", far::is_alive(*state, id) ? "true" : "false"},
                  {"near", body ? "true" : "false"},
                  {"map", atlas.maps[here.map].name}};
  for (const PlaceRef place : atlas.maps[here.map].places)
    if (atlas.places[place].covers(here.position))
      details.push_back({"place", atlas.places[place].name});
  if (const auto* person = state->records.find<PersonRecord>(id))
    for (const Appointment& appointment : person->appointments)
      details.push_back({"role", set_.world.roles[appointment.role].name});
  if (body) add_body(set_, *state, *body, details);
  return details;
}

Witness::Details Witness::all_details(RecordId id) const {
  Details details = outward_details(id);
  const SectorState* state = set_.state_of(id);
  if (!state) return details;
  std::vector<graph::Argument> variables = inspect::shared_variables(*state);
  if (const std::optional<graph::Explanation> brain = inspect::explain_brain(*state, id)) {
    variables = brain->variables;
    add_last_turn(*brain, details);
  }
  for (const auto& [name, value] : variables) details.push_back({"$" + name, value});
  return details;
}

bool Witness::holds_for_actor(const Check& check) const {
  const RecordId id = set_.id_of(check.actor);
  if (!has_all(all_details(id), check.details)) return false;
  const SectorState* state = set_.state_of(id);
  if (check.health) {
    if (!state) return false;
    const Body* body = state->bodies.find(id);
    const float full = body
                           ? body->full_health()
                           : set_.world.kinds[far::kind_of(*state, id)].prowess.stats[stat::health];
    if (!in_range(far::health_of(*state, id, set_.driver.time()).points / full, *check.health))
      return false;
  }
  if (check.from) {
    const std::optional<Location> here = set_.location_of(check.actor);
    const std::optional<Location> there = set_.location_of(*check.from);
    if (!here || !there || here->map != there->map ||
        !in_range(glm::distance(here->position, there->position), check.distance_m))
      return false;
  }
  const Body* body = set_.body_of(id);
  return !check.condition || (body && inspect::holds_for(*state, *body, *check.condition));
}

bool Witness::holds(const Check& check) const {
  if (check.actor) return holds_for_actor(check);
  return std::ranges::any_of(events_,
                             [&](const Details& it) { return has_all(it, check.details); });
}

bool Witness::can_judge(const Check& check) const {
  const auto of_a_body = [](const Detail& detail) {
    constexpr auto keys = std::to_array<std::string_view>(
        {"state", "in_combat", "target", "activity", "intention", "running"});
    return std::ranges::count(keys, detail.key) > 0;
  };
  const bool needs_body = check.condition || std::ranges::any_of(check.details, of_a_body);
  return !needs_body || set_.body_of(set_.id_of(check.actor)) != nullptr;
}

bool Witness::claim(const Check& check) {
  if (check.actor) return holds_for_actor(check);
  const auto event =
      std::ranges::find_if(events_, [&](const Details& it) { return has_all(it, check.details); });
  if (event == events_.end()) return false;
  events_.erase(event);
  return true;
}

std::string Witness::account_of(ActorRef actor) const {
  const RecordId id = set_.id_of(actor);
  std::string text = set_.scene.actors[actor].name + " has " + spell(outward_details(id));
  const SectorState* state = set_.state_of(id);
  if (!state) return text + "\n";
  const Vec3 at = set_.location_of(actor)->position;
  text += fmt::format(", health: {:.0f}, x: {:.1f}, z: {:.1f}\n",
                      far::health_of(*state, id, set_.driver.time()).points, at.x, at.z);
  const std::optional<graph::Explanation> brain = inspect::explain_brain(*state, id);
  if (brain) return text + to_string(*brain);
  return last_thoughts_.contains(id) ? text + last_thoughts_.at(id) : text;
}

}  // namespace yonder::scene
