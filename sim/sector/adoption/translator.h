// Turns the refs of one world into those of another, by name, however deep in a value they lie. A
// member that is added to a struct is translated with no more ado, and one that could hide a ref
// does not compile.
#pragma once

#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "sim/sector/adoption/members.h"
#include "sim/state/world.h"

namespace yonder::adoption {

template <class Definition>
struct Sort {
  std::string_view name;
  const Catalog<Definition>* catalog;
};

// Only the sorts that something carried names. Another fails to compile until it is added here.
template <class Definition>
Sort<Definition> sort_in(const World& world) {
  const auto sort = []<class T>(std::string_view name, const Catalog<T>& catalog) {
    return Sort<T>{name, &catalog};
  };
  const Atlas& atlas = world.atlas;
  return std::get<Sort<Definition>>(std::tuple(
      sort("sector", atlas.sectors), sort("map", atlas.maps), sort("place", atlas.places),
      sort("portal", atlas.portals), sort("activity", world.activities),
      sort("faction", world.factions), sort("item", world.items), sort("kind", world.kinds),
      sort("line", world.lines), sort("role", world.roles), sort("skill", world.skills),
      sort("spawn", world.spawns), sort("stat", world.stats), sort("status", world.statuses),
      sort("event", world.topics), sort("squad role", world.tactics.squad_roles),
      sort("order", world.tactics.squad_orders), sort("news", world.director.bulletins)));
}

class Translator {
 public:
  Translator(const World& from, const World& to) : from_(from), to_(to) {}

  // None for a definition that is gone.
  template <class Definition>
  Ref<Definition> counterpart(Ref<Definition> ref) const {
    if (!ref) return ref;
    return sort_in<Definition>(to_).catalog->find((*sort_in<Definition>(from_).catalog)[ref].name);
  }

  // Each `translate` makes a ref to what is gone none, and then returns false. A list drops such an
  // item and an optional empties, which is the end of the matter.
  template <class Definition>
  bool translate(Ref<Definition>& ref) {
    const Ref<Definition> old = std::exchange(ref, counterpart(ref));
    if (ref || !old) return true;
    const Sort<Definition> sort = sort_in<Definition>(from_);
    lost_.emplace(sort.name, (*sort.catalog)[old].name);
    return false;
  }

  template <class T>
  bool translate(std::vector<T>& items) {
    for (T& item : std::exchange(items, {}))
      if (translate(item)) items.push_back(std::move(item));
    return true;
  }

  template <class T>
  bool translate(std::optional<T>& maybe) {
    if (maybe && !translate(*maybe)) maybe.reset();
    return true;
  }

  template <class... Alternatives>
  bool translate(std::variant<Alternatives...>& either) {
    return std::visit([this](auto& it) { return this->translate(it); }, either);
  }

  template <class T>
  bool translate(T& value) {
    bool whole = true;
    if constexpr (!is_left_alone<T>) {
      static_assert(std::is_aggregate_v<T> && !std::ranges::range<T>,
                    "this type could hide a ref: give it a `translate`, or list it below");
      for_each_member(value, [&](auto& member) { whole &= this->translate(member); });
    }
    return whole;
  }

  // The sort and the name of each definition that something has had to do without.
  const std::set<std::pair<std::string_view, std::string>>& lost() const { return lost_; }

 private:
  template <class T, class... Listed>
  static constexpr bool is_one_of = (std::is_same_v<T, Listed> || ...);

  // Stats are derived afresh, and a brain's state is its graph's to translate.
  template <class T>
  static constexpr bool is_left_alone =
      std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_empty_v<T> ||
      is_one_of<T, std::string, LineParameters, Vec3, Stats, graph::State>;

  const World& from_;
  const World& to_;
  std::set<std::pair<std::string_view, std::string>> lost_;
};

}  // namespace yonder::adoption
