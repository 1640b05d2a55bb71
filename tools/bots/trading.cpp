#include <utility>

#include "tools/bots/activities.h"

namespace yonder::bots {
namespace {

using namespace std::chrono_literals;

constexpr Elapsed longest_trade = 5s;
constexpr Elapsed wait_for_their_offer = 1s;

// A spare item, or else a coin.
std::vector<client::ItemCount> choose_offer(const Turn& turn) {
  if (const std::vector<std::uint32_t> spare = turn.spare_items(); !spare.empty())
    return {{turn.any_of(spare), 1}};
  for (const v1::Stack& stack : turn.picture.sheet.items())
    if (const v1::Item* item = turn.picture.item(stack.item_id()); item && item->currency())
      return {{item->id(), 1}};
  return {};
}

// Proposes to whoever is close, and takes any offer.
class Trading : public Habit {
 public:
  Decision act(const Turn& turn) override {
    const v1::Trade& trade = turn.picture.trade;
    if (trade.stage() == v1::TRADE_STAGE_OPEN) return bargain(turn, trade);
    deal_.reset();
    if (turn.picture.own.in_combat()) return std::nullopt;
    if (trade.stage() == v1::TRADE_STAGE_ASKED) {
      if (turn.now < answers_at_) return std::nullopt;
      answers_at_ = turn.now + 1s;
      return client::propose_trade(trade.partner_id());
    }
    if (!proposals_.due(turn)) return std::nullopt;
    const auto close = turn.players_within(turn.picture.welcome.limits().trade_reach_m() / 2);
    if (close.empty()) return std::nullopt;
    return client::propose_trade(turn.any_of(close)->id());
  }

 private:
  struct Deal {
    Elapsed opened_at{};
    bool stopped = false;
    bool offered = false;
    std::int64_t accepted = -1;  // a revision
  };

  Decision bargain(const Turn& turn, const v1::Trade& trade) {
    if (!deal_) deal_ = {.opened_at = turn.now};
    if (turn.now >= deal_->opened_at + longest_trade) return client::cancel_trade();
    if (!std::exchange(deal_->stopped, true)) return client::stop();
    if (!std::exchange(deal_->offered, true)) return client::offer_in_trade(choose_offer(turn));
    if (trade.their_offer().empty() && turn.now < deal_->opened_at + wait_for_their_offer)
      return std::nullopt;
    if (std::exchange(deal_->accepted, trade.revision()) == trade.revision()) return std::nullopt;
    return client::accept_trade(trade.revision());
  }

  Pace proposals_{5s, 20s};
  Elapsed answers_at_{};
  std::optional<Deal> deal_;
};

}  // namespace

std::unique_ptr<Habit> trading() {
  return std::make_unique<Trading>();
}

}  // namespace yonder::bots
