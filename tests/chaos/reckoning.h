// Compares what players were told with what the database holds. Each side is boiled down to
// counted facts, such as "killed 7 in death 9 at 1200" or "holds coin", and the two must be equal.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "yonder/v1/receipt.pb.h"
#include "yonder/v1/welcome.pb.h"

namespace yonder::test {

// All the receipts of one character's life, as its client dealt with them.
struct Testimony {
  v1::Welcome welcome;
  std::vector<v1::Receipt> receipts;
};
using Testimonies = std::map<std::uint64_t, Testimony>;  // by character

struct StoredPlayer {
  std::string account;
  std::int64_t last_receipt = 0;
  std::map<std::string, std::int64_t> facts;
};
using StoredPlayers = std::map<std::uint64_t, StoredPlayer>;

// In one snapshot.
StoredPlayers read_players(const std::string& database_url);

// A character may get receipts after its client has gone. This joins as each that has, and adds
// those that come, up to the snapshot's last.
void fetch_unread(const std::string& gateway, const StoredPlayers& stored, Testimonies& told);

// A sentence for each fact that the two count differently.
std::vector<std::string> discrepancies(const Testimonies& told, const StoredPlayers& stored);

}  // namespace yonder::test
