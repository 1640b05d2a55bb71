// The one way in which a skill or a status changes health, and tells of it.
#pragma once

#include <cstddef>

#include "sim/combat/arena.h"

namespace yonder::combat {

constexpr std::size_t max_contributions = 64;

// On its way to a body.
struct Blow {
  BodyHandle source;  // may find nothing
  RecordId credit;    // may be none
  Strike strike;
};

// The body itself, or the player whose minion it is.
RecordId credit_for(const Bodies& bodies, const Body& body);

bool is_beyond_harm(const Body& body);

// For one that changes no health.
void report(const Arena& arena, const Body& target, const Blow& blow, bool hostile);

// A victim left with no health is only marked dead, and keeps its threat and statuses for its last
// skill. The event tells whoever keeps the records.
void harm(const Arena& arena, Body& victim, Blow blow, float damage);
void heal(const Arena& arena, Body& target, Blow blow, float healing);

}  // namespace yonder::combat
