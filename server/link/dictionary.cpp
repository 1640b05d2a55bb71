#include "server/link/dictionary.h"

#include <algorithm>

#include "server/link/wire.h"
#include "sim/society/tasks.h"
#include "sim/state/world.h"

namespace yonder::link {
namespace {

using Texts = google::protobuf::RepeatedPtrField<std::string>;

constexpr std::uint32_t none = SectorRef::none;
static_assert(none == unknown_variant);

// Without the first, which stands for none.
std::vector<std::string> intentions_of(const World& world) {
  std::vector<std::string> names = society::intention_names(world);
  if (!names.empty()) names.erase(names.begin());
  return names;
}

std::vector<std::string> texts_of(const LineDef& line) {
  std::vector<std::string> texts;
  texts.reserve(line.variants.size());
  for (const LineVariant& variant : line.variants) texts.push_back(variant.wording.texts.front());
  return texts;
}

void list(const std::vector<std::string>& names, Texts* out) {
  out->Assign(names.begin(), names.end());
}

template <class Definition>
std::vector<std::uint32_t> match(const Texts& theirs, const Catalog<Definition>& own) {
  std::vector<std::uint32_t> table;
  table.reserve(theirs.size());
  for (const std::string& name : theirs) table.push_back(own.find(name).index);
  return table;
}

// Here a text may stand twice, so the same place is tried first.
std::vector<std::uint32_t> match(const Texts& theirs, const std::vector<std::string>& own) {
  std::vector<std::uint32_t> table;
  table.reserve(theirs.size());
  for (const std::string& text : theirs) {
    std::size_t place = table.size();
    if (place >= own.size() || own[place] != text)
      place = std::ranges::find(own, text) - own.begin();
    table.push_back(place < own.size() ? static_cast<std::uint32_t>(place) : none);
  }
  return table;
}

}  // namespace

void write_names(const World& world, v1::Names& out) {
  list(world.atlas.sectors.names(), out.mutable_sectors());
  list(world.kinds.names(), out.mutable_kinds());
  list(world.skills.names(), out.mutable_skills());
  list(world.statuses.names(), out.mutable_statuses());
  list(world.items.names(), out.mutable_items());
  list(world.stats.names(), out.mutable_stats());
  list(world.activities.names(), out.mutable_activities());
  list(intentions_of(world), out.mutable_intentions());
  for (const MapDef& map : world.atlas.maps) {
    v1::Names::Map& added = *out.add_maps();
    added.set_name(map.name);
    added.set_cell_m(map.cell_m);
  }
  for (const LineDef& line : world.lines) {
    v1::Names::Line& added = *out.add_lines();
    added.set_name(line.name);
    list(texts_of(line), added.mutable_texts());
  }
}

Dictionary::Dictionary(const World& world, const v1::Names& names)
    : sectors_(match(names.sectors(), world.atlas.sectors)),
      kinds_(match(names.kinds(), world.kinds)),
      skills_(match(names.skills(), world.skills)),
      statuses_(match(names.statuses(), world.statuses)),
      items_(match(names.items(), world.items)),
      stats_(match(names.stats(), world.stats)),
      activities_(match(names.activities(), world.activities)),
      intentions_(match(names.intentions(), intentions_of(world))) {
  for (const v1::Names::Map& theirs : names.maps()) {
    const MapRef own = world.atlas.maps.find(theirs.name());
    maps_.push_back(own && world.atlas.maps[own].cell_m == theirs.cell_m() ? own.index : none);
  }
  for (const v1::Names::Line& theirs : names.lines()) {
    const LineRef own = world.lines.find(theirs.name());
    lines_.push_back(own.index);
    variants_.push_back(
        match(theirs.texts(), own ? texts_of(world.lines[own]) : std::vector<std::string>()));
  }
  for (const StatRef own : world.stats.refs()) fallback_stats_[own] = world.stats[own].fallback;
}

std::uint32_t Dictionary::variant(std::uint32_t line_number, std::uint32_t shards_variant) const {
  return line(line_number) ? look_up(variants_[line_number - 1], shards_variant + 1) : none;
}

std::uint32_t Dictionary::intention(std::uint32_t number) const {
  return look_up(intentions_, number) + 1;  // none wraps round to zero
}

bool Dictionary::shares(MapRef own) const {
  return own && std::ranges::find(maps_, own.index) != maps_.end();
}

std::uint32_t Dictionary::look_up(const Table& table, std::uint32_t number) {
  if (number > table.size()) throw Malformed("a definition's number is not in the shard's hello");
  return number == 0 ? none : table[number - 1];
}

}  // namespace yonder::link
