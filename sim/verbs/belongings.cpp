#include "sim/verbs/belongings.h"

#include <algorithm>

#include "sim/far/containers.h"
#include "sim/far/wardrobe.h"
#include "sim/items/gear.h"
#include "sim/items/stacks.h"
#include "sim/verbs/handling.h"
#include "sim/verbs/intents.h"
#include "sim/verbs/trading.h"
#include "sim/verbs/viewing.h"

namespace yonder::verbs {
namespace {

constexpr float pile_radius_m = 1;

Refusal move_one(SectorState& state, const items::Move& move, const std::string& reason) {
  return items::transfer(far::books_of(state), {&move, 1}, reason);
}

// For an item that is to be worn or used.
Refusal check_own(const SectorState& state, const Body& body, ItemRef item) {
  const World& world = state.now.world;
  if (!world.items.has(item)) return Refusal::unknown_item;
  if (items::count_of(items::held_by(state.records, body.id).items, world.items[item].name) == 0)
    return Refusal::not_enough;
  return body.vitals.level < world.items[item].level ? Refusal::level_too_low : Refusal::none;
}

GameTime end_of_pile(const Moment& now) {
  return now.time + now.world.calendar.span_of_ticks(now.world.item_rules.pile_ticks);
}

bool add_to_near_pile(SectorState& state, const Body& body, const Stack& stack) {
  for (const ContainerRecord& pile : state.records.all<ContainerRecord>()) {
    if (pile.sort != ContainerSort::pile ||
        check_reach(state, body.location, pile.location,
                    state.now.world.atlas.scaled(body.location.map, pile_radius_m)) !=
            Refusal::none ||
        move_one(state, {body.id, pile.id, stack}, "drop") != Refusal::none)
      continue;
    state.records.change<ContainerRecord>(pile.id).ends_at = end_of_pile(state.now);
    far::place_container(state, pile.id);
    return true;
  }
  return false;
}

Refusal start_pile(SectorState& state, const Body& body, const Stack& stack) {
  const World& world = state.now.world;
  if (items::room_for(world, {&stack, 1}) > world.item_rules.pile_capacity) return Refusal::no_room;
  // Each drop has a receipt, so that number never repeats.
  const std::int64_t counter = state.records.get<PlayerRecord>(body.id).last_receipt;
  const RecordId id =
      RecordId::from_hash(RecordType::container, hash_of(state.now.seed, body.id.value, counter));
  far::add_container(state, {.id = id,
                             .sort = ContainerSort::pile,
                             .location = body.location,
                             .ends_at = end_of_pile(state.now)});
  items::must_transfer(far::books_of(state), items::moves_of(body.id, id, {&stack, 1}), "drop");
  return Refusal::none;
}

}  // namespace

Refusal perform(SectorState& state, Body& body, const command::Open& order) {
  const Refusal refusal = reach_into(state, body, order.container);
  if (refusal == Refusal::none) start_viewing(state, body.id, order.container);
  return refusal;
}

Refusal perform(SectorState& state, Body& body, const command::Take& order) {
  const World& world = state.now.world;
  Refusal refusal = first_of(
      {reach_into(state, body, order.container), check_stack(world, order.item, order.count)});
  if (refusal != Refusal::none) return refusal;
  if (far::is_private_chest(world, order.container)) return Refusal::not_yours;
  if (state.records.get<ContainerRecord>(order.container).sort == ContainerSort::shop)
    return Refusal::not_allowed;
  refusal = move_one(state, {order.container, body.id, {world.items[order.item].name, order.count}},
                     "take");
  far::end_if_empty(state, order.container);
  return refusal;
}

Refusal perform(SectorState& state, Body& body, const command::Put& order) {
  const World& world = state.now.world;
  Refusal refusal = first_of(
      {reach_into(state, body, order.container), check_stack(world, order.item, order.count)});
  if (refusal != Refusal::none) return refusal;
  if (far::is_private_chest(world, order.container)) return Refusal::not_yours;
  const ContainerSort sort = state.records.get<ContainerRecord>(order.container).sort;
  if (sort != ContainerSort::chest && sort != ContainerSort::pile) return Refusal::not_allowed;
  const Stack stack{world.items[order.item].name, order.count};
  refusal = check_spare(state, body.id, stack);
  if (refusal != Refusal::none) return refusal;
  return move_one(state, {body.id, order.container, stack}, "put");
}

Refusal perform(SectorState& state, Body& body, const command::Drop& order) {
  const World& world = state.now.world;
  Refusal refusal = first_of({check_hands(body), check_stack(world, order.item, order.count)});
  if (refusal != Refusal::none) return refusal;
  const Stack stack{world.items[order.item].name, order.count};
  refusal = check_spare(state, body.id, stack);
  if (refusal != Refusal::none) return refusal;
  return add_to_near_pile(state, body, stack) ? Refusal::none : start_pile(state, body, stack);
}

Refusal check_usable(const SectorState& state, const Body& owner, ItemRef item) {
  if (const Refusal refusal = check_own(state, owner, item); refusal != Refusal::none)
    return refusal;
  return state.now.world.items[item].use ? Refusal::none : Refusal::not_allowed;
}

Refusal use_item(SectorState& state, Body& user, RecordId owner, ItemRef ref, BodyHandle target) {
  const ItemDef& item = state.now.world.items[ref];
  const Refusal refusal = attempt(state, user, intent::Cast{item.use, target, ref});
  if (refusal != Refusal::none || !item.consumed) return refusal;
  const Stack spent{item.name, 1};
  items::must_transfer(far::books_of(state), items::moves_of(owner, {}, {&spent, 1}), "use");
  if (!item.slot.empty()) far::refresh_gear(state, owner);
  return Refusal::none;
}

Refusal perform(SectorState& state, Body& body, const command::UseItem& order) {
  const Refusal refusal = first_of({check_hands(body), check_usable(state, body, order.item)});
  if (refusal != Refusal::none) return refusal;
  const Body* target = order.target ? state.bodies.find(order.target) : &body;
  return use_item(state, body, body.id, order.item, target ? target->handle : BodyHandle{});
}

Refusal perform(SectorState& state, Body& body, const command::Equip& order) {
  const World& world = state.now.world;
  const Refusal refusal = first_of({check_hands(body), check_own(state, body, order.item)});
  if (refusal != Refusal::none) return refusal;
  if (world.items[order.item].slot.empty()) return Refusal::not_allowed;
  items::wear(world, items::change_belongings(state.records, body.id), order.item);
  far::refresh_gear(state, body.id);
  return Refusal::none;
}

Refusal perform(SectorState& state, Body& body, const command::Unequip& order) {
  const World& world = state.now.world;
  const Refusal refusal = first_of({check_hands(body), check_stack(world, order.item, 1)});
  if (refusal != Refusal::none) return refusal;
  const std::string& name = world.items[order.item].name;
  if (std::ranges::count(items::held_by(state.records, body.id).worn, name) == 0)
    return Refusal::not_allowed;
  std::erase(items::change_belongings(state.records, body.id).worn, name);
  far::refresh_gear(state, body.id);
  return Refusal::none;
}

Refusal give_and_take(SectorState& state, RecordId player, std::span<const Stack> gained,
                      std::span<const Stack> lost, const std::string& reason) {
  std::vector<items::Move> moves = items::moves_of(player, {}, lost);
  moves.reserve(lost.size() + gained.size());
  for (const Stack& stack : gained) {
    if (!state.now.world.items.find(stack.item)) return Refusal::unknown_item;
    moves.push_back({{}, player, stack});
  }
  const Refusal refusal = items::transfer(far::books_of(state), moves, reason);
  far::refresh_gear(state, player);
  return refusal;
}

void look_after_dealings(SectorState& state) {
  look_after_viewings(state);
  look_after_trades(state);
}

}  // namespace yonder::verbs
