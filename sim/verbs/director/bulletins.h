// News that directors pass to each other by mail, and then to NPCs who could not have seen it.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// Looks through the tick's events for what content calls news.
void gather_news(SectorState& state);
void take_bulletin(SectorState& state, const Bulletin& bulletin);

bool has_heard(const Moment& now, const Director& director, const Body& body, BulletinRef news);
// At a body's turn: sends it the event `news` if there is any that it has not had.
void pass_on_news(SectorState& state, Body& body);

}  // namespace yonder::verbs
