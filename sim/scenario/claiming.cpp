// Taking turns and claiming subjects: how carriers keep from all doing the same thing.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/scenario/casting.h"
#include "sim/scenario/verbs.h"

namespace yonder::scenario {
namespace {

bool has_given_up(const Slice& slice, RecordId subject) {
  return std::ranges::count(slice.given_up, subject) > 0;
}

// Null unless the carrier has a part in it.
LiveClaim* own_claim(const Slice& slice, RecordId subject) {
  LiveClaim* claim = slice.troupe.claims.find(subject);
  return claim && std::ranges::count(claim->claimants, slice.self) > 0 &&
                 !has_given_up(slice, subject)
             ? claim
             : nullptr;
}

// Not counting the run that a turn for this claim, or for this handler, would be part of.
std::int32_t other_runs(const Slice& slice, const LiveClaim* claim) {
  const Troupe& troupe = slice.troupe;
  if (troupe.limits.in_force().concurrent == 0) return 0;
  if (claim ? claim->running : slice.holds_turn) return 0;
  return troupe.claims.running() + troupe.waits.turns_held() + slice.runs_begun;
}

RecordId a_runner(const Troupe& troupe) {
  for (const auto& [subject, claim] : troupe.claims.all())
    if (claim.running && claim.holder) return claim.holder;
  return troupe.waits.a_turn_holder();
}

int take_turn(lua_State* lua, Slice& slice) {
  Limits& limits = slice.troupe.limits;
  const RecordId subject = lua_isnoneornil(lua, 2) ? RecordId{} : entity_at(lua, 2);
  const LiveClaim* claim = own_claim(slice, subject);
  if (std::optional<Suppression> refusal =
          limits.refuses(subject, slice.turns, other_runs(slice, claim))) {
    lua_pushboolean(lua, 0);
    push(lua, std::string(refusal->limit));
    slice.defer(lua, 10 * light_steps, [&slice, &limits, subject, refusal = std::move(*refusal)] {
      limits.count(
          {.what = std::string(refusal.limit),
           .explanation =
               label_of(slice.state, slice.self) + " got no turn: " + refusal.explanation,
           .actor = slice.self,
           .subject = subject,
           .holder = refusal.limit == "concurrent" ? a_runner(slice.troupe) : refusal.holder,
           .until = refusal.until});
    });
    return 2;
  }
  slice.turns.push_back(subject);
  ++slice.runs_begun;
  if (!claim) slice.holds_turn = true;
  slice.defer(lua, 10 * light_steps, [&slice, &limits, subject, is_claimed = claim != nullptr] {
    limits.take_turn(slice.self, subject);
    if (LiveClaim* claimed = is_claimed ? slice.troupe.claims.find(subject) : nullptr) {
      claimed->running = true;
      slice.troupe.claims.store(*claimed);
    }
  });
  lua_pushboolean(lua, 1);
  return 1;
}

int claim(lua_State* lua, Slice& slice) {
  Troupe& troupe = slice.troupe;
  const RecordId subject = entity_at(lua, 2);
  if (has_given_up(slice, subject))
    throw std::invalid_argument("a claim that was given up can be made again only after a wait");
  LiveClaim* joined = own_claim(slice, subject);
  if (!joined) {
    if (troupe.claims.subjects_of(slice.self).size() >= max_claims)
      throw std::invalid_argument(fmt::format("a carrier has {} claims at most", max_claims));
    joined =
        &troupe.claims.join(slice.self, subject, slice.state.now.time + troupe.scenario.longest);
    if (!find_holder(troupe, *joined, slice.self)) joined->holder = slice.self;
    if (joined->holder != slice.self) {
      troupe.limits.count({.what = "claimed",
                           .explanation = fmt::format("{} stood by while {} held the claim on {}",
                                                      label_of(slice.state, slice.self),
                                                      label_of(slice.state, joined->holder),
                                                      label_of(slice.state, subject)),
                           .actor = slice.self,
                           .subject = subject,
                           .holder = joined->holder,
                           .until = joined->ends_at});
    }
  }
  slice.push_notes(lua, *joined);
  lua_pushboolean(lua, joined->holder == slice.self);
  return 2;
}

int claims(lua_State* lua, Slice& slice) {
  lua_newtable(lua);
  for (const RecordId subject : slice.troupe.claims.subjects_of(slice.self)) {
    if (has_given_up(slice, subject)) continue;
    slice.troupe.sandbox->charge(lua, light_steps);
    push_entity(lua, subject);
    slice.push_notes(lua, *slice.troupe.claims.find(subject));
    lua_rawset(lua, -3);
  }
  return 1;
}

int holds(lua_State* lua, Slice& slice) {
  const LiveClaim* claim = own_claim(slice, entity_at(lua, 2));
  lua_pushboolean(lua, claim && claim->holder == slice.self);
  return 1;
}

int release(lua_State* lua, Slice& slice) {
  const RecordId subject = entity_at(lua, 2);
  const LiveClaim* claim = own_claim(slice, subject);
  if (!claim) return 0;
  slice.given_up.push_back(subject);
  slice.defer(lua, light_steps, [&slice, subject, is_holder = claim->holder == slice.self] {
    if (is_holder)
      slice.troupe.claims.end(subject);
    else
      leave_claim(slice.troupe, slice.self, subject);
  });
  return 0;
}

int pass_on(lua_State* lua, Slice& slice) {
  Troupe& troupe = slice.troupe;
  const RecordId subject = entity_at(lua, 2);
  const LiveClaim* claim = own_claim(slice, subject);
  const auto can_take_it = [&](RecordId id) { return id != slice.self && troupe.is_active(id); };
  const bool passes = claim && !claim->expired && troupe.handles(topic::took_over) &&
                      std::ranges::any_of(claim->claimants, can_take_it);
  if (passes) {
    slice.given_up.push_back(subject);
    slice.defer(lua, light_steps,
                [&slice, subject] { leave_claim(slice.troupe, slice.self, subject); });
  }
  lua_pushboolean(lua, passes);
  return 1;
}

constexpr std::array<Method, 6> claiming_table{{{"take_turn", take_turn},
                                                {"claim", claim},
                                                {"claims", claims},
                                                {"holds", holds},
                                                {"release", release},
                                                {"pass_on", pass_on}}};

}  // namespace

std::span<const Method> claiming_methods() {
  return claiming_table;
}

}  // namespace yonder::scenario
