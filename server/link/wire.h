// What the files that read and write protobuf share.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "server/link/messages.h"
#include "yonder/link/v1/link.pb.h"

namespace yonder::link {

// These cross as their numbers. Values may be added at the end, and an older gateway tells its
// clients that they are unspecified. Any other change needs a new protocol.
static_assert(static_cast<int>(BodyState::down) == 6);
static_assert(static_cast<int>(StrikeResult::launched) == 4);
static_assert(static_cast<int>(Importance::important) == 2);
static_assert(static_cast<int>(QuestionEnd::abandoned) == 3);
static_assert(static_cast<int>(Channel::sector) == 3);
static_assert(static_cast<int>(TradeStage::cancelled) == 4);
static_assert(static_cast<int>(Expulsion::banned) == 2);
static_assert(static_cast<int>(Refusal::muted) == 51);

template <class Enumeration>
Enumeration enumerator(std::uint32_t number) {
  if (number > std::numeric_limits<std::uint8_t>::max())
    throw Malformed("an enumeration's number is too large");
  return static_cast<Enumeration>(number);
}

// None wraps round to zero.
template <class Definition>
std::uint32_t number_of(Ref<Definition> ref) {
  return ref.index + 1;
}

using Ids = google::protobuf::RepeatedField<std::uint64_t>;

inline void write_ids(const std::vector<RecordId>& ids, Ids& out) {
  for (const RecordId id : ids) out.Add(id.value);
}

inline std::vector<RecordId> read_ids(const Ids& values) {
  std::vector<RecordId> ids;
  ids.reserve(values.size());
  for (const std::uint64_t value : values) ids.push_back({value});
  return ids;
}

inline void write(const Hello& hello, v1::Hello& out) {
  out.set_world(hello.world);
  out.set_oldest_protocol(hello.protocols.oldest);
  out.set_newest_protocol(hello.protocols.newest);
  out.set_identity(hello.identity);
  out.set_attempt(hello.attempt);
}

inline Hello read_hello(const v1::Hello& in) {
  return {in.world(), {in.oldest_protocol(), in.newest_protocol()}, in.identity(), in.attempt()};
}

inline std::string lacks(const std::string& what) {
  return "this gateway's content does not have the character's " + what + "; join at another";
}

void write_frame(const World& world, const Frame& frame, v1::Frame& out);
// Players on maps that cannot be shown are on no map in it, and are added to `strangers`.
Frame read_frame(const Dictionary& dictionary, const v1::Frame& in,
                 std::vector<Stranger>& strangers);

}  // namespace yonder::link
