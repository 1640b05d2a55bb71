#include "server/gateway/lexicon.h"

#include <algorithm>
#include <utility>

#include "server/link/translation.h"
#include "sim/society/tasks.h"

namespace yonder {

void Numbering::adopt(const std::vector<std::string>& names) {
  for (Entry& entry : entries_) entry.index = no_index;
  ids_.clear();
  ids_.reserve(names.size());
  for (const std::string& name : names) {
    const auto next_id = static_cast<std::uint32_t>(entries_.size() + 1);
    const std::uint32_t id = ids_by_name_.try_emplace(name, next_id).first->second;
    if (id == next_id) entries_.push_back({name});
    entries_[id - 1].index = static_cast<std::uint32_t>(ids_.size());
    ids_.push_back(id);
  }
}

std::uint32_t Numbering::index_of(std::uint32_t id) const {
  return id >= 1 && id <= entries_.size() ? entries_[id - 1].index : no_index;
}

std::string_view Numbering::name_of(std::uint32_t id) const {
  return id >= 1 && id <= entries_.size() ? entries_[id - 1].name : std::string_view();
}

std::size_t Numbering::retired() const {
  return std::ranges::count(entries_, no_index, &Entry::index);
}

template <class Definition>
void Lexicon::Of<Definition>::adopt_from(const World& world) {
  Numbering::adopt(catalog_in<Definition>(world).names());
}

void Lexicon::adopt(std::shared_ptr<const World> world) {
  world_ = std::move(world);
  std::apply([&](auto&... each) { (each.adopt_from(*world_), ...); }, numberings_);
  std::vector<std::string> names = society::intention_names(*world_);
  if (!names.empty()) names.erase(names.begin());  // which stands for none
  intentions_.adopt(names);
}

std::size_t Lexicon::retired() const {
  return std::apply([](const auto&... each) { return (each.retired() + ...); }, numberings_) +
         intentions_.retired();
}

}  // namespace yonder
