// Giving and taking statuses. Each of these leaves the bearer's stats, traits and state in step.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/state/body.h"
#include "sim/state/moment.h"

namespace yonder::combat {

constexpr std::size_t max_statuses_per_body = 32;

struct Giver {
  const Body& body;   // whose stats make its amounts
  BodyHandle source;  // whom it taunts toward, or frightens away from
  RecordId credit;
};

// No status takes hold on the dead or the evading, nor one to which the kind is immune.
bool resists(const World& world, const Body& body, StatusRef status);
void give_status(const Moment& now, Body& body, StatusRef status, const Giver& giver);

void remove_status(const World& world, Body& body, StatusRef status);
void dispel(const World& world, Body& body, bool harmful, std::int32_t count);
void break_statuses(const World& world, Body& body, bool Breaks::* cause);
void expire_statuses(const Moment& now, Body& body);
void shed_statuses(const World& world, Body& body);

// Returns the damage that is left over.
float absorb(const World& world, Body& body, float damage);

std::int32_t stacks_of(const Body& body, StatusRef status);

}  // namespace yonder::combat
