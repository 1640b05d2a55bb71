#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/inspect/entities.h"

namespace yonder::inspect {

// ASCII letters match in either case.
bool has_part(std::string_view text, std::string_view part);

// What is empty or none passes everybody.
struct EntityFilter {
  std::string name;  // any part of it
  KindRef kind;
  RoleRef role;
  RecordType type = RecordType::none;
  MapRef map;
  PlaceRef place;
  std::optional<Form> form;
};

struct Found {
  std::int64_t total = 0;
  std::vector<RecordId> page;  // the first of those whose ids come after `after`, in order
  bool has_more = false;
};

// It looks at each of the sector's records once.
Found find_entities(const SectorState& state, const EntityFilter& filter, GameTime time,
                    RecordId after, std::size_t most);

}  // namespace yonder::inspect
