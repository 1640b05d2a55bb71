// What a client carries from one stream to the next, so that it deals with each receipt once, and a
// command that matters takes effect once. It knows no transport and no clock.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>

#include "tools/client/picture.h"

namespace yonder::client {

struct Mishaps {
  std::int64_t commands_resent = 0;
  std::int64_t receipts_repeated = 0;  // by a later stream, as they should be
  // The server broke its promise if either of these is above zero.
  std::int64_t receipts_missed = 0;
  std::int64_t receipts_doubled = 0;  // twice in one stream, or two under one number
};

class Continuity {
 public:
  using Time = std::chrono::steady_clock::time_point;

  void begin_stream();
  // Takes repeats out of the picture's receipts, and learns what became of the command in doubt.
  // Clear the receipts and the refusals before the next call. Returns the number to acknowledge
  // once they are dealt with, or zero.
  std::int64_t take(Picture& picture);

  // A character keeps only its highest id, so one command is in doubt at a time: from when it is
  // given its id until it is refused or the sheet shows that id.
  bool in_doubt() const { return doubt_.has_value(); }
  v1::Command identify(v1::Command command);
  // The command in doubt, when it is time to send it again.
  std::optional<v1::Command> again(const Picture& picture, Time now);
  // Follows each of those two.
  void sent(std::uint64_t sequence, Time now);

  const Mishaps& mishaps() const { return mishaps_; }

 private:
  struct Doubt {
    v1::Command command;
    std::uint64_t sequence = 0;  // zero until it is sent in this stream
    Time sent_at;
    bool resent = false;
  };
  // Its time, its sort and its command: what no change of content alters.
  using Fingerprint = std::tuple<std::int64_t, int, std::int64_t>;

  bool is_new(const v1::Receipt& receipt);
  void skip_to(std::int64_t number);
  void greet(const v1::Welcome& welcome);
  void settle(const Picture& picture);

  std::optional<std::int64_t> last_receipt_;
  std::int64_t last_in_stream_ = 0;
  std::map<std::int64_t, Fingerprint> recent_;
  bool greeted_ = false;         // by this stream's first update
  std::int64_t welcomes_ = 0;    // of this stream
  v1::Definitions definitions_;  // in whose ids the command in doubt is
  std::int64_t last_id_ = 0;
  std::optional<Doubt> doubt_;
  Mishaps mishaps_;
};

}  // namespace yonder::client
