#include "tests/cluster/simulation/simulate.h"

#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <map>

#include "tests/cluster/simulation/nemesis.h"
#include "tests/cluster/simulation/village.h"

namespace yonder::cluster {
namespace {

constexpr Time faults_last = 20s;
constexpr Time look_period = 100ms;
constexpr Time audit_period = 3s;
// Any move that balance calls for is made within this.
constexpr Time stillness = settling_time + 4s;

// While it lives, log lines begin with the simulated time and the process that wrote them.
class SimulatedLog {
 public:
  explicit SimulatedLog(const Scheduler& scheduler) : usual_(spdlog::default_logger()) {
    auto logger = std::make_shared<spdlog::logger>("simulated", std::make_shared<Sink>(scheduler));
    logger->set_level(usual_->level());
    spdlog::set_default_logger(std::move(logger));
  }
  ~SimulatedLog() { spdlog::set_default_logger(usual_); }

 private:
  struct Sink : spdlog::sinks::base_sink<spdlog::details::null_mutex> {
    explicit Sink(const Scheduler& of) : scheduler(of) {}
    void sink_it_(const spdlog::details::log_msg& line) override {
      fmt::print("{:8.4f} {:11} {}\n", seconds_in(scheduler.now()),
                 scheduler.acting() ? scheduler.acting()->name : "", line.payload);
    }
    void flush_() override {}
    const Scheduler& scheduler;
  };

  std::shared_ptr<spdlog::logger> usual_;
};

std::vector<std::string> draw_names(Scheduler& scheduler) {
  std::vector<std::string> names{"ada", "bert", "cleo", "dax", "eve", "fay"};
  names.resize(scheduler.between(3, 6));
  return names;
}

class Run {
 public:
  Run(std::uint64_t seed, Sabotage sabotage) : sabotage_(sabotage), site_(seed, sabotage) {
    for (const std::string& name : around_.everyone) players_.emplace_back(around_, name);
  }

  Outcome play() {
    Time converged_in{};
    try {
      while (sound() && scheduler_.now() < nemesis_.over_at()) advance();
      converged_in = converge();
      if (sound()) close_the_books();
    } catch (const std::exception& error) {
      site_.findings.violation(error.what());
    }
    return {site_.findings, scheduler_.trace_hash(), scheduler_.now(), converged_in, stock_};
  }

 private:
  bool sound() const { return site_.findings.violations.empty(); }

  void report(const std::vector<std::string>& violations) {
    for (const std::string& violation : violations) site_.findings.violation(violation);
  }

  void advance() {
    scheduler_.run_for(look_period);
    if (scheduler_.now() % audit_period == Time{}) take_stock();
  }

  void take_stock() {
    const Stock before = std::exchange(stock_, site_.backend.take_stock());
    report(audit(world_, stock_));
    report(audit_change(before, stock_));
    if (stock_.mail.empty() && all_founded()) report(audit_settled(world_, stock_));
  }

  // Until then a post may wait for someone whom another sector has yet to bring into the world.
  bool all_founded() {
    const auto& sectors = site_.backend.registry().survey().sectors;
    return !sectors.empty() && std::ranges::all_of(sectors, [this](const Ownership& sector) {
      return site_.backend.witness.has_committed(sector);
    });
  }

  // Returns how long it took to come to a rest that then lasted.
  Time converge() {
    spdlog::warn("the faults are over");
    for (Player& player : players_) player.calm_down();
    if (sabotage_ == Sabotage::endless_outage) site_.backend.away_until = Time::max();
    const Time calm_at = scheduler_.now();
    Time moved_at = calm_at;
    std::optional<Time> rested_at;
    std::vector<std::int64_t> epochs;
    for (std::string waiting_for = "the first look"; sound(); advance()) {
      const Time now = scheduler_.now();
      if (sabotage_ == Sabotage::restless_operator) nemesis_.move_sector();
      if (auto latest = present_epochs(); std::exchange(epochs, latest) != latest) {
        moved_at = now;
        rested_at.reset();
        waiting_for = "sectors keep moving";
      }
      if (const std::string why = unrest(); !why.empty()) {
        if (why != waiting_for) spdlog::debug("not at rest: {}", why);
        waiting_for = why;
      } else if (now >= moved_at + stillness) {
        return rested_at.value_or(now) - calm_at;
      } else if (!rested_at) {
        rested_at = now;
      }
      if (now > calm_at + time_to_converge + (rested_at ? stillness : Time{}))
        site_.findings.violation("it did not converge: " + waiting_for);
    }
    return {};
  }

  std::vector<std::int64_t> present_epochs() {
    std::vector<std::int64_t> epochs;
    for (const Ownership& sector : site_.backend.registry().survey().sectors)
      epochs.push_back(sector.epoch);
    return epochs;
  }

  std::string unrest() {
    if (std::string why = fleet_.unrest(); !why.empty()) return why;
    const std::vector<Node*> shards = fleet_.shards();
    for (const Ownership& sector : site_.backend.registry().survey().sectors) {
      if (sector.owner == 0 || std::ranges::count(shards, sector.owner, &Node::shard) != 1)
        return sector.sector + " has no living owner";
      if (!site_.backend.witness.has_committed(sector)) return sector.sector + " is not running";
      if (sector.move) return sector.sector + " has a move outstanding";
    }
    for (const Player& player : players_)
      if (std::string why = player.unrest(); !why.empty()) return why;
    return site_.backend.has_mail() ? "mail is waiting" : "";
  }

  void close_the_books() {
    take_stock();
    for (Player& player : players_) player.close_diary();
    for (const std::string& name : around_.everyone)
      report(audit_receipts(site_.backend.witness.biography(player_id(name)), stock_));
  }

  const Sabotage sabotage_;
  const World& world_ = *village(editions - 1);  // it has all that any edition has
  Site site_;
  Scheduler& scheduler_ = site_.scheduler;
  SimulatedLog log_{scheduler_};
  Fleet fleet_{site_};
  Player::Surroundings around_{scheduler_, site_.findings, site_.backend.witness,
                               [this] { return fleet_.any_entrance(); }, draw_names(scheduler_)};
  std::deque<Player> players_;
  Nemesis nemesis_{site_, fleet_, players_, faults_last};
  Stock stock_;
};

}  // namespace

Outcome simulate(std::uint64_t seed, Sabotage sabotage) {
  return Run(seed, sabotage).play();
}

}  // namespace yonder::cluster
