// Cuts a sector's news into what each linked gateway needs of it.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "server/link/interest.h"
#include "server/link/network.h"
#include "server/link/news.h"

namespace yonder {
class Sector;
}

namespace yonder::link {

using SeatId = std::uint64_t;

// A linked gateway, for the length of one piece of news.
struct Listener {
  SeatId seat = 0;
  std::shared_ptr<Pipe> pipe;
  std::uint64_t fresh_starts = 0;          // how often it has asked for every cell again
  absl::flat_hash_set<RecordId> followed;  // of those whom the news concerns
};

// With repeats.
std::vector<RecordId> players_concerned(const News& news);

// It belongs to one sector's lane, and encodes there, under no lock.
class Shares {
 public:
  explicit Shares(const World& world) : world_(world) {}

  // For news with no frame.
  void send(const News& news, std::span<const Listener> listeners) const;
  // For every tick's frame, with `sector` as that tick left it.
  void send(const News& news, std::span<const Listener> listeners, const Sector& sector);

 private:
  const World& world_;
  std::map<SeatId, Interest> interests_;
};

// The frame with all the sector's cells in place of its changes, for a gateway that missed earlier
// frames and hears everything.
Frame with_every_cell(Frame frame, const Sector& sector);

}  // namespace yonder::link
