#include "sim/items/stacks.h"

#include <algorithm>

namespace yonder::items {

std::int64_t count_of(std::span<const Stack> stacks, std::string_view item) {
  const auto found = std::ranges::lower_bound(stacks, item, std::less<>(), &Stack::item);
  return found != stacks.end() && found->item == item ? found->count : 0;
}

std::int64_t spare_of(const Belongings& belongings, std::string_view item) {
  return count_of(belongings.items, item) - std::ranges::count(belongings.worn, item);
}

void set_count(std::vector<Stack>& stacks, const std::string& item, std::int64_t count) {
  auto at = std::ranges::lower_bound(stacks, item, {}, &Stack::item);
  if (at == stacks.end() || at->item != item) at = stacks.insert(at, {item});
  at->count = count;
  if (count == 0) stacks.erase(at);
}

void add(std::vector<Stack>& stacks, const Stack& more) {
  set_count(stacks, more.item, std::min(count_of(stacks, more.item) + more.count, max_item_count));
}

std::int64_t room_for(const World& world, std::span<const Stack> stacks) {
  std::int64_t room = 0;
  for (const auto& [name, count] : stacks) {
    const ItemRef item = world.items.find(name);
    if (!item || world.items[item].currency) continue;
    const std::int64_t stack = world.items[item].stack;
    room = std::min(room + (count + stack - 1) / stack, max_item_count);
  }
  return room;
}

bool is_currency(const World& world, std::string_view item) {
  const ItemRef ref = world.items.find(item);
  return ref && world.items[ref].currency;
}

}  // namespace yonder::items
