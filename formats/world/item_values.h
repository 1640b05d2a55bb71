// How content writes amounts of items.
#pragma once

#include <vector>

#include "formats/world/loading.h"

namespace yonder::formats {

constexpr std::int64_t max_capacity = 1000;
constexpr std::int64_t max_price = 1'000'000'000'000;

// A table's cell such as "coin: 20, potion: 2" as the mapping that it spells. Any other value comes
// back as it is.
Value as_mapping(Loading& loading, Value written);

// Such as {coin: 20, potion: 2}.
std::vector<Stack> read_stacks(Loading& loading, Value written);
// A number in the world's money, or such as {coin: 20, token: 1}.
std::vector<Price> read_money(Loading& loading, Value written, std::int64_t least,
                              std::int64_t most);
Price read_price(Loading& loading, Value written);
// Adds one of each to `carries`.
std::vector<ItemRef> read_wears(Loading& loading, Value written, std::vector<Stack>& carries);
Rate read_rate(Value written, double most, Rate fallback);
// Reports `where` when the stacks need more room than there is.
void check_room(const World& world, Value where, const std::vector<Stack>& stacks,
                std::int32_t capacity);

void load_loot(Loading& loading);

}  // namespace yonder::formats
