#include <fmt/core.h>

#include <algorithm>

#include "server/accounts/names.h"
#include "server/admin/operations.h"
#include "sim/core/text.h"
#include "sim/state/world.h"

namespace yonder::admin {
namespace {

RecordId holder_of(Archive& archive, const v1::HolderKey& key) {
  if (key.key_case() == v1::HolderKey::KEY_NOT_SET)
    throw invalid("name a holder, by its id or as a player's name");
  if (key.key_case() == v1::HolderKey::kId) return read_id(key.id());
  check_text("player's name", key.player_name());
  const RecordId id = archive.find_player(accounts::name_key(key.player_name()));
  if (!id) throw not_found(fmt::format("no character is named '{}'", key.player_name()));
  return id;
}

Rejection no_holder(RecordId id) {
  return not_found(fmt::format("no player, person or container has the id {}", id.value));
}

Rejection no_item(const World& world, const std::string& item) {
  return not_found(
      fmt::format("there is no item '{}'{}", item, suggestion(item, world.items.names())));
}

// A mistake must not read as "nothing moved". History outlasts holders and items, so it comes
// first.
void explain_no_history(const World& world, Archive& archive, const TransferQuery& query) {
  if (!query.item.empty() && !world.items.find(query.item)) throw no_item(world, query.item);
  if (!archive.find_holder(query.holder) &&
      archive.transfers({.holder = query.holder, .limit = 1}).transfers.empty())
    throw no_holder(query.holder);
}

void write(const TransferEntry& entry, v1::LedgerTransfer& out) {
  out.set_number(entry.number);
  out.set_time_ms(entry.transfer.at.ms);
  out.set_sector(entry.sector);
  out.set_giver_id(entry.transfer.giver.value);
  out.set_giver_name(entry.giver_name);
  out.set_taker_id(entry.transfer.taker.value);
  out.set_taker_name(entry.taker_name);
  out.set_item(entry.transfer.item);
  out.set_count(entry.transfer.count);
  out.set_reason(entry.transfer.reason);
}

void write(const ItemFlow& flow, v1::ItemFlow& out) {
  out.set_reason(flow.reason);
  out.set_count(flow.count);
}

}  // namespace

v1::GetBelongingsResponse get_belongings(const Office& office,
                                         const v1::GetBelongingsRequest& request) {
  Archive& archive = *office.database.archive;
  const RecordId id = holder_of(archive, request.holder());
  const std::optional<HolderEntry> holder = archive.find_holder(id);
  if (!holder) throw no_holder(id);
  v1::GetBelongingsResponse response;
  response.set_holder_id(id.value);
  response.set_name(holder->name);
  response.set_sector(holder->sector);
  for (const auto& [item, count] : holder->items) {
    v1::Holding& out = *response.add_holdings();
    out.set_item(item);
    out.set_count(count);
    out.set_worn(std::ranges::count(holder->worn, item) > 0);
  }
  return response;
}

v1::ListTransfersResponse list_transfers(const Office& office,
                                         const v1::ListTransfersRequest& request) {
  const auto content = office.world.get();
  const World& world = *content;
  Archive& archive = *office.database.archive;
  if (!request.item().empty()) check_text("item", request.item());
  const TransferQuery query{.holder = holder_of(archive, request.holder()),
                            .item = request.item(),
                            .before = read_page_token(request.page_token()),
                            .limit = read_page_size(request.page_size())};
  const TransferPage page = archive.transfers(query);
  if (page.transfers.empty() && query.before == 0) explain_no_history(world, archive, query);
  v1::ListTransfersResponse response;
  response.set_holder_id(query.holder.value);
  for (const TransferEntry& entry : page.transfers) write(entry, *response.add_transfers());
  if (page.more) response.set_next_page_token(std::to_string(page.transfers.back().number));
  return response;
}

v1::ListItemTotalsResponse list_item_totals(const Office& office,
                                            const v1::ListItemTotalsRequest& request) {
  const auto content = office.world.get();
  const World& world = *content;
  Archive& archive = *office.database.archive;
  const std::string& item = request.item();
  if (!item.empty()) check_text("item", item);
  const std::vector<ItemTotal> totals = archive.item_totals(item);
  // The database may have items that content has dropped.
  if (totals.empty() && !item.empty() && !world.items.find(item)) throw no_item(world, item);
  v1::ListItemTotalsResponse response;
  for (const ItemTotal& total : totals) {
    v1::ItemTotal& out = *response.add_totals();
    out.set_item(total.item);
    out.set_held(total.held);
    for (const ItemFlow& flow : total.sources) write(flow, *out.add_sources());
    for (const ItemFlow& flow : total.sinks) write(flow, *out.add_sinks());
  }
  return response;
}

}  // namespace yonder::admin
