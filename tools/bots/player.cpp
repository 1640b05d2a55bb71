#include "tools/bots/player.h"

#include <algorithm>
#include <utility>

namespace yonder::bots {
namespace {

// An id is written to the database, which is worth it only where a repeat would cost something.
bool needs_id(const v1::Command& command) {
  return command.has_buy() || command.has_sell() || command.has_take() || command.has_put() ||
         command.has_drop() || command.has_use_item() || command.has_perform();
}

}  // namespace

Player::Player(const SwarmPlan& plan, Tally& tally, client::Route route, std::uint64_t character,
               std::uint64_t seed)
    : plan_(plan),
      tally_(tally),
      client_(std::move(route), character),
      bot_(seed, plan.cross_gates ? Bot::Aim::crossing : Bot::Aim::playing) {}

void Player::listen() {
  client_.step([&](const client::Picture& picture) { take_stock(picture); });
}

void Player::play(Elapsed now) {
  Decision repeat;
  client_.step([&](const client::Picture& picture) {
    if (take_stock(picture) && !unsent_) {
      unsent_ = bot_.decide(picture, now, std::exchange(refusal_, {}));
      if (unsent_) deed_ = deed_of(*unsent_, picture);
    }
    if (plan_.every_turn) repeat = standing_order(picture);
  });
  if (unsent_ && !(needs_id(*unsent_) && client_.in_doubt())) {
    const v1::Command command = *std::exchange(unsent_, std::nullopt);
    awaited_ = needs_id(command) ? client_.send_once(command) : client_.send(command);
    if (command.has_move_to() || command.has_stop()) {
      last_move_ = command;
      last_move_sequence_ = awaited_;
    }
    ++tally_.flow.commands;
  } else if (repeat) {
    client_.send(std::move(*repeat));
    ++tally_.flow.commands;
  }
}

// What changes nothing, and still has the sector for an answer. It waits for no earlier answer.
Decision Player::standing_order(const client::Picture& picture) const {
  const v1::BodyState state = picture.own.condition().state();
  if (!picture.in_sector() || state == v1::BODY_STATE_CASTING) return std::nullopt;
  const bool holds = state == v1::BODY_STATE_MOVING || picture.last_sequence < last_move_sequence_;
  return holds && last_move_ ? last_move_ : client::stop();
}

void Player::report() {
  const client::Mishaps& mishaps = client_.mishaps();
  tally_.resumed += std::max<std::int64_t>(client_.streams() - 1, 0);
  tally_.commands_resent += mishaps.commands_resent;
  tally_.receipts_repeated += mishaps.receipts_repeated;
  tally_.receipts_missed += mishaps.receipts_missed;
  tally_.receipts_doubled += mishaps.receipts_doubled;
  tally_.timings.add(client_.take_timings());
}

// Says whether the bot's last command has been answered, or never will be.
bool Player::take_stock(const client::Picture& picture) {
  if (std::exchange(stream_, client_.streams()) != client_.streams()) {
    stalled_ = true;
    awaited_ = last_move_sequence_ = 0;
    unsent_.reset();
    deed_.clear();
    welcomes_ = 1;
  }
  tally_.reloads += picture.welcomes - std::exchange(welcomes_, picture.welcomes);
  if (const v1::Refusal* refusal = unsent_ ? nullptr : picture.refusal(awaited_)) {
    refusal_ = refusal->reason();
    deed_.clear();
  }
  const bool answered = picture.last_sequence >= awaited_;
  if (answered && !unsent_ && !deed_.empty()) ++tally_.accepted[std::exchange(deed_, {})];
  if (picture.updates > 0) {
    const bool in_company = picture.sheet.party().members_size() > 1;
    if (!std::exchange(in_company_, in_company) && in_company) ++tally_.parties;
    keep_time(picture.presence);
  }
  for (const v1::Receipt& receipt : picture.receipts) plan_.on_receipt(picture.welcome, receipt);
  digest(picture, tally_);
  return answered;
}

void Player::keep_time(v1::Presence presence) {
  const bool queued = presence == v1::PRESENCE_QUEUED;
  if (!queued && presence != v1::PRESENCE_IN_SECTOR) {
    // An idle bot's last update may be most of a second old.
    if (!std::exchange(stalled_, true) && !queued_) placed_at_ = Clock::now();
    return;
  }
  const Clock::time_point now = Clock::now();
  const auto since = duration_cast<Elapsed>(now - std::exchange(placed_at_, now));
  if (queued_)
    tally_.time_queued += since;
  else if (stalled_ && got_in_)
    tally_.longest_stall = std::max(tally_.longest_stall, since);
  if (queued && !queued_) ++tally_.queued;
  queued_ = queued;
  stalled_ = false;
  got_in_ = true;
}

}  // namespace yonder::bots
