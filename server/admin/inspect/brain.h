// What the answers about brains share.
#pragma once

#include <cstdint>
#include <vector>

#include "server/shard/visit.h"
#include "sim/inspect/brains.h"
#include "yonder/v1/inspect_brain.pb.h"

namespace yonder::admin::inspection {

// Starts its trace, so that there will be real choices to tell of. Throws FAILED_PRECONDITION
// unless it lives, and has a body and a graph.
const Body& chooser(Visit& visit, std::uint64_t entity_id);

void add_run(v1::GraphRun& out, const inspect::GraphRun& run, bool with_diagram);
void add_steps(google::protobuf::RepeatedPtrField<v1::BrainStep>& out,
               const std::vector<graph::TraceStep>& log);

}  // namespace yonder::admin::inspection
