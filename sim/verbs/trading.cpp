#include "sim/verbs/trading.h"

#include <algorithm>
#include <utility>

#include "sim/far/containers.h"
#include "sim/items/stacks.h"
#include "sim/state/latency.h"
#include "sim/verbs/handling.h"

namespace yonder::verbs {
namespace {

void tell(SectorState& state, const Trade& trade, TradeStage stage) {
  const auto tell_one = [&](const Trader& own, const Trader& other, TradeStage as) {
    std::erase_if(state.frame.trades, [&](const TradeNews& old) {
      return old.player == own.player && old.stage != TradeStage::done;
    });
    state.frame.trades.push_back({own.player, other.player, as, trade.revision, own.offer,
                                  other.offer, own.accepted, other.accepted});
  };
  tell_one(trade.asker, trade.asked, stage);
  tell_one(trade.asked, trade.asker, stage == TradeStage::asking ? TradeStage::asked : stage);
}

void finish(SectorState& state, const Trade& trade, TradeStage stage) {
  tell(state, trade, stage);
  std::vector<Trade>& trades = state.dealings.trades;
  trades.erase(trades.begin() + (&trade - trades.data()));
}

float trade_reach_m(const World& world, const Body& one, const Body& other) {
  return world.item_rules.trade_reach_m +
         std::max(latency_slack_m(world, one, other), latency_slack_m(world, other, one));
}

bool can_go_on(const SectorState& state, const Trade& trade) {
  if (!trade.open && state.now.tick >= trade.lapses) return false;
  if (!is_attending(state, trade.asker.player, trade.asker.login) ||
      !is_attending(state, trade.asked.player, trade.asked.login))
    return false;
  const Body& one = *state.bodies.find(trade.asker.player);
  const Body& other = *state.bodies.find(trade.asked.player);
  return one.alive() && other.alive() && one.location.map == other.location.map &&
         within(one.location.position, other.location.position,
                trade_reach_m(state.now.world, one, other));
}

// Null if there is none. One that was broken off earlier in this tick is cancelled here.
Trade* trade_of(SectorState& state, RecordId player) {
  for (Trade& trade : state.dealings.trades) {
    if (trade.asker.player != player && trade.asked.player != player) continue;
    if (can_go_on(state, trade)) return &trade;
    finish(state, trade, TradeStage::cancelled);
    break;
  }
  return nullptr;
}

Trader& side_of(Trade& trade, RecordId player) {
  return trade.asker.player == player ? trade.asker : trade.asked;
}

Trader new_trader(const SectorState& state, RecordId player) {
  return {player, state.records.get<PlayerRecord>(player).login};
}

void revise(SectorState& state, Trade& trade) {
  trade.revision = ++state.dealings.revision;
  trade.asker.accepted = false;
  trade.asked.accepted = false;
  tell(state, trade, TradeStage::open);
}

Refusal check_partner(SectorState& state, const Body& body, const Body* partner) {
  if (!partner || partner->has(Trait::stealthed)) return Refusal::unknown_target;
  if (!partner->is_player() || partner == &body || !partner->alive() ||
      !state.records.get<PlayerRecord>(partner->id).online)
    return Refusal::invalid_target;
  return check_reach(state, body.location, partner->location,
                     trade_reach_m(state.now.world, body, *partner));
}

Refusal check_offer(const SectorState& state, RecordId player, std::span<const Stack> offer) {
  for (const Stack& stack : offer)
    if (const Refusal refusal = check_spare(state, player, stack); refusal != Refusal::none)
      return refusal;
  return Refusal::none;
}

// A refusal is worded for `own`.
Refusal exchange_offers(SectorState& state, const Trader& own, const Trader& partner) {
  if (const Refusal refusal = check_offer(state, own.player, own.offer); refusal != Refusal::none)
    return refusal;
  if (check_offer(state, partner.player, partner.offer) != Refusal::none)
    return Refusal::partner_lacks_offer;
  const items::Books books = far::books_of(state);
  if (!items::can_swap(books, partner.player, partner.offer, own.offer))
    return Refusal::partner_has_no_room;
  std::vector<items::Move> moves = items::moves_of(partner.player, own.player, partner.offer);
  const std::vector<items::Move> back = items::moves_of(own.player, partner.player, own.offer);
  moves.insert(moves.end(), back.begin(), back.end());
  return items::transfer(books, moves, "trade");
}

}  // namespace

Refusal perform(SectorState& state, Body& body, const command::ProposeTrade& order) {
  const Refusal refusal =
      first_of({check_hands(body), check_partner(state, body, state.bodies.find(order.partner))});
  if (refusal != Refusal::none) return refusal;
  if (Trade* theirs = trade_of(state, order.partner)) {
    const bool asked_us = theirs->asked.player == body.id;
    if (!asked_us && theirs->asker.player != body.id) return Refusal::partner_busy;
    if (theirs->open) return Refusal::busy;
    if (!asked_us) return Refusal::none;  // our own proposal stands already
    theirs->open = true;
    revise(state, *theirs);
    return Refusal::none;
  }
  if (const Trade* own = trade_of(state, body.id)) {
    if (own->open) return Refusal::busy;
    finish(state, *own, TradeStage::cancelled);
  }
  state.dealings.trades.push_back(
      {.asker = new_trader(state, body.id),
       .asked = new_trader(state, order.partner),
       .lapses = state.now.tick + state.now.world.item_rules.proposal_ticks});
  tell(state, state.dealings.trades.back(), TradeStage::asking);
  return Refusal::none;
}

Refusal perform(SectorState& state, Body& body, const command::OfferInTrade& order) {
  const World& world = state.now.world;
  if (const Refusal refusal = check_hands(body); refusal != Refusal::none) return refusal;
  Trade* trade = trade_of(state, body.id);
  if (!trade || !trade->open) return Refusal::no_trade;
  if (order.items.size() > command::max_items_in_offer) return Refusal::malformed;
  std::vector<Stack> offer;
  for (const Stack& stack : order.items) {
    const Refusal refusal = check_stack(world, world.items.find(stack.item), stack.count);
    if (refusal != Refusal::none) return refusal;
    items::add(offer, stack);
  }
  if (const Refusal refusal = check_offer(state, body.id, offer); refusal != Refusal::none)
    return refusal;
  side_of(*trade, body.id).offer = std::move(offer);
  revise(state, *trade);
  return Refusal::none;
}

Refusal perform(SectorState& state, Body& body, const command::AcceptTrade& order) {
  if (const Refusal refusal = check_hands(body); refusal != Refusal::none) return refusal;
  Trade* trade = trade_of(state, body.id);
  if (!trade || !trade->open) return Refusal::no_trade;
  if (order.revision != trade->revision) return Refusal::offer_changed;
  Trader& own = side_of(*trade, body.id);
  const Trader& partner = &own == &trade->asker ? trade->asked : trade->asker;
  const bool second = partner.accepted;
  if (second) {
    if (const Refusal refusal = exchange_offers(state, own, partner); refusal != Refusal::none)
      return refusal;
  }
  own.accepted = true;
  if (second)
    finish(state, *trade, TradeStage::done);
  else
    tell(state, *trade, TradeStage::open);
  return Refusal::none;
}

Refusal perform(SectorState& state, Body& body, const command::CancelTrade&) {
  const Trade* trade = trade_of(state, body.id);
  if (!trade) return Refusal::no_trade;
  finish(state, *trade, TradeStage::cancelled);
  return Refusal::none;
}

void look_after_trades(SectorState& state) {
  std::erase_if(state.dealings.trades, [&](const Trade& trade) {
    if (can_go_on(state, trade)) return false;
    tell(state, trade, TradeStage::cancelled);
    return true;
  });
}

void restate_trades(SectorState& state) {
  const auto is_gone = [&](const Stack& it) { return !state.now.world.items.find(it.item); };
  for (Trade& trade : std::exchange(state.dealings.trades, {})) {
    if (std::ranges::any_of(trade.asker.offer, is_gone) ||
        std::ranges::any_of(trade.asked.offer, is_gone)) {
      tell(state, trade, TradeStage::cancelled);
      continue;
    }
    if (trade.open)
      revise(state, trade);
    else
      tell(state, trade, TradeStage::asking);
    state.dealings.trades.push_back(std::move(trade));
  }
}

}  // namespace yonder::verbs
