#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/ids.h"
#include "sim/core/require.h"

namespace yonder {

// The definitions of one sort, each with a unique `name`, in the order in which they were added.
template <class Definition>
class Catalog {
 public:
  // Adds nothing, and returns no ref, when the name is taken.
  Ref<Definition> add(Definition definition) {
    const Ref<Definition> ref{size()};
    if (!by_name_.emplace(definition.name, ref).second) return {};
    all_.push_back(std::move(definition));
    return ref;
  }

  Ref<Definition> find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? Ref<Definition>{} : found->second;
  }

  bool has(Ref<Definition> ref) const { return ref.index < all_.size(); }
  const Definition& operator[](Ref<Definition> ref) const {
    require(has(ref), "a ref names a definition");
    return all_[ref.index];
  }
  Definition& operator[](Ref<Definition> ref) {
    require(has(ref), "a ref names a definition");
    return all_[ref.index];
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(all_.size()); }
  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }

  std::vector<Ref<Definition>> refs() const {
    std::vector<Ref<Definition>> refs(all_.size());
    for (std::uint32_t index = 0; index < size(); ++index) refs[index].index = index;
    return refs;
  }
  std::vector<std::string> names() const {
    std::vector<std::string> names;
    names.reserve(all_.size());
    for (const Definition& definition : all_) names.push_back(definition.name);
    return names;
  }

 private:
  std::vector<Definition> all_;
  std::map<std::string, Ref<Definition>, std::less<>> by_name_;
};

}  // namespace yonder
