// A shard's definitions, as the gateway's own of the same names. Each is none where the gateway has
// no such name. A number that the shard never listed throws Malformed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/state/frame.h"

namespace yonder::link {

namespace v1 {
class Names;
}

void write_names(const World& world, v1::Names& out);

class Dictionary {
 public:
  Dictionary(const World& world, const v1::Names& names);

  SectorRef sector(std::uint32_t number) const { return {look_up(sectors_, number)}; }
  // None too where the two cut it into cells of different sizes.
  MapRef map(std::uint32_t number) const { return {look_up(maps_, number)}; }
  KindRef kind(std::uint32_t number) const { return {look_up(kinds_, number)}; }
  SkillRef skill(std::uint32_t number) const { return {look_up(skills_, number)}; }
  StatusRef status(std::uint32_t number) const { return {look_up(statuses_, number)}; }
  ItemRef item(std::uint32_t number) const { return {look_up(items_, number)}; }
  StatRef stat(std::uint32_t number) const { return {look_up(stats_, number)}; }
  ActivityRef activity(std::uint32_t number) const { return {look_up(activities_, number)}; }
  LineRef line(std::uint32_t number) const { return {look_up(lines_, number)}; }
  // The gateway's variant with the same text, or `unknown_variant`.
  std::uint32_t variant(std::uint32_t line_number, std::uint32_t shards_variant) const;
  std::uint32_t intention(std::uint32_t number) const;

  bool shares(MapRef own) const;
  // For the stats that the shard lacks.
  const Stats& fallback_stats() const { return fallback_stats_; }

 private:
  using Table = std::vector<std::uint32_t>;

  static std::uint32_t look_up(const Table& table, std::uint32_t number);

  Table sectors_;
  Table maps_;
  Table kinds_;
  Table skills_;
  Table statuses_;
  Table items_;
  Table stats_;
  Table activities_;
  Table intentions_;
  Table lines_;
  std::vector<Table> variants_;
  Stats fallback_stats_;
};

}  // namespace yonder::link
