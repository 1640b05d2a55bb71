// A player's place in the world across any number of streams. When a stream breaks, falls silent or
// ends as UNAVAILABLE, it joins at the next gateway. One thread uses it, and calls `step` often.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/client/continuity.h"
#include "tools/client/game_client.h"

namespace yonder::client {

struct Route {
  std::vector<std::string> gateways;  // each "host:port"; at least one
  std::size_t first = 0;
  std::function<std::string()> token = [] { return std::string(); };  // asked for each stream
  Tls tls;
  std::string language;  // of lines, as a tag such as "de"; empty for the world's own
  std::chrono::milliseconds longest_silence{5000};  // of a stream that was welcomed
  std::chrono::milliseconds longest_join{10'000};   // at one gateway
  std::chrono::milliseconds longest_absence{60'000};
  std::shared_ptr<SharedChannels> shared;  // with none, each stream has a connection of its own

  Channel channel_to(const std::string& gateway) const {
    return shared ? shared->to(gateway, tls) : open_channel(gateway, tls);
  }
};

class ResumingClient {
 public:
  ResumingClient(Route route, Addressee character);

  // Shows `use` the picture, with only the receipts that are new, and then acknowledges them and
  // clears all that piles up. `use` must not send. Then it resumes, if it has to.
  void step(const std::function<void(Picture&)>& use);

  // Each returns the sequence, which holds until `streams` rises.
  std::uint64_t send(v1::Command command);
  // Gives the command an id, and sends it again until it is refused or committed. Wait while
  // another is in doubt.
  std::uint64_t send_once(v1::Command command);
  bool in_doubt() const { return continuity_.in_doubt(); }
  // Logs out, at another gateway if it comes to that.
  void leave();

  // Set once it has left, or given up.
  const std::optional<StreamEnd>& end() const { return end_; }
  // How many were welcomed.
  std::int64_t streams() const { return streams_; }
  const Mishaps& mishaps() const { return continuity_.mishaps(); }
  Timings take_timings();

 private:
  using Clock = std::chrono::steady_clock;

  void open();
  void read(const std::function<void(Picture&)>& use);
  std::optional<StreamEnd> silence() const;
  bool may_resume(const StreamEnd& end);
  void close(const StreamEnd& end);

  Route route_;
  Addressee character_;
  Continuity continuity_;
  std::unique_ptr<GameClient> stream_;  // null between two
  bool welcomed_ = false;
  Clock::time_point heard_at_;  // or when it opened
  Clock::time_point absent_since_;
  Clock::time_point open_at_;
  std::size_t tries_ = 0;     // in all, which chooses the gateway
  std::size_t failures_ = 0;  // since the last welcome
  bool join_unanswered_ = false;
  std::int64_t streams_ = 0;
  bool leaving_ = false;
  std::optional<StreamEnd> end_;
  Timings timings_;
};

}  // namespace yonder::client
