#include "tools/bench/serving/gateway.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "persistence/child_process.h"
#include "tools/bench/content_folder.h"
#include "tools/bench/serving/broadcaster.h"
#include "tools/bench/serving/onlookers.h"
#include "tools/bench/serving/subprocess.h"

namespace yonder::bench::serving {
namespace {

constexpr std::chrono::microseconds frame_period{1'000'000 / ticks_per_second};
constexpr double most_bytes_per_mover = 8;

struct Showing {
  Sightings seen;
  double cpu_us = 0;
  double seconds = 0;
  double heap_bytes = 0;

  double per_update(auto sum) const {
    return static_cast<double>(sum) / static_cast<double>(std::max<std::int64_t>(seen.updates, 1));
  }
};

class Show {
 public:
  explicit Show(const GatewayPlan& plan) : plan_(plan), parade_(plan.clients, plan.melee) {}

  Showing through_gateway() { return run(open_gateway(parade_, world_, plan_.limits)); }
  Showing through_bare_server(std::size_t bytes) { return run(open_bare_server(bytes)); }

 private:
  using Clock = std::chrono::steady_clock;

  // A frame waits for the updates of the one before, so that a slow machine does the same work.
  Showing run(std::unique_ptr<Broadcaster> server) {
    const double heap_before = own_heap_bytes();
    Subprocess clients(command_for(server->address()), folder_.path() / "clients.log");
    const auto await = [&](const char* what, const auto& is_so) {
      wait_until([&] { return is_so() || !clients.running(); }, std::chrono::minutes(2));
      if (!is_so())
        throw std::runtime_error(fmt::format("not every client {}: {}", what, clients.output()));
    };
    const auto catch_up = [&] { await("got its update", [&] { return server->caught_up(); }); };
    await("joined", [&] { return server->joined() == plan_.clients; });
    catch_up();
    Tick tick = 0;
    while (tick < parade_.warm_up_ticks()) {
      server->publish(parade_.frame(*world_, ++tick));
      catch_up();
    }

    Showing showing{.heap_bytes = own_heap_bytes() - heap_before};
    const Clock::time_point began = Clock::now();
    double not_the_servers_ns = own_cpu_ns();
    for (Tick nth = 1; nth <= plan_.round_ticks; ++nth) {
      const double before_ns = thread_cpu_ns();
      Frame frame = parade_.frame(*world_, ++tick);
      not_the_servers_ns += thread_cpu_ns() - before_ns;
      server->publish(std::move(frame));
      std::this_thread::sleep_until(began + nth * frame_period);
      catch_up();
    }
    showing.cpu_us = (own_cpu_ns() - not_the_servers_ns) / 1000;
    showing.seconds = std::chrono::duration<double>(Clock::now() - began).count();

    server.reset();
    wait_until([&] { return !clients.running(); }, std::chrono::minutes(2));
    showing.seen = Sightings::from_json(clients.output());
    return showing;
  }

  std::vector<std::string> command_for(const std::string& address) const {
    std::vector<std::string> command{plan_.program,
                                     "bench",
                                     "onlookers",
                                     "--game",
                                     address,
                                     "--count",
                                     std::to_string(plan_.clients)};
    if (plan_.melee) command.emplace_back("--melee");
    return command;
  }

  const GatewayPlan& plan_;
  Parade parade_;
  std::shared_ptr<const World> world_ = Parade::load_world();
  ContentFolder folder_;
};

void add_faults(const GatewayPlan& plan, const Showing& ours, const Showing& bare,
                std::vector<std::string>& faults) {
  const auto fault_if = [&](bool is_wrong, const std::string& what) {
    if (is_wrong && std::ranges::count(faults, what) == 0) faults.push_back(what);
  };
  const Sightings& seen = ours.seen;
  const std::int64_t due = plan.clients * plan.round_ticks;
  fault_if(seen.broken + bare.seen.broken > 0, "a client got a message that broke the protocol");
  // On a machine that stalls for a second, a sign of life may be taken for a frame's update.
  fault_if(seen.updates < due * 9 / 10, "the gateway left updates out");
  fault_if(bare.seen.updates != due, "the bare server left updates out");
  fault_if(seen.misplaced > 0, "a client saw a mover where it was not");
  if (plan.melee) {
    fault_if(seen.moves < seen.updates || seen.strikes < seen.updates,
             "updates had too few moves or strikes");
  } else {
    fault_if(seen.moves != seen.updates * movers_in_view, "not every update had 100 movers");
    fault_if(ours.per_update(seen.bytes) > most_bytes_per_mover * movers_in_view,
             "a mover took more than 8 bytes");
  }
}

}  // namespace

Report measure_gateway(int rounds, const GatewayPlan& plan) {
  Show show(plan);
  Showing ours;
  Showing bare;
  std::vector<std::string> faults;
  Report report = compare(
      rounds, "us an update",
      [&] {
        ours = show.through_gateway();
        return ours.per_update(ours.cpu_us);
      },
      [&] {
        bare = show.through_bare_server(static_cast<std::size_t>(ours.per_update(ours.seen.bytes)));
        add_faults(plan, ours, bare, faults);
        return bare.per_update(bare.cpu_us);
      });
  const double clients = plan.clients;
  const double bytes = ours.per_update(ours.seen.bytes);
  const double moves = ours.per_update(ours.seen.moves);
  report.figures = {
      {"clients", clients},
      {"bytes_per_update", bytes},
      {"baseline_bytes_per_update", bare.per_update(bare.seen.bytes)},
      {"movers_per_update", moves},
      {"strikes_per_update", ours.per_update(ours.seen.strikes)},
      {"entities_in_view", static_cast<double>(ours.seen.entities) / clients},
      {"ticks_per_second", static_cast<double>(plan.round_ticks) / ours.seconds},
      {"baseline_ticks_per_second", static_cast<double>(plan.round_ticks) / bare.seconds},
      {"heap_bytes_per_client", ours.heap_bytes / clients},
      {"baseline_heap_bytes_per_client", bare.heap_bytes / clients}};
  if (!plan.melee) report.figures.emplace_back("bytes_per_mover", bytes / std::max(moves, 1.0));
  report.faults = std::move(faults);
  return report;
}

}  // namespace yonder::bench::serving
