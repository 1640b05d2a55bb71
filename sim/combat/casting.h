// When a body may start a skill, and what it must wait after one.
#pragma once

#include "sim/state/body.h"
#include "sim/state/moment.h"

namespace yonder::combat {

// Null when it has never tried the skill.
const SkillUse* last_use(const Body& body, SkillRef skill);
SkillUse& use_of(Body& body, SkillRef skill);

// Refuses a skill that the body lacks, is kept from, cannot pay for, or has used too lately. An
// item lends any skill.
Refusal check_ready(const Moment& now, const Body& body, SkillRef skill, ItemRef item = {});
bool is_silenced_for(const World& world, const Body& body, SkillRef skill, ItemRef item);

// A brain would otherwise try a skill that came to nothing again on every turn.
void put_off(const Moment& now, Body& body, SkillRef skill);

// Ends the cast that it is in, if any, and keeps that skill from it for a time.
void break_cast(const Moment& now, Body& body, Tick lock_ticks = 0);
// The same, unless the skill or the kind is proof against it.
void interrupt(const Moment& now, Body& body, Tick lock_ticks = 0);

}  // namespace yonder::combat
