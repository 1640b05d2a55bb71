// A client that moves its own character at once. It goes by docs/movement.md, the protocol and the
// exported navmesh, and includes nothing of the server: what it gets right, any client can.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/prediction/ground.h"
#include "tests/prediction/point.h"
#include "yonder/v1/command.pb.h"
#include "yonder/v1/update.pb.h"
#include "yonder/v1/welcome.pb.h"

namespace yonder::prediction {

// Gives what `yonder export navmesh` prints for a map.
using Navmeshes = std::function<std::string(const std::string& map)>;

// Follows the loop of docs/movement.md.
class Predictor {
 public:
  // `round_trip_ticks` is a first guess, which the server's answers then mend.
  Predictor(v1::Welcome welcome, Navmeshes navmeshes, int round_trip_ticks);

  // Whether the character is in a sector, so that there is something to predict.
  bool is_live() const { return live_; }
  Point position() const { return body_.position; }
  std::int64_t tick() const { return tick_; }

  // Makes a Steer, a MoveTo or a Stop ready to send. It counts from the next step.
  v1::Command stamp(v1::Command command);
  // To be called once in each tick's time.
  void advance();
  // Returns the correction in metres, unless prediction starts afresh with this update.
  std::optional<double> apply(const v1::Update& update);

 private:
  struct Body {
    Point position;
    // Of length 1, while it steers.
    std::optional<Point> direction;
    std::vector<Point> path;
  };

  // A command that has no answer yet. A MoveTo keeps its last search, for replays to use again.
  struct Kept {
    v1::Command command;
    std::optional<Point> searched_from;
    std::vector<Point> path;
  };

  void mend_clock(const v1::Update& update);
  void replay(const v1::Update& update);
  void take(Kept& kept);
  void step();

  v1::Welcome welcome_;
  std::string map_;
  Navmeshes navmeshes_;
  int round_trip_ticks_;
  std::optional<Ground> ground_;
  bool live_ = false;
  std::int64_t told_tick_ = 0;

  // `body_` is as it will be after this tick's step.
  std::int64_t tick_ = 0;
  Body body_;
  double step_m_ = 0;
  std::uint64_t sequence_ = 0;
  std::deque<Kept> kept_;

  // Ticks to add in the next advance.
  int shift_ = 0;
  // The lead of commands up to this one has been used, or dates from before the last shift.
  std::uint64_t judged_sequence_ = 0;
  int early_in_a_row_ = 0;
};

}  // namespace yonder::prediction
