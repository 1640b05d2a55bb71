#include "sim/scenario/claims.h"

#include <algorithm>

#include "sim/scenario/notes.h"

namespace yonder::scenario {
namespace {

auto place_in(auto& claims, RecordId subject) {
  return std::ranges::lower_bound(claims, subject, {}, &SubjectClaim::subject);
}

void unstore(Limits& limits, LiveClaim& claim) {
  if (!std::exchange(claim.stored, false)) return;
  std::vector<SubjectClaim>& stored = limits.change().claims;
  stored.erase(place_in(stored, claim.subject));
}

}  // namespace

Claims::Claims(Limits& limits) : limits_(limits) {
  if (!limits.record()) return;
  for (const SubjectClaim& claim : limits.record()->claims) {
    all_.emplace(claim.subject, LiveClaim{claim}).first->second.stored = true;
    for (const RecordId claimant : claim.claimants) by_claimant_[claimant].push_back(claim.subject);
  }
}

LiveClaim* Claims::find(RecordId subject) {
  const auto found = all_.find(subject);
  return found == all_.end() ? nullptr : &found->second;
}

std::vector<RecordId> Claims::subjects_of(RecordId claimant) const {
  const auto found = by_claimant_.find(claimant);
  return found == by_claimant_.end() ? std::vector<RecordId>() : found->second;
}

std::int32_t Claims::running() const {
  return static_cast<std::int32_t>(
      std::ranges::count_if(all_, [](const auto& it) { return it.second.running; }));
}

bool Claims::has_player_business(RecordId claimant) const {
  return std::ranges::any_of(subjects_of(claimant),
                             [&](RecordId subject) { return all_.at(subject).stored; });
}

LiveClaim& Claims::join(RecordId claimant, RecordId subject, GameTime ends_at) {
  LiveClaim& claim = all_[subject];
  if (std::ranges::count(claim.claimants, claimant) > 0) return claim;
  claim.subject = subject;
  if (claim.claimants.empty()) claim.ends_at = ends_at;
  claim.claimants.push_back(claimant);
  by_claimant_[claimant].push_back(subject);
  store(claim);
  return claim;
}

void Claims::leave(RecordId claimant, LiveClaim& claim) {
  if (std::erase(claim.claimants, claimant) == 0) return;
  if (claim.holder == claimant) claim.holder = {};
  unlist(claimant, claim.subject);
  store(claim);
}

void Claims::end(RecordId subject) {
  LiveClaim* claim = find(subject);
  if (!claim) return;
  for (const RecordId claimant : claim->claimants) unlist(claimant, subject);
  if (claim->running) limits_.start_cooldown(subject);
  unstore(limits_, *claim);
  all_.erase(subject);
}

void Claims::store(LiveClaim& claim) {
  if (claim.subject.type() != RecordType::player && !names_a_player(claim.notes)) {
    unstore(limits_, claim);
    return;
  }
  const SubjectClaim& lasting = claim;
  if (claim.stored && *place_in(limits_.record()->claims, claim.subject) == lasting) return;
  std::vector<SubjectClaim>& stored = limits_.change().claims;
  if (std::exchange(claim.stored, true))
    *place_in(stored, claim.subject) = lasting;
  else
    stored.insert(place_in(stored, claim.subject), lasting);
}

void Claims::unlist(RecordId claimant, RecordId subject) {
  std::vector<RecordId>& subjects = by_claimant_[claimant];
  std::erase(subjects, subject);
  if (subjects.empty()) by_claimant_.erase(claimant);
}

}  // namespace yonder::scenario
