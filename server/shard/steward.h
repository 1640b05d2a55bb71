// Looks after a shard's leases. In each round it surveys the cluster, takes the sectors that nobody
// runs and the plan gives to this shard, and gives away those that should be elsewhere. Only an
// owner ever moves a sector, since only it knows whether a player is fighting at that very tick.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "server/placement/placement.h"
#include "server/shard/adoption.h"
#include "server/shard/holdings.h"
#include "server/shard/lease_watch.h"

namespace yonder {

// Any thread may call its public methods. The rest runs on a lane of its own.
class Steward {
 public:
  Steward(const HostContext& context, Registry& registry, const Membership& membership,
          Holdings& holdings);

  void start();
  void look_soon();
  // Gives every sector away, or stops it at once if nobody can have it, and then calls `done`.
  void stop(FightWait wait, Task done);

  // One at a time.
  void adopt(Adoption adoption);
  void note_host_began();

  // Each is as of the last round.
  bool has_looked() const { return has_looked_; }
  bool has_company() const { return has_company_; }
  Generation generation() const { return generation_; }
  std::vector<SectorRef> full_sectors() const;
  // Whether a sector was lost, rather than committed, since the stop began.
  bool lost_any() const { return lost_any_; }

 private:
  // Where one of our sectors should go, and how long that may wait for fights. No wait is for ever.
  struct Wish {
    ShardId heir = 0;
    std::optional<FightWait> wait;
    std::string_view reason;
  };
  struct Parting {
    Wish wish;
    Instant deadline;
  };
  struct Tenure {
    Mending mending = Mending::allowed;
    std::optional<Parting> parting;
  };
  struct Breakdowns {
    int count = 0;
    Instant last;
  };

  struct Adopting {
    enum class Stage : std::uint8_t { asked, stopping, between, starting };
    Adoption adoption;
    Stage stage = Stage::asked;
  };

  void count(LeaseChange change) const;
  void keep_rounds();
  void round();
  void survey_and_act();
  void take_note(const ClusterSurvey& survey, const Placement& placement);

  // In steward_giving.cpp.
  void close_ended();
  void give_away(const ClusterSurvey& survey, Placement& placement);
  std::optional<Wish> wish_for(const Ownership& sector, Placement& placement);
  std::optional<Wish> follow_order(const Ownership& sector, const Placement& placement);
  void add_wishes_for_balance(Placement& placement, std::map<std::string, Wish>& wishes);
  void part_with(SectorHost& host, const std::optional<Wish>& wish);

  // In steward_adopting.cpp.
  bool is_changing_worlds() const;
  void begin_adopting();
  void change_worlds();
  void finish_adopting();
  Legacy legacy_for(const Lease& lease);

  // In steward_taking.cpp.
  void pass_on(const ClusterSurvey& survey, Placement& placement);
  void take_in(const ClusterSurvey& survey, Placement& placement);
  bool is_ours_to_take(const Ownership& sector, Placement& placement);
  bool may_run(const Ownership& sector) const;
  bool is_resting(const std::string& sector) const;
  void take(const Ownership& sector, const Placement& placement);
  Mending mending_of(const Ownership& sector) const;

  const HostContext& context_;
  Runtime& runtime_;
  Registry& registry_;
  const Membership& membership_;
  std::atomic<Generation> generation_ = membership_.generation;
  Holdings& holdings_;
  const std::shared_ptr<Lane> lane_;

  std::atomic<bool> look_asked_ = false;
  std::atomic<bool> awaits_hosts_ = false;
  std::atomic<bool> has_looked_ = false;
  std::atomic<bool> has_company_ = false;
  std::atomic<bool> lost_any_ = false;
  mutable std::mutex full_mutex_;
  std::vector<SectorRef> full_sectors_;

  LeaseWatch watch_;
  std::map<std::string, Tenure> tenures_;
  std::map<std::string, Instant> orphaned_since_;
  std::map<std::string, Breakdowns> breakdowns_;
  std::optional<Adopting> adopting_;
  std::map<std::string, Legacy> legacies_;  // of the sectors that are to start again here
  std::optional<Instant> unbalanced_since_;
  Instant newer_seen_at_;
  std::optional<FightWait> stop_wait_;
  Task when_stopped_;
  bool stopped_ = false;
};

}  // namespace yonder
