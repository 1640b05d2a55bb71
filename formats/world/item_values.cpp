#include "formats/world/item_values.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "sim/items/stacks.h"

namespace yonder::formats {

Value as_mapping(Loading& loading, Value written) {
  if (!written.is(Shape::scalar) || written.node().text.find(':') == std::string::npos)
    return written;
  Node mapping{.shape = Shape::mapping, .origin = written.node().origin, .key = written.node().key};
  for (const Value part : written.items()) {
    const std::string& text = part.node().text;
    const std::size_t colon = text.rfind(':');
    Node entry{.shape = Shape::scalar, .origin = mapping.origin, .key = text.substr(0, colon)};
    absl::StripAsciiWhitespace(&entry.key);
    if (colon == std::string::npos) {
      part.refuse(fmt::format("names and values, such as 'coin: 20, potion: 2'{}",
                              absl::ascii_isdigit(text[0]) ? " (with points for decimals)" : ""));
    } else if (std::ranges::count(mapping.children, entry.key, &Node::key) > 0) {
      part.error(quote(entry.key) + " is listed twice");
    } else {
      entry.text = text.substr(colon + 1);
      absl::StripAsciiWhitespace(&entry.text);
      mapping.children.push_back(std::move(entry));
    }
  }
  return loading.keep(std::move(mapping));
}

std::vector<Stack> read_stacks(Loading& loading, Value written) {
  std::vector<Stack> stacks;
  for (const Value entry : as_mapping(loading, written).entries()) {
    const std::optional<std::int64_t> count = entry.integer(1, max_item_count);
    if (loading.find_key(entry, loading.world.items, "item") && count)
      items::add(stacks, {entry.node().key, *count});
  }
  return stacks;
}

std::vector<Price> read_money(Loading& loading, Value written, std::int64_t least,
                              std::int64_t most) {
  const World& world = loading.world;
  const Value amounts = as_mapping(loading, written);
  if (!amounts.is(Shape::mapping)) {
    const std::optional<std::int64_t> amount = amounts.integer(least, most);
    if (amount && world.item_rules.money) return {{world.item_rules.money, *amount}};
    if (amount && loading.worth_reporting("money") && loading.worth_reporting("item"))
      amounts.error(
          "this amount names no currency; write it as {coin: 5}, give exactly one item "
          "'currency: true', or set 'items.money' in world.yaml");
    return {};
  }
  std::vector<Price> money;
  for (const Value entry : amounts.entries()) {
    const ItemRef item = loading.find_key(entry, loading.world.items, "item");
    const std::optional<std::int64_t> amount = entry.integer(least, most);
    if (item && !world.items[item].currency)
      entry.error(quote(entry.node().key) + " is not a currency; that takes 'currency: true'");
    else if (item && amount)
      money.push_back({item, *amount});
  }
  return money;
}

Price read_price(Loading& loading, Value written) {
  const std::vector<Price> money = read_money(loading, written, 1, max_price);
  if (money.size() > 1) written.error("a price is in one currency, and this names several");
  return money.empty() ? Price{} : money.front();
}

std::vector<ItemRef> read_wears(Loading& loading, Value written, std::vector<Stack>& carries) {
  const Catalog<ItemDef>& all = loading.world.items;
  std::vector<ItemRef> worn = loading.find_all(written, all, "item");
  std::set<std::string> slots;
  for (const ItemRef ref : worn) {
    const ItemDef& item = all[ref];
    if (item.slot.empty())
      written.error(quote(item.name) + " cannot be worn, as it has no 'slot'");
    else if (!slots.insert(item.slot).second)
      written.error("two of these are worn in the slot " + quote(item.slot));
    items::add(carries, {item.name, 1});
  }
  return worn;
}

Rate read_rate(Value written, double most, Rate fallback) {
  const std::optional<float> share = written.fraction(most);
  return share ? Rate{std::llround(static_cast<double>(*share) * Rate::whole)} : fallback;
}

void check_room(const World& world, Value where, const std::vector<Stack>& stacks,
                std::int32_t capacity) {
  if (const std::int64_t room = items::room_for(world, stacks); room > capacity)
    where.error(
        fmt::format("these items need {} units of room, and 'capacity' is {}", room, capacity));
}

}  // namespace yonder::formats
