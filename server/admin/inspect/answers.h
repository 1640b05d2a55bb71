// What takes an Office runs in the process that was called. What takes a Visit runs on the lane of
// the sector that it then asks.
#pragma once

#include "server/admin/office.h"
#include "server/admin/polled_stream.h"
#include "yonder/link/v1/watching.pb.h"
#include "yonder/v1/inspect_service.pb.h"

namespace yonder {
class Visit;
}

namespace yonder::admin::inspection {

// world.cpp
v1::DescribeWorldResponse describe_world(const Office& office,
                                         const v1::DescribeWorldRequest& request);
v1::DescribeMapResponse describe_map(const Office& office, const v1::DescribeMapRequest& request);

// sector.cpp
link::v1::ClockAnswer read_clock(Visit& visit, const link::v1::ClockQuestion& question);
v1::InspectSectorResponse inspect_sector(Visit& visit, const v1::InspectSectorRequest& request);

// finding.cpp
v1::FindEntitiesResponse find_everywhere(const Office& office,
                                         const v1::FindEntitiesRequest& request);
v1::FindEntitiesResponse find_entities(Visit& visit, const v1::FindEntitiesRequest& request);

// entity.cpp
v1::InspectEntityResponse inspect_entity(Visit& visit, const v1::InspectEntityRequest& request);

// brain.cpp
v1::DescribeGraphResponse describe_graph(const Office& office,
                                         const v1::DescribeGraphRequest& request);
v1::InspectBrainResponse inspect_brain(Visit& visit, const v1::InspectBrainRequest& request);

// reasons.cpp
v1::ExplainTargetResponse explain_target(Visit& visit, const v1::ExplainTargetRequest& request);
v1::ExplainSkillsResponse explain_skills(Visit& visit, const v1::ExplainSkillsRequest& request);

// senses.cpp, rankings.cpp, squad.cpp and director.cpp
v1::ExplainSensesResponse explain_senses(Visit& visit, const v1::ExplainSensesRequest& request);
v1::ExplainChoicesResponse explain_choices(Visit& visit, const v1::ExplainChoicesRequest& request);
v1::ExplainSquadResponse explain_squad(Visit& visit, const v1::ExplainSquadRequest& request);
v1::ExplainDirectorResponse explain_director(Visit& visit,
                                             const v1::ExplainDirectorRequest& request);

// events.cpp and event_feed.cpp
link::v1::JournalAnswer read_journal(Visit& visit, const link::v1::JournalQuestion& question);
Feed<v1::WatchEventsResponse> watch_events(const Office& office,
                                           const v1::WatchEventsRequest& request);

// map.cpp and map_feed.cpp
link::v1::MapAnswer view_map(Visit& visit, const link::v1::MapQuestion& question);
link::v1::NamesAnswer name_entities(Visit& visit, const link::v1::NamesQuestion& question);
Feed<v1::WatchMapResponse> watch_map(const Office& office, const v1::WatchMapRequest& request);

}  // namespace yonder::admin::inspection
