#include "server/gateway/mirror.h"

#include <absl/strings/escaping.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "server/gateway/carry_over.h"

namespace yonder {
namespace {

// The difference of any two coordinates fits 32 bits.
constexpr double farthest_cm = 1e9;

Pose pose_of(const Appearance& appearance) {
  const glm::dvec3 exact_cm = glm::dvec3(appearance.position) * 100.0;
  const float turns =
      std::atan2(appearance.facing.x, appearance.facing.z) / (2 * std::numbers::pi_v<float>);
  const float turns_up =
      std::asin(std::clamp(appearance.facing.y, -1.0F, 1.0F)) / (2 * std::numbers::pi_v<float>);
  return {.position_cm = glm::round(glm::clamp(exact_cm, -farthest_cm, farthest_cm)),
          .heading = static_cast<std::uint8_t>(std::lround(turns * 256)),
          .pitch = static_cast<std::int8_t>(std::lround(turns_up * 256))};
}

// Keeps the body's shared condition if that still holds.
void show(MirroredBody& body, const Appearance& appearance, const std::string& title) {
  body.whereabouts = {appearance.id, {body.cell.map, appearance.position}, appearance.hidden};
  body.pose = pose_of(appearance);
  body.target = appearance.target;
  body.appearance = appearance;
  // For a moment, so that comparing copies nothing.
  body.appearance.position = body.appearance.facing = {};
  body.appearance.target = {};
  if (!body.condition || body.condition->appearance != body.appearance ||
      body.condition->title != title)
    body.condition = std::make_shared<SharedCondition>(SharedCondition{body.appearance, title});
  body.appearance.position = appearance.position;
  body.appearance.facing = appearance.facing;
  body.appearance.target = appearance.target;
}

}  // namespace

void Mirror::apply(const Frame& frame) {
  ++revision_;
  strikes_.clear();
  departed_.clear();
  for (const CellKey cell : frame.forgotten) forget(cell);
  for (const CellChanges& changes : frame.cells)
    for (const RecordId id : changes.left) remove(id);
  for (const CellChanges& changes : frame.cells) {
    for (const Entrant& entrant : changes.entered) add(changes.cell, entrant);
    for (const Appearance& appearance : changes.changed) {
      const auto body = bodies_.find(appearance.id);
      if (body != bodies_.end()) show(body->second, appearance, body->second.condition->title);
    }
  }
  for (const CellChanges& changes : frame.cells)
    for (const Strike& strike : changes.strikes) place(strike);
}

void Mirror::adopt(const CarryOver& carry) {
  ++revision_;
  strikes_.clear();
  departed_.clear();
  cells_.clear();
  for (auto& [id, body] : bodies_) carry(body.cell.map);
  absl::erase_if(bodies_, [](const auto& entry) { return !entry.second.cell.map; });
  for (auto& [id, body] : bodies_) {
    Appearance appearance = body.appearance;
    carry(appearance);
    body.cell = cell_at(carry.world().atlas, {body.cell.map, appearance.position});
    // Its bytes may differ in the new terms even where it does not.
    const auto before = std::exchange(body.condition, nullptr);
    show(body, appearance, before->title);
    cells_[body.cell].push_back(&body);
  }
  // Updates follow this order, which must not be that of the hashes.
  for (auto& [cell, bodies] : cells_)
    std::ranges::sort(bodies, {}, [](const MirroredBody* body) { return body->appearance.id; });
}

const MirroredBody* Mirror::find(RecordId id) const {
  const auto body = bodies_.find(id);
  return body == bodies_.end() ? nullptr : &body->second;
}

std::span<const MirroredBody* const> Mirror::bodies_in(CellKey cell) const {
  const auto found = cells_.find(cell);
  if (found == cells_.end()) return {};
  return found->second;
}

std::span<const PlacedStrike> Mirror::strikes_in(CellKey cell) const {
  const auto found = strikes_.find(cell);
  if (found == strikes_.end()) return {};
  return found->second;
}

void Mirror::forget(CellKey cell) {
  const auto entry = cells_.extract(cell);
  if (entry.empty()) return;
  for (const MirroredBody* body : entry.mapped()) bodies_.erase(RecordId{body->appearance.id});
}

void Mirror::remove(RecordId id) {
  const auto body = bodies_.find(id);
  if (body == bodies_.end()) return;
  const auto cell = cells_.find(body->second.cell);
  std::erase(cell->second, &body->second);
  if (cell->second.empty()) cells_.erase(cell);
  departed_.insert_or_assign(id, std::move(body->second));
  bodies_.erase(body);
}

void Mirror::add(CellKey cell, const Entrant& entrant) {
  remove(entrant.appearance.id);
  MirroredBody& body = bodies_[entrant.appearance.id];
  body = {.cell = cell, .name = entrant.name, .sort = entrant.sort};
  if (const auto before = departed_.find(entrant.appearance.id); before != departed_.end())
    body.condition = before->second.condition;
  show(body, entrant.appearance, entrant.title);
  absl::Base64Unescape(entrant.looks, &body.looks);
  cells_[cell].push_back(&body);
}

void Mirror::place(const Strike& strike) {
  const MirroredBody* attacker = find_or_departed(strike.attacker);
  const MirroredBody* target = find_or_departed(strike.target);
  if (!target) return;
  strikes_[target->cell].push_back(
      {strike, attacker ? attacker->whereabouts : Whereabouts{}, target->whereabouts});
}

const MirroredBody* Mirror::find_or_departed(RecordId id) const {
  if (const MirroredBody* body = find(id)) return body;
  const auto departed = departed_.find(id);
  return departed == departed_.end() ? nullptr : &departed->second;
}

}  // namespace yonder
