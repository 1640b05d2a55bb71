// Whom a body wants to hit, and how much. Being in combat is derived from these tables and is
// never set apart from them, so the two cannot disagree.
#pragma once

#include <cstdint>

#include "sim/core/random.h"
#include "sim/state/bodies.h"
#include "sim/state/frame.h"
#include "sim/state/moment.h"
#include "sim/state/spaces.h"

namespace yonder::combat {

struct Reasons;
struct TargetWeighing;

// A status's turn is the work of no skill, whichever skill gave it.
SkillThreat threat_rules_of(const World& world, const Strike& strike);
// What a strike of so many points earns its source.
float threat_of(const World& world, const Body& source, const Strike& strike, float points);

// Players, the dead, the beaten and the evading take none. An entry lasts only while the body
// remembers `who`.
void add_threat(Body& body, BodyHandle who, float amount);
// Every table forgets that fraction of `who`'s threat.
void reduce_threat(Bodies& bodies, BodyHandle who, float fraction);
void wipe_threat(Body& body);
// Keeps two players in combat until then.
void add_rival(Body& player, BodyHandle who, Tick until);

// Forgets every threat, and stays where it is.
void calm_down(Body& body);

// The highest claim wins, and those out of reach come last. Among equals the target changes only
// when another passes it by a margin, so that it does not flip between them.
void choose_target(const EngagementRules& rules, Body& body);
// Puts the enemy on the table with a claim above the plain, and chooses. Nobody lifts that claim.
void single_out(const Moment& now, Body& body, BodyHandle enemy);
// What `choose_target` would do now, and why.
TargetWeighing weigh_targets(const Moment& now, const Body& body);
// Keeps that, if the target would change.
void note_change_of_target(const Moment& now, const Body& body, Reasons& reasons);

// A skill may be aimed at somebody out of reach. A chase passes them over, and falls back on `top`.
enum class Purpose : std::uint8_t { aim, chase };
// By a built-in selector, from its threat table and its memory. Finds nothing when nobody suits.
BodyHandle select(const Moment& now, const Body& body, Selector selector, Random& random,
                  Purpose purpose = Purpose::aim);

// Drops those who are dead, gone, evading or forgotten, ranks the rest, works out who is in combat,
// and heals those who are not.
void settle(const Moment& now, Spaces& spaces, Bodies& bodies);

}  // namespace yonder::combat
