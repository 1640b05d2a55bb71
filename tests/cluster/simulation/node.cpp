#include "tests/cluster/simulation/node.h"

#include <spdlog/spdlog.h>

#include "server/participant/participant.h"
#include "sim/state/sector_state.h"
#include "tests/cluster/simulation/village.h"

namespace yonder::cluster {
namespace {

// Shows the witness who is in the sector after each tick.
class WatchedOutlet : public Outlet {
 public:
  WatchedOutlet(std::unique_ptr<Outlet> real, Witness& witness, Lease lease)
      : real_(std::move(real)), witness_(witness), lease_(std::move(lease)) {}

  void publish(Frame frame, const Sector& sector) override {
    const RecordBook& records = sector.state().records;
    std::vector<RecordId> inhabitants;
    for (const PlayerRecord& player : records.all<PlayerRecord>()) inhabitants.push_back(player.id);
    for (const PersonRecord& person : records.all<PersonRecord>()) inhabitants.push_back(person.id);
    witness_.holds(lease_, std::move(inhabitants));
    real_->publish(std::move(frame), sector);
  }
  void confirm(Confirmations confirmations) override { real_->confirm(std::move(confirmations)); }
  void report(SectorCondition condition) override { real_->report(condition); }

 private:
  std::unique_ptr<Outlet> real_;
  Witness& witness_;
  Lease lease_;
};

}  // namespace

struct Node::Parts : Outlets {
  Parts(Node& of, const ParticipantSettings& settings)
      : node(of),
        network(of.site_.wires.plug(of.process)),
        participant(village(of.edition), settings, of.process, of.database, of.database,
                    of.database, *network) {}

  std::unique_ptr<Outlet> open(SectorRef sector, std::int64_t epoch) override {
    return std::make_unique<WatchedOutlet>(
        participant.audience()->open(sector, epoch), node.site_.backend.witness,
        Lease{node.entrance.world.atlas.sectors[sector].name, epoch});
  }

  Node& node;
  std::unique_ptr<Network> network;
  Participant participant;
};

Node::Node(Site& site, const std::string& name, Role as, int with_edition)
    : role(as),
      edition(with_edition),
      process(site.scheduler, name),
      database(site.scheduler, site.findings, site.backend, process),
      entrance{process, *village(edition)},
      site_(site) {
  process.make_lane(LaneKind::blocking)->post([this] { boot(); });
}

Node::~Node() = default;

void Node::boot() {
  ParticipantSettings settings{
      .role = role,
      .world = identity_of(entrance.world, site_.seed, std::to_string(edition)),
      .shard = {.name = process.name, .link_address = process.name, .version = "simulated"},
      .drain_wait = 2s,
      .patience = {.settling = settling_time}};
  // So that an outage of a few seconds pauses sectors.
  settings.patience.uncommitted_time = 4s;
  try {
    parts_ = std::make_unique<Parts>(*this, settings);
  } catch (const StoreUnavailable&) {
    gave_up_ = true;
    return;
  }
  spdlog::info("started with edition {}, as shard {}", edition, shard());
  parts_->participant.start({}, parts_.get());
  entrance.gateway = parts_->participant.gateway();
}

void Node::reload(int to_edition, Time delay) {
  process.after(delay, [this, to_edition] {
    if (!parts_ || edition == to_edition || std::exchange(reloading_, true)) return;
    const std::shared_ptr<const World>& world = village(to_edition);
    const auto done = [this, to_edition](const std::string& refusal) {
      spdlog::info("reload to edition {}: {}", to_edition, refusal.empty() ? "done" : refusal);
      reloading_ = false;
      if (!refusal.empty()) return;
      site_.findings.count("processes reloaded");
      edition = to_edition;
    };
    parts_->participant.adopt(world, identity_of(*world, site_.seed, std::to_string(to_edition)),
                              done);
  });
}

void Node::stop() {
  entrance.stopping = true;
  process.after({}, [this] {
    spdlog::info("stopping");
    if (parts_) parts_->participant.stop();
    gave_up_ = !parts_;
  });
}

void Node::kill(bool silently) {
  if (!process.alive()) return;
  process.kill();
  site_.wires.unplug(process, silently);
  entrance.gateway = nullptr;
  parts_.reset();
}

bool Node::wants_to_exit() const {
  return gave_up_ || (parts_ && parts_->participant.stopped());
}

std::string Node::unreadiness() const {
  return parts_ ? parts_->participant.unreadiness().value_or("") : "it is not running";
}

ShardId Node::shard() const {
  const Shard* own = parts_ ? parts_->participant.shard() : nullptr;
  return own ? own->membership().shard : 0;
}

}  // namespace yonder::cluster
