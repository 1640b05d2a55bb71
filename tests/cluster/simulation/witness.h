// Sees each commit as the database stores it, and each tick as a sector ends it. What it saw stored
// is the truth against which clients' receipts are held.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "persistence/registry.h"
#include "tests/cluster/simulation/findings.h"

namespace yonder::cluster {

// A character, by all its commits.
struct Biography {
  PlayerRecord latest;
  std::vector<Receipt> receipts;    // the first is number 1
  std::set<std::uint64_t> tickets;  // of the logins that gateways have asked for
};

class Witness {
 public:
  // Who owns a sector at this moment, by the database.
  using Owners = std::function<Ownership(const std::string& sector)>;

  Witness(const World& world, Owners owners, Findings& findings)
      : world_(world), owners_(std::move(owners)), findings_(findings) {}

  // The database has answered `committed`.
  void stored(ShardId by, const Commit& commit);
  // It has stored mail from outside any sector.
  void posted(const MailRow& row);
  // A running sector has these people and players.
  void holds(const Lease& lease, std::vector<RecordId> inhabitants);

  // Empty for one that was never committed.
  const Biography& biography(RecordId player) const;
  bool has_committed(const Ownership& ownership) const;

 private:
  struct Tenure {
    Lease lease;
    std::vector<RecordId> inhabitants;
  };

  void note(const Row& row);
  bool is_current(const Lease& lease) const { return owners_(lease.sector).epoch == lease.epoch; }

  const World& world_;
  Owners owners_;
  Findings& findings_;
  std::map<std::pair<std::string, std::int64_t>, std::int64_t> last_numbers_;  // by lease
  std::map<RecordId, Biography> biographies_;
  std::map<std::string, Tenure> tenures_;  // the latest of each sector
};

}  // namespace yonder::cluster
