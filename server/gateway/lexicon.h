// A gateway's content, and the small ids by which its clients know that. An id belongs to a name:
// a reload adds ids and retires them, and gives none a new meaning.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "sim/state/world.h"

namespace yonder {

// Of one sort of definition. Ids begin at 1, and zero is none.
class Numbering {
 public:
  static constexpr std::uint32_t no_index = SectorRef::none;

  void adopt(const std::vector<std::string>& names);

  std::uint32_t id_at(std::uint32_t index) const { return index == no_index ? 0 : ids_[index]; }
  std::uint32_t index_of(std::uint32_t id) const;
  // Retired or not. It is empty for an id that was never given.
  std::string_view name_of(std::uint32_t id) const;
  std::size_t highest_id() const { return entries_.size(); }
  std::size_t retired() const;

 private:
  struct Entry {
    std::string name;
    std::uint32_t index = no_index;  // in the present content
  };

  std::vector<Entry> entries_;  // by id, less 1
  std::map<std::string, std::uint32_t, std::less<>> ids_by_name_;
  std::vector<std::uint32_t> ids_;  // by index
};

class Lexicon {
 public:
  explicit Lexicon(std::shared_ptr<const World> world) { adopt(std::move(world)); }

  void adopt(std::shared_ptr<const World> world);
  const World& world() const { return *world_; }
  const std::shared_ptr<const World>& shared_world() const { return world_; }

  template <class Definition>
  const Numbering& of() const {
    return std::get<Of<Definition>>(numberings_);
  }
  template <class Definition>
  std::uint32_t id_of(Ref<Definition> ref) const {
    return of<Definition>().id_at(ref.index);
  }
  std::uint32_t id_of_item(std::string_view name) const { return id_of(world_->items.find(name)); }
  // As an Appearance numbers them, where zero is none.
  std::uint32_t id_of_intention(std::uint32_t number) const {
    return intentions_.id_at(number - 1);
  }
  const Numbering& intentions() const { return intentions_; }

  std::size_t retired() const;

 private:
  template <class Definition>
  struct Of : Numbering {
    void adopt_from(const World& world);
  };

  std::shared_ptr<const World> world_;
  std::tuple<Of<KindDef>, Of<SkillDef>, Of<StatusDef>, Of<ItemDef>, Of<StatDef>, Of<ActivityDef>,
             Of<LineDef>, Of<CommandDef>, Of<PortalDef>>
      numberings_;
  Numbering intentions_;
};

}  // namespace yonder
