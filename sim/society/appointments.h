// The person's end of succession.
#pragma once

#include <optional>
#include <string>

#include "sim/state/changes.h"
#include "sim/state/moment.h"

namespace yonder::society {

// Their answer to the post, unless they would accept.
std::optional<AppointmentEnded> objection_to(const World& world, const PersonRecord& person,
                                             const Appointment& offered, GameTime now);
bool would_accept(const World& world, const PersonRecord& person, const Appointment& offered);
void refuse_for_the_buried(const Moment& now, Changes& changes, RecordId person,
                           const Offer& offer);
// They give up any post that stands in its way.
void accept(const Moment& now, Changes& changes, PersonRecord& person, const Appointment& offered);
// Their claim by this very offer, or null.
const Appointment* claim_of(const PersonRecord& person, const Appointment& terms);
void give_up(const Moment& now, Changes& changes, PersonRecord& person, RecordId post,
             Parting why = Parting::dismissed, std::string detail = {});
// A wanderer who is left with no post goes back to their pool.
void be_dismissed(const Moment& now, Changes& changes, PersonRecord& person,
                  const Appointment& from, Parting why = Parting::dismissed);
// Tells each post and the pool of a death.
void give_up_everything(const Moment& now, Changes& changes, PersonRecord& person);

// On arrival they take the post's kind, and with a dwelling its berth.
void take_over(const Moment& now, PersonRecord& person, RecordId post);

// Whether their home and memberships are those that content gives their berth.
bool matches_berth(const World& world, const PersonRecord& person);
void match_berth(const World& world, PersonRecord& person);

}  // namespace yonder::society
