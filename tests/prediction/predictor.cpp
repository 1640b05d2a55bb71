#include "tests/prediction/predictor.h"

#include <algorithm>
#include <utility>

namespace yonder::prediction {
namespace {

constexpr int jitter_ticks = 2;
constexpr int least_lead_ticks = 1;
constexpr int most_lead_ticks = 4;
constexpr int early_commands_to_hold_back = 3;
constexpr double same_place_m = 1e-4;

Point flat(const v1::Vec3& vector) {
  return {vector.x(), vector.z()};
}

Point unit(const v1::Vec3& vector) {
  return flat(vector) * (1 / length(flat(vector)));
}

}  // namespace

Predictor::Predictor(v1::Welcome welcome, Navmeshes navmeshes, int round_trip_ticks)
    : welcome_(std::move(welcome)),
      navmeshes_(std::move(navmeshes)),
      round_trip_ticks_(round_trip_ticks) {}

v1::Command Predictor::stamp(v1::Command command) {
  command.set_sequence(++sequence_);
  command.set_at_tick(tick_ + 1);
  kept_.push_back({.command = command});
  return command;
}

void Predictor::advance() {
  if (!live_) return;
  for (int steps = 1 + shift_; steps > 0; --steps) {
    ++tick_;
    for (Kept& kept : kept_) {
      if (kept.command.at_tick() == tick_) take(kept);
    }
    step();
  }
  if (shift_ != 0) judged_sequence_ = sequence_;
  shift_ = 0;
}

std::optional<double> Predictor::apply(const v1::Update& update) {
  std::erase_if(kept_, [&](const Kept& kept) {
    const std::uint64_t sequence = kept.command.sequence();
    return sequence <= update.last_sequence() ||
           std::ranges::count(update.refusals(), sequence, &v1::Refusal::sequence) > 0;
  });
  if (update.has_map()) map_ = update.map().name();
  if (update.has_welcome()) welcome_ = update.welcome();
  // A reload may have edited the ground.
  if (update.has_map() || (update.has_welcome() && !map_.empty()))
    ground_ = read_ground(navmeshes_(map_), welcome_);
  const bool fell = update.tick() < told_tick_;
  told_tick_ = update.tick();
  const bool afresh = !live_ || update.has_map() || fell;
  live_ = update.presence() == v1::PRESENCE_IN_SECTOR;
  if (!live_) return std::nullopt;

  if (afresh) {
    tick_ = update.tick() + round_trip_ticks_ + jitter_ticks;
    judged_sequence_ = sequence_;
    shift_ = 0;
  }
  mend_clock(update);
  const Point predicted = body_.position;
  replay(update);
  if (afresh) return std::nullopt;
  return distance(predicted, body_.position);
}

void Predictor::mend_clock(const v1::Update& update) {
  if (update.last_sequence() <= judged_sequence_) return;
  judged_sequence_ = update.last_sequence();
  const int lead = update.own().lead_ticks();
  early_in_a_row_ = lead > most_lead_ticks ? early_in_a_row_ + 1 : 0;
  if (lead < least_lead_ticks) shift_ = least_lead_ticks - lead;
  if (early_in_a_row_ >= early_commands_to_hold_back) shift_ = -1;
}

void Predictor::replay(const v1::Update& update) {
  const v1::Own& own = update.own();
  step_m_ = static_cast<double>(own.run_m_per_s()) / welcome_.ticks_per_second();
  body_ = {.position = flat(own.position())};
  for (const v1::Vec3& corner : own.path()) body_.path.push_back(flat(corner));
  if (own.condition().state() == v1::BODY_STATE_MOVING && body_.path.empty())
    body_.direction = unit(own.facing());

  tick_ = std::max(tick_, update.tick());
  auto next = kept_.begin();
  for (std::int64_t replayed = update.tick() + 1; replayed <= tick_; ++replayed) {
    for (; next != kept_.end() && next->command.at_tick() <= replayed; ++next) take(*next);
    step();
  }
}

void Predictor::take(Kept& kept) {
  const v1::Command& command = kept.command;
  if (command.has_steer()) {
    body_ = {.position = body_.position, .direction = unit(command.steer().direction())};
  } else if (command.has_stop()) {
    body_ = {.position = body_.position};
  } else if (command.has_move_to()) {
    if (!kept.searched_from || distance(*kept.searched_from, body_.position) > same_place_m) {
      kept.searched_from = body_.position;
      kept.path = likely_path(*ground_, body_.position, flat(command.move_to().goal()));
    }
    if (!kept.path.empty()) body_ = {.position = body_.position, .path = kept.path};
  }
}

void Predictor::step() {
  Point& at = body_.position;
  if (body_.direction) at = slide(ground_->tiles, at, at + *body_.direction * step_m_);
  for (double left_m = step_m_; !body_.path.empty();) {
    const Point corner = body_.path.front();
    const double leg_m = distance(at, corner);
    if (leg_m > left_m) {
      at = at + (corner - at) * (left_m / leg_m);
      return;
    }
    at = corner;
    left_m -= leg_m;
    body_.path.erase(body_.path.begin());
  }
}

}  // namespace yonder::prediction
