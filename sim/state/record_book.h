#pragma once

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "sim/state/packed_id.h"
#include "sim/state/records.h"

namespace yonder {

// A sector's records. `change` is the only way to alter one, so none can miss its commit. Adding or
// removing a record moves others of its type.
class RecordBook {
 public:
  template <class T>
  const T* find(RecordId id) const {
    if (id.type() != T::type) return nullptr;
    const auto found = entries_.find(PackedId(id));
    return found == entries_.end() ? nullptr : &all<T>()[found->second.index];
  }

  template <class T>
  const T& get(RecordId id) const {
    const T* record = find<T>(id);
    require(record != nullptr, "the record is in this sector");
    return *record;
  }

  template <class T>
  T& change(RecordId id) {
    T& record = const_cast<T&>(get<T>(id));
    mark_changed(id);
    return record;
  }

  template <class T>
  std::span<const T> all() const {
    return std::get<std::vector<T>>(tables_);
  }

  bool has(RecordId id) const { return entries_.contains(PackedId(id)); }
  Record copy(RecordId id) const;
  // It differs once the record may have changed, and sometimes when another has. It reads no
  // record.
  std::uint32_t revision_of(RecordId id) const { return revisions_[id.value % revisions_.size()]; }

  // For one that the database holds already, just as it is.
  void restore(Record record);
  void add(Record record);
  // For one that goes to another sector.
  Record remove(RecordId id);
  // For one that ends. Its row is deleted, so no mail may be addressed to it.
  void destroy(RecordId id);

  std::size_t changed_count() const { return changed_.size() + destroyed_.size(); }
  // Those changed since the last call, and still here.
  std::vector<Record> take_changed();
  // Those destroyed since the last call, and not here again.
  std::vector<RecordId> take_destroyed();

 private:
  struct Entry {
    std::uint32_t index : 31 = 0;
    bool changed : 1 = false;

    void move_to(std::size_t place) { index = place & 0x7fff'ffffU; }
  };

  void mark_changed(RecordId id);

  std::tuple<std::vector<PlayerRecord>, std::vector<PersonRecord>, std::vector<MonsterRecord>,
             std::vector<PostRecord>, std::vector<PoolRecord>, std::vector<FlagsRecord>,
             std::vector<ContainerRecord>, std::vector<PartyRecord>, std::vector<EventRecord>,
             std::vector<NewsRecord>, std::vector<ScenarioRecord>, std::vector<GazetteRecord>,
             std::vector<RoundRecord>, std::vector<InquestRecord>>
      tables_;
  absl::flat_hash_map<PackedId, Entry> entries_;
  std::array<std::uint32_t, 1024> revisions_{};
  std::vector<RecordId> changed_;
  std::vector<RecordId> destroyed_;
};

}  // namespace yonder
