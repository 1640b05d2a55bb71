// A bot with a client of its own: it carries commands one way and news the other, and keeps count.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "tools/bots/bot.h"
#include "tools/bots/swarm.h"
#include "tools/client/resuming_client.h"

namespace yonder::bots {

class Player {
 public:
  Player(const SwarmPlan& plan, Tally& tally, client::Route route, std::uint64_t character,
         std::uint64_t seed);

  // Takes in the news, and resumes if it has to.
  void listen();
  // Listens, and gives the next command if the last has been answered.
  void play(Elapsed now);
  void leave() { client_.leave(); }
  // Adds what its client has counted to the tally. Call it once.
  void report();

  // Into the world, or into the queue for it.
  bool got_in() const { return got_in_; }
  const std::optional<client::StreamEnd>& end() const { return client_.end(); }

 private:
  using Clock = std::chrono::steady_clock;

  bool take_stock(const client::Picture& picture);
  Decision standing_order(const client::Picture& picture) const;
  void keep_time(v1::Presence presence);

  const SwarmPlan& plan_;
  Tally& tally_;
  client::ResumingClient client_;
  Bot bot_;
  std::int64_t stream_ = 0;    // that `awaited_` belongs to
  std::int64_t welcomes_ = 1;  // of that stream
  std::uint64_t awaited_ = 0;  // the sequence of the bot's last command
  Decision unsent_;            // while another is in doubt
  std::string deed_;           // of the last command, until it is answered
  Decision last_move_;
  std::uint64_t last_move_sequence_ = 0;
  v1::RefusalReason refusal_ = v1::REFUSAL_REASON_UNSPECIFIED;
  bool in_company_ = false;
  bool got_in_ = false;
  Clock::time_point placed_at_;  // when it was last known to be in a sector or a queue
  bool queued_ = false;          // then
  bool stalled_ = false;         // since
};

}  // namespace yonder::bots
