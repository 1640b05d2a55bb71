// The invariants of what the database holds. Each function lists what breaks them.
#pragma once

#include <string>
#include <vector>

#include "persistence/registry.h"
#include "tests/cluster/simulation/witness.h"

namespace yonder::cluster {

// The database at one moment.
struct Stock {
  struct Entry {
    Record record;
    std::string sector;
    bool arriving = false;
  };

  std::vector<Entry> records;
  std::vector<Mail> mail;
  std::vector<Death> deaths;  // with only their ids and victims
  std::vector<Transfer> transfers;
};

// These hold between any two commits.
std::vector<std::string> audit(const World& world, const Stock& stock);
// These hold too once no mail is on its way.
std::vector<std::string> audit_settled(const World& world, const Stock& stock);
// People and players never end, so all who were there before must be there still.
std::vector<std::string> audit_change(const Stock& before, const Stock& after);
// Each death that a receipt tells of is in the ledger.
std::vector<std::string> audit_receipts(const Biography& player, const Stock& stock);

}  // namespace yonder::cluster
