// The commands of `yonder ctl` about items, and the audit.
#include <fmt/core.h>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/admin_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using AdminStub = v1::AdminService::Stub;

struct ItemFlags {
  Subject holder;
  std::string item;
  Paging paging;
};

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

Report belongings(const Options& options, const ItemFlags& flags) {
  v1::GetBelongingsRequest request;
  request.mutable_holder()->set_id(id_of(options, flags.holder));
  const v1::GetBelongingsResponse response = call(options, &AdminStub::GetBelongings, request);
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
          {fmt::format("{} ({}), in {}", response.holder_id(), or_dash(response.name()),
                       response.sector()),
           table}};
}

Report transfers(const Options& options, const ItemFlags& flags) {
  v1::ListTransfersRequest request;
  request.mutable_holder()->set_id(id_of(options, flags.holder));
  request.set_item(plain("--item", flags.item));
  flags.paging.fill(request);
  const v1::ListTransfersResponse response = call(options, &AdminStub::ListTransfers, request);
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
          {table, next_page_line(next)}};
}

Report totals(const Options& options, const ItemFlags& flags) {
  v1::ListItemTotalsRequest request;
  request.set_item(plain("--item", flags.item));
  const v1::ListItemTotalsResponse response = call(options, &AdminStub::ListItemTotals, request);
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
  return {{{"totals", list}}, {table}};
}

Report audit(const Options& options) {
  const v1::AuditResponse response = call(options, &AdminStub::Audit);
  if (response.violations().empty()) return {json_of(response), {"no violations"}};
  return {
      json_of(response), {response.violations().begin(), response.violations().end()}, exit_failed};
}

}  // namespace

void add_item_commands(Commands& commands) {
  Family<ItemFlags> family(commands);
  ItemFlags& flags = family.flags();
  const auto of_holder = [&](CommandLine line) {
    return add_subject_flags(line, flags.holder, "A player, person or container");
  };
  of_holder(family.add("items", "List what someone or something holds", belongings));
  add_paging_flags(
      of_holder(family.add("transfers", "List a holder's item history, newest first", transfers)),
      flags.paging)
      .text("--item", flags.item, "Only this item");
  family.add("totals", "Sum each item by its sources and sinks", totals)
      .text("--item", flags.item, "Only this item");
  commands.add("audit", "Check the stored world's invariants", audit);
}

}  // namespace yonder::cli::ctl
