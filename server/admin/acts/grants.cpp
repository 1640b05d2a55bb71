// Items from a studio's shop. A key is stored with its order, so of any number of calls one alone
// mails it, and all wait for the same Act.
#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>

#include "server/admin/acts/orders.h"
#include "server/admin/acts/player_acts.h"
#include "sim/state/world.h"

namespace yonder::admin {
namespace {

constexpr double max_stacks = 32;
constexpr std::size_t max_source_bytes = 40;

std::string source_of(const std::string& given) {
  if (given.empty()) return "grant:operator";
  const auto is_fit = [](char byte) { return absl::ascii_isalnum(byte) || byte == '_'; };
  if (given.size() > max_source_bytes || !std::ranges::all_of(given, is_fit))
    throw invalid(
        fmt::format("the source must be at most {} letters, digits and '_'", max_source_bytes));
  return "grant:" + given;
}

GrantOrder order_of(const v1::GrantItemsRequest& request) {
  check_range("number of items", request.items_size(), 1, max_stacks);
  GrantOrder order{.act = fresh_act_id(), .source = source_of(request.source())};
  for (const v1::GrantedItem& item : request.items()) {
    check_text("item", item.item());
    check_range("count", static_cast<double>(item.count()), 1, max_item_count);
    order.stacks.push_back({item.item(), item.count()});
  }
  std::ranges::sort(order.stacks, {}, &Stack::item);
  if (const auto twice = std::ranges::adjacent_find(order.stacks, {}, &Stack::item);
      twice != order.stacks.end())
    throw invalid(fmt::format("the item '{}' is named twice", twice->item));
  return order;
}

// Stored, and compared with later calls' for good: its form must not change.
std::string terms_of(std::uint64_t player, const GrantOrder& order) {
  std::string terms = fmt::format("to {} from {}:", player, order.source);
  for (const Stack& stack : order.stacks) terms += fmt::format(" {} '{}'", stack.count, stack.item);
  return terms;
}

// A mistake that is caught here does not use up the key.
GrantEntry store_grant(const Office& office, const v1::GrantItemsRequest& request,
                       const GrantOrder& order, const GrantEntry& entry) {
  const auto world = office.world.get();
  for (const Stack& stack : order.stacks) check_name("item", stack.item, world->items.names());
  const RecordId player{request.player_id()};
  if (player.type() != RecordType::player || !office.database.archive->sector_of(player))
    throw not_found(fmt::format("no player has the id {}", player.value));
  try {
    return office.database.accounts->grant(
        request.key(), entry, encode(*world, Mail{.to_record = player, .message = order}));
  } catch (...) {
    rethrow_for_order();
  }
}

}  // namespace

Pending<v1::GrantItemsResponse> grant_items(const Office& office,
                                            const v1::GrantItemsRequest& request) {
  check_text("key", request.key());
  const GrantOrder order = order_of(request);
  const GrantEntry wanted{terms_of(request.player_id(), order), order.act};
  // Before content is asked, which may have changed since the first call.
  std::optional<GrantEntry> first = office.database.accounts->find_grant(request.key());
  if (!first) first = store_grant(office, request, order, wanted);
  if (first->terms != wanted.terms) {
    throw Rejection(grpc::StatusCode::ALREADY_EXISTS,
                    fmt::format("the key was used for another grant: {}", first->terms));
  }
  return awaiting<v1::GrantItemsResponse>(
      office, {first->act}, [repeated = first->act != order.act](const auto&, auto& response) {
        response.set_repeated(repeated);
      });
}

}  // namespace yonder::admin
