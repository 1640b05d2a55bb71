// The pool's end of succession. Whoever is offered a post leaves its list at once, so two vacancies
// never take one wanderer.
#pragma once

#include <vector>

#include "sim/state/changes.h"
#include "sim/state/moment.h"

namespace yonder::society {

void receive(const Moment& now, Changes& changes, PoolRecord& pool, const Vacancy& vacancy);
void receive(const Moment& now, Changes& changes, PoolRecord& pool, const MemberLost& loss);
void receive(const Moment& now, Changes& changes, PoolRecord& pool, const MemberReturned& returned);
void receive(const Moment& now, Changes& changes, PoolRecord& pool, const Reservation& reservation);
// Brings in those who are due: all at once when the pool is new, and afterwards one at a time. Then
// it serves the waiting vacancies, which is left until now so that a tick's mail counts as a whole.
std::vector<PersonRecord> refill(const Moment& now, Changes& changes, PoolRecord& pool);
// For an operator: it sends for those whom it lacks, up to `most`, without waiting.
std::vector<PersonRecord> refill_at_once(const Moment& now, Changes& changes, PoolRecord& pool,
                                         std::int32_t most);
// When `refill` next has something to do.
GameTime refill_due(const Moment& now, const PoolRecord& pool);

// The first of those who suit the role, or none. Only an essential role gets one who is kept back.
RecordId member_for(const World& world, const PoolRecord& pool, RoleRef role);

}  // namespace yonder::society
