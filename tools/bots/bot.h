// A player's mind, good enough to put load on a world that it has never seen. It knows only the
// picture. It stays a while on each map, and then leaves by a portal; whatever it cannot reach or
// hurt, it shuns.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tools/bots/activities.h"

namespace yonder::bots {

class Bot {
 public:
  enum class Aim : std::uint8_t { playing, crossing };

  explicit Bot(std::uint64_t seed, Aim aim = Aim::playing);

  // At most one command at a time: ask again once it is answered, with the reason if it was
  // refused.
  Decision decide(const client::Picture& picture, Elapsed now, v1::RefusalReason last_refusal);

 private:
  struct Running {
    Errand* errand = nullptr;
    Legs legs;
    Elapsed give_up_at{};
  };

  void learn(const Turn& turn, v1::RefusalReason refusal);
  void arrive(const Turn& turn);
  Decision rise(const Turn& turn);
  Decision run_errand(const Turn& turn);
  void give_up(const Turn& turn);

  Mind mind_;
  std::vector<std::unique_ptr<Habit>> habits_;
  std::vector<std::unique_ptr<Errand>> errands_;  // most pressing first
  std::optional<Running> running_;
  bool errand_asked_ = false;  // the last command
  std::string map_;
  bool seen_prey_ = false;                  // on it
  std::optional<std::int64_t> died_at_ms_;  // on the calendar
  Elapsed idle_until_{};
};

}  // namespace yonder::bots
