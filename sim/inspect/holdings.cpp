#include "sim/inspect/holdings.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/items/stacks.h"

namespace yonder::inspect {
namespace {

struct Account {
  std::int64_t held = 0;
  std::int64_t by_ledger = 0;
};

const Belongings* belongings_in(const Record& record) {
  return std::visit(
      [](const auto& typed) -> const Belongings* {
        if constexpr (requires { typed.belongings; })
          return &typed.belongings;
        else
          return nullptr;
      },
      record);
}

bool is_well_formed(const Belongings& belongings) {
  const auto in_bounds = [](const Stack& it) { return it.count > 0 && it.count <= max_item_count; };
  const auto is_held = [&](const std::string& item) {
    return items::count_of(belongings.items, item) > 0;
  };
  return std::ranges::adjacent_find(belongings.items, std::greater_equal<>(), &Stack::item) ==
             belongings.items.end() &&
         std::ranges::all_of(belongings.items, in_bounds) &&
         std::ranges::all_of(belongings.worn, is_held);
}

}  // namespace

std::vector<std::string> unaccounted_items(std::span<const Record> records,
                                           std::span<const Transfer> transfers) {
  std::vector<std::string> found;
  std::map<std::pair<RecordId, std::string_view>, Account> accounts;
  for (const Record& record : records) {
    const Belongings* belongings = belongings_in(record);
    if (!belongings) continue;
    if (!is_well_formed(*belongings))
      found.push_back(fmt::format(
          "{} has a count out of bounds or of order, or wears what it lacks", id_of(record).value));
    for (const Stack& stack : belongings->items)
      accounts[{id_of(record), stack.item}].held += stack.count;
  }
  for (const Transfer& transfer : transfers) {
    if (transfer.giver) accounts[{transfer.giver, transfer.item}].by_ledger -= transfer.count;
    if (transfer.taker) accounts[{transfer.taker, transfer.item}].by_ledger += transfer.count;
  }
  for (const auto& [key, account] : accounts)
    if (account.held != account.by_ledger)
      found.push_back(fmt::format("{} holds {} of {}, and the ledger leaves it {}", key.first.value,
                                  account.held, key.second, account.by_ledger));
  return found;
}

}  // namespace yonder::inspect
