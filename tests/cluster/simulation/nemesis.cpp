#include "tests/cluster/simulation/nemesis.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "tests/cluster/simulation/village.h"

namespace yonder::cluster {

Nemesis::Nemesis(Site& site, Fleet& fleet, std::deque<Player>& players, Time until)
    : scheduler_(site.scheduler),
      findings_(site.findings),
      backend_(site.backend),
      wires_(site.wires),
      fleet_(fleet),
      players_(players),
      until_(until),
      longest_gap_(scheduler_.between(600ms, 4s)),
      over_at_(until),
      faults_{&Nemesis::kill_person} {
  for (const Fault fault : {&Nemesis::crash_shard,
                            &Nemesis::crash_gateway,
                            &Nemesis::crash_within_commit,
                            &Nemesis::freeze_shard,
                            &Nemesis::freeze_gateway,
                            &Nemesis::freeze_within_commit,
                            &Nemesis::stop_shard,
                            &Nemesis::stop_gateway,
                            &Nemesis::overload,
                            &Nemesis::take_database_away,
                            &Nemesis::cut_off_from_database,
                            &Nemesis::slow_down,
                            &Nemesis::partition_link,
                            &Nemesis::break_link,
                            &Nemesis::drop_stream,
                            &Nemesis::log_in_twice,
                            &Nemesis::move_sector,
                            &Nemesis::pin_sector,
                            &Nemesis::drain_shard,
                            &Nemesis::kill_person,
                            &Nemesis::change_content,
                            &Nemesis::reload})
    if (scheduler_.chance(0.45)) faults_.insert(faults_.end(), scheduler_.between(1, 3), fault);

  const auto rate = [this](double most) {
    return scheduler_.chance(0.5) ? 0 : most * scheduler_.between(1, 10) / 10;
  };
  backend_.noise = {rate(0.03), rate(0.03), rate(0.03), rate(1)};
  // A registry may lose hints at the best of times.
  scheduler_.after(until, nullptr, [this] {
    backend_.noise = {.lost_hints = backend_.noise.lost_hints};
    backend_.ambush = nullptr;
  });
  scheduler_.after(scheduler_.between(0s, 4s), nullptr, [this] { strike(); });
}

void Nemesis::strike() {
  if (scheduler_.now() >= until_) return;
  (this->*scheduler_.one_of(faults_))();
  scheduler_.after(scheduler_.between({}, longest_gap_), nullptr, [this] { strike(); });
}

Time Nemesis::draw_spell() {
  const Time time = scheduler_.between(50ms, scheduler_.chance(0.05) ? 20s : 6s);
  spdlog::warn("FAULT lasts {:.3f} s", seconds_in(time));
  over_at_ = std::max(over_at_, scheduler_.now() + time);
  return time;
}

Node* Nemesis::pick(const std::vector<Node*>& nodes, Counter fault) {
  if (nodes.empty()) return nullptr;
  Node* node = scheduler_.one_of(nodes);
  findings_.count(fault);
  spdlog::warn("FAULT: {}: {}", counter_names[fault.index], node->process.name);
  return node;
}

void Nemesis::note_cut_off(Node& node, Time time) {
  node.entrance.cut_off.push_back({scheduler_.now(), scheduler_.now() + time});
}

std::string Nemesis::any_sector() {
  const std::vector<std::string> names = village(0)->atlas.sectors.names();
  return scheduler_.one_of(names);
}

// Processes.

void Nemesis::crash_shard() {
  if (const Node* node = pick(fleet_.shards(), "shard crashes")) fleet_.crash(node->process);
}

void Nemesis::crash_gateway() {
  if (const Node* node = pick(fleet_.gateways(), "gateway crashes")) fleet_.crash(node->process);
}

void Nemesis::crash_within_commit() {
  backend_.ambush = [this](Process& process) {
    findings_.count("crashes within a commit");
    spdlog::warn("FAULT: crashes within a commit: {}", process.name);
    fleet_.crash(process);
  };
}

void Nemesis::freeze(Node& node) {
  const Time time = draw_spell();
  node.process.freeze(time);
  note_cut_off(node, time);
}

void Nemesis::freeze_shard() {
  if (Node* node = pick(fleet_.shards(), "shard freezes")) freeze(*node);
}

void Nemesis::freeze_gateway() {
  if (Node* node = pick(fleet_.gateways(), "gateway freezes")) freeze(*node);
}

void Nemesis::freeze_within_commit() {
  backend_.ambush = [this](Process& process) {
    std::vector<Node*> victim = fleet_.shards();
    std::erase_if(victim, [&](const Node* node) { return &node->process != &process; });
    if (Node* node = pick(victim, "freezes within a commit")) freeze(*node);
  };
}

void Nemesis::stop_shard() {
  if (Node* node = pick(fleet_.shards(), "shard stops")) node->stop();
}

void Nemesis::stop_gateway() {
  if (Node* node = pick(fleet_.gateways(), "gateway stops")) node->stop();
}

void Nemesis::overload() {
  Node* node = pick(fleet_.shards(), "overloads");
  if (!node) return;
  node->process.tick_cost = scheduler_.between(40ms, 200ms);
  scheduler_.after(draw_spell(), nullptr,
                   [this, node] { node->process.tick_cost = fleet_.tick_cost; });
}

// The database and the network.

void Nemesis::take_database_away() {
  findings_.count("database outages");
  spdlog::warn("FAULT: database outages");
  backend_.away_until = std::max(backend_.away_until, scheduler_.now() + draw_spell());
}

void Nemesis::cut_off_from_database() {
  Node* node =
      pick(scheduler_.chance(0.7) ? fleet_.shards() : fleet_.gateways(), "database partitions");
  if (!node) return;
  const Time time = draw_spell();
  const int sides = scheduler_.between(1, 3);
  if (sides & 1) node->database.requests_lost_until = scheduler_.now() + time;
  if (sides & 2) node->database.replies_lost_until = scheduler_.now() + time;
  note_cut_off(*node, time);
}

void Nemesis::slow_down() {
  Time& delay = scheduler_.chance(0.5) ? backend_.longest_delay : wires_.longest_delay;
  if (delay > 10ms) return;
  findings_.count("slow spells");
  const Time usual = std::exchange(delay, scheduler_.between(20ms, 600ms));
  spdlog::warn("FAULT: slow spells: {} takes up to {:.3f} s",
               &delay == &wires_.longest_delay ? "a link" : "the database", seconds_in(delay));
  scheduler_.after(draw_spell(), nullptr, [&delay, usual] { delay = usual; });
}

void Nemesis::partition_link() {
  const std::vector<Node*> shards = fleet_.shards();
  Node* gateway = shards.empty() ? nullptr : pick(fleet_.gateways(), "link partitions");
  if (!gateway) return;
  const Node* shard = scheduler_.one_of(shards);
  const int sides = scheduler_.between(1, 3);
  spdlog::warn("FAULT holds up messages{}{} {}", sides & 1 ? " to" : "", sides & 2 ? " from" : "",
               shard->process.name);
  const Time time = draw_spell();
  if (sides & 1) wires_.hold_up(gateway->process, shard->process, time);
  if (sides & 2) wires_.hold_up(shard->process, gateway->process, time);
  note_cut_off(*gateway, time);
}

void Nemesis::break_link() {
  if (!wires_.break_a_pipe()) return;
  findings_.count("broken links");
  spdlog::warn("FAULT: broken links");
}

// Players and operators.

void Nemesis::drop_stream() {
  scheduler_.one_of(players_).drop_stream();
}

void Nemesis::log_in_twice() {
  scheduler_.one_of(players_).log_in_again();
}

void Nemesis::move_sector() {
  const Node* heir = pick(fleet_.shards(), "ordered moves");
  if (!heir) return;
  const FightWait wait(scheduler_.between(0, 2000));
  backend_.registry().order_move(any_sector(), MoveOrder{heir->process.name, wait});
}

void Nemesis::pin_sector() {
  const Node* node = pick(fleet_.shards(), "pins");
  if (!node) return;
  const std::string sector = any_sector();
  backend_.registry().pin(sector, scheduler_.chance(0.8) ? node->process.name : "");
}

void Nemesis::drain_shard() {
  const Node* node = pick(fleet_.shards(), "drains");
  if (!node) return;
  const FightWait wait(scheduler_.between(0, 2000));
  backend_.registry().drain(node->process.name,
                            scheduler_.chance(0.7) ? std::optional(wait) : std::nullopt);
}

void Nemesis::kill_person() {
  std::vector<RecordId> living;
  for (const Stock::Entry& entry : backend_.take_stock().records) {
    const auto* person = std::get_if<PersonRecord>(&entry.record);
    if (person && person->health.alive()) living.push_back(person->id);
  }
  if (living.empty()) return;
  findings_.count("kills");
  const RecordId victim = scheduler_.one_of(living);
  spdlog::warn("FAULT: kills: {}", victim.value);
  const KillOrder order{RecordId::from_hash(RecordType::act, scheduler_.bits()), "an operator"};
  backend_.store().send(encode(*village(0), Mail{.to_record = victim, .message = order}));
}

void Nemesis::change_content() {
  findings_.count("changes of content");
  spdlog::warn("FAULT: changes of content");
  fleet_.change_content();
}

void Nemesis::reload() {
  findings_.count("reloads");
  spdlog::warn("FAULT: reloads");
  fleet_.reload();
}

}  // namespace yonder::cluster
