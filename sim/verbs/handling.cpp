#include "sim/verbs/handling.h"

#include <algorithm>

#include "sim/far/containers.h"
#include "sim/far/wardrobe.h"
#include "sim/items/stacks.h"
#include "sim/items/stocking.h"
#include "sim/verbs/talking.h"

namespace yonder::verbs {

Refusal check_hands(const Body& body) {
  if (!body.alive()) return Refusal::dead;
  return body.has(Trait::stunned) || body.reels() ? Refusal::controlled : Refusal::none;
}

Refusal check_stack(const World& world, ItemRef item, std::int64_t count) {
  if (!world.items.has(item)) return Refusal::unknown_item;
  return count < 1 || count > max_item_count ? Refusal::malformed : Refusal::none;
}

Refusal check_spare(const SectorState& state, RecordId holder, const Stack& stack) {
  const Belongings& held = items::held_by(state.records, holder);
  if (items::count_of(held.items, stack.item) < stack.count) return Refusal::not_enough;
  return items::spare_of(held, stack.item) < stack.count ? Refusal::worn : Refusal::none;
}

Refusal check_reach(SectorState& state, Location from, Location to, float reach_m) {
  if (from.map != to.map || !within(from.position, to.position, reach_m))
    return Refusal::out_of_range;
  return state.spaces[from.map].in_sight(from.position, to.position) ? Refusal::none
                                                                     : Refusal::out_of_sight;
}

Refusal reach_into(SectorState& state, const Body& body, RecordId id) {
  const World& world = state.now.world;
  if (const Refusal refusal = check_hands(body); refusal != Refusal::none) return refusal;
  const auto* container = state.records.find<ContainerRecord>(id);
  if (!container || !items::is_in_use(world, *container)) return Refusal::unknown_target;
  if (const Refusal refusal =
          check_reach(state, body.location, container->location, world.item_rules.reach_m);
      refusal != Refusal::none)
    return refusal;
  if (state.now.time < container->free_at && std::ranges::count(container->claimants, body.id) == 0)
    return Refusal::not_yours;
  if (const Refusal refusal = check_open(state, *container); refusal != Refusal::none)
    return refusal;
  far::settle_chest(state, id);
  items::restock_if_due(far::books_of(state), id);
  return Refusal::none;
}

Refusal first_of(std::initializer_list<Refusal> answers) {
  for (const Refusal answer : answers)
    if (answer != Refusal::none) return answer;
  return Refusal::none;
}

bool is_attending(const SectorState& state, RecordId player, std::int64_t login) {
  const auto* record = state.records.find<PlayerRecord>(player);
  return record && record->online && record->login == login && state.bodies.find(player);
}

}  // namespace yonder::verbs
