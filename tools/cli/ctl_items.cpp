#include <fmt/core.h>

#include "tools/cli/ctl.h"

namespace yonder::cli::ctl {
namespace {

v1::HolderKey holder_of(const Options& options) {
  if ((options.id == 0) == options.player.empty())
    throw UsageError("give either an id or --player NAME");
  v1::HolderKey key;
  if (options.id != 0)
    key.set_id(options.id);
  else
    key.set_player_name(plain("--player", options.player));
  return key;
}

Json transfer_json(const v1::LedgerTransfer& transfer) {
  return {{"number", transfer.number()},         {"time_ms", transfer.time_ms()},
          {"sector", transfer.sector()},         {"giver", id_json(transfer.giver_id())},
          {"giver_name", transfer.giver_name()}, {"taker", id_json(transfer.taker_id())},
          {"taker_name", transfer.taker_name()}, {"item", transfer.item()},
          {"count", transfer.count()},           {"reason", transfer.reason()}};
}

// As the holder sees it.
std::vector<std::string> transfer_row(const v1::LedgerTransfer& transfer, std::uint64_t holder) {
  const bool gained = transfer.taker_id() == holder;
  const std::uint64_t other = gained ? transfer.giver_id() : transfer.taker_id();
  return {calendar_text(transfer.time_ms()),
          transfer.item(),
          fmt::format("{:+}", gained ? transfer.count() : -transfer.count()),
          transfer.reason(),
          other == 0 ? "-" : std::to_string(other),
          or_dash(gained ? transfer.giver_name() : transfer.taker_name())};
}

}  // namespace

Report belongings(const Options& options) {
  v1::GetBelongingsRequest request;
  *request.mutable_holder() = holder_of(options);
  const v1::GetBelongingsResponse response = call(options, &Stub::GetBelongings, request);
  Json list = Json::array();
  Table table{{"ITEM", "COUNT", "WORN"}};
  for (const v1::Holding& holding : response.holdings()) {
    list.push_back(
        {{"item", holding.item()}, {"count", holding.count()}, {"worn", holding.worn()}});
    table.push_back(
        {holding.item(), std::to_string(holding.count()), holding.worn() ? "yes" : "-"});
  }
  return {{{"holder", id_json(response.holder_id())},
           {"name", response.name()},
           {"sector", response.sector()},
           {"items", list}},
          fmt::format("{} ({}), in {}\n{}", response.holder_id(), or_dash(response.name()),
                      response.sector(), format_table(table))};
}

Report transfers(const Options& options) {
  v1::ListTransfersRequest request;
  *request.mutable_holder() = holder_of(options);
  request.set_item(plain("--item", options.item));
  request.set_page_size(static_cast<std::int32_t>(options.limit));
  request.set_page_token(plain("--page", options.page));
  const v1::ListTransfersResponse response = call(options, &Stub::ListTransfers, request);
  Json list = Json::array();
  Table table{{"WHEN", "ITEM", "CHANGE", "REASON", "OTHER SIDE", "NAME"}};
  for (const v1::LedgerTransfer& transfer : response.transfers()) {
    list.push_back(transfer_json(transfer));
    table.push_back(transfer_row(transfer, response.holder_id()));
  }
  const std::string& next = response.next_page_token();
  return {{{"holder", id_json(response.holder_id())},
           {"transfers", list},
           {"next_page", next.empty() ? Json() : Json(next)}},
          format_table(table) + (next.empty() ? "" : "for more, add --page " + next + '\n')};
}

Report totals(const Options& options) {
  v1::ListItemTotalsRequest request;
  request.set_item(plain("--item", options.item));
  const v1::ListItemTotalsResponse response = call(options, &Stub::ListItemTotals, request);
  Json list = Json::array();
  Table table{{"ITEM", "SORT", "REASON", "COUNT"}};
  for (const v1::ItemTotal& total : response.totals()) {
    const auto add = [&](const std::string& sort, const auto& flows) {
      Json by_reason = Json::object();
      for (const v1::ItemFlow& flow : flows) {
        by_reason[flow.reason()] = flow.count();
        table.push_back({total.item(), sort, flow.reason(), flow.count()});
      }
      return by_reason;
    };
    list.push_back({{"item", total.item()},
                    {"held", total.held()},
                    {"sources", add("source", total.sources())},
                    {"sinks", add("sink", total.sinks())}});
    table.push_back({total.item(), "held", "-", total.held()});
  }
  return {{{"totals", list}}, format_table(table)};
}

}  // namespace yonder::cli::ctl
