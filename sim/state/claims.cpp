#include "sim/state/claims.h"

#include <bit>

namespace yonder {

std::optional<SpotNumber> Claims::free_in(const PlaceSpots& place, SpotRange range,
                                          std::uint64_t start) const {
  if (range.count == 0) return std::nullopt;
  const std::size_t first = place.spots_before + range.first;
  const std::size_t end = first + range.count;
  std::size_t bit = first_free(first + start % range.count, end);
  if (bit >= end) bit = first_free(first, end);
  if (bit >= end) return std::nullopt;
  return static_cast<SpotNumber>(bit - place.spots_before);
}

void Claims::take(const PlaceSpots& place, SpotNumber spot) {
  const std::size_t bit = place.spots_before + spot;
  if (bit / word_bits >= words_.size()) words_.resize(bit / word_bits + 1);
  words_[bit / word_bits] |= std::uint64_t{1} << bit % word_bits;
}

void Claims::release(const PlaceSpots& place, SpotNumber spot) {
  const std::size_t bit = place.spots_before + spot;
  words_.at(bit / word_bits) &= ~(std::uint64_t{1} << bit % word_bits);
}

std::size_t Claims::first_free(std::size_t bit, std::size_t end) const {
  while (bit < end && bit / word_bits < words_.size()) {
    const std::uint64_t free = ~words_[bit / word_bits] >> bit % word_bits;
    if (free != 0) return bit + std::countr_zero(free);
    bit += word_bits - bit % word_bits;
  }
  return bit;
}

}  // namespace yonder
