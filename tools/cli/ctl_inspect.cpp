// The commands of `yonder ctl` that look at the world, a map or a sector.
#include "tools/cli/ctl_inspect.h"

#include "tools/cli/ctl_families.h"

namespace yonder::cli::ctl {
namespace {

using std::to_string;

struct InspectFlags {
  std::string sector;
  std::string map;
  bool navmesh = false;
};

std::string box_text(const v1::Box& box) {
  return point_text(box.min()) + " to " + point_text(box.max());
}

Report show_world(const Options& options, const InspectFlags&) {
  const v1::DescribeWorldResponse world = call(options, &Inspector::DescribeWorld);
  Report report{json_of(world),
                {fmt::format("{}, {}; content {}", world.name(),
                             world.time_ms() == 0 ? "in which no sector runs"
                                                  : calendar_text(world.time_ms()),
                             world.fingerprint())}};
  add_table(report, {"MAP", "SECTOR", "BOUNDS", "CELL", "PLACES"}, world.maps(),
            [](const v1::MapSummary& map) {
              return Cells{map.name(), map.sector(), box_text(map.bounds()),
                           fmt::format("{:g} m", map.cell_m()), to_string(map.places_size())};
            });
  add_table(report, {"KIND", "FACTION", "LEVEL", "DISPOSITION", "GRAPH"}, world.kinds(),
            [](const v1::KindSummary& kind) {
              return Cells{kind.name(), kind.faction(), to_string(kind.level()), kind.disposition(),
                           or_dash(kind.graph())};
            });
  return report;
}

Report show_map(const Options& options, const InspectFlags& flags) {
  v1::DescribeMapRequest request;
  request.set_map(plain("the map", flags.map));
  request.set_with_navmesh(flags.navmesh);
  const v1::DescribeMapResponse map = call(options, &Inspector::DescribeMap, request);
  Report report{
      json_of(map),
      {fmt::format("{} in sector {}: {}, {}", map.map().name(), map.map().sector(),
                   box_text(map.map().bounds()),
                   map.has_ground()
                       ? fmt::format("{} by {} tiles", map.ground().columns(), map.ground().rows())
                       : "open space"),
       flags.navmesh ? fmt::format("its navmesh has {} polygons", map.navmesh_size()) : ""}};
  add_table(report, {"PLACE", "REGION"}, map.places(), [](const v1::MapPlace& place) {
    return Cells{place.name(), box_text(place.region())};
  });
  add_table(report, {"PORTAL", "LABEL", "SORT", "AT", "TO"}, map.portals(),
            [](const v1::MapPortal& portal) {
              return Cells{portal.name(), or_dash(portal.label()), portal.gate() ? "gate" : "door",
                           point_text(portal.entry()), portal.to_map()};
            });
  add_table(report, {"SPAWN", "LABEL", "KIND", "COUNT", "REGION"}, map.spawns(),
            [](const v1::MapSpawn& spawn) {
              return Cells{spawn.name(), or_dash(spawn.label()), spawn.kind(),
                           to_string(spawn.count()), box_text(spawn.region())};
            });
  return report;
}

Report show_sector(const Options& options, const InspectFlags& flags) {
  v1::InspectSectorRequest request;
  request.set_sector(plain("the sector", flags.sector));
  const v1::InspectSectorResponse sector = call(options, &Inspector::InspectSector, request);
  const v1::SectorCounts& counts = sector.counts();
  const v1::SenseCounts& work = sector.senses();
  const std::string running = sector.asleep() ? "asleep" : "awake";
  Report report{
      json_of(sector),
      {fmt::format("{}, epoch {}, tick {}, {}: {}", sector.sector(), sector.epoch(), sector.tick(),
                   calendar_text(sector.time_ms()),
                   sector.held() ? "held (" + sector.hold_reason() + ")" : running),
       fmt::format("tempo {}%{}; longest tick {} us; commit lag {} us; {} changes wait",
                   sector.tempo_percent(), sector.thrifty() ? ", thrifty" : "",
                   sector.longest_tick_us(), sector.commit_lag_us(), counts.waiting_changes()),
       fmt::format(
           "{} players, {} queued, {} minions, {} containers; {} bodies fight, {} are traced",
           counts.players(), counts.queued(), counts.minions(), counts.containers(),
           counts.fighting(), counts.traced()),
       fmt::format("senses: {} looks, {} bodies weighed, {} sight lines; {} noises, {} dropped",
                   work.looks(), work.weighed(), work.sight_lines(), work.noises(),
                   work.noises_dropped()),
       Table{{"", "NEAR", "FAR"},
             {"people", to_string(counts.near_people()), to_string(counts.far_people())},
             {"monsters", to_string(counts.near_monsters()), to_string(counts.far_monsters())},
             {"cells", to_string(counts.near_cells()), to_string(counts.far_cells())}}}};
  add_table(report, {"PHASE", "MEAN US", "LONGEST US"}, sector.phases(),
            [](const v1::PhaseTiming& phase) {
              return Cells{phase.name(), fmt::format("{:.1f}", phase.mean_us()),
                           fmt::format("{:.1f}", phase.longest_us())};
            });
  add_table(report, {"MAP", "CELL", "IS", "CAUSE", "KEEPER", "BODIES"}, sector.cells(),
            [](const v1::CellView& cell) {
              return Cells{cell.map(),
                           fmt::format("{},{}", cell.x(), cell.z()),
                           cell.near() ? "near" : "far",
                           word_for(cell.cause()),
                           or_dash(cell.keeper_name()),
                           to_string(cell.bodies())};
            });
  add_values(report, "VARIABLE", sector.blackboard());
  return report;
}

}  // namespace

void add_inspect_commands(Commands& commands) {
  Family<InspectFlags> family(commands);
  InspectFlags& flags = family.flags();
  family.add("world", "Show the running content's maps and kinds, and the time", show_world);
  family.add("map", "Show a map's places, portals and spawns; --json adds its ground", show_map)
      .text("map", flags.map, "Its name", Need::required)
      .flag("--navmesh", flags.navmesh, "Fetch its polygons too");
  family
      .add("sector", "Show a sector's counts, tick phases, near cells and blackboard", show_sector)
      .text("sector", flags.sector, "Its name", Need::required);
}

}  // namespace yonder::cli::ctl
