#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <limits>
#include <map>

#include "formats/fingerprint.h"
#include "formats/recording/recording.h"
#include "sim/inspect/brains.h"
#include "sim/inspect/state_hash.h"
#include "sim/sector/sector.h"
#include "tools/cli/commands.h"
#include "tools/cli/open_world.h"

namespace yonder::cli {
namespace {

namespace recording = formats::recording;

struct ReplayFlags {
  std::string file;
  std::string world;
  std::int64_t trace = 0;
  bool json = false;
};

struct Difference {
  std::string sector;
  Tick tick = 0;
  std::string what;
};

class Replay {
 public:
  Replay(const World& world, std::uint64_t seed, RecordId traced, std::FILE* trace_out)
      : world_(world), seed_(seed), traced_(traced), trace_out_(trace_out) {}

  std::optional<Difference> take(recording::Start& start) {
    sectors_.erase(start.sector);
    const Moment moment{world_, seed_, world_.atlas.sectors.find(start.sector), 0, start.time};
    Sector& sector =
        sectors_.try_emplace(start.sector, moment, std::move(start.records)).first->second;
    if (traced_) sector.trace(traced_);
    return compare(start.sector, sector, start.hash);
  }

  std::optional<Difference> take(const recording::Step& step) {
    const auto found = sectors_.find(step.sector);
    if (found == sectors_.end()) return Difference{step.sector, step.tick, "it was never started"};
    Sector& sector = found->second;
    if (const Tick next = sector.state().now.tick + 1; next != step.tick)
      return Difference{step.sector, next, fmt::format("tick {} stands in its place", step.tick)};
    sector.step(step.inputs);
    sector.take_changes();
    ++ticks;
    if (traced_) print_trace(step, sector.state());
    return compare(step.sector, sector, step.hash);
  }

  std::int64_t ticks = 0;
  bool has_traced() const { return !last_traced_.empty(); }

 private:
  static std::optional<Difference> compare(const std::string& name, const Sector& sector,
                                           std::uint64_t recorded) {
    const std::uint64_t hash = inspect::state_hash(sector.state());
    if (hash == recorded) return std::nullopt;
    return Difference{name, sector.state().now.tick,
                      fmt::format("the hash is {:016x}, and was {:016x}", hash, recorded)};
  }

  // Whenever the brain turns to something else.
  void print_trace(const recording::Step& step, const SectorState& state) {
    const std::optional<graph::Explanation> brain = inspect::explain_brain(state, traced_);
    if (!brain || brain->active.empty() ||
        std::exchange(last_traced_, brain->active) == brain->active)
      return;
    fmt::print(trace_out_, "sector {}, tick {}, {}\n{}\n", step.sector, step.tick,
               to_string(state.now.time), to_string(*brain));
  }

  const World& world_;
  std::uint64_t seed_;
  RecordId traced_;
  std::FILE* trace_out_;
  std::vector<std::string> last_traced_;
  std::map<std::string, Sector> sectors_;
};

int report(const ReplayFlags& flags, const Replay& replay,
           const std::optional<Difference>& difference, std::int64_t line, bool complete) {
  if (flags.json) {
    nlohmann::ordered_json result{
        {"matches", !difference}, {"ticks", replay.ticks}, {"complete", complete}};
    if (difference) {
      result["first_difference"] = {
          {"sector", difference->sector}, {"tick", difference->tick}, {"line", line}};
    }
    fmt::print("{}\n", result.dump());
  } else if (difference) {
    fmt::print("{}:{}: sector {} first differs at tick {}: {}\n", flags.file, line,
               nlohmann::json(difference->sector).dump(), difference->tick, difference->what);
    fmt::print(
        "The recording, the world's content or the program has changed since it was made.\n");
  } else {
    fmt::print("{} ticks replayed, and every hash matches\n", replay.ticks);
  }
  return difference ? exit_failed : exit_ok;
}

int run(const ReplayFlags& flags) {
  recording::Reader reader(flags.file);
  const std::string& folder = flags.world.empty() ? reader.header().world_folder : flags.world;
  const auto world = open_world(folder);
  if (formats::fingerprint_of(folder) != reader.header().fingerprint)
    fmt::print(stderr, "warning: the content has been edited since the recording was made\n");
  Replay replay(*world, reader.header().seed, {static_cast<std::uint64_t>(flags.trace)},
                flags.json ? stderr : stdout);
  std::optional<Difference> difference;
  bool complete = false;
  while (auto entry = reader.next(*world)) {
    if (const auto* end = std::get_if<recording::End>(&*entry)) {
      complete = end->lines == reader.line() - 1 && !reader.next(*world);
      if (!complete)
        throw std::runtime_error(fmt::format(
            "{}: lines have been added or removed: its end should be its last line, and number {}",
            flags.file, end->lines + 1));
    } else if (auto* start = std::get_if<recording::Start>(&*entry)) {
      difference = replay.take(*start);
    } else {
      difference = replay.take(std::get<recording::Step>(*entry));
    }
    if (difference) break;
  }
  if (!difference && !complete)
    fmt::print(stderr, "warning: the recording has no end, as after a crash\n");
  if (flags.trace != 0 && !replay.has_traced())
    fmt::print(stderr, "warning: no brain with the id {} ran in this recording\n", flags.trace);
  return report(flags, replay, difference, reader.line(), complete);
}

}  // namespace

void add_replay(CommandLine program) {
  const auto flags = std::make_shared<ReplayFlags>();
  program.subcommand("replay", "Run a recording again, and compare every tick's hash")
      .text("FILE", flags->file, "What `serve --record` wrote", Need::required)
      .text("--world", flags->world, "The world's folder, if it has moved since")
      .number("--trace", flags->trace, 1, std::numeric_limits<std::int64_t>::max(),
              "Show the brain with this id whenever it turns to something else")
      .flag("--json", flags->json, "Print one JSON object")
      .runs([flags] { return run(*flags); });
}

}  // namespace yonder::cli
