#include "tools/bench/rig.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/inspect/state_hash.h"
#include "sim/state/sector_state.h"

namespace yonder::bench {
namespace {

constexpr Tick ticks_between_collections = 2;

Moment first_moment_of(const World& world) {
  return {world, world.seed, SectorRef{0}, 0, world.calendar.start};
}

Sector founded(const World& world, const std::vector<Location>& players,
               std::vector<RecordId>& ids) {
  std::vector<Record> records = founding_records(first_moment_of(world));
  for (const Location& location : players) {
    PlayerRecord player = new_player(world, fmt::format("player {}", ids.size()));
    player.location = location;
    player.online = true;
    ids.push_back(player.id);
    records.emplace_back(std::move(player));
  }
  return {first_moment_of(world), std::move(records)};
}

}  // namespace

double Takings::tick_ms_at(double percentile) const {
  std::vector<double> sorted = ticks_ms;
  std::ranges::sort(sorted);
  return sorted.at(static_cast<std::size_t>(std::ceil(ticks() * percentile / 100)) - 1);
}

class Rig::Drain final : public Pipe {
 public:
  explicit Drain(Takings& takings) : takings_(takings) {}

  void send(std::string message) override {
    takings_.link_bytes += static_cast<double>(message.size());
  }
  void close() override {}

 private:
  Takings& takings_;
};

Rig::Rig(std::shared_ptr<const World> world, const std::vector<Location>& players)
    : world_(std::move(world)),
      sector_(founded(*world_, players, players_)),
      gateway_{.pipe = std::make_shared<Drain>(takings),
               .followed = {players_.begin(), players_.end()}} {}

Rig::~Rig() = default;

void Rig::command(RecordId player, command::Action action) {
  inputs_.commands.push_back({.player = player, .action = std::move(action)});
}

void Rig::mail(RecordId to, Message message) {
  inputs_.mail.push_back(
      {.id = ++last_mail_, .to_record = to, .at = sector_.time(), .message = std::move(message)});
}

double Rig::tick() {
  keep_players_in();
  Inputs inputs = std::exchange(inputs_, {});
  inputs.time = sector_.time() + world_->calendar.span_of_ticks(1);
  const SenseWork sensed = state().teamwork.sense_work;
  const std::int64_t searches = state().spaces.searches();

  const double began_ns = thread_cpu_ns();
  double since_ns = began_ns;
  const auto lap_ns = [&] {
    const double from_ns = std::exchange(since_ns, thread_cpu_ns());
    return since_ns - from_ns;
  };
  Outputs outputs = sector_.step(inputs, [&](TickPhase phase) {
    takings.phases_ns[static_cast<std::size_t>(phase)] += lap_ns();
  });
  journal_.read_tick(state(), state().changes, outputs.frame, outputs.reports);
  const News news{.sector = SectorRef{0},
                  .frame = std::make_shared<const Frame>(std::move(outputs.frame))};
  shares_.send(news, std::span(&gateway_, 1), sector_);
  const Changes changes =
      state().now.tick % ticks_between_collections == 0 ? sector_.take_changes() : Changes();
  takings.link_ns += lap_ns();

  takings.ticks_ms.push_back((since_ns - began_ns) / 1e6);
  takings.looks += static_cast<double>(state().teamwork.sense_work.looks - sensed.looks);
  takings.paths += static_cast<double>(state().spaces.searches() - searches);
  count(*news.frame, changes);
  reports_.insert(reports_.end(), outputs.reports.begin(), outputs.reports.end());
  return since_ns - began_ns;
}

// Once a second, as a client would. It also shows that they are still there.
void Rig::keep_players_in() {
  for (std::size_t nth = state().now.tick % ticks_per_second; nth < players_.size();
       nth += ticks_per_second) {
    command(players_[nth],
            command::Acknowledge{state().records.get<PlayerRecord>(players_[nth]).last_receipt});
  }
}

void Rig::count(const Frame& frame, const Changes& changes) {
  for (const Body& body : state().bodies) {
    takings.bodies += body.alive() ? 1 : 0;
    takings.fighting += body.in_combat ? 1 : 0;
    takings.walking += !body.in_combat && body.state == BodyState::moving ? 1 : 0;
    takings.waiting += body.intent && !defers(body.state, *body.intent) ? 1 : 0;
  }
  for (const CellChanges& cell : frame.cells) {
    takings.blows += static_cast<double>(std::ranges::count_if(cell.strikes, [](const Strike& it) {
      return it.skill && it.result != StrikeResult::launched;
    }));
  }
  takings.deaths += static_cast<double>(changes.deaths.size());
  takings.lines += static_cast<double>(frame.lines.size());
}

void Rig::account(Report& report) const {
  const Takings& it = takings;
  report.figures.insert(report.figures.end(), {{"bodies", it.bodies / it.ticks()},
                                               {"tick_ms_p50", it.tick_ms_at(50)},
                                               {"tick_ms_p99", it.tick_ms_at(99)},
                                               {"tick_ms_longest", it.tick_ms_at(100)},
                                               {"fighting_percent", 100 * it.fighting / it.bodies},
                                               {"walking_percent", 100 * it.walking / it.bodies},
                                               {"waiting_percent", 100 * it.waiting / it.bodies},
                                               {"looks_per_s", it.per_second(it.looks)},
                                               {"attacks_per_s", it.per_second(it.blows)},
                                               {"paths_per_s", it.per_second(it.paths)},
                                               {"deaths_per_s", it.per_second(it.deaths)},
                                               {"lines_per_s", it.per_second(it.lines)},
                                               {"link_bytes_per_body", it.link_bytes / it.bodies}});
  for (std::size_t phase = 0; phase < it.phases_ns.size(); ++phase)
    report.figures.emplace_back(fmt::format("{}_ns", tick_phase_names[phase]),
                                it.phases_ns[phase] / it.bodies);
  report.figures.emplace_back("link_ns", it.link_ns / it.bodies);
  report.notes.emplace_back("hash", fmt::format("{:016x}", inspect::state_hash(state())));
  if (!reports_.empty()) report.faults.push_back(reports_.front());
  report.fault_if(sector_.census().players != std::ssize(players_), "a player has left the world");
  report.fault_if(it.link_bytes == 0, "nothing was encoded for the gateway");
}

}  // namespace yonder::bench
