#include "tools/bots/turn.h"

namespace yonder::bots {

float Turn::distance_to(const v1::Entity& entity) const {
  return glm::distance(picture.position(), client::position_of(entity));
}

float Turn::health_share() const {
  const v1::Condition& own = picture.own.condition();
  if (own.full_health() == 0) return 1;
  return static_cast<float>(own.health()) / static_cast<float>(own.full_health());
}

std::vector<std::uint32_t> Turn::spare_items() const {
  std::vector<std::uint32_t> spare;
  for (const v1::Stack& stack : picture.sheet.items()) {
    const v1::Item* item = picture.item(stack.item_id());
    if (item && !item->currency() && stack.count() > (picture.wears(item->id()) ? 1 : 0))
      spare.push_back(item->id());
  }
  return spare;
}

std::vector<const v1::Entity*> Turn::players_within(float range_m) const {
  std::vector<const v1::Entity*> players;
  for (const auto& [handle, entity] : picture.entities)
    if (entity.type() == v1::ENTITY_TYPE_PLAYER && distance_to(entity) <= range_m)
      players.push_back(&entity);
  return players;
}

bool Pace::due(const Turn& turn) {
  if (!next_) next_ = turn.now + turn.any_time(shortest_ / 2, longest_ / 2);
  if (turn.now < *next_) return false;
  next_ = turn.now + turn.any_time(shortest_, longest_);
  return true;
}

}  // namespace yonder::bots
