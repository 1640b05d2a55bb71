#include "server/admin/content/leftovers.h"

#include <fmt/core.h>

#include <algorithm>

#include "server/admin/live/live_sectors.h"
#include "server/admin/office.h"
#include "server/shard/visit.h"
#include "sim/inspect/leftovers.h"

namespace yonder::admin {
namespace {

constexpr int max_in_a_sector = 200;
constexpr int max_in_all = 5000;
constexpr std::size_t max_ids = 10;

void add(v1::ListLeftoversResponse& response, v1::LeftoverFate fate, const std::string& what,
         std::size_t count, std::span<const RecordId> records) {
  if (response.leftovers_size() == max_in_a_sector) {
    response.set_cut_short(true);
    return;
  }
  v1::Leftover& out = *response.add_leftovers();
  out.set_fate(fate);
  out.set_what(what);
  out.set_count(static_cast<std::int32_t>(count));
  for (const RecordId id : records.first(std::min(records.size(), max_ids)))
    out.add_record_ids(id.value);
}

}  // namespace

v1::ListLeftoversResponse list_leftovers(const Office& office,
                                         const v1::ListLeftoversRequest& request) {
  auto all = office.sectors.ask_all<v1::ListLeftoversResponse>(request);
  v1::ListLeftoversResponse response;
  bool cut_short = false;
  for (auto& [sector, found] : all.answers) {
    cut_short |= found.cut_short();
    for (v1::Leftover& leftover : *found.mutable_leftovers()) {
      leftover.set_sector(sector);
      if (response.leftovers_size() < max_in_all)
        *response.add_leftovers() = std::move(leftover);
      else
        cut_short = true;
    }
  }
  response.set_cut_short(cut_short);
  for (const std::string& sector : all.absent) response.add_absent(sector);
  return response;
}

v1::ListLeftoversResponse leftovers_in(Visit& visit, const v1::ListLeftoversRequest&) {
  v1::ListLeftoversResponse response;
  for (const Leftovers& rows : visit.leftovers()) {
    add(response, rows.mended ? v1::LEFTOVER_FATE_MENDED : v1::LEFTOVER_FATE_DORMANT,
        fmt::format("{}: {}", rows.table, rows.why), rows.records.size(), rows.records);
  }
  for (const Leftover& name : inspect::leftovers(visit.sector().state())) {
    add(response, v1::LEFTOVER_FATE_KEPT, fmt::format("the {} '{}'", name.what, name.name),
        name.count, name.ids);
  }
  return response;
}

}  // namespace yonder::admin
