// Who comes to fight whom in a skirmish: a shorter form of the near rules of threat and allies.
#pragma once

#include "sim/far/estimate/field.h"

namespace yonder::far {

// Puts the enemy on the body's table.
void set_on(Skirmish& skirmish, const Moment& now, Body& body, const Body& enemy, float threat = 0);

// With its pack and its minions.
void share_enemies(Field& field, Body& body);
// It runs home, and so does its pack.
void give_up(Field& field, const Body& body);

// Does nothing until its call for help is heard.
void answer_call(Field& field, Body& caller);

// Turns this event's strikes into threat.
void count_strikes(Field& field);

}  // namespace yonder::far
