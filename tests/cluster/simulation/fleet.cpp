#include "tests/cluster/simulation/fleet.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "tests/cluster/simulation/village.h"

namespace yonder::cluster {

Fleet::Fleet(Site& site)
    : tick_cost(site.scheduler.chance(0.5) ? 200us : 8ms),
      site_(site),
      scheduler_(site.scheduler),
      keeps_names_(scheduler_.chance(0.5)),
      longest_stall_(scheduler_.chance(0.5) ? 1ms : 100ms) {
  const auto add = [this](Role role, const char* name, int count) {
    for (int number = 1; number <= count; ++number)
      slots_.push_back(
          {role, fmt::format("{}{}", name, number), nullptr, scheduler_.between(0s, 1s)});
  };
  const int both = scheduler_.chance(0.3) ? scheduler_.between(1, 2) : 0;
  add(Role::all, "server", both);
  add(Role::shard, "shard", both > 0 ? scheduler_.between(0, 2) : scheduler_.between(1, 4));
  add(Role::gateway, "gateway", both > 0 ? scheduler_.between(0, 1) : scheduler_.between(1, 3));
  supervise();
}

// All die before any is destroyed, since one that dies hangs up on its peers.
Fleet::~Fleet() {
  for (const auto& node : nodes_) node->kill();
}

std::vector<Node*> Fleet::all_but(Role role) const {
  std::vector<Node*> nodes;
  for (const Slot& slot : slots_)
    if (slot.node && slot.role != role) nodes.push_back(slot.node);
  return nodes;
}

Entrance* Fleet::any_entrance() {
  std::vector<Node*> listening = gateways();
  std::erase_if(listening, [](const Node* node) { return !node->entrance.gateway; });
  return listening.empty() ? nullptr : &scheduler_.one_of(listening)->entrance;
}

void Fleet::crash(const Process& process) {
  for (Slot& slot : slots_) {
    if (!slot.node || &slot.node->process != &process) continue;
    std::exchange(slot.node, nullptr)->kill(scheduler_.chance(0.3));
    slot.starts_at = scheduler_.now() + scheduler_.between(0s, scheduler_.chance(0.5) ? 1s : 6s);
  }
}

void Fleet::change_content() {
  edition_ = (edition_ + 1) % editions;
}

void Fleet::reload() {
  change_content();
  reloading_until_ = scheduler_.now() + 5s;
  for (const Slot& slot : slots_)
    if (slot.node) slot.node->reload(edition_, scheduler_.between(0s, 1s));
}

std::string Fleet::unrest() const {
  for (const Slot& slot : slots_) {
    if (!slot.node) return slot.name + " is down";
    if (slot.node->edition != edition_) return slot.name + " has old content";
    if (slot.node->entrance.stopping) return slot.name + " is stopping";
    if (const std::string why = slot.node->unreadiness(); !why.empty())
      return fmt::format("{} is not ready: {}", slot.name, why);
  }
  return {};
}

void Fleet::supervise() {
  for (Slot& slot : slots_) {
    if (slot.node && slot.node->wants_to_exit() && !slot.node->process.frozen()) {
      spdlog::info("{} exits", slot.node->process.name);
      std::exchange(slot.node, nullptr)->kill();
      slot.starts_at = scheduler_.now() + scheduler_.between(0s, 1s);
    }
    if (!slot.node && scheduler_.now() >= slot.starts_at) start(slot);
  }
  roll_on();
  scheduler_.after(50ms, nullptr, [this] { supervise(); });
}

void Fleet::start(Slot& slot) {
  const std::string name =
      keeps_names_ ? slot.name : fmt::format("{}.{}", slot.name, nodes_.size());
  slot.node = nodes_.emplace_back(std::make_unique<Node>(site_, name, slot.role, edition_)).get();
  slot.node->process.tick_cost = tick_cost;
  slot.node->process.longest_stall = longest_stall_;
}

void Fleet::roll_on() {
  Node* outdated = nullptr;
  for (const Slot& slot : slots_) {
    if (!slot.node || slot.node->entrance.stopping) return;
    if (slot.node->edition != edition_)
      outdated = slot.node;
    else if (!slot.node->unreadiness().empty())
      return;
  }
  if (outdated && scheduler_.now() >= reloading_until_) outdated->stop();
}

}  // namespace yonder::cluster
