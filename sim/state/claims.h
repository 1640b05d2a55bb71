// Which of a sector's spots are spoken for: a bit for each, in one table that stays in the cache.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/core/cache.h"
#include "sim/state/schedule_definitions.h"

namespace yonder {

// Every place given to it must be in the one sector.
class Claims {
 public:
  // The first that is free, going round from the `start`th of the range.
  std::optional<SpotNumber> free_in(const PlaceSpots& place, SpotRange range,
                                    std::uint64_t start) const;
  void take(const PlaceSpots& place, SpotNumber spot);
  void release(const PlaceSpots& place, SpotNumber spot);

  // Only a hint, so this place may be anywhere.
  void prefetch(const PlaceSpots& place, SpotNumber spot) const {
    const std::size_t word = (place.spots_before + spot) / word_bits;
    if (word < words_.size()) prefetch_line(&words_[word]);
  }

 private:
  static constexpr std::size_t word_bits = 64;

  // `end` or beyond, if there is none before it.
  std::size_t first_free(std::size_t bit, std::size_t end) const;

  std::vector<std::uint64_t> words_;  // all beyond them are free
};

}  // namespace yonder
