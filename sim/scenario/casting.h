// How carriers join a troupe and leave it, and who holds their claims when they do.
#pragma once

#include <string>
#include <vector>

#include "sim/scenario/troupe.h"

namespace yonder::scenario {

// A claim that names a player waits this long for a new claimant, once it has lost its last.
constexpr Tick orphan_ticks = 30 * ticks_per_second;

// For a living body that should carry the scenario. Says whether it now does.
bool take_on(Troupe& troupe, RecordId id);
// The handler of `farewell`, which may be null, has the last word.
void dismiss(Troupe& troupe, RecordId id, std::shared_ptr<const Happening> farewell);
void fall_asleep(Troupe& troupe, RecordId id);
// Ends all that the carrier had going, and passes its claims on.
void let_go(Troupe& troupe, RecordId id);
// Its script has failed.
void stop(Troupe& troupe, RecordId id, const std::string& error);
// As after a restart: it keeps its claims and its durable state, and nothing else.
void start_over(Troupe& troupe, RecordId id);
// The same for everybody, in a new Lua state.
void start_over(Troupe& troupe);
// In order of id.
std::vector<RecordId> carriers_of(const Troupe& troupe);

void leave_claim(Troupe& troupe, RecordId id, RecordId subject);
// The first claimant who is able takes over a claim whose holder is not. Says whether it is held.
bool find_holder(Troupe& troupe, LiveClaim& claim, RecordId knows_already = {});
void end_wait(Troupe& troupe, WaitId id);

// Ends the claims, pauses and bars whose time is up.
void review(Troupe& troupe);

}  // namespace yonder::scenario
