// Carries refs from one world's content to another's, by name. What the other lacks is none.
#pragma once

#include <tuple>

#include "sim/state/world.h"

namespace yonder {

// Of the sorts that frames and commands refer to.
template <class Definition>
const Catalog<Definition>& catalog_in(const World& world) {
  return std::get<const Catalog<Definition>&>(std::tie(
      world.atlas.sectors, world.atlas.maps, world.atlas.portals, world.kinds, world.skills,
      world.statuses, world.items, world.stats, world.activities, world.lines, world.commands));
}

struct Translation {
  const World& from;
  const World& to;

  template <class Definition>
  Ref<Definition> operator()(Ref<Definition> ref) const {
    return ref ? catalog_in<Definition>(to).find(catalog_in<Definition>(from)[ref].name) : ref;
  }
};

}  // namespace yonder
