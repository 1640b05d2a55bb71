#include "server/node/node.h"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "persistence/database.h"
#include "persistence/private_cluster.h"
#include "server/runtime/asio_runtime.h"
#include "server/shard/shard.h"

namespace yonder {
namespace {

using namespace std::chrono_literals;

constexpr int database_threads = 4;
constexpr auto stop_patience = 20s;

// Blocks the signals that ask for a stop, in this thread and all that it starts, so that they are
// taken only where `wait` is called.
class StopSignals {
 public:
  StopSignals() {
    sigemptyset(&signals_);
    for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals_, signal);
    pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
    std::signal(SIGPIPE, SIG_IGN);
  }

  // Briefly. Says whether one came.
  bool wait() const {
    constexpr timespec briefly{.tv_nsec = std::chrono::nanoseconds(20ms).count()};
    return sigtimedwait(&signals_, nullptr, &briefly) > 0;
  }

 private:
  sigset_t signals_{};
};

// Declared after all that tasks point at, it stops them before any of that is destroyed.
struct RuntimeStopper {
  AsioRuntime& runtime;
  ~RuntimeStopper() { runtime.stop(); }
};

std::string shard_name() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return fmt::format("{}-{}", host.data(), getpid());
}

// Starts the private PostgreSQL again when it has died, trying every few seconds.
class ClusterKeeper {
 public:
  explicit ClusterKeeper(std::string folder) : folder_(std::move(folder)), cluster_(folder_) {}

  std::string url() const { return cluster_->url(); }

  void look_after() {
    const auto now = std::chrono::steady_clock::now();
    if ((cluster_ && cluster_->running()) || now < next_try_) return;
    next_try_ = now + 5s;
    spdlog::error("the private PostgreSQL has stopped; starting it again");
    try {
      cluster_.emplace(folder_);
    } catch (const std::exception& error) {
      spdlog::error("{}", error.what());
    }
  }

 private:
  std::string folder_;
  std::optional<PrivateCluster> cluster_;
  Instant next_try_;
};

// Passes the shard's condition on to those who let players in.
struct Readiness {
  const World& world;
  const Shard& shard;
  Gateway& gateway;
  Edge& edge;
  bool standing_by = true;
  bool ready = false;

  void follow() {
    const bool now_ready = shard.ready();
    if (const bool idle = !shard.runs_a_sector(); idle != std::exchange(standing_by, idle))
      gateway.stand_by(idle);
    if (now_ready == std::exchange(ready, now_ready)) return;
    edge.set_ready(ready);
    if (ready)
      spdlog::info("serving '{}' at {}, seed {}", world.name, to_string(shard.time()),
                   shard.seed());
    else
      spdlog::warn("not ready: the database is away, or a sector is not running here");
  }
};

bool stop_shard(Shard& shard, const StopSignals& signals) {
  shard.stop();
  const auto deadline = std::chrono::steady_clock::now() + stop_patience;
  while (!shard.stopped() && std::chrono::steady_clock::now() < deadline) signals.wait();
  if (shard.lost_nothing())
    spdlog::info("committed, and released the leases");
  else
    spdlog::error("the last commit failed: what was not yet receipted is lost");
  return shard.lost_nothing();
}

}  // namespace

bool serve(const std::shared_ptr<const World>& world, const NodeSettings& settings) {
  const StopSignals signals;
  std::optional<ClusterKeeper> cluster;
  if (settings.database_url.empty()) {
    cluster.emplace(settings.data_folder);
    spdlog::info("the world is stored in {}", settings.data_folder);
  }
  const Database database = open_database(cluster ? cluster->url() : settings.database_url);

  AsioRuntime runtime(std::max(2, static_cast<int>(std::thread::hardware_concurrency())),
                      database_threads);
  std::optional<Recorder> recorder;
  if (!settings.record_to.empty()) recorder.emplace(settings.record_to, runtime);
  Shard shard(*world, settings.seed.value_or(world->seed), shard_name(), runtime, *database.store);
  if (settings.seed && *settings.seed != shard.seed())
    spdlog::warn("--seed is ignored: the stored world keeps the seed {}", shard.seed());
  Gateway gateway(world, runtime, *database.store, *database.roster, shard);
  gateway.stand_by(true);
  const accounts::TrustingAuthenticator authenticator;
  const RuntimeStopper stopper_if_listening_fails{runtime};
  Edge edge(settings.addresses, world, gateway, database, shard, runtime, authenticator);
  const RuntimeStopper stopper{runtime};
  spdlog::info("listening: game {}, admin {}, http {}", to_string(edge.addresses().game),
               to_string(edge.addresses().admin), to_string(edge.addresses().http));

  if (recorder)
    recorder->add(line_of(formats::recording::Header{settings.world_folder, shard.seed()}));
  shard.start(gateway, recorder ? &*recorder : nullptr);
  for (Readiness readiness{*world, shard, gateway, edge}; !signals.wait(); readiness.follow())
    if (cluster) cluster->look_after();
  spdlog::info("stopping");
  edge.stop();
  return stop_shard(shard, signals);
}

}  // namespace yonder
