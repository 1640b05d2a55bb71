// What several of InspectService's answers share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/admin/checks.h"
#include "server/rpc/common_types.h"
#include "server/shard/visit.h"
#include "sim/inspect/entities.h"
#include "yonder/v1/inspect_entity.pb.h"

namespace yonder::admin::inspection {

using ShownValues = google::protobuf::RepeatedPtrField<v1::ShownValue>;

// Throws NOT_FOUND unless it is an entity of this sector.
RecordId entity_in(const SectorState& state, std::uint64_t id);
// A sector that is held stands still.
GameTime time_of(Visit& visit);

// Scripts can put any bytes into a text, and protobuf carries only UTF-8. A long one is cut.
std::string fit_to_send(std::string_view text);

using wire::fill;
using wire::to_wire;
using wire::type_of;

void fill(ShownValues& out, const std::vector<graph::Argument>& values);
void fill(v1::EntityLabel& out, const SectorState& state, RecordId id);
void fill(v1::EntityLabel& out, const SectorState& state, BodyHandle who);
void fill(v1::ThreatView& out, const SectorState& state, const Threat& threat);
void fill(v1::LeashView& out, const inspect::Leash& leash);
void fill(v1::EntitySummary& out, const SectorState& state, const inspect::Summary& summary);

}  // namespace yonder::admin::inspection
