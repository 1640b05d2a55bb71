// Filling a post, when the post, the pool and the person may each be in a different sector:
//
//   post --Vacancy--> pool --Offer--> person --Acceptance--> post
//                                     person --AppointmentEnded--> post, on refusal or death
//
// A post has one numbered offer open or held at a time, and heeds no mail about any other. So an
// acceptance that is overtaken by news of its sender's death changes nothing.
#pragma once

#include "sim/state/changes.h"
#include "sim/state/moment.h"

namespace yonder::society {

// A new post asks the person whom content names, who may have been in the world for long.
void make_first_offer(const Moment& now, Changes& changes, PostRecord& post);
void receive(const Moment& now, Changes& changes, PostRecord& post, const Acceptance& acceptance);
void receive(const Moment& now, Changes& changes, PostRecord& post, const AppointmentEnded& end);

void receive(const Moment& now, Changes& changes, PersonRecord& person, const Offer& offer);
// Tells each post and the pool of a death.
void give_up_everything(const Moment& now, Changes& changes, PersonRecord& person);

void receive(const Moment& now, Changes& changes, PoolRecord& pool, const Vacancy& vacancy);
void receive(const Moment& now, Changes& changes, PoolRecord& pool, const MemberLost& loss);
// Brings in those who are due: all at once when the pool is new, and afterwards one at a time.
std::vector<PersonRecord> refill(const Moment& now, Changes& changes, PoolRecord& pool);
// When `refill` next has something to do.
GameTime refill_due(const Moment& now, const PoolRecord& pool);

}  // namespace yonder::society
