#include "sim/verbs/shopping.h"

#include "sim/far/containers.h"
#include "sim/items/prices.h"
#include "sim/items/stacks.h"
#include "sim/items/stocking.h"
#include "sim/verbs/handling.h"

namespace yonder::verbs {
namespace {

struct Sale {
  RecordId seller;
  RecordId buyer;
  Stack goods;
  Price each;
  std::int64_t least = 0;  // of the total
  std::int64_t most = max_item_count;
};

Refusal check_shop(SectorState& state, const Body& body, const auto& order) {
  const Refusal refusal = first_of({reach_into(state, body, order.container),
                                    check_stack(state.now.world, order.item, order.count)});
  if (refusal != Refusal::none) return refusal;
  return state.records.get<ContainerRecord>(order.container).sort == ContainerSort::shop
             ? Refusal::none
             : Refusal::not_allowed;
}

const ContainerDef& shop_of(const SectorState& state, RecordId id) {
  return *items::definition_of(state.now.world, state.records.get<ContainerRecord>(id));
}

Refusal settle(SectorState& state, const Sale& sale, const std::string& reason) {
  if (!sale.each.currency) return Refusal::not_dealt_in;
  if (const Refusal refusal = check_spare(state, sale.seller, sale.goods); refusal != Refusal::none)
    return refusal;
  const std::optional<std::int64_t> total = items::total_of(sale.each, sale.goods.count);
  if (!total) return Refusal::cannot_afford;
  if (*total < sale.least || *total > sale.most) return Refusal::price_changed;
  const Stack money{state.now.world.items[sale.each.currency].name, *total};
  if (items::count_of(items::held_by(state.records, sale.buyer).items, money.item) < money.count)
    return Refusal::cannot_afford;
  std::vector<items::Move> moves{{sale.seller, sale.buyer, sale.goods}};
  if (money.count > 0) moves.push_back({sale.buyer, sale.seller, money});
  return items::transfer(far::books_of(state), moves, reason);
}

}  // namespace

Refusal perform(SectorState& state, Body& body, const command::Buy& order) {
  const World& world = state.now.world;
  if (order.at_most < 0) return Refusal::malformed;
  if (const Refusal refusal = check_shop(state, body, order); refusal != Refusal::none)
    return refusal;
  return settle(state,
                {.seller = order.container,
                 .buyer = body.id,
                 .goods = {world.items[order.item].name, order.count},
                 .each = items::selling_price(world, shop_of(state, order.container), order.item),
                 .most = order.at_most == 0 ? max_item_count : order.at_most},
                "buy");
}

Refusal perform(SectorState& state, Body& body, const command::Sell& order) {
  const World& world = state.now.world;
  if (order.at_least < 0) return Refusal::malformed;
  if (const Refusal refusal = check_shop(state, body, order); refusal != Refusal::none)
    return refusal;
  return settle(state,
                {.seller = body.id,
                 .buyer = order.container,
                 .goods = {world.items[order.item].name, order.count},
                 .each = items::buying_price(world, shop_of(state, order.container), order.item),
                 .least = order.at_least},
                "sell");
}

}  // namespace yonder::verbs
