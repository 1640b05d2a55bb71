// Filling a post, when the post, the pool and each candidate may be in a different sector:
//
//   post --Offer--> person, or another post that passes it to its holder
//   post --Vacancy--> pool --Offer--> person
//   post --Reservation--> pool, while an essential post has nobody on the way
//   person --Acceptance--> post, or --AppointmentEnded--> post on refusal, promotion or death
//
// A post has one numbered offer open or held at a time, and heeds no mail about any other. So an
// acceptance that is overtaken by news of its sender's death changes nothing. This is the post's
// end.
#pragma once

#include "sim/state/changes.h"
#include "sim/state/moment.h"
#include "sim/state/record_book.h"

namespace yonder::society {

// A new post asks the person whom content names, who may have been in the world for long.
void make_first_offer(const Moment& now, Changes& changes, PostRecord& post);
// To the next candidate of the chain. At its end the post rests, and then starts again.
void make_next_offer(const Moment& now, Changes& changes, RecordBook& records, RecordId id);

void receive(const Moment& now, Changes& changes, PostRecord& post, const Acceptance& acceptance);
void receive(const Moment& now, Changes& changes, PostRecord& post, const AppointmentEnded& end);
void pass_on(const Moment& now, Changes& changes, const PostRecord& post, const Offer& offer);

// Its successor has arrived.
void install(const Moment& now, Changes& changes, PostRecord& post, const PersonRecord& successor);
// The post goes on down the chain only once they have answered, so that two never claim it.
void dismiss_successor(const Moment& now, Changes& changes, PostRecord& post);

// Deals the turns out among the holders that a role has, and tells those whose turn has changed.
void review_rota(const Moment& now, Changes& changes, RecordBook& records, RoleRef role);

// The step in history of a successor whom an operator chose.
constexpr const char* operator_step = "operator";
// Withdraws the vacant post's open offer, and sends any successor away. Returns the terms of the
// next offer, which the caller must make.
Appointment reopen(const Moment& now, Changes& changes, PostRecord& post);

}  // namespace yonder::society
