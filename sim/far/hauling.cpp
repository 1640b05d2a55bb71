#include "sim/far/hauling.h"

#include <algorithm>
#include <vector>

#include "sim/far/containers.h"
#include "sim/items/prices.h"
#include "sim/items/stacks.h"
#include "sim/items/stocking.h"

namespace yonder::far {
namespace {

using Verb = Action::Verb;

struct Deal {
  RecordId giver;  // none for a source
  RecordId taker;
  std::string item;
  Stack price;  // of one; zero when it is free

  std::vector<Stack> money_for(std::int64_t count) const {
    if (price.count == 0) return {};
    return {{price.item, price.count * count}};
  }
};

bool has_room(const items::Books& books, const Deal& deal, std::int64_t count) {
  const std::vector<Stack> goods{{deal.item, count}};
  const std::vector<Stack> money = deal.money_for(count);
  return items::can_swap(books, deal.taker, money, goods) &&
         (!deal.giver || items::can_swap(books, deal.giver, goods, money));
}

std::int64_t most_possible(const items::Books& books, const Deal& deal, std::int64_t most) {
  if (deal.giver)
    most = std::min(most, items::spare_of(items::held_by(books.records, deal.giver), deal.item));
  if (deal.price.count > 0) {
    const Belongings& buyers = items::held_by(books.records, deal.taker);
    most = std::min(most, items::count_of(buyers.items, deal.price.item) / deal.price.count);
  }
  if (most == 0 || has_room(books, deal, most)) return most;
  std::int64_t fits = 0;
  while (most - fits > 1) {
    const std::int64_t middle = fits + (most - fits) / 2;
    (has_room(books, deal, middle) ? fits : most) = middle;
  }
  return fits;
}

Stack price_of(const World& world, const Action& action, const std::string& item) {
  if (action.verb != Verb::buy && action.verb != Verb::sell) return {};
  const auto priced = action.verb == Verb::buy ? items::selling_price : items::buying_price;
  const Price each = priced(world, world.containers[action.container], world.items.find(item));
  return {world.items[each.currency].name, each.amount};
}

}  // namespace

void move_goods(SectorState& state, RecordId person, const Action& action) {
  const World& world = state.now.world;
  const items::Books books = books_of(state);
  RecordId other;
  if (action.container) {
    other = container_id(world.containers[action.container].name);
    // Content may have moved it since they set out.
    if (!state.records.has(other)) return;
    items::restock_if_due(books, other);
  }
  const bool gives = action.verb == Verb::unload || action.verb == Verb::sell;
  for (const auto& [item, most] : action.goods) {
    const Deal deal{gives ? person : other, gives ? other : person, item,
                    price_of(world, action, item)};
    const std::int64_t count = most_possible(books, deal, most);
    if (count == 0) continue;
    std::vector<items::Move> moves = items::moves_of(deal.taker, deal.giver, deal.money_for(count));
    moves.push_back({deal.giver, deal.taker, {item, count}});
    items::must_transfer(books, moves, action.reason);
  }
}

}  // namespace yonder::far
