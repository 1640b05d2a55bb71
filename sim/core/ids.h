// Two ways to point at something. A Ref is a definition's position in the loaded world: quick, and
// meaningless outside this process, where the definition's name stands for it. A RecordId is for
// good: it is what the database, clients and operators see.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <utility>

namespace yonder {

template <class Definition>
struct Ref {
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t index = none;

  explicit operator bool() const { return index != none; }
  auto operator<=>(const Ref&) const = default;
};

// These numbers are part of every stored id: add to them, and change none.
enum class RecordType : std::uint8_t {
  none = 0,
  player = 1,
  person = 2,
  monster = 3,
  post = 4,
  pool = 5,
  death = 6,
  act = 7,
  flags = 8,
  container = 9,
  party = 10,
  minion = 11,  // a summoned body, which has no record
  succession = 12,
  event = 13,
  news = 14,
  scenario = 15,
  gazette = 16,
  round = 17,
  inquest = 18,
};

// Five bits of type above 58 bits of hash, so that an id is a positive SQL bigint.
struct RecordId {
  static constexpr int hash_bits = 58;
  std::uint64_t value = 0;

  static constexpr RecordId from_hash(RecordType type, std::uint64_t hash) {
    return {static_cast<std::uint64_t>(type) << hash_bits | hash >> (64 - hash_bits)};
  }
  constexpr RecordType type() const { return static_cast<RecordType>(value >> hash_bits); }
  explicit operator bool() const { return value != 0; }
  auto operator<=>(const RecordId&) const = default;

  template <class State>
  friend State AbslHashValue(State state, RecordId id) {
    return State::combine(std::move(state), id.value);
  }
};

}  // namespace yonder
