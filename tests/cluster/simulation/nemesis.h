// Chooses and inflicts the faults. Each seed leaves out about half of the kinds, since a fault that
// strikes all the time hides those that need a while of peace.
#pragma once

#include <deque>
#include <vector>

#include "tests/cluster/simulation/fleet.h"
#include "tests/cluster/simulation/player.h"

namespace yonder::cluster {

class Nemesis {
 public:
  // It strikes until then.
  Nemesis(Site& site, Fleet& fleet, std::deque<Player>& players, Time until);

  // When all that it has done so far will have worn off.
  Time over_at() const { return over_at_; }
  void move_sector();

 private:
  using Fault = void (Nemesis::*)();

  void strike();
  // For a fault that lasts: mostly around a lease, and sometimes past the players' grace period.
  Time draw_spell();
  Node* pick(const std::vector<Node*>& nodes, Counter fault);
  void note_cut_off(Node& node, Time time);
  std::string any_sector();

  void crash_shard();
  void crash_gateway();
  void crash_within_commit();
  void freeze_shard();
  void freeze_gateway();
  void freeze_within_commit();
  void stop_shard();
  void stop_gateway();
  void overload();
  void take_database_away();
  void cut_off_from_database();
  void slow_down();
  void partition_link();
  void break_link();
  void drop_stream();
  void log_in_twice();
  void pin_sector();
  void drain_shard();
  void kill_person();
  void change_content();
  void reload();

  void freeze(Node& node);

  Scheduler& scheduler_;
  Findings& findings_;
  Backend& backend_;
  Wires& wires_;
  Fleet& fleet_;
  std::deque<Player>& players_;
  const Time until_;
  const Time longest_gap_;
  Time over_at_;
  std::vector<Fault> faults_;
};

}  // namespace yonder::cluster
