#include "sim/scene/witness.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "sim/far/presence.h"
#include "sim/inspect/brains.h"
#include "sim/scene/overhearing.h"

namespace yonder::scene {
namespace {

// A line, or nothing for an empty table.
std::string threat_table_of(const Set& set, const SectorState& state, const Body& body) {
  // In the order of Claim and of Reach.
  constexpr std::array claims{
      " (unseen)", " (immune or controlled)", "", " (picked)", " (taunting)", " (fixated on)"};
  static_assert(claims.size() == static_cast<std::size_t>(Claim::fixation) + 1);
  constexpr std::array reaches{"", " (on safe ground)", " (out of reach)"};
  std::vector<Threat> table = body.threat;
  std::ranges::sort(table, {}, [](const Threat& it) { return std::pair(-it.amount, it.who); });
  std::string text;
  for (const Threat& threat : table) {
    const Body* enemy = state.bodies.find(threat.who);
    const std::vector<std::string> names = set.names_of(enemy ? enemy->id : RecordId{});
    if (names.empty()) continue;
    text +=
        fmt::format("{}{} {:.0f}{}{}", text.empty() ? "threat: " : ", ", names.front(),
                    std::round(threat.amount), claims.at(static_cast<std::size_t>(threat.claim)),
                    reaches.at(static_cast<std::size_t>(threat.reach)));
  }
  return text.empty() ? text : text + "\n";
}

}  // namespace

Witness::Witness(const Set& set) : set_(set), last_seen_(set.scene.actors.size()) {
  const auto count = [&](const Check& check) {
    if (check.times) tallies_[&check] = 0;
  };
  for (const Check& check : set.scene.never) count(check);
  for (const Step& step : set.scene.steps) {
    if (const auto* expect = std::get_if<step::Expect>(&step.action)) count(expect->check);
    if (const auto* forbid = std::get_if<step::Forbid>(&step.action)) count(forbid->check);
  }
}

void Witness::see(const Outputs& outputs, const Changes& changes) {
  see_casts(outputs.frame);
  for (const CellChanges& cell : outputs.frame.cells)
    for (const Strike& strike : cell.strikes) see_strike(strike);
  for (const Death& death : changes.deaths) see_death(death);
  see_lines(outputs.frame);
  for (const auto& [player, receipt] : changes.confirmations.receipts) see_receipt(player, receipt);
}

// From the bodies, since a frame shows nothing of a cast that takes no time and reaches nobody.
void Witness::see_casts(const Frame& frame) {
  for (const Body& body : set_.driver.sector(frame.sector).state().bodies) {
    for (const SkillUse& use : body.vitals.uses)
      if (use.began == frame.tick)
        happened("cast", body.id, {}, {{"skill", set_.world.skills[use.skill].name}});
  }
}

void Witness::see_lines(const Frame& frame) {
  for (const HeardLine& line : frame.lines) {
    happened("line", line.speaker, line.player, details_of(set_, line));
    if (line.question != 0) open_questions_[line.question] = line;
  }
  for (const ClosedQuestion& closed : frame.closed_questions) {
    const HeardLine asked = open_questions_.extract(closed.number).mapped();
    happened("question_closed", asked.speaker, asked.player,
             {{"line", set_.world.lines[asked.line].name},
              {"end", question_end_names().at(static_cast<std::size_t>(closed.end))}});
  }
}

void Witness::see_strike(const Strike& strike) {
  if (strike.result == StrikeResult::launched) return;
  const World& world = set_.world;
  Details cause;
  if (strike.skill) cause.push_back({"skill", world.skills[strike.skill].name});
  if (strike.status) cause.push_back({"status", world.statuses[strike.status].name});
  const auto tell = [&](const std::string& event, std::optional<std::int64_t> amount) {
    happened(event, strike.attacker, strike.target, cause, amount);
  };
  const std::int64_t harm = std::int64_t{strike.damage} + strike.absorbed;
  if (strike.result == StrikeResult::missed || strike.result == StrikeResult::immune)
    tell("miss", {});
  else if (harm > 0 || (strike.skill && world.skills[strike.skill].hostile()))
    tell("hit", harm);
  else if (strike.healing > 0)
    tell("heal", strike.healing);
}

void Witness::see_death(const Death& death) {
  happened("death", death.killer, death.victim, {{"cause", death.cause}});
  // The trace goes with the corpse.
  if (const SectorState* state = set_.state_of(death.victim);
      state && state->traces.contains(death.victim))
    if (const auto brain = inspect::explain_brain(*state, death.victim))
      last_thoughts_[death.victim] = to_string(*brain);
}

void Witness::see_receipt(RecordId player, const Receipt& receipt) {
  if (receipt.number <= last_receipts_[player]) return;
  last_receipts_[player] = receipt.number;
  if (const auto* moved = std::get_if<receipt::ItemsMoved>(&receipt.event)) {
    for (const auto& [item, count] : moved->gained)
      happened("gain", {}, player, {{"item", item}, {"reason", moved->reason}}, count);
    for (const auto& [item, count] : moved->lost)
      happened("loss", {}, player, {{"item", item}, {"reason", moved->reason}}, count);
  } else if (const auto* learnt = std::get_if<receipt::Experience>(&receipt.event)) {
    happened("experience", {}, player, {}, learnt->change);
  } else if (const auto* performed = std::get_if<receipt::Performed>(&receipt.event)) {
    happened("performed", player, {},
             {{"command", performed->command}, {"reply", performed->reply}});
  } else if (const auto* uncovered = std::get_if<receipt::Uncovered>(&receipt.event)) {
    happened("uncovered", player, uncovered->secret.person, {{"role", uncovered->secret.role}});
  }
}

void Witness::happened(const std::string& event, RecordId by, RecordId on, Details more,
                       std::optional<std::int64_t> amount) {
  Details details{{"event", event}};
  for (std::string& name : set_.names_of(by)) details.push_back({"by", std::move(name)});
  for (std::string& name : set_.names_of(on)) details.push_back({"on", std::move(name)});
  details.insert(details.end(), more.begin(), more.end());
  if (events_.size() == max_unclaimed_events) events_.pop_front();
  events_.push_back({std::move(details), amount, ++events_seen_});
  for (auto& [check, tally] : tallies_) tally += events_.back().meets(*check) ? 1 : 0;
  note(events_.back().text());
}

void Witness::look() {
  for (const ActorRef actor : set_.scene.actors.refs()) {
    const Details details = outward_details(set_, set_.id_of(actor));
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

bool Witness::Event::meets(const Check& check) const {
  return has_all(details, check.details) &&
         (!check.amount || check.amount->holds(static_cast<double>(amount.value_or(0))));
}

std::string Witness::Event::text() const {
  return spell(details) + (amount ? fmt::format(", amount: {}", *amount) : "");
}

std::optional<std::string> Witness::evidence_of(const Check& check, std::int64_t skipped) const {
  if (check.actor)
    return holds_for_actor(set_, check) ? std::optional<std::string>("") : std::nullopt;
  if (check.times) {
    const std::int64_t tally = tallies_.at(&check);
    if (!check.times->holds(static_cast<double>(tally))) return std::nullopt;
    return fmt::format("times: {}", tally);
  }
  const auto event = std::ranges::find_if(
      events_, [&](const Event& it) { return it.number > skipped && it.meets(check); });
  return event == events_.end() ? std::nullopt : std::optional(event->text());
}

bool Witness::claim(const Check& check) {
  if (check.actor || check.times) return evidence_of(check, 0).has_value();
  const auto event =
      std::ranges::find_if(events_, [&](const Event& it) { return it.meets(check); });
  if (event == events_.end()) return false;
  events_.erase(event);
  return true;
}

std::string Witness::account_of(ActorRef actor) const {
  const RecordId id = set_.id_of(actor);
  std::string text = set_.scene.actors[actor].name + " has " + spell(outward_details(set_, id));
  const SectorState* state = set_.state_of(id);
  if (!state) return text + "\n";
  const Vec3 at = set_.location_of(actor)->position;
  text += fmt::format(", health: {:.0f}, x: {:.1f}, y: {:.1f}, z: {:.1f}\n",
                      far::health_of(*state, id, set_.driver.time()).points, at.x, at.y, at.z);
  if (const Body* body = set_.body_of(id)) text += threat_table_of(set_, *state, *body);
  const std::optional<graph::Explanation> brain = inspect::explain_brain(*state, id);
  if (brain) return text + to_string(*brain);
  return last_thoughts_.contains(id) ? text + last_thoughts_.at(id) : text;
}

}  // namespace yonder::scene
