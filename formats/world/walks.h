// Checks that people can walk where content sends them.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "formats/world/loading.h"

namespace yonder::formats {

// A place, and where content named it.
struct Stop {
  PlaceRef place;
  Value named;
};

class Walks {
 public:
  explicit Walks(const Loading& loading) : loading_(loading) {}

  // Reports at `blamed` when there is no way. Silent when an earlier error leaves that unknown.
  void check(PlaceRef from, PlaceRef to, Value blamed);
  // From each stop to the next, and from the last to the first, which joins every pair.
  void check_round(std::span<const Stop> stops);
  // The length of the whole walk, or of as much of it as there is a way for.
  float metres(PlaceRef from, PlaceRef to);

 private:
  std::optional<Leg> next_leg(Location start, PlaceRef to);
  bool has_way(PlaceRef from, PlaceRef to);

  const Loading& loading_;
  std::map<MapRef, std::unique_ptr<Space>> spaces_;
  std::map<std::pair<PlaceRef, PlaceRef>, bool> known_;
  std::map<std::pair<PlaceRef, PlaceRef>, float> metres_;
};

}  // namespace yonder::formats
