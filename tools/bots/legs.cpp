#include "tools/bots/legs.h"

namespace yonder::bots {
namespace {

using namespace std::chrono_literals;

constexpr Elapsed stuck_after = 2s;
constexpr Elapsed between_orders = 400ms;

}  // namespace

Decision Legs::approach(const Turn& turn, Vec3 goal) {
  const bool on_the_way = ordered_ && within(*ordered_, goal, 1) &&
                          turn.picture.own.condition().state() == v1::BODY_STATE_MOVING;
  if (on_the_way || (ordered_ && turn.now < ordered_at_ + between_orders)) return std::nullopt;
  ordered_ = goal;
  ordered_at_ = turn.now;
  return client::move_to(goal);
}

void Legs::rest(const Turn& turn) {
  ordered_.reset();
  stirred_at_ = turn.now;
}

bool Legs::stuck(const Turn& turn) {
  if (!within(turn.picture.position(), last_position_, 0.3F)) {
    last_position_ = turn.picture.position();
    stirred_at_ = turn.now;
  }
  return turn.now >= stirred_at_ + stuck_after;
}

}  // namespace yonder::bots
