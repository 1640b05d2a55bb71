// Why a selector picks whom it does, and a point query where. The verdicts come from the code that
// judges, and this only puts them into words.
#pragma once

#include <string>

#include "sim/state/sector_state.h"
#include "sim/tactics/judging.h"

namespace yonder::inspect {

// Each runs on copies of the body and the dice, and reserves nothing.
tactics::Ranking rank_now(const SectorState& state, const Body& body, SelectorRef selector);
tactics::Ranking rank_now(const SectorState& state, const Body& body, PointQueryRef query);
// Under its trace. May be null.
const tactics::Ranking* latest_point_query(const SectorState& state, RecordId who);

const std::string& name_of(const World& world, const tactics::Ranking& ranking);
const Judging& judging_of(const World& world, const tactics::Ranking& ranking);
// The chosen first, then the others that have a score, from the highest, and then the rest.
tactics::Ranking best_first(tactics::Ranking ranking);

// These two take one that is sorted so.
std::string summary_of(const SectorState& state, const tactics::Ranking& ranking);
std::string reason_for(const World& world, const tactics::Ranking& ranking,
                       const tactics::Ranking::Entry& entry);

}  // namespace yonder::inspect
