#include "sim/state/record_book.h"

#include <type_traits>
#include <utility>

#include "sim/state/growth.h"

namespace yonder {
namespace {

// Calls `visit` with the table that holds records of the id's type.
void with_table(auto& tables, RecordId id, auto&& visit) {
  const auto visit_if_it = [&](auto& table) {
    if (std::remove_cvref_t<decltype(table)>::value_type::type == id.type()) visit(table);
  };
  std::apply([&](auto&... table) { (visit_if_it(table), ...); }, tables);
}

}  // namespace

Record RecordBook::copy(RecordId id) const {
  require(has(id), "the record is in this sector");
  Record record;
  with_table(tables_, id,
             [&](const auto& table) { record = table[entries_.at(PackedId(id)).index]; });
  return record;
}

void RecordBook::restore(Record record) {
  require(!has(id_of(record)), "a record enters a sector once");
  std::visit(
      [&]<class T>(T& typed) {
        auto& table = std::get<std::vector<T>>(tables_);
        entries_[PackedId(typed.id)].move_to(table.size());
        make_room(table);
        table.push_back(std::move(typed));
      },
      record);
}

void RecordBook::add(Record record) {
  const RecordId id = id_of(record);
  restore(std::move(record));
  mark_changed(id);
}

Record RecordBook::remove(RecordId id) {
  require(has(id), "the record is in this sector");
  Record record;
  const std::uint32_t index = entries_.at(PackedId(id)).index;
  with_table(tables_, id, [&](auto& table) {
    entries_.at(PackedId(table.back().id)).move_to(index);
    std::swap(table[index], table.back());
    record = std::move(table.back());
    table.pop_back();
  });
  entries_.erase(PackedId(id));
  return record;
}

void RecordBook::destroy(RecordId id) {
  remove(id);
  destroyed_.push_back(id);
}

std::vector<RecordId> RecordBook::take_destroyed() {
  std::erase_if(destroyed_, [&](RecordId id) { return has(id); });
  return std::exchange(destroyed_, {});
}

std::vector<Record> RecordBook::take_changed() {
  std::vector<Record> records;
  for (const RecordId id : changed_) {
    const auto entry = entries_.find(PackedId(id));
    if (entry == entries_.end() || !entry->second.changed) continue;
    entry->second.changed = false;
    records.push_back(copy(id));
  }
  changed_.clear();
  return records;
}

void RecordBook::mark_changed(RecordId id) {
  Entry& entry = entries_.at(PackedId(id));
  if (!entry.changed) changed_.push_back(id);
  entry.changed = true;
  ++revisions_[id.value % revisions_.size()];
}

}  // namespace yonder
