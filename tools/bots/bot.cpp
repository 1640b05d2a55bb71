#include "tools/bots/bot.h"

namespace yonder::bots {
namespace {

using namespace std::chrono_literals;

constexpr Elapsed shortest_stay = 4s;
constexpr Elapsed longest_stay = 20s;
constexpr Elapsed stay_added_by_prey = 15s;
constexpr Elapsed pause_after_refusal = 300ms;

}  // namespace

Bot::Bot(std::uint64_t seed, Aim aim) : mind_{.random = {seed}} {
  if (aim == Aim::crossing) {
    for (const auto make : {crossing, strolling}) errands_.push_back(make());
    return;
  }
  for (const auto make : {trading, keeping_kit, banding, chatting, performing, conversing})
    habits_.push_back(make());
  for (const auto make : {defending, rummaging, travelling, hunting, strolling})
    errands_.push_back(make());
}

Decision Bot::decide(const client::Picture& picture, Elapsed now, v1::RefusalReason last_refusal) {
  const Turn turn{picture, now, mind_};
  if (last_refusal != v1::REFUSAL_REASON_UNSPECIFIED) learn(turn, last_refusal);
  errand_asked_ = false;
  if (!picture.in_sector() || now < idle_until_) return std::nullopt;
  if (picture.map.name() != map_) arrive(turn);
  const v1::BodyState state = picture.own.condition().state();
  if (state == v1::BODY_STATE_DEAD) return rise(turn);
  died_at_ms_.reset();

  const bool held = state == v1::BODY_STATE_CASTING || state == v1::BODY_STATE_STAGGERED ||
                    state == v1::BODY_STATE_DOWN;
  const bool standing = held || picture.trade.stage() == v1::TRADE_STAGE_OPEN;
  if (standing && running_) running_->legs.rest(turn);
  if (held) return std::nullopt;
  for (const auto& habit : habits_)
    if (Decision command = habit->act(turn)) return command;
  if (standing) return std::nullopt;
  Decision command = run_errand(turn);
  errand_asked_ = command.has_value();
  return command;
}

void Bot::learn(const Turn& turn, v1::RefusalReason refusal) {
  idle_until_ = turn.now + pause_after_refusal;
  if (errand_asked_ && running_ && !running_->errand->bear(turn, refusal)) give_up(turn);
}

void Bot::arrive(const Turn& turn) {
  map_ = turn.picture.map.name();
  ++mind_.arrivals;
  mind_.leave_at = turn.now + turn.any_time(shortest_stay, longest_stay);
  mind_.shunned.clear();
  seen_prey_ = false;
  running_.reset();
}

Decision Bot::rise(const Turn& turn) {
  const client::Picture& picture = turn.picture;
  running_.reset();
  if (!died_at_ms_) died_at_ms_ = picture.time_ms;
  if (picture.time_ms < *died_at_ms_ + picture.welcome.respawn_after_ms()) return std::nullopt;
  idle_until_ = turn.now + pause_after_refusal;
  return client::respawn();
}

Decision Bot::run_errand(const Turn& turn) {
  if (!seen_prey_ && choose_prey(turn)) {
    seen_prey_ = true;
    mind_.leave_at += stay_added_by_prey;
  }
  if (running_ && running_->errand->over(turn)) running_.reset();
  if (running_ && (turn.now >= running_->give_up_at || running_->legs.stuck(turn))) give_up(turn);
  for (auto errand = errands_.begin(); !running_ && errand != errands_.end(); ++errand)
    if (const std::optional<Elapsed> patience = (*errand)->begin(turn))
      running_ = {errand->get(), Legs(turn), turn.now + *patience};
  return running_ ? running_->errand->carry_on(turn, running_->legs) : std::nullopt;
}

void Bot::give_up(const Turn& turn) {
  running_->errand->give_up(turn);
  running_.reset();
}

}  // namespace yonder::bots
