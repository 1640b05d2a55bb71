// The commands of `yonder ctl` about pinned cells and world flags.
#include <fmt/format.h>

#include <algorithm>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "tools/cli/ctl_site.h"
#include "yonder/v1/admin_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using AdminStub = v1::AdminService::Stub;

struct WorldFlags {
  SiteFlags site;
  std::string span = "10min";
  std::string flag;
  std::string value;
};

Report pin_cells(const Options& options, const WorldFlags& flags) {
  v1::PinCellsRequest request;
  flags.site.fill(request);
  request.set_duration_s(static_cast<std::int32_t>(std::min<std::int64_t>(
      read_seconds("--for", flags.span), std::numeric_limits<std::int32_t>::max())));
  const v1::PinCellsResponse response = call(options, &AdminStub::PinCells, request);
  return {json_of(response),
          {fmt::format("cells pinned for {}: {}", flags.span, response.cells())}};
}

Report free_cells(const Options& options, const WorldFlags& flags) {
  v1::FreeCellsRequest request;
  flags.site.fill(request);
  const v1::FreeCellsResponse response = call(options, &AdminStub::FreeCells, request);
  return {json_of(response), {fmt::format("cells freed: {}", response.cells())}};
}

Report pinned_cells(const Options& options) {
  const v1::ListPinnedCellsResponse response = call(options, &AdminStub::ListPinnedCells);
  Table table{{"SECTOR", "MAP", "CELL", "CENTRE", "UNTIL"}};
  for (const v1::PinnedCell& cell : response.cells()) {
    table.push_back({cell.sector(), cell.map(), fmt::format("{},{}", cell.x(), cell.z()),
                     fmt::format("{},{}", cell.centre().x(), cell.centre().z()),
                     calendar_text(cell.until_ms())});
  }
  const auto& absent = response.absent_sectors();
  return {json_of(response),
          {table, absent.empty() ? "" : fmt::format("not running: {}", fmt::join(absent, ", "))}};
}

Report world_flags(const Options& options) {
  const v1::ListFlagsResponse response = call(options, &AdminStub::ListFlags);
  Table table{{"FLAG", "VALUE", "INITIAL", "SET ON", "IN"}};
  for (const v1::WorldFlag& flag : response.flags()) {
    table.push_back({flag.name(), flag.value(), flag.initial(),
                     flag.set_in().empty() ? "-" : calendar_text(flag.set_ms()),
                     or_dash(flag.set_in())});
  }
  return {json_of(response), {table}};
}

Report set_flag(const Options& options, const WorldFlags& flags) {
  v1::SetFlagRequest request;
  request.set_flag(plain("the flag", flags.flag));
  request.set_value(plain("the value", flags.value));
  return done_at(call(options, &AdminStub::SetFlag, request).time_ms());
}

}  // namespace

void add_world_commands(Commands& commands) {
  Family<WorldFlags> family(commands);
  WorldFlags& flags = family.flags();
  const auto of_cells = [&](CommandLine line) {
    return add_site_flags(line, flags.site,
                          "Every cell within so many metres of --at, along each axis");
  };
  of_cells(family.add("pin-cells", "Keep cells near for a while", pin_cells))
      .text("--for", flags.span, "How long, up to a day");
  of_cells(family.add("free-cells", "End pins; --map alone ends all of a map's", free_cells));
  commands.add("pinned-cells", "List the cells that operators keep near", pinned_cells);
  commands.add("flags", "List the world's flags", world_flags);
  const auto of_flag = [&](CommandLine line) {
    return line.text("flag", flags.flag, "One of the world's flags", Need::required);
  };
  of_flag(family.add("set-flag", "Set a world flag", set_flag))
      .text("value", flags.value, "As content writes it", Need::required);
  of_flag(family.add("reset-flag", "Give a world flag back to content", set_flag));
}

}  // namespace yonder::cli::ctl
